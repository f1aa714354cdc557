package decoder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestMain(m *testing.M) { children.Main(m, children.Decoder) }

// blank returns the path of a GIF, which needs eight bytes of memory for each pixel.
func blank(t *testing.T, name string, side int) string {
	var file bytes.Buffer
	rig.Must(t, gif.Encode(&file, image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.Black}), nil))
	path := filepath.Join(t.TempDir(), name)
	rig.Must(t, os.WriteFile(path, file.Bytes(), 0o644))
	return path
}

func newPool(t *testing.T, size int) *Pool {
	p := NewPool(size)
	t.Cleanup(p.Rest)
	return p
}

func decode(t *testing.T, p *Pool, path string) {
	t.Helper()
	if picture, err := p.Decode(t.Context(), path, 20); err != nil || picture.Whole.Size != image.Pt(20, 20) {
		t.Errorf("%q is %v: %v", path, picture.Whole.Size, err)
	}
}

// idlePID returns that of the one decoderd that is waiting, which then waits until the test ends.
func idlePID(t *testing.T, p *Pool) int {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) != 1 {
		t.Fatalf("%d are idle", len(p.idle))
	}
	p.dismiss.Stop()
	return p.idle[0].cmd.Process.Pid
}

func TestOneLimitedChildDoesManyJobsAndThenEnds(t *testing.T) {
	p := newPool(t, 2)
	decode(t, p, blank(t, "caf\xe9\n[1].gif", 50))
	pid := idlePID(t, p)
	if _, err := p.Decode(t.Context(), os.Args[0], 20); err == nil || !strings.Contains(err.Error(), "not a JPEG") {
		t.Errorf("a program is refused with %v", err)
	}
	if now := idlePID(t, p); now != pid {
		t.Errorf("child %d took over from %d", now, pid)
	}

	child, err := procfs.NewProc(pid)
	rig.Must(t, err)
	limits, err := child.Limits()
	rig.Must(t, err)
	stat, err := child.Stat()
	rig.Must(t, err)
	if limits.DataSize > 3000*mib || limits.CPUTime > 2*uint64(MostTime.Seconds()) || stat.Nice < 10 {
		t.Errorf("it has the limits %+v, and a niceness of %d", limits, stat.Nice)
	}

	decode(t, p, blank(t, "a.gif", 50))
	rig.Await(t, "the child to end", func() error {
		if unix.Kill(pid, 0) == nil {
			return errors.New("it is there")
		}
		return nil
	})
}

func TestAFileIsNotBlamedForAnEarlierDeath(t *testing.T) {
	p, path := newPool(t, 1), blank(t, "a.gif", 50)
	decode(t, p, path)
	rig.Must(t, unix.Kill(idlePID(t, p), unix.SIGKILL))
	decode(t, p, path)
}

func TestEachWayOfEndingHasItsReason(t *testing.T) {
	for script, want := range map[string]string{
		"kill -SEGV $$": "damaged or needs too much memory false", "kill -KILL $$": "not enough memory false", "exit 3": "more than 10m0s false",
		"echo failed to allocate >&2; exit 2": "not enough memory false", "kill -TERM $$": "interrupted true", "exit 127": "cannot be started true",
	} {
		t.Run(want, func(t *testing.T) {
			children.WrapDecoder(t, `if mkdir "$dir/once" 2>/dev/null; then `+script+"; fi; decode")
			p, path := newPool(t, 1), blank(t, "a.gif", 50)
			_, err := p.Decode(t.Context(), path, 20)
			words, matches := strings.CutSuffix(want, fmt.Sprint(" ", IsTemporary(err)))
			if err == nil || !matches || !strings.Contains(err.Error(), words) {
				t.Errorf("got %v, which is temporary: %v", err, IsTemporary(err))
			}
			decode(t, p, path)
		})
	}
}

func TestMemoryIsCapped(t *testing.T) {
	worker, err := start()
	rig.Must(t, err)
	defer worker.end()
	// The cap is enough for everything but the picture's 256 MB, so that is the allocation which fails.
	result, err := worker.do(t.Context(), Job{Kind: KindPicture, Path: []byte(blank(t, "a.gif", 8000)), Side: 20, Spare: maxMemoryCap, MemoryCap: 160 * mib})
	if err == nil || !strings.Contains(err.Error(), "not enough memory") {
		t.Errorf("got %v and %v", result.Refusal, err)
	}
}

func TestCancellingEndsTheChild(t *testing.T) {
	dir := children.WrapDecoder(t, `echo >"$dir/started"; exec sleep 600`)
	rig.Must(t, unix.Mkfifo(filepath.Join(dir, "started"), 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = os.ReadFile(filepath.Join(dir, "started"))
		cancel()
	}()
	if _, err := newPool(t, 1).Decode(ctx, "a.gif", 20); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPicturesAreDecodedSideBySide(t *testing.T) {
	children.WrapDecoder(t, `touch "$dir/$$.began"; until [ $(ls "$dir"/*.began | wc -l) -ge 3 ]; do sleep 0.05; done; decode`)
	p, path := newPool(t, 3), blank(t, "a.gif", 50)
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() { decode(t, p, path) })
	}
	running.Wait()
}

func TestAPictureThatNeedsMuchMemoryWaitsToBeAlone(t *testing.T) {
	p, large := newPool(t, 2), blank(t, "b.gif", 4800)
	rig.Must(t, p.busy.Acquire(t.Context(), 1))
	decode(t, p, blank(t, "a.gif", 50))
	var running sync.WaitGroup
	running.Go(func() { decode(t, p, large) })
	rig.Await(t, "the large picture to wait", func() error {
		if p.busy.TryAcquire(0) { // nothing can be had of a semaphore while one waits for all of it
			return errors.New("nothing waits")
		}
		return nil
	})
	p.busy.Release(1)
	running.Wait()
}
