package visit

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/puzzle"
)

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

func TestAVisitStartsInTheExhibitsOwnLanguage(t *testing.T) {
	for _, guest := range []string{"ja", "fr"} {
		r := newRig(t, usual(), sevenInch, somePictures(2))
		r.until("a round with "+guest, func() bool { return r.base.(*attract).guest == guest }, func() { r.Wait(time.Second) })
		if !r.says("English") || !r.says(r.catalog.In(guest).Name()) {
			t.Errorf("the invitation says %v", r.screens.Top().Page.Labels)
		}
		r.Tap(image.Pt(1, 1))
		if r.expectScreen("gallery"); r.say.Tag != "en" {
			t.Errorf("an invitation with %s started a visit in %s", guest, r.say.Tag)
		}
	}
}

func TestTheOtherOfTwoLanguagesIsOneTouchAway(t *testing.T) {
	config := only(puzzle.Slide, puzzle.Easy)
	config.Languages = []string{"en", "de"}
	r := newRig(t, config, sevenInch, detailed())
	r.Wait(time.Second)
	r.touch("de")
	if r.expectScreen("play"); !r.says("Tipp") || !r.says("English") {
		t.Errorf("the game says %v", r.screens.Top().Page.Labels)
	}
	r.reachReward()
	r.pressControls("language")
	if r.expectScreen("reward"); !r.says("Look closer") {
		t.Error("the reward is not in English")
	}
}

func TestCaptionsKeepTheirLanguageWhenAnotherIsFirst(t *testing.T) {
	pictures := somePictures(1)
	pictures[0].Captions = exhibit.Captions{"": {Title: "The port", Credit: "Anon"}, "fr": {Title: "Le port"}}
	config := only(puzzle.Slide, puzzle.Easy)
	config.Languages, config.CaptionLanguages = []string{"fr", "en"}, []string{"en", "fr"}
	r := newRig(t, config, sevenInch, pictures)
	if r.Tap(image.Pt(1, 1)); !r.says("Le port") || r.voiceOf(pictures[0].Captions, "Anon") != "en" {
		t.Errorf("in French it says %v", r.screens.Top().Page.Labels)
	}
	if r.touch("language"); !r.says("The port") {
		t.Errorf("in English it says %v", r.screens.Top().Page.Labels)
	}
}
