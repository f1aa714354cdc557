package screens

import (
	"context"
	"image"
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// knockGap is the longest pause within a way in.
const knockGap = 4 * time.Second

var arrowKnock = []input.Key{
	input.KeyUp, input.KeyUp, input.KeyDown, input.KeyDown, input.KeyLeft, input.KeyRight, input.KeyLeft, input.KeyRight,
}

// door watches a visitor's input for the ways in.
type door struct {
	last    time.Duration
	arrows  []input.Key
	corners []int
	touch   input.Drag
	down    [input.MaxFingers]bool

	setUpUntil time.Duration // a new kiosk offers its set-up until then
	inviting   bool          // the game is showing its invitation
	offered    bool          // the set-up control is on screen
}

// OfferSetUp shows the set-up control until a time, or until a PIN is set.
func (s *Staff) OfferSetUp(until time.Duration) { s.door.setUpUntil = until }

// OffersSetUp takes whether the game is showing its invitation, and reports whether that should leave room for the control.
func (s *Staff) OffersSetUp(inviting bool) bool {
	s.door.inviting = inviting
	return s.door.setUpUntil > s.clock.Now
}

func (s *Staff) watchDoor() {
	d := &s.door
	offered := !s.clock.Reached(d.setUpUntil) && d.inviting
	s.stale, d.offered = s.stale || offered != d.offered, offered
}

// composeDoor puts the control in the middle, where a mirrored panel finds it too.
func (s *Staff) composeDoor(page *ui.Page) {
	if s.door.offered {
		room := page.Screen.Inset(page.Gap)
		page.Add(button("Staff set-up", art.Sliders, s.beginSetUp), ui.Centred(ui.CutBottom(&room, page.MinTarget, 0), image.Pt(page.Ems(13), page.MinTarget)))
	}
}

// knock reports whether an event opened the screens, or is on the set-up control.
func (s *Staff) knock(e input.Event) bool {
	if !e.Kind.IsKey() && s.layer.Presses.Handle(&s.layer.Page, e) {
		return true
	}
	d := &s.door
	if ui.Begins(e) {
		if e.Time-d.last > knockGap {
			d.arrows, d.corners = d.arrows[:0], d.corners[:0]
		}
		d.last = e.Time
	}
	if e.Kind == input.Press && d.arrow(e.Key) || !e.Kind.IsKey() && d.finger(e, s.kit.Metrics) {
		d.arrows, d.corners = d.arrows[:0], d.corners[:0]
		s.admit(func() { s.swap(s.home()) }, false)
		return true
	}
	return false
}

func (d *door) arrow(key input.Key) bool {
	if d.arrows = append(d.arrows, key); len(d.arrows) > len(arrowKnock) {
		d.arrows = slices.Delete(d.arrows, 0, 1)
	}
	return slices.Equal(d.arrows, arrowKnock)
}

// finger looks for four clean taps, one in each corner, going round either way:
// a palm makes none, and a panel that is mirrored or turned still makes four.
func (d *door) finger(e input.Event, m ui.Metrics) bool {
	if e.Kind == input.Down {
		d.touch = input.NewDrag(e, m.PerMM)
	}
	if d.touch.Follow(e); d.down[e.Finger] {
		return false
	}
	alone := !slices.Contains(d.down[:], true)
	corner := cornerAt(e.At.Pixel(), m)
	if e.Kind != input.Up || !alone || !d.touch.IsTap() || corner < 0 {
		d.corners = d.corners[:0]
		return false
	}
	if d.corners = append(d.corners, corner); len(d.corners) > 4 {
		d.corners = slices.Delete(d.corners, 0, 1)
	}
	if len(d.corners) < 4 {
		return false
	}
	step := func(i int) int { return (d.corners[i+1] - d.corners[i] + 4) % 4 }
	return step(0)%2 == 1 && step(1) == step(0) && step(2) == step(0)
}

// cornerAt numbers the corners clockwise from the top left, and is -1 elsewhere.
func cornerAt(p image.Point, m ui.Metrics) int {
	reach, size := m.Control*5/4, m.Screen.Size()
	left, right, top, bottom := p.X < reach, p.X >= size.X-reach, p.Y < reach, p.Y >= size.Y-reach
	return slices.Index([]bool{left && top, right && top, right && bottom, left && bottom}, true)
}

// admit opens the screens. It calls then, with a screen to swap, once the PIN has been given.
func (s *Staff) admit(then func(), forStick bool) {
	s.push(s.message("", ""))
	later(s, func(context.Context) bool { return s.kiosk.Secrets.IsSet(secrets.PIN) }, func(set bool) {
		switch {
		case set:
			s.swap(s.askPIN(then))
			s.top().forStick = forStick
		case s.door.setUpUntil > s.clock.Now:
			s.close()
			s.beginSetUp()
		default:
			s.swap(s.message("No PIN has been set", "Put a file called puzzle-kiosk.toml on the kiosk's card, with a line such as pin = \"2468\", "+
				"and switch on again. Or run: sudo kiosk pin"))
			s.active -= closeAfter - 15*time.Second // it may have been found by a visitor
		}
	})
}
