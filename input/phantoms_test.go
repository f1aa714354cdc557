package input

import (
	"cmp"
	"testing"
	"time"
)

func TestPhantoms(t *testing.T) {
	tap := func(x float64) Event { return Event{Kind: Down, At: Point{x, .5}} }
	press := func(k Key) Event { return Event{Kind: Press, Source: Buttons, Key: k} }
	for name, c := range map[string]struct {
		round []Event
		every time.Duration
		found time.Duration // 0 for never
	}{
		"one spot":                    {[]Event{tap(.5), tap(.51)}, 10 * time.Second, maxMonotony},
		"two spots":                   {[]Event{tap(.2), tap(.8)}, 10 * time.Second, maxMonotony + 10*time.Second},
		"a loose wire":                {[]Event{press(KeyUp)}, time.Minute, maxMonotony},
		"chatter among a game's":      {[]Event{press(KeyUp), tap(.1), press(KeyUp), tap(.2), press(KeyUp), tap(.3)}, 25 * time.Millisecond, 2450 * time.Millisecond},
		"a day of games":              {[]Event{press(KeyUp), press(KeyLeft), press(KeyUp), press(KeyDown)}, 200 * time.Millisecond, 0},
		"a visitor every two minutes": {[]Event{press(KeySelect)}, 2 * time.Minute, 0},
	} {
		var found time.Duration
		p := Phantoms{Found: func(e Event) { found = cmp.Or(found, e.Time) }}
		for i := range 5000 {
			e := c.round[i%len(c.round)]
			e.Time = time.Duration(i) * c.every
			admitted := p.Admit(e)
			if i%len(c.round) == 0 && admitted != (found == 0) {
				t.Fatalf("%s: at %v admitted is %v", name, e.Time, admitted)
			}
		}
		if found != c.found {
			t.Errorf("%s: found at %v, want %v", name, found, c.found)
		}
	}
}

func TestAPhantomIsRememberedAmongVisitorsAndForgottenAfterAPause(t *testing.T) {
	p := Phantoms{Found: func(Event) {}}
	phantom := Event{Kind: Down}
	for phantom.Time < maxMonotony {
		p.Admit(phantom)
		phantom.Time += time.Second
	}
	if p.Admit(phantom) {
		t.Fatal("it was not found")
	}
	for i := range 3 * maxOrigins {
		if !p.Admit(Event{Kind: Down, Time: phantom.Time, At: Point{float64(i) / 20, 1}}) {
			t.Fatal("a visitor was ignored")
		}
	}
	phantom.Time += forgetAfter
	if p.Admit(phantom) {
		t.Error("it was forgotten")
	}
	phantom.Time += forgetAfter + 1
	if !p.Admit(phantom) {
		t.Error("it was not forgotten")
	}
}
