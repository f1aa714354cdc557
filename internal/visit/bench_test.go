package visit

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/raster"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// steadyFrames returns functions that each take a frame's input, update and build its scene, for as long as they are called.
func steadyFrames(t testing.TB, game puzzle.Game, size puzzle.Size) (dragging, celebrating func()) {
	t.Helper()
	start := func() *rig {
		r := newRig(t, only(game, puzzle.Easy, size), panel(1920, 1080, 43), somePictures(1))
		r.Press(input.KeySelect)
		r.touch("numbers")
		return r
	}
	d, step := start(), 0
	move, _ := d.game().board.Hint()
	from := ui.Middle(move.From)
	d.Finger(input.Down, 0, from)
	d.Wait(time.Second)
	dragging = func() {
		step++
		d.Finger(input.Move, 0, from.Add(ui.Middle(move.To).Sub(from).Mul(20+step%100).Div(400)))
		d.host.Update(d.Now)
		d.host.Draw(&d.Scene)
	}
	c := start()
	c.winByHints()
	c.Wait(time.Second)
	celebrating = func() {
		step++
		c.host.Update(c.Now + time.Duration(step%1000)*ms)
		c.host.Draw(&c.Scene)
	}
	return dragging, celebrating
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	for _, game := range puzzle.Games() {
		dragging, celebrating := steadyFrames(t, game, square(3))
		if d, c := testing.AllocsPerRun(100, dragging), testing.AllocsPerRun(100, celebrating); d+c > 0 {
			t.Errorf("%s: %v allocations a frame in a drag, %v in the celebration", game, d, c)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, game := range puzzle.Games() {
		for _, size := range []puzzle.Size{square(3), square(6)} {
			dragging, celebrating := steadyFrames(b, game, size)
			for i, frame := range []func(){dragging, celebrating} {
				b.Run(string(game)+"/"+size.String()+"/"+[]string{"drag", "celebration"}[i], func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						frame()
					}
				})
			}
		}
	}
}

// tenFingers returns a jigsaw of 150 pieces in which ten are being carried, and a function that makes a frame of it.
func tenFingers(r *rig) (frame func()) {
	r.Press(input.KeySelect)
	r.Wait(time.Second)
	p := r.game()
	if p.size.Cells() != 150 {
		r.Fatalf("the jigsaw is %v", p.size)
	}
	loose := p.board.Targets()[p.size.Cells():]
	for finger := range int64(10) {
		r.Finger(input.Down, finger, ui.Middle(loose[finger]))
	}
	step := 0
	return func() {
		step++
		for finger := range int64(10) {
			r.Finger(input.Move, finger, ui.Middle(p.layout.Rect).Add(image.Pt(int(finger-5)*60, step%400-200)))
		}
		r.host.Update(r.Now)
		r.host.Draw(&r.Scene)
	}
}

func largestJigsaw() (Config, ui.Panel, []exhibit.Picture) {
	config := only(puzzle.Jigsaw, puzzle.Easy)
	config.Sizes = []puzzle.Cut{{Pieces: 150}}
	return config, largeTable, []exhibit.Picture{{Name: "0", Key: "0", Size: image.Pt(300, 200), Crop: exhibit.Whole}}
}

func newLargeJigsaw(t testing.TB) *rig {
	config, p, pictures := largestJigsaw()
	return newRig(t, config, p, pictures)
}

func TestTenFingersAllocateNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(100, tenFingers(newLargeJigsaw(t))); allocations > 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func BenchmarkFrameWithTenFingers(b *testing.B) {
	frame := tenFingers(newLargeJigsaw(b))
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
}

// It includes scaling a decoded photograph to the frame and to the lid.
func BenchmarkDealJigsaw(b *testing.B) {
	r := newLargeJigsaw(b)
	photo := image.NewYCbCr(image.Rect(0, 0, 1620, 1080), image.YCbCrSubsampleRatio420)
	r.Render = func(v exhibit.View) exhibit.Rendering { return raster.Render(photo, v) }
	r.Press(input.KeySelect)
	for b.Loop() {
		r.show(&dark{app: r.App})
		r.Frame() // which drops the last deal's views
		r.deal(r.pictures[0])
		r.Frame()
	}
}
