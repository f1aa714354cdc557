package visit

import (
	"image"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// scan stands in for a Closeup, and notes what it is asked for.
type scan struct{ parts []image.Rectangle }

func (*scan) Size() image.Point { return image.Pt(4096, 3072) }

func (s *scan) Render(part image.Rectangle, size image.Point) (*image.NRGBA, error) {
	s.parts = append(s.parts, part)
	return image.NewNRGBA(image.Rectangle{Max: size}), nil
}

func detailed() []exhibit.Picture {
	pictures := somePictures(1)
	pictures[0].Details = []exhibit.Detail{
		{Spot: exhibit.Spot{X: 25, Y: 20}, Captions: exhibit.Captions{"": {Title: "A ship", Description: "It carries salt."}, "fr": {Title: "Un navire"}}},
		{Spot: exhibit.Spot{X: 75, Y: 80}, Captions: exhibit.Captions{"": {Title: "A dog"}}},
		{Spot: exhibit.Spot{X: 2, Y: 50}, Captions: exhibit.Captions{"": {Title: "Outside the puzzle"}}},
	}
	return pictures
}

// finishedScan returns a rig on the reward for a picture that has details.
func finishedScan(t *testing.T) (*rig, *scan) {
	r, s := newRig(t, only(puzzle.Slide, puzzle.Easy), sevenInch, detailed()), &scan{}
	r.openCloseup = func(o OpenCloseup) { o.Ready(s) }
	r.Tap(image.Pt(1, 1))
	r.reachReward()
	r.touch("skip")
	return r, s
}

func (r *rig) says(words string) bool {
	return slices.ContainsFunc(r.screens.Top().Page.Labels, func(l ui.Label) bool { return l.Text == words })
}

// inView returns the part of a scan that was last made sharp, once the view has come to rest.
func (r *rig) inView(s *scan) image.Rectangle {
	r.Wait(time.Second)
	return s.parts[len(s.parts)-1]
}

func TestAPinchOnTheRewardZoomsToTheOriginalsPixels(t *testing.T) {
	r, s := finishedScan(t)
	middle := ui.Middle(r.base.(*story).picture)
	spread := func(kind input.Kind, by int) {
		r.Finger(kind, 0, middle.Sub(image.Pt(by, 0)))
		r.Finger(kind, 1, middle.Add(image.Pt(by, 0)))
		r.Wait(20 * ms)
	}
	spread(input.Down, 12)
	r.expectScreen("zoomScreen")
	for by := 12; by <= 180; by += 12 {
		spread(input.Move, by)
	}
	if len(s.parts) > 1 {
		t.Errorf("%d copies were made while the fingers moved", len(s.parts))
	}
	spread(input.Up, 180)
	window := r.base.(*zoomScreen).window
	if part := r.inView(s); ui.Exact(part.Size().Sub(window.Size())).Length() > 3 {
		t.Errorf("the window of %v shows %v", window.Size(), part)
	}

	before := r.inView(s)
	r.Drag(time.Second, ui.Middle(window), ui.Middle(window).Add(image.Pt(-200, 0)))
	if moved := r.inView(s).Min.Sub(before.Min); moved.X < 180 || moved.X > 201 || moved.Y != 0 {
		t.Errorf("a drag of 200 moved it by %v", moved)
	}
	for range 30 {
		r.Drag(100*ms, window.Min.Add(image.Pt(5, 5)), window.Max.Sub(image.Pt(5, 5)))
	}
	if part := r.inView(s); part.Min != (image.Point{}) {
		t.Errorf("dragged as far as it goes, it shows %v", part)
	}
	r.touch("close")
	r.expectScreen("reward")
}

func TestTapsAloneZoomAndMove(t *testing.T) {
	r, s := finishedScan(t)
	at := ui.Middle(r.base.(*story).picture)
	r.Tap(at)
	r.Tap(at)
	if part := r.inView(s); part.Dx() != 2048 {
		t.Errorf("after a double tap it shows %v", part)
	}
	r.touch("zoom_in")
	before, window := r.inView(s), r.base.(*zoomScreen).window
	r.Tap(image.Pt(window.Max.X-5, ui.Middle(window).Y))
	if moved := r.inView(s).Min.X - before.Min.X; before.Dx() != 1024 || moved < 480 || moved > 512 {
		t.Errorf("a tap at the edge of %v moved it by %d", before, moved)
	}
	r.touch("zoom_out", "zoom_out")
	if part := r.inView(s); part != (image.Rectangle{Max: s.Size()}) {
		t.Errorf("right out, it shows %v", part)
	}
}

func TestArrowsAloneZoomMoveAndDiscover(t *testing.T) {
	r, s := finishedScan(t)
	r.Press(input.KeyDown)
	r.pressControls("look_closer", "zoom_in", "zoom_in", "move")
	before := r.inView(s)
	r.Press(input.KeyUp, input.KeyLeft)
	if part := r.inView(s); part.Min.X >= before.Min.X || part.Min.Y >= before.Min.Y {
		t.Errorf("it went from %v to %v", before, part)
	}
	r.Wait(steerTime)
	r.pressControls("next_detail", "next_detail")
	if spot := detailed()[0].Details[1].In(image.Rectangle{Max: s.Size()}); !r.says("A dog") || !spot.In(r.inView(s)) {
		t.Errorf("it shows %v, with %v", r.inView(s), r.screens.Top().Page.Labels)
	}
	r.pressControls("close")
	r.expectScreen("reward")
}

func TestTouchingADetailGlidesToIt(t *testing.T) {
	r, s := finishedScan(t)
	r.visit.language = "fr"
	r.Tap(r.base.(*story).markAt(0))
	spot := detailed()[0].Details[0].In(image.Rectangle{Max: s.Size()})
	if off := ui.Exact(ui.Middle(r.inView(s)).Sub(spot)).Length(); off > 5 || !r.says("Un navire") || !r.says("It carries salt.") {
		t.Errorf("it is %.0f off, and says %v", off, r.screens.Top().Page.Labels)
	}
	r.touch("zoom_out", "zoom_out")
	r.Wait(time.Second)
	r.Tap(r.base.(*zoomScreen).markAt(1))
	if !r.says("A dog") {
		t.Error("a second mark did nothing")
	}
}

func TestPlacingADetailsPieceShowsItsTitle(t *testing.T) {
	for _, game := range []puzzle.Game{puzzle.Jigsaw, puzzle.Place} {
		pictures := detailed()
		pictures[0].Crop = exhibit.Centre
		r := newRig(t, only(game, puzzle.Easy, square(3)), largeTable, pictures)
		r.Tap(image.Pt(1, 1))
		p := r.game()
		cellOf := []int{0, 8, -1} // the puzzle is the middle square
		r.until("a win", r.won, func() {
			move, _ := p.board.Hint()
			r.followHint()
			for i, cell := range cellOf {
				if shown := p.discoveries[i].title.Image != nil; shown != (cell == move.Piece && !r.won()) {
					t.Errorf("%s: after piece %d, showing detail %d is %v", game, move.Piece, i, shown)
				}
			}
			if !r.won() {
				r.Wait(discoveryTime)
			}
		})
	}
}
