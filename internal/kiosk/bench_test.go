package kiosk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/wait"
)

const (
	floodVariable = "KIOSK_TEST_FLOOD"
	pageAddress   = "127.0.0.1:18621"
	pagePassword  = "a long gallery"
)

// TestMain can be the flood instead, which must not share the kiosk's heap.
func TestMain(m *testing.M) {
	if os.Getenv(floodVariable) == "" {
		children.Main(m, children.Decoder)
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	served, refused, err := webclient.Flood(ctx, "http://"+pageAddress, pagePassword)
	fmt.Println(served, refused, err)
}

// BenchmarkLongestFrame has the actor play for half a minute beside each kind of slow work.
func BenchmarkLongestFrame(b *testing.B) {
	underX(b)
	play := func(b *testing.B, l *loop, jobs ...func(context.Context)) {
		m, err := l.measure(30*time.Second, jobs...)
		rig.Must(b, err)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(percentile(m.work, 50), "ms-median")
		b.ReportMetric(percentile(m.work, 99), "ms-99%")
		b.ReportMetric(percentile(m.work, 100), "ms-longest")
		b.ReportMetric(float64(m.dropped), "dropped")
	}
	b.Run("playing", func(b *testing.B) { play(b, testLoop(b)) })
	b.Run("solving", func(b *testing.B) {
		play(b, testLoop(b, "game", "slide", "level", "hard", "size", "6x6", "screen_inches", "15"))
	})
	b.Run("gallery", func(b *testing.B) {
		l := testLoop(b, "data", rig.Exhibit(b, 1000))
		l.inbox.post(func() { l.actor.Pages = 12 })
		play(b, l)
	})
	b.Run("importing", func(b *testing.B) {
		stick, l := os.DirFS(filepath.Join(rig.Exhibit(b, 1000), "pictures")), testLoop(b)
		play(b, l, importing(b, l, stick))
	})
	for name, client := range map[string]func(context.Context, *testing.B){"serving": browse, "flooded": flood} {
		b.Run(name, func(b *testing.B) {
			l := testLoop(b, "data", rig.Exhibit(b, 10), "web.listen", pageAddress)
			rig.Must(b, secrets.Open(l.settings.Data).Set(secrets.Password, pagePassword))
			play(b, l, l.web.Run, func(ctx context.Context) {
				wait.For(ctx, time.Second)
				client(ctx, b)
			})
		})
	}
}

func importing(b *testing.B, l *loop, stick fs.FS) func(context.Context) {
	return func(ctx context.Context) {
		if !wait.For(ctx, 5*time.Second) {
			return
		}
		if _, err := l.service.Exhibit.Import(ctx, stick, staff.ImportRequest{Mode: exhibit.AddWithSettings}); err != nil && ctx.Err() == nil {
			b.Error(err)
		}
	}
}

// browse is one member of staff who never pauses.
func browse(ctx context.Context, b *testing.B) {
	page := webclient.New("http://"+pageAddress, nil)
	err := page.SignIn(pagePassword)
	paths, listing := page.CostlyPaths()
	for n := 0; errors.Join(err, listing) == nil && wait.For(ctx, 50*time.Millisecond); n++ {
		_, err = page.Get(paths[n%len(paths)])
	}
	if ctx.Err() == nil {
		b.Error(err, listing)
	}
}

func flood(ctx context.Context, b *testing.B) {
	child := exec.CommandContext(ctx, "nice", "-n", "14", os.Args[0]) // a real one would have processors of its own
	child.Env, child.Cancel = append(os.Environ(), floodVariable+"=1"), func() error { return child.Process.Signal(syscall.SIGTERM) }
	said, _ := child.Output()
	var served, refused float64
	_, _ = fmt.Sscan(string(said), &served, &refused)
	if served == 0 {
		b.Errorf("the flood said %s", said)
	}
	b.ReportMetric(served, "served")
	b.ReportMetric(refused, "refused")
}

// BenchmarkInvitation compares the processor time of the invitation with that of drawing it all at every frame.
func BenchmarkInvitation(b *testing.B) {
	underX(b)
	const length = 40 * time.Second
	cost := func(constantly bool) (processor time.Duration, frames int) {
		l, before := testLoop(b), processorTime()
		l.onFrame = func(frame frameStats) {
			if frame.drawn {
				frames++
			}
			if constantly {
				rig.Must(b, l.screen.Refresh())
				time.Sleep(frameTime - frame.took)
				l.inbox.wake()
			}
			if frame.began > length {
				l.stop()
			}
		}
		rig.Must(b, l.run())
		return processorTime() - before, frames
	}
	resting, fewer := cost(false)
	constant, all := cost(true)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*resting.Seconds()/length.Seconds(), "%-of-a-core")
	b.ReportMetric(resting.Seconds()/constant.Seconds(), "of-the-time")
	b.ReportMetric(float64(fewer)/float64(all), "of-the-frames")
}

func processorTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// BenchmarkMemory leafs through 1,000 pictures, and plays in every language.
func BenchmarkMemory(b *testing.B) {
	for _, screen := range []struct {
		window, inches string
		pages          int // before each game
	}{{"800x480", "7", 18}, {"1920x1080", "24", 8}} {
		b.Run(screen.window, func(b *testing.B) {
			underX(b)
			l := testLoop(b, "data", rig.Exhibit(b, 1000), "window", screen.window, "screen_inches", screen.inches, "level", "easy")
			seen := map[string]bool{}
			l.app.NotePicture = func(key string) { seen[key] = true }
			l.actor = visit.NewActor(l.app, l.handle)
			l.actor.Pages = screen.pages
			var (
				all, anonymous []float64
				next           time.Duration
			)
			l.onFrame = func(frame frameStats) {
				if len(seen) >= 1000 && l.actor.Games >= len(l.settings.Languages) {
					l.stop()
				} else if frame.began >= next {
					rollup, err := os.ReadFile("/proc/self/smaps_rollup")
					rig.Must(b, err)
					next = frame.began + time.Second/4
					all = append(all, figure(b, string(rollup), "Pss")-megabytes(frame.cost.TextureBytes))
					anonymous = append(anonymous, figure(b, string(rollup), "Pss_Anon")-megabytes(frame.cost.TextureBytes))
				}
			}
			rig.Must(b, l.run())

			program := filepath.Join(b.TempDir(), "empty")
			rig.Run(b, "sh", "-c", `cc -o "$0" internal/kiosk/testdata/empty.c $(pkg-config --cflags --libs sdl2)`, program)
			empty := rig.Run(b, program, strings.Split(screen.window, "x")...)
			slices.Sort(all)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(all[len(all)/2]-figure(b, empty, "Pss"), "MB-above-median")
			b.ReportMetric(slices.Max(all)-figure(b, empty, "Pss"), "MB-above-most")
			b.ReportMetric(slices.Max(anonymous)-figure(b, empty, "Pss_Anon"), "MB-anonymous-above-most")
		})
	}
}

// figure returns the megabytes on one line of a process's smaps_rollup.
func figure(b *testing.B, rollup, name string) float64 {
	_, rest, _ := strings.Cut(rollup, "\n"+name+":")
	var kib int
	_, err := fmt.Sscan(rest, &kib)
	rig.Must(b, err)
	return megabytes(kib << 10)
}
