package game

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func TestTwoTapsStartAGameAndTheFirstDoesNothingElse(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(3))
	middle := image.Pt(400, 200)
	r.tap(middle)
	r.expectScreen("gallery")
	r.tap(middle)
	if p := r.game(); p.choice.game.name != exhibit.Slide || p.size != square(3) || p.choice.level != puzzle.Easy || p.picture.Name != "1.jpg" {
		t.Errorf("dealt %+v", p)
	}

	r = newRig(t, only(exhibit.Slide, puzzle.Easy), sevenInch, somePictures(1))
	r.key(input.Press, input.KeyRight)
	if r.wait(2 * time.Second); r.game().board.moves() != 0 {
		t.Error("the waking press made a move")
	}
}

func TestAttractSolvesItselfAndNothingStaysPut(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7)} {
		r := newRig(t, usual(), p, pictures.Bundled())
		since, finished, busy := map[image.Rectangle]time.Duration{}, map[int]bool{}, 0
		const samples = 1200
		for range samples {
			r.wait(101 * ms)
			if t := r.base.screen.(*attract); t.finish != nil {
				finished[t.round] = true
			}
			if r.Next() <= r.now {
				busy++
			}
			now := map[image.Rectangle]time.Duration{}
			for _, s := range r.scene.Sprites {
				if now[s.To] = r.now; since[s.To] != 0 {
					now[s.To] = since[s.To]
				}
				if r.now-now[s.To] > 20*time.Second {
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
		"idling": func(r *rig) { r.wait(66 * time.Second) },
		"next player": func(r *rig) {
			r.winByHints()
			r.wait(3 * time.Second)
			r.touch("next_player")
		},
	} {
		r := newRig(t, usual(), sevenInch, somePictures(2))
		r.tap(image.Pt(1, 1))
		r.touch("language", "de", "aids", "large_text", "high_contrast", "less_motion", "sound", "close", cardID(0), "numbers")
		if r.followHint(); r.say.Tag != "de" || r.kit.Ground != ui.Black || len(r.sounds) > 0 {
			t.Fatalf("%s: the choices had no effect", name)
		}
		leave(r)
		r.expectScreen("attract")
		r.tap(image.Pt(1, 1))
		r.touch(cardID(0))
		r.followHint()
		v := r.visit
		if v.language != "en" || v.largeText || v.highContrast || v.lessMotion || v.numbers || !slices.Equal(r.sounds, []Sound{Sound(chime.Move)}) {
			t.Errorf("after %s: %+v, sounds %v", name, v, r.sounds)
		}
	}
}

func TestAnsweringStillThereKeepsTheGameAndMovesNothing(t *testing.T) {
	r, g := sliding(t, start)
	r.wait(60 * time.Second)
	r.tap(g.centre(7))
	r.wait(44 * time.Second)
	r.expectScreen("play")
	g.expect(t, start, 0)
}

func TestHoldingKeepPlayingIsAnAnswerToo(t *testing.T) {
	r, _ := sliding(t, start)
	r.wait(64 * time.Second)
	r.finger(input.Down, 0, ui.Middle(r.sheet.Page.Find("stay").Rect))
	r.wait(5 * time.Second)
	r.expectScreen("play")
}

func TestAbsurdPanelsAndPicturesDoNoHarm(t *testing.T) {
	for _, p := range []ui.Panel{panel(800, 60, 7), panel(9, 9, 55), panel(1920, 480, 2), panel(240, 240, 120), sevenInch} {
		pictures := somePictures(3)
		pictures[0].Size, pictures[0].Crop = image.Pt(1, 5000), exhibit.Whole
		for _, game := range exhibit.Games() {
			r := newRig(t, only(game, puzzle.Hard), p, pictures)
			r.wait(30 * time.Second)
			r.press(input.KeySelect, input.KeySelect)
			for r.game().win == nil {
				r.press(input.KeyHint)
			}
			r.wait(5 * time.Second)
			r.expectScreen("reward")
		}
	}
}

func TestATurnEndsAfterAWarning(t *testing.T) {
	c := only(exhibit.Slide, puzzle.Hard)
	c.Turn = time.Minute
	r := playing(t, c)
	for second := 1; second < 60; second++ {
		r.wait(time.Second - ms)
		r.press(input.KeyOther)
		if warned := len(r.notice.Labels) > 0; warned != (second >= 40) {
			t.Fatalf("at %d s, warned is %v", second, warned)
		}
	}
	r.wait(time.Second)
	r.expectScreen("attract")
}

func TestHarderGoesUpTheLevelsThenTheSizes(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(1))
	r.tap(image.Pt(1, 1))
	r.touch(cardID(0))
	var got []string
	for {
		got = append(got, r.game().size.String()+" "+r.game().choice.level.String())
		r.touch("show_me")
		if r.wait(40 * time.Second); r.base.Page.Find("harder") == nil {
			break
		}
		r.touch("harder")
	}
	if want := []string{"3x3 easy", "3x3 normal", "3x3 hard", "4x4 hard", "5x5 hard"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestArrowsReachEveryControlAndShowTheFocus(t *testing.T) {
	r := newRig(t, usual(), sevenInch, pictures.Bundled())
	r.tour(func(name string) {
		l := r.top()
		if _, playing := l.screen.(*play); playing || name == "attract" {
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
		source := r.hands.Source
		r.hands.Source = input.Buttons
		r.Draw(&r.scene)
		r.hands.Source = source
		focus := l.Focus.On(&l.Page).Rect
		if ring, _ := uitest.ColourAt(&r.scene, len(r.scene.Sprites), image.Pt(focus.Min.X-2*r.kit.Line, ui.Middle(focus).Y)); ring != r.kit.Ink || len(reached) != len(l.Page.Controls) {
			t.Errorf("%s: %d of %d controls reached, and the ring is %v", name, len(reached), len(l.Page.Controls), ring)
		}
	})
}

func TestArrowsAloneStartPlayAndReplay(t *testing.T) {
	for _, declared := range []bool{true, false} {
		c := usual()
		if declared {
			c.ArrowsAlone = []input.Source{input.Buttons}
		}
		pictures := somePictures(6)
		pictures[4].Captions = map[string]exhibit.Caption{"": {Description: strings.Repeat("It needs Read more. ", 90)}}
		r := newRig(t, c, sevenInch, pictures)
		r.stream.Feed(input.Event{Kind: input.Press, Source: input.Keyboard, Time: r.now, Key: input.KeySelect}) // a technician
		r.wait(2 * time.Minute)
		r.press(input.KeyDown, input.KeyRight, input.KeyDown)
		if offered := r.base.Page.Find("place") != nil; offered {
			t.Errorf("place is offered, with select declared missing: %v", declared)
		}
		for range 2 {
			r.press(input.KeyUp)
			for p := r.game(); p.win == nil; {
				p.board.think()
				r.wait(0)
				r.press(input.Key(p.board.(*slide).plan.path[0]))
			}
			r.wait(3 * time.Second)
		}
		if len(r.records) != 2 || r.records[1].Picture != "4.jpg" {
			t.Errorf("records: %+v", r.records)
		}
	}
}

func TestALargeGalleryPagesAndHoldsOnlyOnePage(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(300))
	r.press(input.KeySelect)
	for range 299 {
		if r.press(input.KeyRight); r.views.Held() > 12 {
			t.Fatalf("%d pictures are in memory", r.views.Held())
		}
	}
	if on := r.base.Focus.On(&r.base.Page).ID; on != cardID(299) {
		t.Errorf("the focus is on %s", on)
	}
	r.drag(200*ms, image.Pt(500, 200), image.Pt(300, 200))
	if r.expectScreen("gallery"); r.base.Page.Find(cardID(0)) == nil {
		t.Error("a swipe did not turn the page")
	}
}

func TestPicturesNeverChangeUnderAFinger(t *testing.T) {
	r := newRig(t, usual(), sevenInch, somePictures(3))
	r.tap(image.Pt(1, 1))
	at := ui.Middle(r.base.Page.Find(cardID(0)).Rect)
	r.finger(input.Down, 0, at)
	r.SetPictures(somePictures(9)[1:])
	r.wait(100 * ms)
	r.finger(input.Up, 0, at)
	if r.winByHints(); r.records[0].Picture != "0.jpg" {
		t.Errorf("played %s", r.records[0].Picture)
	}
	r.wait(3 * time.Second)
	if r.touch("play_again"); r.game().picture.Name != "1.jpg" {
		t.Errorf("a picture that had gone was dealt again")
	}
}
