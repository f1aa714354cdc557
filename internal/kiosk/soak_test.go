//go:build soak

package kiosk

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/visit"
)

var soakTime = flag.Duration("for", 30*time.Minute, "how long to play")

// TestSoak plays in real time, through SDL, while staff add and delete a picture after each game. What is held
// rises and falls with the screen, so the last third is compared with the second.
func TestSoak(t *testing.T) {
	underX(t)
	pictures, photographs := t.TempDir(), rig.Photographs(t)
	l := testLoop(t, "pictures", pictures)
	arrivals := 0
	// Deleting a picture ends its game, so at a fixed pace a long game would never be finished.
	played := make(chan struct{}, 1)
	awaitGame := func(ctx context.Context) bool {
		select {
		case <-played:
			return true
		case <-ctx.Done():
			return false
		}
	}
	curate := func(ctx context.Context) {
		const kept = 6
		for ; arrivals < kept || awaitGame(ctx); arrivals++ {
			err := addAndDescribe(ctx, l.service, soakName(arrivals), photographs[arrivals%len(photographs)])
			if arrivals >= kept {
				err = errors.Join(err, backUpAndRemove(ctx, l.service, soakName(arrivals-kept)))
			}
			if err != nil && ctx.Err() == nil {
				t.Error(err)
			}
		}
	}

	var (
		thirds   [3]map[string][]int
		next     time.Duration
		frames   int
		games    int
		textures int
	)
	l.actor = visit.NewActor(l.app, l.handle)
	l.actor.Listens = true
	l.onFrame = func(frame frameStats) {
		textures = frame.cost.Textures
		if frame.drawn {
			frames++
		}
		if games < l.actor.Games && len(played) == 0 {
			games++
			played <- struct{}{}
		}
		if frame.began >= *soakTime {
			l.stop()
		} else if frame.began >= next {
			next = frame.began + time.Second
			third := &thirds[3*frame.began / *soakTime]
			if *third == nil {
				*third = map[string][]int{}
			}
			files, _ := os.ReadDir("/proc/self/fd")
			for name, n := range map[string]int{"kB": int(machine.Memory() >> 10), "textures": textures, "goroutines": runtime.NumGoroutine(), "files": len(files)} {
				(*third)[name] = append((*third)[name], n)
			}
		}
	}
	rig.Must(t, l.run(curate))

	t.Logf("%d games, %d frames, %d pictures", l.actor.Games, frames, arrivals)
	for name, growth := range map[string]float64{"kB": .05, "textures": 0, "goroutines": 0, "files": 0} {
		warm, last := thirds[1][name], thirds[2][name]
		slices.Sort(warm)
		slices.Sort(last)
		was, is := warm[len(warm)/2], last[len(last)/2]
		t.Logf("%s: the median went from %d to %d, and the most from %d to %d", name, was, is, slices.Max(warm), slices.Max(last))
		if float64(is) > float64(was)*(1+growth) {
			t.Errorf("%s grew", name)
		}
	}
	if l.actor.Games < int(soakTime.Minutes()) {
		t.Error("the actor got stuck")
	}
	if l.cancelSpeech == nil || l.cancelCloseup == nil {
		t.Error("nothing was spoken, or no close-up was opened")
	}
}

func soakName(n int) string { return fmt.Sprint(n, ".jpg") }

func addAndDescribe(ctx context.Context, service *staff.Service, name, path string) error {
	photograph, err := os.Open(path)
	if err != nil {
		return err
	}
	defer photograph.Close()
	if _, err := service.Exhibit.AddPicture(ctx, name, photograph, staff.KeepDuplicates); err != nil {
		return err
	}
	words := []staff.FieldChange{
		{Field: exhibit.Field{Name: exhibit.FieldTitle}, Now: "Picture " + name},
		{Field: exhibit.Field{Name: exhibit.FieldDescription}, Now: "It was taken on a long day, and is called " + name},
	}
	return errors.Join(service.Exhibit.SavePicture(ctx, staff.Subject{Name: name}, words...), service.Exhibit.SaveDetail(ctx, staff.Subject{Name: name}, nil, words))
}

func backUpAndRemove(ctx context.Context, service *staff.Service, name string) error {
	backupErr := service.Exhibit.Export(ctx, io.Discard)
	tickets, err := service.Exhibit.Delete(ctx, name)
	return errors.Join(backupErr, err, service.Exhibit.EmptyTrash(ctx, tickets...))
}
