package visit

import (
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func TestATouchOnTheInvitationsPuzzlePlaysIt(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(5))
	r.until("a jigsaw", func() bool { return r.base.(*attract).game == table[puzzle.Jigsaw] }, func() { r.Wait(time.Second) })
	shown := r.base.(*attract)
	r.Tap(ui.Middle(shown.frame.Rect))
	if p := r.game(); p.picture.Name != shown.picture.Name || p.choice.game.name != puzzle.Jigsaw || p.choice.level != puzzle.Easy || p.board.Moves() != 0 {
		t.Errorf("dealt %+v", p)
	}
}

func TestAnyOtherTouchLeadsToTheChoicesAndDoesNothingElse(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(3))
	r.Tap(image.Pt(1, 1))
	r.expectScreen("gallery")
	r.touch(cardID(1))
	if p := r.game(); p.choice.game.name != puzzle.Slide || p.size != square(3) || p.choice.level != puzzle.Easy || p.picture.Name != "1.jpg" {
		t.Errorf("dealt %+v", p)
	}

	r = newRig(t, only(puzzle.Slide, puzzle.Easy), sevenInch, somePictures(1))
	r.Key(input.Press, input.KeyRight)
	r.Wait(2 * time.Second)
	if r.game().board.Moves() != 0 {
		t.Error("the waking press made a move")
	}
}

func TestAttractSolvesItselfAndNothingStaysPut(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7)} {
		r := newRig(t, usual(), p, picture.Bundled())
		since, finished, busy := map[image.Rectangle]time.Duration{}, map[int]bool{}, 0
		const samples = 1200
		for range samples {
			r.Wait(101 * ms)
			if t := r.base.(*attract); t.finish != nil {
				finished[t.round] = true
			}
			if r.clock.Next() <= r.Now {
				busy++
			}
			now := map[image.Rectangle]time.Duration{}
			for _, s := range r.Scene.Sprites {
				now[s.To] = r.Now
				if since[s.To] != 0 {
					now[s.To] = since[s.To]
				}
				if r.Now-now[s.To] > 20*time.Second {
					t.Fatalf("something has been at %v for 20 s", s.To)
				}
			}
			since = now
		}
		if len(finished) < 7 || busy > samples/3 || len(r.sounds)+len(r.records) > 0 {
			t.Errorf("%d rounds finished, moving in %d of %d samples, with %d sounds", len(finished), busy, samples, len(r.sounds))
		}
	}
}

func TestLeavingForgetsTheVisitor(t *testing.T) {
	for name, leave := range map[string]func(*rig){
		"idling": func(r *rig) { r.Wait(66 * time.Second) },
		"next player": func(r *rig) {
			r.winByHints()
			r.Wait(3 * time.Second)
			r.touch("next_player")
		},
	} {
		r := newRig(t, usual(), sevenInch, somePictures(2))
		r.Tap(image.Pt(1, 1))
		r.touch("language", "de", "aids", "large_text", "high_contrast", "less_motion", "sound", "close", cardID(0), "numbers")
		r.followHint()
		if r.say.Tag != "de" || r.kit.Ground != ui.Black || len(r.sounds) > 0 {
			t.Fatalf("%s: the choices had no effect", name)
		}
		leave(r)
		r.expectScreen("attract")
		r.Tap(image.Pt(1, 1))
		r.touch(cardID(0))
		r.followHint()
		v := r.visit
		if v.language != "en" || v.largeText || v.highContrast || r.clock.ReduceMotion || v.numbers || !slices.Equal(r.sounds, []Sound{Sound(chime.Move)}) {
			t.Errorf("after %s: %+v, sounds %v", name, v, r.sounds)
		}
	}
}

func TestAnsweringStillThereKeepsTheGameAndMovesNothing(t *testing.T) {
	r := playing(t, only(puzzle.Slide, puzzle.Easy))
	hint, _ := r.game().board.Hint()
	r.Wait(60 * time.Second)
	r.Tap(ui.Middle(hint.From))
	r.Wait(44 * time.Second)
	r.expectScreen("play")
	if r.game().board.Moves() != 0 {
		t.Error("the answer moved a tile")
	}
}

func TestHoldingKeepPlayingIsAnAnswerToo(t *testing.T) {
	r := playing(t, only(puzzle.Slide, puzzle.Easy))
	r.Wait(64 * time.Second)
	r.Finger(input.Down, 0, ui.Middle(r.screens.Top().Page.Find("stay").Rect))
	r.Wait(5 * time.Second)
	r.expectScreen("play")
}

func TestAbsurdPanelsAndPicturesDoNoHarm(t *testing.T) {
	for _, p := range []ui.Panel{panel(800, 60, 7), panel(9, 9, 55), panel(1920, 480, 2), panel(240, 240, 120), sevenInch} {
		pictures := somePictures(3)
		pictures[0].Size, pictures[0].Crop = image.Pt(1, 5000), exhibit.Whole
		for _, game := range puzzle.Games() {
			r := newRig(t, only(game, puzzle.Hard), p, pictures)
			r.Wait(30 * time.Second)
			r.Press(input.KeySelect, input.KeySelect)
			r.until("a win", r.won, func() { r.Press(input.KeyHint) })
			r.Wait(5 * time.Second)
			r.expectScreen("reward")
		}
	}
}

func TestALimitedVisitEndsAfterAWarning(t *testing.T) {
	c := only(puzzle.Slide, puzzle.Hard)
	c.VisitLimit = time.Minute
	r := playing(t, c)
	for second := 1; second < 60; second++ {
		r.Wait(time.Second - ms)
		r.Press(input.KeyOther)
		if warned := len(r.screens.Overlay.Page.Labels) > 0; warned != (second >= 40) {
			t.Fatalf("at %d s, warned is %v", second, warned)
		}
	}
	r.Wait(time.Second)
	r.expectScreen("attract")
}

func TestHarderGoesUpTheLevelsThenTheSizes(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(1))
	r.Tap(image.Pt(1, 1))
	r.touch(cardID(0))
	var got []string
	for range 10 {
		got = append(got, r.game().size.String()+" "+r.game().choice.level.String())
		r.touch("show_me")
		r.Wait(40 * time.Second)
		if r.screens.Top().Page.Find("harder") == nil {
			break
		}
		r.touch("harder")
	}
	if want := []string{"3x3 easy", "3x3 normal", "3x3 hard", "4x4 hard", "5x5 hard"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestArrowsReachEveryControlAndShowTheFocus(t *testing.T) {
	r := newRig(t, usual(), sevenInch, picture.Bundled())
	r.tour(func(name string) {
		l := r.screens.Top()
		if _, playing := l.Screen.(*play); playing || name == "attract" {
			return
		}
		reached := map[ui.Focus]bool{}
		for queue := []ui.Focus{ui.Focus(l.Focus.On(&l.Page).ID)}; len(queue) > 0; queue = queue[1:] {
			for d := range puzzle.Direction(4) {
				if next, _ := queue[0].Move(&l.Page, d); !reached[next] {
					reached[next], queue = true, append(queue, next)
				}
			}
		}
		source := r.host.Hands.Source
		r.host.Hands.Source = input.Buttons
		r.host.Draw(&r.Scene)
		r.host.Hands.Source = source
		focus := l.Focus.On(&l.Page).Rect
		if ring, _ := uitest.ColourAt(&r.Scene, len(r.Scene.Sprites), image.Pt(focus.Min.X-2*r.kit.Line, ui.Middle(focus).Y)); ring != r.kit.Ink || len(reached) != len(l.Page.Controls) {
			t.Errorf("%s: %d of %d controls reached, and the ring is %v", name, len(reached), len(l.Page.Controls), ring)
		}
	})
}

func TestArrowsAloneStartPlayAndReplay(t *testing.T) {
	for _, declared := range []bool{true, false} {
		pictures := somePictures(6)
		pictures[4].Captions = map[string]exhibit.Caption{"": {Description: strings.Repeat("It needs more pages. ", 90)}}
		r := newRig(t, usual(), sevenInch, pictures)
		if declared {
			r.Host.Hands.NoSelect = []input.Source{input.Buttons}
		}
		for _, kind := range []input.Kind{input.Press, input.Release} { // a technician
			r.Stream.Feed(input.Event{Kind: kind, Source: input.Keyboard, Time: r.Now, Key: input.KeySelect})
		}
		r.Wait(2 * time.Minute)
		r.Press(input.KeyDown, input.KeyRight, input.KeyDown)
		if offered := r.screens.Top().Page.Find("place") != nil; offered {
			t.Errorf("place is offered, with select declared missing: %v", declared)
		}
		for range 2 {
			r.Press(input.KeyUp)
			r.until("a win", r.won, r.pressHintedArrow)
			r.Wait(3 * time.Second)
		}
		if len(r.records) != 2 || r.records[0].Picture != "4.jpg" || r.records[1].Picture != "5.jpg" {
			t.Errorf("records: %+v", r.records)
		}
	}
}

func TestALargeGalleryPagesAndHoldsOnlyOnePage(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(300))
	var rendered []weak.Pointer[scene.Image]
	r.Render = func(v exhibit.View) exhibit.Rendering {
		picture := scene.NewPicture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))
		rendered = append(rendered, weak.Make(picture))
		return exhibit.Rendering{View: v, Image: picture}
	}
	r.Press(input.KeySelect)
	for range 299 {
		r.Press(input.KeyRight)
	}
	runtime.GC()
	held := slices.DeleteFunc(rendered, func(p weak.Pointer[scene.Image]) bool { return p.Value() == nil })
	if len(held) == 0 || len(held) > 12 {
		t.Errorf("%d pictures are in memory", len(held))
	}
	if on := r.screens.Top().Focus.On(&r.screens.Top().Page).ID; on != cardID(299) {
		t.Errorf("the focus is on %s", on)
	}
	r.Drag(200*ms, image.Pt(500, 200), image.Pt(300, 200))
	r.expectScreen("gallery")
	if r.screens.Top().Page.Find(cardID(0)) == nil {
		t.Error("a swipe did not turn the page")
	}
}

func TestNewPicturesChangeNothingUnderAFinger(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(9)[6:])
	r.Tap(image.Pt(1, 1))
	at := ui.Middle(r.screens.Top().Page.Find(cardID(0)).Rect)
	r.Finger(input.Down, 0, at)
	r.SetPictures(somePictures(9))
	r.Wait(100 * ms)
	r.Finger(input.Up, 0, at)
	r.SetPictures(somePictures(9)[1:])
	r.winByHints()
	if r.records[0].Picture != "6.jpg" {
		t.Errorf("played %s", r.records[0].Picture)
	}
}

func TestAWithdrawnPictureComesDownAtOnce(t *testing.T) {
	for screen, reach := range map[string]func(*rig){
		"gallery": func(*rig) {},
		"play":    func(r *rig) { r.touch(cardID(0)) },
		"reward": func(r *rig) {
			r.touch(cardID(0))
			r.winByHints()
			r.Wait(3 * time.Second)
		},
	} {
		r := newRig(t, usual(), sevenInch, somePictures(3))
		r.Tap(image.Pt(1, 1))
		reach(r)
		r.expectScreen(screen)
		r.SetPictures(somePictures(3)[1:])
		r.Wait(100 * ms)
		r.expectScreen("gallery")
		if told := len(r.screens.Overlay.Page.Labels) > 0; told != (screen != "gallery") {
			t.Errorf("after the %s, the visitor is told why: %v", screen, told)
		}
		r.touch(cardID(0))
		if name := r.game().picture.Name; name != "1.jpg" {
			t.Errorf("after the %s, the gallery still offers %s", screen, name)
		}
		if len(r.screens.Overlay.Page.Labels) > 0 {
			t.Error("the notice covers the next game")
		}
	}
}

func TestSettingsAndPicturesMayChangeInOneFrame(t *testing.T) {
	r := playing(t, only(puzzle.Slide, puzzle.Easy, square(3)))
	r.Configure(usual(), r.catalog)
	r.SetPictures(somePictures(3)[1:])
	r.Wait(0)
	r.expectScreen("gallery")
}

func TestAVisitorIsToldInTheirLanguageWhyTheGameEnded(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(320, 480, 3.5)} {
		for _, language := range shipped {
			r := newRig(t, only(puzzle.Slide, puzzle.Easy), p, somePictures(1))
			r.Tap(image.Pt(1, 1))
			r.visit.language = language
			r.Host.Invalidate()
			r.Wait(ms)
			r.SetPictures(somePictures(2)[1:])
			r.Wait(noticeTime - time.Second)
			r.expectScreen("attract")
			labels := r.screens.Overlay.Page.Labels
			if len(labels) != 1 || labels[0].Text != r.catalog.In(language).Say("picture_withdrawn") || labels[0].Cut {
				t.Errorf("%s on %v: the notice is %+v", language, p.Size, labels)
			}
			r.Wait(2 * time.Second)
			if len(r.screens.Overlay.Page.Labels) > 0 {
				t.Error("the notice stays")
			}
		}
	}
}

func TestAGameWithABundledPictureIsFinished(t *testing.T) {
	bundled := somePictures(3)
	bundled[0].Message = "cat"
	r := newRig(t, usual(), sevenInch, bundled)
	r.Tap(image.Pt(1, 1))
	r.touch(cardID(0))
	r.SetPictures(somePictures(3)[1:])
	r.winByHints()
	r.Wait(3 * time.Second)
	r.touch("play_again")
	if name := r.game().picture.Name; name != "1.jpg" {
		t.Errorf("the next game is of %s", name)
	}
}

func TestTheInvitationAsksForANewLogo(t *testing.T) {
	c := usual()
	r := newRig(t, c, sevenInch, somePictures(1))
	rendered, render := map[string]bool{}, r.Render
	r.Render = func(v exhibit.View) exhibit.Rendering {
		rendered[v.Key] = true
		return render(v)
	}
	for _, key := range []string{"old logo", "new logo"} {
		c.Logo = key
		r.Configure(c, r.catalog)
		r.Wait(time.Second)
		if !rendered[key] {
			t.Errorf("the %s was not asked for", key)
		}
	}
}

func TestAPictureThatIsReplacedComesDownToo(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(3))
	r.Tap(image.Pt(1, 1))
	r.touch(cardID(0))
	pictures := somePictures(3)
	pictures[0].Key = "prepared again, for a larger screen"
	r.SetPictures(pictures)
	r.expectScreen("play")
	pictures = somePictures(3)
	pictures[0].File = "another"
	r.SetPictures(pictures)
	r.Wait(100 * ms)
	r.expectScreen("gallery")
}

func TestAVisitIsRecordedWithWhatWasUsed(t *testing.T) {
	config := only(puzzle.Slide, puzzle.Easy)
	config.Languages = []string{"en", "fr"}
	for want, use := range map[Uses]func(*rig){
		{}:                           func(r *rig) { r.reachReward() },
		{Label: true, Listen: true}:  func(r *rig) { r.touch("about", "listen") },
		{Label: true, Details: true}: func(r *rig) { r.reachReward(); r.Wait(glance); r.Tap(r.base.(*story).markAt(0)) },
		{Aids: true}:                 func(r *rig) { r.touch("aids", "large_text") },
		{Speech: true}:               func(r *rig) { r.Wait(glance); r.pressNamed("S") },
	} {
		r := newRig(t, config, sevenInch, detailed())
		r.Wait(time.Second)
		r.touch("fr")
		began := r.visit.began
		use(r)
		last := max(r.visit.active, r.visit.heard)
		r.Wait(10 * time.Minute)
		if len(r.visits) != 1 || r.visits[0].Uses != want || r.visits[0].Language != "fr" || !want.Speech && r.visits[0].Duration != last-began {
			t.Errorf("got %+v, want %+v", r.visits, want)
		}
	}
}

func TestStaffsWayInIsNoVisit(t *testing.T) {
	r := playing(t, only(puzzle.Slide, puzzle.Hard))
	r.MakeWayForStaff()
	r.Tap(image.Pt(1, 1))
	r.followHint()
	r.MakeWayForStaff()
	if r.Wait(0); len(r.visits) != 1 {
		t.Errorf("there were %d visits", len(r.visits))
	}
}

func TestATitleWithinTheLimitIsNeverCut(t *testing.T) {
	for _, words := range []string{"Treasures of Whitby Harbour and the Women Who Made Them Here", strings.Repeat("港の宝物と、", 5)} {
		for _, p := range uitest.Panels()[3:] {
			config := bilingual("en", "de")
			config.Title = func(tag string) string {
				return map[string]string{"en": words, "de": strings.ToUpper(words[:3]) + words[3:]}[tag]
			}
			r := newRig(t, config, p, picture.Bundled())
			for range 12 {
				r.Wait(5 * time.Second)
				i := slices.IndexFunc(r.screens.Top().Page.Labels, func(l ui.Label) bool { return l.Text == words })
				if settings.IsTooLong(words) || i < 0 || r.screens.Top().Page.Labels[i].Shortened {
					t.Errorf("%s cuts %q", uitest.Name(p), words)
					break
				}
			}
		}
	}
}
