package game

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words"
	"puzzlekiosk/puzzle"
)

const ms = time.Millisecond

var sevenInch = Panel{Size: image.Pt(800, 480), Inches: 7, MaxImage: 2048}

// rig is a visitor and a frame loop, in invented time.
type rig struct {
	testing.TB
	*App
	now     time.Duration
	stream  input.Stream
	scene   scene.Scene
	records []Record
}

func newRig(t testing.TB, config Config, panel Panel) *rig {
	t.Helper()
	book, err := words.Load()
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{TB: t, App: New(config, book, rand.New(rand.NewPCG(1, 0)))}
	r.stream = input.Stream{Matrix: input.Unturn(0), Emit: r.Handle}
	r.SetPanel(panel)
	r.SetPictures([]exhibit.Picture{{Name: "a.jpg", Key: "a", Size: image.Pt(400, 300)}})
	r.wait(0)
	return r
}

// sliding returns a rig in the sliding game, at a given position.
func sliding(t testing.TB, position string) (*rig, *slide) {
	t.Helper()
	r := newRig(t, Config{Levels: []puzzle.Level{puzzle.Easy}}, sevenInch)
	board, err := puzzle.ParseBoard(position)
	if err != nil {
		t.Fatal(err)
	}
	r.play.slide.board = board
	return r, &r.play.slide
}

var blank = scene.NewPicture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))

// wait lets time pass and draws a frame, serving requests at once.
func (r *rig) wait(d time.Duration) {
	r.now += d
	r.stream.Tick(r.now)
	for busy := true; busy; {
		busy = false
		for _, request := range r.Update(r.now) {
			busy = true
			switch request := request.(type) {
			case Render:
				for _, view := range request {
					r.Rendered(exhibit.Rendering{View: view, Image: blank})
				}
			case Record:
				r.records = append(r.records, request)
			}
		}
	}
	r.Draw(&r.scene)
}

func (r *rig) finger(kind input.Kind, id int64, at image.Point) {
	r.stream.Feed(input.Event{Kind: kind, Time: r.now, Finger: id, At: ui.Exact(at)})
}

func (r *rig) tap(at image.Point) {
	r.finger(input.Down, 0, at)
	r.wait(60 * ms)
	r.finger(input.Up, 0, at)
	r.wait(ms)
}

// trace puts a finger down and takes it through points, in so long for each leg.
func (r *rig) trace(id int64, leg time.Duration, points ...image.Point) {
	r.finger(input.Down, id, points[0])
	for i, to := range points[1:] {
		for step := 1; step <= 20; step++ {
			r.wait(leg / 20)
			r.finger(input.Move, id, points[i].Add(to.Sub(points[i]).Mul(step).Div(20)))
		}
	}
}

func (r *rig) drag(leg time.Duration, points ...image.Point) {
	r.trace(0, leg, points...)
	r.finger(input.Up, 0, points[len(points)-1])
	r.wait(ms)
}

func (r *rig) press(keys ...input.Key) {
	for _, key := range keys {
		r.stream.Feed(input.Event{Kind: input.Press, Source: input.Buttons, Time: r.now, Key: key})
		r.stream.Feed(input.Event{Kind: input.Release, Source: input.Buttons, Time: r.now, Key: key})
		r.wait(ms)
	}
}
