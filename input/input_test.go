package input

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/puzzle"
)

const ms = time.Millisecond

func recorded() (*Stream, *[]Event) {
	var out []Event
	return &Stream{Matrix: Unrotate(0), Emit: func(e Event) { out = append(out, e) }}, &out
}

func kinds(events []Event) (all []Kind) {
	for _, e := range events {
		all = append(all, e.Kind)
	}
	return all
}

func TestUnrotate(t *testing.T) {
	// The picture's top left corner goes round the panel clockwise.
	for degrees, near := range map[int]Point{0: {.25, .125}, 90: {.875, .25}, 180: {.75, .875}, 270: {.125, .75}} {
		if got := Unrotate(degrees).Then(Scale(image.Pt(800, 480))).Apply(near); got != (Point{200, 60}) {
			t.Errorf("at %d degrees %v maps to %v", degrees, near, got)
		}
	}
}

func TestAnyReportsBecomeWholeSequences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	down := map[string]bool{}
	s := Stream{Matrix: Unrotate(0), Emit: func(e Event) {
		name := fmt.Sprint("finger ", e.Finger)
		if e.Kind.IsKey() {
			name = fmt.Sprint(e.Source, e.Key)
		}
		starts := e.Kind == Down || e.Kind == Press
		if starts == down[name] || e.Finger >= MaxFingers {
			t.Fatalf("%+v while down is %v", e, down[name])
		}
		down[name] = e.Kind != Up && e.Kind != Cancel && e.Kind != Release
	}}
	var now time.Duration
	for range 50_000 {
		now += time.Duration(rng.IntN(200)) * ms
		e := Event{Kind: []Kind{Down, Down, Move, Up, Press, Release}[rng.IntN(6)], Time: now}
		if e.Kind.IsKey() {
			e.Source = Keyboard + Source(rng.IntN(3))
			e.Key = Key(rng.IntN(keys))
		} else {
			e.Finger = rng.Int64N(30) - 1
		}
		s.Feed(e)
		s.Tick(now)
	}
	if next := s.Tick(now + fingerExpiry); next != Never {
		t.Errorf("still waiting for %v", next)
	}
	for name, isDown := range down {
		if isDown {
			t.Errorf("%s never ended", name)
		}
	}
}

func TestStillFingerExpires(t *testing.T) {
	s, out := recorded()
	s.Feed(Event{Kind: Down})
	if next := s.Tick(fingerExpiry - 1); next != fingerExpiry || len(*out) != 1 {
		t.Fatalf("before expiry: next %v, events %v", next, *out)
	}
	s.Tick(fingerExpiry)
	s.Feed(Event{Kind: Up})
	if got := kinds(*out); !slices.Equal(got, []Kind{Down, Cancel}) {
		t.Errorf("got %v", got)
	}
}

func TestOnlyArrowsRepeat(t *testing.T) {
	for key, want := range map[Key][]Kind{KeyLeft: {Press, Repeat, Repeat}, KeySelect: {Press}} {
		s, out := recorded()
		s.Feed(Event{Kind: Press, Source: Buttons, Key: key})
		for now := range 70 {
			s.Tick(time.Duration(now) * 10 * ms)
		}
		if got := kinds(*out); !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", key, got, want)
		}
	}
}

func TestDiagonalIsOnePress(t *testing.T) {
	for _, c := range []struct {
		source  Source
		after   time.Duration
		presses int
	}{{Buttons, 399 * ms, 1}, {Buttons, 400 * ms, 2}, {Keyboard, 29 * ms, 1}, {Keyboard, 30 * ms, 2}} {
		s, out := recorded()
		s.Feed(Event{Kind: Press, Source: c.source, Key: KeyUp})
		s.Feed(Event{Kind: Press, Source: c.source, Key: KeyRight, Time: c.after})
		if len(*out) != c.presses {
			t.Errorf("%+v: got %v", c, *out)
		}
	}
}

func TestContact(t *testing.T) {
	type stretch struct {
		closed bool
		length time.Duration
	}
	open := stretch{false, 50 * ms}
	bounce := []stretch{{true, 3 * ms}, {false, 2 * ms}, {true, 6 * ms}, {false, 4 * ms}}
	for name, c := range map[string]struct {
		signal []stretch
		want   []Change
	}{
		"bouncing":        {slices.Concat([]stretch{open}, bounce, []stretch{{true, 80 * ms}}, bounce, []stretch{open}), []Change{Pressed, Released}},
		"noise":           {[]stretch{open, {true, debounceTime - ms}, open}, nil},
		"closed at start": {[]stretch{{true, time.Second}, open, {true, 50 * ms}}, []Change{Stuck, Freed, Pressed}},
		"jammed":          {[]stretch{open, {true, 2 * stuckAfter}, open}, []Change{Pressed, Stuck, Freed}},
	} {
		var contact Contact
		var got []Change
		var now time.Duration
		for _, s := range c.signal {
			for end := now + s.length; now < end; now += ms {
				if change := contact.Sample(s.closed, now); change != Unchanged {
					got = append(got, change)
				}
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestStick(t *testing.T) {
	for name, c := range map[string]struct {
		path []Point
		want []Key
	}{
		"tremble":         {[]Point{{.51, 0}, {.45, 0}, {.55, 0}, {}}, []Key{KeyRight}},
		"too gentle":      {[]Point{{0, -.49}, {}}, nil},
		"round a corner":  {[]Point{{0, -1}, {1, -1}, {1, 0}, {}}, []Key{KeyUp}},
		"straight across": {[]Point{{-1, 0}, {1, 0}, {}}, []Key{KeyLeft, KeyRight}},
		"twice":           {[]Point{{0, 1}, {}, {0, 1}, {}}, []Key{KeyDown, KeyDown}},
	} {
		var stick Stick
		got := map[Kind][]Key{}
		for _, at := range c.path {
			stick.Tilt(at, func(kind Kind, key Key) { got[kind] = append(got[kind], key) })
		}
		if !slices.Equal(got[Press], c.want) || !slices.Equal(got[Release], c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// dragged moves a finger right, evenly, on a screen of one pixel to the millimetre.
func dragged(mm float64, over, pause time.Duration) Drag {
	g := NewDrag(Event{}, 1)
	for i := 1; i <= 20; i++ {
		g.Follow(Event{At: Point{X: mm * float64(i) / 20}, Time: over * time.Duration(i) / 20})
	}
	g.Follow(Event{At: Point{X: mm}, Time: over + pause})
	return g
}

func TestDragThresholds(t *testing.T) {
	for _, c := range []struct {
		mm, cell       float64
		over, pause    time.Duration
		tap, completes bool
	}{
		{2.4, 30, 400 * ms, 0, true, false},
		{2.4, 30, 3 * time.Second, 0, false, false},
		{2.6, 30, 400 * ms, 0, false, false},
		{4.9, 30, 150 * ms, 0, true, false},
		{9.9, 30, time.Second, 0, false, false},
		{10.1, 30, time.Second, 0, false, true},
		{14.9, 150, time.Second, 0, false, false},
		{15.1, 150, time.Second, 0, false, true},
		{5.1, 30, 40 * ms, 0, false, true},
		{5.1, 30, 70 * ms, 0, false, false},
		{5.1, 30, 40 * ms, 300 * ms, false, false},
	} {
		g := dragged(c.mm, c.over, c.pause)
		if g.IsTap() != c.tap || g.Completes(puzzle.Right, c.cell) != c.completes || g.Completes(puzzle.Left, c.cell) {
			t.Errorf("%+v: tap %v, completes %v", c, g.IsTap(), g.Completes(puzzle.Right, c.cell))
		}
	}
}

func TestDirectionIsTheLargerAxis(t *testing.T) {
	for to, want := range map[Point]puzzle.Direction{{5, 4}: puzzle.Right, {4, 5}: puzzle.Down, {-5, 4}: puzzle.Left, {4, -5}: puzzle.Up} {
		g := NewDrag(Event{}, 1)
		g.Follow(Event{At: to})
		if got, ok := g.Direction(); !ok || got != want {
			t.Errorf("towards %v: %v, want %v", to, got, want)
		}
	}
}
