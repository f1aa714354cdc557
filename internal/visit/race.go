package visit

import (
	"image"
	"slices"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// race is the same deal, played in two seats at once. It goes on until both have finished, or the second stops.
type race struct {
	app   *App
	seats [racers]ui.Seat
	plays [racers]*play

	fingers   [input.MaxFingers]int // the seat that each landed in
	touched   [racers]bool
	keys      map[input.Source]int // the seat that each set of keys has taken
	usingKeys [racers]bool
}

func newRace(a *App, picture exhibit.Picture, touched [racers]bool) *race {
	r := &race{app: a, touched: touched, keys: map[input.Source]int{}}
	seed := a.rng.Uint64()
	for i := range r.plays {
		c := a.visit.choice
		c.difficulty = difficulty{a.visit.raceLevels[i], c.size}
		r.plays[i] = a.newPlay(picture, c, seed, func() bool { return r.usingKeys[i] })
		r.plays[i].race = r
	}
	r.plays[0].openCloseup()
	return r
}

// finishers counts those who have won.
func (r *race) finishers() (count int) {
	for _, p := range r.plays {
		if p.win != nil {
			count++
		}
	}
	return count
}

func (r *race) Handle(e input.Event) bool {
	i := r.seatFor(e)
	if ui.Begins(e) && r.usingKeys[i] != e.Kind.IsKey() {
		r.usingKeys[i] = e.Kind.IsKey()
		r.app.host.Invalidate()
	}
	r.app.noteSeat(i)
	if p := r.plays[i]; p.win == nil {
		p.Handle(r.seats[i].Upright(e))
	} else if e.Kind == input.Press && r.app.clock.Now >= p.win.end {
		// The other player may have walked away, and a button cannot reach their controls.
		r.app.openMenu("menu", func() []ui.Control { return []ui.Control{r.stopControl()} })
	}
	return true
}

func (r *race) seatFor(e input.Event) int {
	if e.Kind.IsKey() {
		return r.seatForKeys(e.Source)
	}
	if e.Kind == input.Down {
		seat := 0
		if e.At.Pixel().In(r.seats[1].OnScreen) {
			seat = 1
		}
		r.fingers[e.Finger] = seat
		r.touched[seat] = true
	}
	return r.fingers[e.Finger]
}

// seatForKeys gives a set of keys, at its first press, a seat that nobody is using, if there is one.
func (r *race) seatForKeys(source input.Source) int {
	if seat, taken := r.keys[source]; taken {
		return seat
	}
	var users [racers]int
	for seat, touched := range r.touched {
		if touched {
			users[seat] = 1
		}
	}
	for _, seat := range r.keys {
		users[seat] += 2 // a finger may only have strayed there
	}
	r.keys[source] = slices.Index(users[:], slices.Min(users[:]))
	return r.keys[source]
}

func (r *race) Update() {
	over := true
	for _, p := range r.plays {
		p.update()
		over = over && p.celebrated()
	}
	if over {
		r.end()
	}
}

func (r *race) end() { r.app.show(newReward(r.app, r.plays[:])) }

// stopControl ends a race that one player has won.
func (r *race) stopControl() ui.Control {
	return r.app.control("stop", art.Flag, r.end)
}

func (r *race) Compose(page *ui.Page) {
	r.seats = r.app.addSeats(page)
	r.app.showPictureAbove(page, r.subject())
	for i, seat := range r.seats {
		seat.Compose(page, func() {
			strip, stage := splitSeat(page.Metrics, seat)
			r.addProgress(page, strip, i)
			p, others := r.plays[i], len(page.Controls)
			p.compose(page, stage)
			for n, c := range page.Controls[others:] {
				page.Controls[others+n].Do = func() {
					r.app.noteSeat(i)
					c.Do()
				}
			}
			if p.win != nil {
				page.Text(p.tally(), p.layout.Controls, ui.Style{Font: text.Bold, Ems: 1.6, Lines: 4, Align: text.Centre, Ink: page.Ink})
			}
		})
	}
}

func (r *race) addProgress(page *ui.Page, strip image.Rectangle, seat int) {
	name, style := r.app.say.Say(r.seats[seat].Name), ui.Style{Font: text.Bold, Ems: 1, Lines: 1, Ink: page.Ink}
	page.Text(name, ui.CutLeft(&strip, page.Measure(name, strip.Size(), style).X+1, page.Gap), style)
	page.Symbol(art.Flag, ui.CutRight(&strip, strip.Dy(), page.Gap/2), page.Ink)
	bar := ui.Centred(strip, image.Pt(strip.Dx(), page.Ems(.7)))
	radius := bar.Dy() / 2
	page.Frame(bar, radius, page.Line, page.Edge)
	done := bar.Dy() + int(r.plays[seat].board.Progress()*float64(bar.Dx()-bar.Dy()))
	page.Panel(ui.CutLeft(&bar, done, 0), radius, page.Accent)
}

func (r *race) Draw(s *scene.Scene) {
	for i, seat := range r.seats {
		seat.Draw(s, func() { r.plays[i].Draw(s) })
	}
}
