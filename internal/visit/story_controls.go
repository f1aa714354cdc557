package visit

import (
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// again plays the picture once more, or the exhibit's first if it was a bundled one that has now given way.
func (s *story) again() { s.app.deal(s.app.pictures[max(s.index(), 0)]) }

func (s *story) index() int {
	return slices.IndexFunc(s.app.pictures, func(p exhibit.Picture) bool { return p.Name == s.subject().Name })
}

// next returns the picture after this one that is still to be finished in this visit.
func (s *story) next() (exhibit.Picture, bool) {
	a, from := s.app, s.index()
	for _, p := range slices.Concat(a.pictures[from+1:], a.pictures[:max(from, 0)]) {
		if !a.visit.finished[p.Name] {
			return p, true
		}
	}
	return exhibit.Picture{}, false
}

// games returns the ways to play on, most wanted first.
func (s *story) games() (controls []ui.Control) {
	a, played := s.app, s.plays[0]
	if !s.isReward {
		return []ui.Control{a.control("keep_playing", art.Play, s.resume)}
	}
	controls = []ui.Control{a.control("play_again", art.Again, s.again)}
	if played.race != nil {
		controls[0] = a.control("rematch", art.Flag, s.again)
	}
	if next, ok := s.next(); ok && !played.shown { // someone who was shown the way has yet to try it
		controls = append(controls, a.control("another_picture", art.Gallery, func() { a.deal(next) }))
		if played.race == nil {
			slices.Reverse(controls)
		}
	}
	if c, ok := a.harder(played); ok && !c.race {
		controls = append(controls, a.control("harder", art.Rise, func() {
			a.visit.choice = c
			s.again()
		}))
	}
	return controls
}

// controls returns what a visitor can do next. The last are the first to go into a menu.
func (s *story) controls() []ui.Control {
	a, games := s.app, s.games()
	games[0].Look = ui.Primary
	controls := append([]ui.Control{games[0], a.control("look_closer", art.ZoomIn, func() { s.lookCloser() })}, s.listenControl()...)
	switch {
	case !s.isReward:
		controls = append(controls, quiet(s.plays[0].exit()))
	case a.hasChoices():
		controls = append(controls, quiet(a.control("home", art.Home, a.goHome)))
	}
	controls = slices.Concat(controls, games[1:], a.languageAndAids())
	if s.isReward {
		controls = append(controls, quiet(a.control("next_player", art.People, a.EndVisit)))
	}
	return controls
}

// barOrder puts the ways to play on together, and then the ways into the story.
var barOrder = []string{"play_again", "another_picture", "harder", "look_closer", "listen", "language", "aids", "home", "next_player", "menu"}

// bar returns as many controls as there is room for. What few visitors need is in a menu, unless that would have only one.
func (s *story) bar(room int) []ui.Control {
	controls := s.controls()
	isRare := func(c ui.Control) bool {
		return c.ID == "aids" || c.ID == "next_player" || c.ID == "language" && len(s.app.config.Languages) > mostNamed
	}
	if usual := slices.DeleteFunc(slices.Clone(controls), isRare); len(controls) > min(room, len(usual)+1) {
		controls = usual[:min(len(usual), room-1)]
		controls = append(controls, quiet(s.app.control("menu", art.More, func() { s.app.openRest(s.controls) })))
	}
	slices.SortStableFunc(controls[1:], func(a, b ui.Control) int { return slices.Index(barOrder, a.ID) - slices.Index(barOrder, b.ID) })
	return controls
}
