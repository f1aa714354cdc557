package kiosk

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/wait"
)

// BenchmarkCloseup wins a 24-megapixel picture by hints, and then zooms in to it by steps.
func BenchmarkCloseup(b *testing.B) {
	for window, inches := range map[string]string{"800x480": "7", "1920x1080": "24"} {
		b.Run(window, func(b *testing.B) {
			b.Setenv("SDL_VIDEODRIVER", "x11")
			b.Setenv("DISPLAY", xvfb.Start(b, image.Pt(1920, 1080)).Display)
			data := b.TempDir()
			rig.Must(b, os.Mkdir(filepath.Join(data, "pictures"), 0o755))
			rig.Run(b, "vipsthumbnail", "assets/pictures/map.jpg", "--size", "6000x4000!", "-o", filepath.Join(data, "pictures", "map.jpg"))
			z := &zoomer{loop: testLoop(b, "data", data, "window", window, "screen_inches", inches, "game", "slide", "level", "easy", "languages", "en")}
			z.sharpened = make(chan struct{}, 1)
			z.onFrame = z.noteFrame
			rig.Must(b, z.run(func(ctx context.Context) {
				defer z.stop()
				z.measureZoom(ctx, b)
			}))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(z.work, 100), "ms-longest-frame")
			b.ReportMetric(float64(z.longestSide), "px-longest-texture")
		})
	}
}

type zoomer struct {
	*loop
	zooming   atomic.Bool
	sharpened chan struct{}

	// These belong to the loop.
	newest      uint64 // the ID of the latest picture drawn
	work        []time.Duration
	longestSide int
}

func (z *zoomer) noteFrame(frame frameStats) {
	if z.zooming.Load() && frame.drawn {
		z.work = append(z.work, frame.took-frame.cost.Waited)
	}
	for _, sprite := range z.scene.Sprites {
		if sprite.Image == nil || sprite.Image.ID() <= z.newest {
			continue
		}
		if pixels, isPicture := sprite.Image.Pixels().(*image.NRGBA); isPicture && z.zooming.Load() {
			z.newest = sprite.Image.ID()
			z.longestSide = max(z.longestSide, pixels.Rect.Dx(), pixels.Rect.Dy())
			select {
			case z.sharpened <- struct{}{}:
			default:
			}
		}
	}
}

func (z *zoomer) press(ctx context.Context, key input.Key, thenWait time.Duration) {
	z.inbox.post(func() {
		for _, kind := range []input.Kind{input.Press, input.Release} {
			z.handle(input.Event{Kind: kind, Source: input.Keyboard, Key: key, Time: time.Since(z.start)})
		}
	})
	wait.For(ctx, thenWait)
}

func (z *zoomer) measureZoom(ctx context.Context, b *testing.B) {
	wait.For(ctx, 6*time.Second)
	z.press(ctx, input.KeySelect, time.Second)
	for range 40 {
		z.press(ctx, input.KeyHint, 100*time.Millisecond)
	}
	z.press(ctx, input.KeyOther, 6*time.Second)
	z.zooming.Store(true)
	z.press(ctx, input.KeyRight, 0)
	z.press(ctx, input.KeyRight, time.Second) // to "Look closer"
	before := machine.Memory()
	most := before
	var waits []time.Duration
	for range 3 { // the whole picture, and two steps in
		select {
		case <-z.sharpened:
		default:
		}
		pressed := time.Now()
		z.press(ctx, input.KeySelect, 0)
		select {
		case <-z.sharpened:
			waits = append(waits, time.Since(pressed))
		case <-time.After(10 * time.Second):
			b.Error("it did not sharpen")
			return
		}
		for range 20 {
			most = max(most, machine.Memory())
			wait.For(ctx, 50*time.Millisecond)
		}
	}
	z.zooming.Store(false)
	z.press(ctx, input.KeyBack, 3*time.Second)
	b.ReportMetric(float64(slices.Max(waits).Milliseconds()), "ms-to-sharp")
	b.ReportMetric(megabytes(most-before), "MB-more")
	b.ReportMetric(megabytes(machine.Memory()-before), "MB-more-afterwards")
}
