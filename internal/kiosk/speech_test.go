package kiosk

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/wait"
)

func (l *loop) pressKey(key input.Key, name string) {
	l.inbox.post(func() {
		for _, kind := range []input.Kind{input.Press, input.Release} {
			l.handle(input.Event{Kind: kind, Source: input.Keyboard, Key: key, Name: name, Time: l.now})
		}
	})
}

func TestStatusSaysWhyThereIsNoSpeech(t *testing.T) {
	for want, variable := range map[string]string{"finds no loudspeaker": "SDL_AUDIODRIVER", "espeak-ng is not installed": "PATH"} {
		t.Run(variable, func(t *testing.T) {
			unseen(t)
			l := testLoop(t)
			t.Setenv(variable, "absent")
			giveUp(t, l)
			var problems string
			rig.Must(t, l.run(func(ctx context.Context) {
				defer l.stop()
				for ctx.Err() == nil && !strings.Contains(problems, want) {
					l.pressKey(input.KeyOther, "S")
					wait.For(ctx, 300*time.Millisecond)
					problems = fmt.Sprint(l.service.Status().Problems)
				}
			}))
			if !strings.Contains(problems, want) || !l.app.Visited() {
				t.Errorf("the problems are %s, and a visit is going on: %v", problems, l.app.Visited())
			}
		})
	}
}

// BenchmarkSpeech times each press until SDL writes a sample that is not silence. The first has to open the device.
func BenchmarkSpeech(b *testing.B) {
	for _, language := range []string{"en", "ja", "zh", "ar"} {
		b.Run(language, func(b *testing.B) {
			underX(b)
			l := testLoop(b, "languages", language)
			sounds := listenToDevice(b)
			var waits []time.Duration
			rig.Must(b, l.run(func(ctx context.Context) {
				defer l.stop()
				wait.For(ctx, 2*time.Second)
				key, name := input.KeyOther, "S"
				for range 21 {
					pressed := time.Now()
					l.pressKey(key, name)
					select {
					case <-sounds:
					case <-time.After(10 * time.Second):
						b.Error("nothing was said")
						return
					}
					waits = append(waits, time.Since(pressed))
					l.inbox.post(l.hush)
					wait.For(ctx, 300*time.Millisecond)
					key, name = input.KeyRight, "Right"
				}
			}))
			if b.Failed() {
				return
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(waits[:1], 100), "ms-first")
			b.ReportMetric(percentile(waits[1:], 50), "ms-median")
			b.ReportMetric(percentile(waits[1:], 100), "ms-most")
		})
	}
}

// listenToDevice has SDL play into a pipe, and signals each sound that comes out to whoever is waiting.
func listenToDevice(b *testing.B) <-chan struct{} {
	path := filepath.Join(b.TempDir(), "device")
	rig.Must(b, unix.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0) // it stays open, as the kiosk leaves its device to the end of the process
	rig.Must(b, err)
	b.Setenv("SDL_AUDIODRIVER", "disk")
	b.Setenv("SDL_DISKAUDIOFILE", path)
	sounds := make(chan struct{})
	go func() {
		for buffer := make([]byte, 1<<16); ; {
			size, _ := pipe.Read(buffer)
			if slices.ContainsFunc(buffer[:size], func(sample byte) bool { return sample != 0 }) {
				select {
				case sounds <- struct{}{}:
				default:
				}
			}
		}
	}()
	return sounds
}
