package game

import (
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// steadyFrames returns functions that each take a frame's input, update and build its scene, for as long as they are called.
func steadyFrames(t testing.TB, game exhibit.Game, size puzzle.Size) (dragging, celebrating func()) {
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
	for _, game := range exhibit.Games() {
		dragging, celebrating := steadyFrames(t, game, square(3))
		if d, c := testing.AllocsPerRun(100, dragging), testing.AllocsPerRun(100, celebrating); d+c > 0 {
			t.Errorf("%s: %v allocations a frame in a drag, %v in the celebration", game, d, c)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, game := range exhibit.Games() {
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
