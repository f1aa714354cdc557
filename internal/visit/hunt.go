package visit

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

const (
	// clueSide is the part of the picture's short side that a clue shows.
	clueSide = .22
	// After so many misses, the picture gets numbered candidates. Each later miss takes one away.
	missesUnaided = 2
	candidates    = 3
	missTime      = 600 * time.Millisecond
)

// hunt shows a close-up of one detail after another, and asks the visitor to touch it in the picture.
type hunt struct {
	story *story
	// found counts the details that have been, which are sought in their order.
	found  int
	isOver bool
	// isShown is false where the screen has no room for it, and by ear.
	isShown bool

	misses int
	// spots are the candidates, of which one is the answer. Those that have been ruled out are nil.
	spots  []*exhibit.Spot
	missAt image.Point
	miss   ui.Motion
}

func (h *hunt) isOn() bool { return h.isShown && h.isUnfinished() }

func (h *hunt) isUnfinished() bool { return !h.isOver && h.found < len(h.story.subject().Details) }

// hides is true of a detail that is still to be found.
func (h *hunt) hides(detail int) bool { return h.isOn() && detail >= h.found }

func (h *hunt) answer() exhibit.Spot { return h.story.subject().Details[h.found].Spot }

func (h *hunt) leastWidth() int {
	k := h.story.app.kit
	return ui.Span(1+candidates, k.Control, k.Gap) + k.Gap
}

// height is 0 if there is nothing to find, or if a room is too small to find it in. It stays once the hunt is over, so that the picture does not jump.
func (h *hunt) height(room image.Rectangle) int {
	s, k := h.story, h.story.app.kit
	width := room.Dx()
	if !k.Tall() {
		width /= 2
	}
	if !s.isReward || len(s.subject().Details) == 0 || s.app.reader.On() || room.Dy() < 4*k.Control || width < h.leastWidth() {
		return 0
	}
	return min(room.Dy()/4, k.Ems(7*k.Reading))
}

func (h *hunt) compose(page *ui.Page, r image.Rectangle) {
	h.isShown = !r.Empty()
	a, picture := h.story.app, h.story.subject()
	style := ui.Style{Font: text.Heading, Ems: 1.2 * page.Reading, Lines: 2, Ink: page.Ink}
	if !h.isOn() {
		if h.isShown && !a.host.Hands.UsingKeys() {
			style.Align, style.Ink = text.Centre, page.Quiet
			page.Text(a.say.Say("touch_a_number"), r, style)
		}
		return
	}
	r = ui.CutLeft(&r, min(r.Dx(), r.Dy()+page.Ems(22*page.Reading)), 0)
	whole := r
	side := min(r.Dy(), r.Dx()-ui.Span(candidates, page.MinTarget, page.Gap)-page.Gap)
	clue := ui.Centred(ui.CutLeft(&r, side, page.Gap+page.Ems(page.Reading-1)), ui.Square(side))
	view := exhibit.View{Key: picture.Key, Crop: exhibit.CropAround(h.answer(), picture.Size, clueSide), Size: clue.Size(), Radius: page.Radius}
	page.Picture(page.Views.Get(view).Image, clue, page.Radius)
	row := ui.Centred(r, image.Pt(r.Dx(), page.Control))
	if h.spots != nil {
		page.AddRows(row, candidates, h.answers()...)
		return
	}
	skip := ui.CutRight(&row, max(page.MinTarget, page.Ems(4.6)), page.Gap)
	r.Max.X = row.Max.X
	whole.Max.X = row.Max.X
	page.Text(a.say.Say("find_this"), r, style)
	page.Add(ui.Control{ID: "find", Word: a.say.Say("find_this"), Look: ui.Bare, Do: h.help}, whole)
	page.Add(quiet(a.control("skip", art.Cross, func() { h.isOver = true })), skip)
}

// answers lets the candidates be chosen with buttons, and by someone who cannot reach the picture.
func (h *hunt) answers() (controls []ui.Control) {
	for i, spot := range h.spots {
		c := ui.Control{ID: fmt.Sprint("candidate ", i+1), Word: strconv.Itoa(i + 1), Look: ui.Dormant, Do: func() {}}
		if spot != nil {
			c.Look = ui.Plain
			c.Do = func() { h.guess(spot.In(h.story.picture)) }
		}
		controls = append(controls, c)
	}
	return controls
}

// reach is how near to a spot a finger must land.
func (h *hunt) reach() float64 {
	picture := h.story.picture
	return max(clueSide/2*float64(min(picture.Dx(), picture.Dy())), .6*float64(h.story.app.kit.MinTarget))
}

func (h *hunt) isNear(spot exhibit.Spot, at image.Point) bool {
	return ui.Exact(spot.In(h.story.picture).Sub(at)).Length() <= h.reach()
}

func (h *hunt) guess(at image.Point) {
	a := h.story.app
	a.host.Invalidate()
	if h.isNear(h.answer(), at) {
		a.sound(chime.Place)
		z := newZoomScreen(h.story)
		z.arriving = h.found
		z.wasFound = true
		*h = hunt{story: h.story, found: h.found + 1, isShown: true}
		a.show(z)
		return
	}
	a.sound(chime.Move)
	h.missAt, h.miss = at, a.clock.Start(missTime)
	h.misses++
	if h.spots == nil {
		if h.misses >= missesUnaided {
			h.help()
		}
		return
	}
	isWrong := func(spot *exhibit.Spot) bool { return spot != nil && *spot != h.answer() }
	touched := slices.IndexFunc(h.spots, func(spot *exhibit.Spot) bool { return isWrong(spot) && h.isNear(*spot, at) })
	if i := max(touched, slices.IndexFunc(h.spots, isWrong)); i >= 0 {
		h.spots[i] = nil
	}
}

// help numbers the answer and two other places, from left to right. Those are as far as can be from it and from each other.
func (h *hunt) help() {
	a, picture := h.story.app, h.story.picture
	h.spots = []*exhibit.Spot{new(h.answer())}
	clearance := func(spot exhibit.Spot) float64 {
		least := math.Inf(1)
		for _, other := range h.spots {
			least = min(least, ui.Exact(spot.In(picture).Sub(other.In(picture))).Length())
		}
		return least
	}
	for len(h.spots) < candidates {
		var tries [8]exhibit.Spot
		for i := range tries {
			tries[i] = exhibit.Spot{X: exhibit.Percent(15 + a.rng.IntN(70)), Y: exhibit.Percent(15 + a.rng.IntN(70))}
		}
		h.spots = append(h.spots, new(slices.MaxFunc(tries[:], func(p, q exhibit.Spot) int { return cmp.Compare(clearance(p), clearance(q)) })))
	}
	slices.SortFunc(h.spots, func(p, q *exhibit.Spot) int { return cmp.Compare(p.X, q.X) })
	a.screens.Top().Focus = "candidate 1"
}

func (h *hunt) draw(s *scene.Scene) {
	k, picture := h.story.app.kit, h.story.picture
	for i, spot := range h.spots {
		if spot != nil {
			h.story.marks.draw(s, i, spot.In(picture), picture)
		}
	}
	if t := h.miss.Linear(h.story.app.clock.Now); t < 1 {
		disc := image.Rectangle{h.missAt, h.missAt}.Inset(-k.Ems(1.2 * k.Reading))
		k.Box(s, disc, disc.Dx(), ui.Fade(k.Ground, 2*(1-t)))
		k.Icon(s, art.Cross, disc.Inset(disc.Dx()/5), ui.Fade(k.Ink, 2*(1-t)))
	}
}
