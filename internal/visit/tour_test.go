package visit

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// manyPictures repeats the bundled ones.
func manyPictures(n int) (all []exhibit.Picture) {
	for i := range n {
		p := picture.Bundled()[i%6]
		p.Name = fmt.Sprint(i)
		all = append(all, p)
	}
	return all
}

// tourist takes a rig with the bundled pictures through every screen.
type tourist struct {
	*rig
	look func(name string)
}

// tour calls look at each screen.
func (r *rig) tour(look func(name string)) {
	t := tourist{r, look}
	t.slide()
	t.tiles()
	if t.offersJigsaw() {
		t.jigsaw()
	}
	if t.offersRace() {
		t.races()
	}
	t.speech()
	t.largeExhibit()
}

func (t tourist) offersJigsaw() bool { return slices.Contains(t.games(), table[puzzle.Jigsaw]) }

func (t tourist) see(name string, after time.Duration) {
	t.Wait(after)
	t.look(name)
}

func (t tourist) pick(picture int) {
	onPage := func() bool { return t.screens.Top().Page.Find(cardID(picture)) != nil }
	t.until(cardID(picture), onPage, func() { t.touch("next") })
	t.touch(cardID(picture))
}

// carryHinted leaves a finger holding a piece near its place, and returns what puts it there.
func (t tourist) carryHinted() (drop func()) {
	t.Wait(time.Second)
	move, _ := t.game().board.Hint()
	t.Trace(0, time.Second, ui.Middle(move.From), ui.Middle(move.To).Add(image.Pt(t.kit.Em, t.kit.Em)))
	return func() { t.Finger(input.Up, 0, ui.Middle(move.To)) }
}

func (t tourist) slide() {
	t.see("attract", 3*time.Second)
	t.Tap(image.Pt(1, 1))
	t.see("gallery", time.Second)
	t.touch("difficulty")
	t.see("difficulty", 0)
	t.touch("close")
	if len(t.config.Languages) > 2 {
		t.touch("language")
		t.see("languages", 0)
		t.touch("close")
	}

	t.pick(0)
	t.see("slide-demonstration", hesitation+demoTime/2)
	t.followHint()
	t.followHint()
	t.Wait(time.Second)
	t.touch("numbers", "hint")
	t.see("slide-hint", time.Second)
	t.touch("numbers")
	t.Press(input.KeySelect, input.KeyRight)
	t.see("menu", time.Second)
	t.touch("close", "about")
	t.see("about", time.Second)
	t.touch("keep_playing")
	t.see("still-there", t.config.Idle+3*time.Second)
	t.touch("stay")
	t.winByHints()
	t.see("celebration", 1600*ms)
	t.see("reward", 3*time.Second)
	if t.base.(*story).hunt.isOn() {
		t.touch("find")
		t.see("hunt-helped", time.Second)
		s := t.base.(*story)
		t.Tap(s.markAt(0))
		t.see("hunt-found", time.Second)
		t.touch("close", "skip")
		t.see("hunt-skipped", time.Second)
	}
	t.touch("look_closer")
	t.see("closer", time.Second)
	t.touch("next_detail")
	t.see("closer-detail", time.Second)
	t.touch("close", "home")
	t.see("gallery-ticked", time.Second)
}

func (t tourist) tiles() {
	t.choose("game", "place")
	t.pick(1)
	for range min(3, t.game().size.Cells()-2) {
		t.followHint()
	}
	drop := t.carryHinted()
	t.see("place", 0)
	drop()
	t.winByHints()
	t.see("reward-wide", 4*time.Second)

	t.touch("home")
	t.choose("difficulty", "hard")
	t.pick(3)
	t.Press(input.KeyHint, input.KeyHint, input.KeyHint, input.KeyHint, input.KeySelect, input.KeyRight, input.KeyDown)
	t.see("place-buttons", time.Second)
	t.Press(input.KeyHint, input.KeyHint, input.KeyHint, input.KeyHint, input.KeyBack)
	if t.showing() == "confirmation" {
		t.see("confirmation", time.Second)
		t.touch("keep_playing")
	}
	t.Wait(4 * time.Second) // on a small screen that was a win
	t.insist("home")
}

func (t tourist) jigsaw() {
	t.choose("game", "jigsaw")
	t.pick(4)
	t.see("jigsaw-hard", time.Second)
	for range t.game().size.Cells() / 3 {
		t.Press(input.KeyHint, input.KeyHint)
	}
	t.Press(input.KeySelect, input.KeyRight)
	t.see("jigsaw-buttons", time.Second)
	if len(t.game().layout.Tools) > 0 {
		t.touch("tidy_up", "edges_first")
	}
	t.touch("hint")
	t.see("jigsaw-edges-first", time.Second)
	t.touch("peek")
	t.see("jigsaw-lid", 10*time.Second)
	t.Tap(ui.Middle(t.game().layout.Rect))
	t.touch("menu")
	t.see("jigsaw-menu", time.Second)
	t.touch("close")
	t.insist("home")
	if t.kept != nil {
		t.EndVisit()
		t.see("attract-kept", noticeTime+time.Second)
		t.Tap(image.Pt(1, 1))
		t.choose("game", "jigsaw")
	}

	if len(t.ladder(t.visit.choice)) > 1 {
		t.choose("difficulty", "easy")
	}
	t.pick(0)
	t.followHint()
	t.followHint()
	drop := t.carryHinted()
	t.see("jigsaw-easy", 0)
	drop()
	for t.game().board.Progress() < .7 {
		t.followHint()
	}
	t.see("jigsaw-discovery", time.Second)
	t.winByHints()
	t.see("jigsaw-seams-fading", game.SettleTime+100*ms)
	t.see("jigsaw-finished", 1500*ms)
	t.Wait(3 * time.Second)
	t.touch("home")
}

func (t tourist) races() {
	t.touch("two_players")
	t.see("gallery-race", time.Second)
	for _, kind := range puzzle.Games() {
		t.choose("game", string(kind))
		t.pick(1)
		t.touch("player_2 normal")
		if kind == puzzle.Slide {
			t.see("lineup", time.Second)
			t.touch("player_1 start")
			t.see("countdown", time.Second)
		} else {
			t.touch("player_1 start")
		}
		t.Wait(countdownTime)
		racing := t.base.(*race)
		t.moveTogether(racing, 0, 1)
		t.moveTogether(racing, 0, 1)
		t.see("race-"+string(kind), time.Second)
		t.until("a win", racing.plays[0].board.Solved, func() { t.moveTogether(racing, 0) })
		if kind == puzzle.Jigsaw {
			t.see("race-first", 3*time.Second)
			t.until("a second win", racing.plays[1].board.Solved, func() { t.moveTogether(racing, 1) })
			t.see("race-reward", 4*time.Second)
		} else {
			t.touch("player_2 stop")
		}
		t.touch("home")
	}
	t.touch("two_players")
}

func (t tourist) speech() {
	choose := func(id string) {
		t.screens.Top().Focus = ui.Focus(id)
		newListener(t.rig, true).choose()
	}
	if t.offersJigsaw() {
		t.choose("game", "jigsaw")
		t.pick(0)
		t.touch("aids", "speech")
		t.see("needs-sight", 10*time.Second)
		choose("another_game")
	} else {
		t.touch("aids", "speech")
	}
	t.Wait(noticeTime)
	choose("aids")
	choose("speech")
	t.see("speech-menu", time.Second)
	choose("stop_speech")
}

func (t tourist) largeExhibit() {
	many := manyPictures(300)
	many[0] = exhibit.Picture{Name: "0", Key: many[4].Key, Size: many[4].Size, Crop: exhibit.Whole}
	many[0].Captions = map[string]exhibit.Caption{"": {
		Title: t.say.Say("map_title"), Credit: "G. van Schagen", Description: strings.Repeat(t.say.Say("map_description")+" ", 7),
		Where: "2.4", Link: "https://museum.example/collection/1689",
	}}
	t.SetPictures(many)
	t.visit.page = 0
	t.goHome()
	t.see("gallery-300", time.Second)
	t.touch("aids", "large_text", "high_contrast")
	t.see("aids", time.Second)
	t.touch("close")
	if t.offersJigsaw() {
		t.choose("game", "jigsaw")
		t.pick(0)
		t.see("jigsaw-with-aids", time.Second)
		t.insist("home")
	}
	t.choose("game", "slide")
	t.choose("difficulty", "easy")
	t.pick(0)
	t.config.VisitLimit = t.Now - t.visit.began + 15*time.Second
	t.see("whole-picture-with-aids", time.Second)
	t.config.VisitLimit = 0
	t.winByHints()
	t.see("reward-long", 4*time.Second)
	if t.screens.Top().Page.Find("take_home") != nil {
		t.touch("take_home")
		t.see("link", time.Second)
		t.touch("close")
	}
	t.touch("look_closer", "zoom_in")
	t.see("closer-without-details", time.Second)
}
