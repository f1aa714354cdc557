package screens

import (
	"context"
	"image"
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// longestPause is the most time between two taps or presses of a way in.
const longestPause = 4 * time.Second

var entryKeys = []input.Key{
	input.KeyUp, input.KeyUp, input.KeyDown, input.KeyDown, input.KeyLeft, input.KeyRight, input.KeyLeft, input.KeyRight,
}

// entry is the overlay of the staff's screens. It watches a visitor's input for
// the ways in, shows a new kiosk's set-up prompt, and closes the screens when they are left.
type entry struct {
	ui.Static
	staff *Staff

	keys []input.Key // the last that were pressed
	// corners are the last that were tapped, with the calibration and without, since a wrong one may put them out of reach.
	corners, uncorrected cornerTaps
	touch                input.Drag
	hold                 longHold
	down                 [input.MaxFingers]bool

	setUp       SetUp
	inviting    bool // the game is showing its invitation
	promptShown bool
}

// SetUp is what a kiosk with no PIN offers. The zero value is nothing.
type SetUp struct {
	// Until then anyone can set it up.
	Until time.Duration
	// IsAwaited keeps the prompt after that, to say how to begin.
	IsAwaited bool
	// ReturnsAtPowerOn is set if switching it off and on is a way.
	ReturnsAtPowerOn bool
}

// OfferSetUp holds until a PIN is set.
func (s *Staff) OfferSetUp(offer SetUp) { s.entry.setUp = offer }

func (s *Staff) setUpAllowed() bool { return s.entry.setUp.Until > s.clock.Now }

// PromptsSetUp reports whether the invitation should leave room for the prompt.
func (s *Staff) PromptsSetUp() bool { return s.setUpAllowed() || s.entry.setUp.IsAwaited }

// SetInviting says whether the game is showing its invitation, which is where the prompt appears.
func (s *Staff) SetInviting(inviting bool) { s.entry.inviting = inviting }

func (en *entry) Update() {
	s := en.staff
	if s.IsOpen() && !s.top().busy && s.clock.Reached(s.active+closeAfter) {
		s.close()
	}
	if show := (!s.clock.Reached(en.setUp.Until) || en.setUp.IsAwaited) && en.inviting; show != en.promptShown {
		en.promptShown = show
		s.host.Invalidate()
	}
}

// Compose puts the prompt in the middle, where a mirrored panel finds it too.
func (en *entry) Compose(page *ui.Page) {
	if !en.promptShown || en.staff.IsOpen() {
		return
	}
	room := page.Screen.Inset(page.Gap)
	strip := ui.CutBottom(&room, page.MinTarget, 0)
	page.Add(en.staff.button(phrase.New("Staff set-up"), art.Sliders, en.staff.open), ui.Centred(strip, image.Pt(page.Ems(13), page.MinTarget)))
}

// Handle reports whether an event opened the screens.
func (en *entry) Handle(e input.Event) bool {
	s := en.staff
	if ui.Begins(e) {
		if e.Time-s.active > longestPause {
			en.forget()
		}
		s.active = e.Time
	}
	en.hold.follow(e)
	if !e.Kind.IsKey() {
		en.down[e.Finger] = e.Kind == input.Down || e.Kind == input.Move
	}
	if s.IsOpen() || !en.completes(e) {
		return false
	}
	en.forget()
	s.open()
	return true
}

func (s *Staff) open() { s.signIn(func() { s.replace(s.home()) }, false) }

func (en *entry) forget() {
	en.keys = en.keys[:0]
	en.corners = nil
	en.uncorrected = nil
}

// completes takes an event, and reports whether it is the last of a way in.
func (en *entry) completes(e input.Event) bool {
	switch {
	case e.Kind == input.Press:
		en.keys = appendKeepingLast(en.keys, e.Key, len(entryKeys))
		return slices.Equal(en.keys, entryKeys)
	case e.Kind.IsKey():
		return false
	}
	return en.completesCorners(e)
}

// completesCorners looks for four clean taps, one in each corner, going round either way:
// a palm makes none, and a panel that is mirrored or turned still makes four.
func (en *entry) completesCorners(e input.Event) bool {
	m := en.staff.kit.Metrics
	if e.Kind == input.Down {
		en.touch = input.NewDrag(e, m.PerMM)
	}
	en.touch.Follow(e)
	if en.down[e.Finger] {
		return false
	}
	alone := !slices.Contains(en.down[:], true)
	if e.Kind != input.Up || !alone || !en.touch.IsTap() {
		en.corners = nil
		en.uncorrected = nil
		return false
	}
	en.corners = appendKeepingLast(en.corners, cornerAt(e.At.Pixel(), m), 4)
	en.uncorrected = appendKeepingLast(en.uncorrected, cornerAt(en.staff.uncorrected(e.At).Pixel(), m), 4)
	return en.corners.goRound() || en.uncorrected.goRound()
}

// cornerTaps are as cornerAt numbers them.
type cornerTaps []int

func (taps cornerTaps) goRound() bool {
	if len(taps) < 4 || slices.Contains(taps, -1) {
		return false
	}
	step := func(i int) int { return (taps[i+1] - taps[i] + 4) % 4 }
	return step(0)%2 == 1 && step(1) == step(0) && step(2) == step(0)
}

func appendKeepingLast[T any](items []T, item T, most int) []T {
	if len(items) == most {
		items = slices.Delete(items, 0, 1)
	}
	return append(items, item)
}

// cornerAt numbers the corners clockwise from the top left, and is -1 elsewhere.
func cornerAt(p image.Point, m ui.Metrics) int {
	reach, size := m.Control*5/4, m.Screen.Size()
	left, right := p.X < reach, p.X >= size.X-reach
	top, bottom := p.Y < reach, p.Y >= size.Y-reach
	return slices.Index([]bool{left && top, right && top, right && bottom, left && bottom}, true)
}

// signIn opens the screens. Once the PIN has been given it calls then, which must replace the top screen.
func (s *Staff) signIn(then func(), forStick bool) {
	s.push(blank())
	fetch(s, s.hasPIN, func(set bool) {
		switch {
		case set:
			s.replace(s.askPIN(then))
			s.top().forStick = forStick
		case s.setUpAllowed():
			s.runSteps(s.setUpSteps())
		default:
			s.replace(s.message(phrase.New("No PIN has been set"), s.entry.setUp.howToBegin()))
			s.active -= closeAfter - 15*time.Second // it may have been found by a visitor
		}
	})
}

func (offer SetUp) howToBegin() phrase.Phrase {
	if offer.ReturnsAtPowerOn {
		return phrase.New("Switch the kiosk off and on again, and choose Staff set-up within ten minutes.")
	}
	return phrase.New("Put a file called puzzle-kiosk.toml on the kiosk's card, with a line such as pin = \"2468\", and switch on again. Or run: sudo kiosk pin")
}

func (s *Staff) hasPIN(context.Context) bool { return s.service.Access.HasPIN() }

// longHold is a finger that stays down, which means the same wherever a wrong calibration puts it.
type longHold struct {
	ends time.Duration // or 0
}

func (h *longHold) follow(e input.Event) {
	switch {
	case e.Kind == input.Down:
		h.ends = e.Time + 5*time.Second
	case e.Kind != input.Move:
		h.ends = 0
	}
}

// isComplete is true once for each hold.
func (h *longHold) isComplete(clock *ui.Clock) bool {
	if h.ends == 0 || !clock.Reached(h.ends) {
		return false
	}
	h.ends = 0
	return true
}
