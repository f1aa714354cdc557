package visit

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/puzzle"
)

func TestAVisitStartsInTheInvitationsLanguage(t *testing.T) {
	for _, language := range []string{"en", "ja", "fr"} {
		r := newRig(t, usual(), sevenInch, somePictures(2))
		r.until("a round in "+language, func() bool { return r.visit.language == language }, func() { r.Wait(time.Second) })
		r.Tap(image.Pt(1, 1))
		if r.expectScreen("gallery"); r.say.Tag != language {
			t.Errorf("an invitation in %s started a visit in %s", language, r.say.Tag)
		}
	}
}

func TestALanguageOnTheRailWakesAndChangesAnyScreen(t *testing.T) {
	config := only(puzzle.Slide, puzzle.Easy)
	config.Languages = []string{"en", "de"}
	r := newRig(t, config, sevenInch, detailed())
	r.Wait(time.Second)
	r.touch("de")
	if r.expectScreen("play"); !r.says("Tipp") {
		t.Error("the game is not in German")
	}
	r.reachReward()
	r.pressControls("en")
	if r.expectScreen("reward"); !r.says("Look closer") {
		t.Error("the reward is not in English")
	}
}

func TestAMissingCaptionFallsBackInTheOrderOfTheLanguages(t *testing.T) {
	pictures := somePictures(1)
	pictures[0].Captions = exhibit.Captions{
		"": {Title: "own"}, "de": {Title: "Titel", Description: "Text"}, "fr": {Description: "texte", Credit: "crédit"}, "es": {Credit: "crédito"},
	}
	config := usual()
	config.Languages = []string{"en", "de", "fr", "es", "ja"}
	r := newRig(t, config, sevenInch, pictures)
	r.Tap(image.Pt(1, 1))
	r.touch("language", "ja")
	if got, want := r.caption(pictures[0]), (exhibit.Caption{Title: "own", Description: "Text", Credit: "crédit"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTwoLanguagesTogether(t *testing.T) {
	pictures := somePictures(1)
	pictures[0].Captions = exhibit.Captions{"": {Title: "Le port", Description: "Huile.", Where: "2"}, "de": {Title: "Der Hafen", Description: "Öl."}}
	config := only(puzzle.Slide, puzzle.Easy)
	config.Languages, config.Bilingual = []string{"fr", "de"}, true
	r := newRig(t, config, largeTable, pictures)
	expect := func(texts ...string) {
		t.Helper()
		for _, words := range texts {
			if !r.says(words) {
				t.Errorf("the screen %s does not say %q", r.showing(), words)
			}
		}
	}
	r.Wait(time.Second)
	expect(r.catalog.In("fr").Say("invitation"), r.catalog.In("de").Say("invitation"), "Le port", "Der Hafen")
	r.Tap(image.Pt(1, 1))
	expect("Le port", "Der Hafen")
	r.reachReward()
	expect("Le port", "Der Hafen", "Huile.", "Öl.", r.say.Say("find_it")+" 2")
	if r.says("Zu finden: 2") {
		t.Error("what is the same in both is said twice")
	}
}
