package sound

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/sound/chime"
)

// finish closes the device once it has played everything.
func finish(t *testing.T, p *Player) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); sdl.GetQueuedAudioSize(p.device) > 0; {
		if time.Now().After(deadline) {
			t.Fatal("the sound is still queued")
		}
		time.Sleep(10 * time.Millisecond)
	}
	p.close()
}

func TestSoundReachesTheDevice(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", recording)
	var log bytes.Buffer
	p := NewPlayer(slog.New(slog.NewTextHandler(&log, nil)))
	p.play(request{chime.Place, Options{Volume: .5, Output: Choice{Name: "no such card"}}})
	finish(t, p)
	heard, _ := os.ReadFile(recording)
	if want := p.chimes[chime.Place]; len(want) == 0 || !bytes.Contains(heard, want[:len(want)/2]) {
		t.Errorf("the %d bytes played do not hold the sound", len(heard))
	}
	if !strings.Contains(log.String(), "no output that is called") {
		t.Errorf("log: %s", &log)
	}
}

func TestAnOutputStaysOpenOnlyWhileItIsHeld(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", recording)
	p := NewPlayer(slog.New(slog.DiscardHandler))
	p.closeAfter = time.Millisecond
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() { p.Run(t.Context()) })

	p.Hold(Choice{})
	rig.Await(t, "half a second of silence", func() error {
		if heard, _ := os.ReadFile(recording); len(heard) < chime.Rate {
			return fmt.Errorf("%d bytes are played", len(heard))
		}
		return nil
	})
	p.Release()
	rig.Await(t, "the output to close", func() error {
		if sdl.WasInit(sdl.INIT_AUDIO) != 0 {
			return errors.New("it is open")
		}
		return nil
	})
}

func TestNoDeviceIsSaidOnce(t *testing.T) {
	t.Setenv("SDL_AUDIODRIVER", "absent")
	var log bytes.Buffer
	p := NewPlayer(slog.New(slog.NewTextHandler(&log, nil)))
	for range 3 {
		p.failed = time.Time{}
		p.play(request{chime.Move, Options{Volume: 1}})
	}
	if strings.Count(log.String(), "\n") != 1 {
		t.Errorf("log: %s", &log)
	}
}

func TestAStreamIsResampledAndPlayedToItsEnd(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "out.raw")
	t.Setenv("SDL_AUDIODRIVER", "disk")
	t.Setenv("SDL_DISKAUDIOFILE", recording)
	p := NewPlayer(slog.New(slog.DiscardHandler))
	const rate = 24000
	quarterSecond := bytes.Repeat([]byte{0, 0x20}, rate/4)
	if err := p.stream(stream{ctx: t.Context(), samples: bytes.NewReader(quarterSecond), rate: rate}); err != nil {
		t.Fatal(err)
	}
	p.close()
	heard, _ := os.ReadFile(recording)
	loud := 0
	for i := 1; i < len(heard); i += 2 {
		if int8(heard[i]) > 0x10 {
			loud++
		}
	}
	if want := chime.Rate / 4; loud < want*9/10 || loud > want*11/10 {
		t.Errorf("%d samples were heard, want %d", loud, want)
	}
}

func TestAStreamStopsWithItsContext(t *testing.T) {
	t.Setenv("SDL_AUDIODRIVER", "dummy")
	p := NewPlayer(slog.New(slog.DiscardHandler))
	defer p.close()
	ctx, stop := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer stop()
	err := p.stream(stream{ctx: ctx, samples: bytes.NewReader(make([]byte, 100e6)), rate: chime.Rate})
	if left := sdl.GetQueuedAudioSize(p.device); !errors.Is(err, context.DeadlineExceeded) || left > 0 {
		t.Errorf("%d bytes are left, and the error is %v", left, err)
	}
}
