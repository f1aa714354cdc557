package game

import (
	"fmt"
	"image"
	"strings"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/library"
	"puzzlekiosk/internal/ui"
)

// manyPictures repeats the bundled ones.
func manyPictures(n int) (all []exhibit.Picture) {
	for i := range n {
		p := library.Bundled()[i%6]
		p.Name = fmt.Sprint(i)
		all = append(all, p)
	}
	return all
}

// tour takes a rig with the bundled pictures through every screen, and calls look at each.
func (r *rig) tour(look func(name string)) {
	see := func(name string, after time.Duration) {
		r.Wait(after)
		look(name)
	}
	pick := func(picture int) {
		onPage := func() bool { return r.screens.Top().Page.Find(cardID(picture)) != nil }
		r.until(cardID(picture), onPage, func() { r.touch("next") })
		r.touch(cardID(picture))
	}
	// choose works whether the options are side by side or share one control.
	choose := func(first, option string, chosen func() bool) {
		r.until(option, chosen, func() {
			page := &r.screens.Top().Page
			if c := page.Find(first); page.Find(option) == nil || c.Look == ui.Plain && c.Word != r.say.Say(first) {
				r.touch(first)
			} else {
				r.touch(option)
			}
		})
	}
	see("attract", 3*time.Second)
	r.Tap(image.Pt(1, 1))
	see("gallery", time.Second)
	r.touch("language")
	see("languages", 0)
	r.touch("close")

	pick(0)
	see("slide-demonstration", hesitation+demoTime/2)
	r.followHint()
	r.followHint()
	r.Wait(time.Second)
	r.touch("numbers", "hint")
	see("slide-hint", time.Second)
	r.touch("numbers")
	r.Press(input.KeySelect, input.KeyRight)
	see("menu", time.Second)
	r.touch("close")
	see("still-there", r.config.Idle+3*time.Second)
	r.touch("stay")
	r.winByHints()
	see("celebration", 1000*ms)
	see("reward", 3*time.Second)

	r.touch("another_picture")
	choose("slide", "place", func() bool { return r.visit.choice.game.name == exhibit.Place })
	pick(1)
	for range min(3, r.game().size.Cells()-2) {
		r.followHint()
	}
	move, _ := r.game().board.Hint()
	r.Trace(0, time.Second, ui.Middle(move.From), ui.Middle(move.To).Add(image.Pt(r.kit.Em, r.kit.Em)))
	see("place", 0)
	r.Finger(input.Up, 0, ui.Middle(move.To))
	r.winByHints()
	see("reward-wide", 4*time.Second)

	r.touch("another_picture")
	choose("easy", "hard", func() bool { return r.visit.choice.level.String() == "hard" })
	pick(3)
	r.Press(input.KeyHint, input.KeyHint, input.KeyHint, input.KeyHint, input.KeySelect, input.KeyRight, input.KeyDown)
	see("place-buttons", time.Second)

	many := manyPictures(300)
	many[0] = exhibit.Picture{Name: "0", Key: many[4].Key, Size: many[4].Size, Crop: exhibit.Whole}
	many[0].Captions = map[string]exhibit.Caption{"": {
		Title: r.say.Say("map_title"), Credit: "G. van Schagen", Description: strings.Repeat(r.say.Say("map_description")+" ", 7),
	}}
	r.SetPictures(many)
	r.visit.page = 0
	r.touch("home")
	see("gallery-300", time.Second)
	r.touch("aids", "large_text", "high_contrast")
	see("aids", time.Second)
	r.touch("close")
	choose("slide", "slide", func() bool { return r.visit.choice.game.name == exhibit.Slide })
	choose("easy", "easy", func() bool { return r.visit.choice.level.String() == "easy" })
	pick(0)
	r.config.VisitLimit = r.Now - r.visit.began + 15*time.Second
	see("whole-picture-with-aids", time.Second)
	r.config.VisitLimit = 0
	r.winByHints()
	see("reward-long", 4*time.Second)
	if r.screens.Top().Page.Find("read_more") != nil {
		r.touch("read_more")
		see("reading", time.Second)
	}
}
