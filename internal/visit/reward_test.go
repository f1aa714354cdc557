package visit

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/raster"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func (r *rig) winUnaided() {
	r.Helper()
	r.until("a win", r.won, r.pressHintedArrow)
	r.Wait(4 * time.Second)
}

// saysPart reports whether any text on the screen has some words in it.
func (r *rig) saysPart(words string) bool {
	return slices.ContainsFunc(r.screens.Top().Page.Labels, func(l ui.Label) bool { return strings.Contains(l.Text, words) })
}

func TestPraiseIsTrue(t *testing.T) {
	const perfect = "Nobody could do it in fewer."
	r := playing(t, only(puzzle.Slide, puzzle.Easy))
	if r.winUnaided(); !r.saysPart("Well done!") || !r.saysPart(perfect) {
		t.Errorf("unaided, it says %v", r.screens.Top().Page.Labels)
	}
	r.touch("play_again")
	r.followHint()
	if r.winUnaided(); !r.saysPart("Well done!") || !r.saysPart("1 hint") || r.saysPart(perfect) {
		t.Errorf("after one hint, it says %v", r.screens.Top().Page.Labels)
	}
	r.touch("play_again")
	if r.reachReward(); !r.saysPart("We did it together!") || r.saysPart(perfect) {
		t.Errorf("by hints alone, it says %v", r.screens.Top().Page.Labels)
	}
}

func TestTheRewardLeadsThroughEveryPicture(t *testing.T) {
	const all = "You have finished every picture!"
	r := newRig(t, only(puzzle.Slide, puzzle.Easy), sevenInch, somePictures(3))
	ticks := func() (count int) {
		r.Wait(time.Second)
		tick := r.kit.Shapes.Icon(art.Check, r.kit.Ems(1.8)-r.kit.Ems(1.8)/7*2)
		for _, sprite := range r.Scene.Sprites {
			if sprite.Image == tick {
				count++
			}
		}
		return count
	}
	r.Tap(image.Pt(1, 1))
	r.touch(cardID(1), "show_me")
	r.Wait(30 * time.Second)
	if r.touch("home"); ticks() != 0 {
		t.Error("a picture that was only shown is ticked")
	}
	r.touch(cardID(1))
	for _, want := range []string{"1.jpg", "2.jpg"} {
		if r.reachReward(); r.records[len(r.records)-1].Picture != want || r.saysPart(all) {
			t.Fatalf("played %+v, want %s", r.records, want)
		}
		r.touch("another_picture")
	}
	if r.reachReward(); !r.saysPart(all) || r.screens.Top().Page.Find("another_picture") != nil {
		t.Errorf("after the last it says %v", r.screens.Top().Page.Labels)
	}
	if r.touch("home"); ticks() != 3 {
		t.Errorf("%d pictures are ticked", ticks())
	}
	r.EndVisit()
	if r.Tap(image.Pt(1, 1)); ticks() != 0 {
		t.Error("the next visitor has ticks")
	}
}

func TestLargerTextEnlargesTheWholeLabel(t *testing.T) {
	label := labelCase{language: "en", caption: exhibit.Caption{Title: "The mill", Credit: "A. Painter", Description: "Oil.", Where: "Room 2"}}
	for _, p := range uitest.Panels() {
		r := rewarded(t, p, puzzle.Slide, label)
		heights := func() map[string]int {
			all := map[string]int{}
			r.readPages(r.touch, func() {
				for _, l := range r.screens.Top().Page.Labels {
					all[l.Text] = l.Rect.Dy()
				}
			})
			return all
		}
		before := heights()
		r.touch("aids", "large_text", "close")
		after := heights()
		for _, words := range []string{"The mill", "A. Painter", "Oil.", "Find it: Room 2"} {
			if before[words] == 0 || 100*after[words] < 115*before[words] {
				t.Errorf("%s: %q goes from %d to %d", uitest.Name(p), words, before[words], after[words])
			}
		}
	}
}

func TestAStrayTouchDestroysNoLongGame(t *testing.T) {
	for _, game := range puzzle.Games() {
		r := playing(t, only(game, puzzle.Hard))
		for range 5 {
			r.followHint()
		}
		for _, stray := range []func(){func() { r.touch("home") }, func() { r.touch("start_over") }, func() { r.Press(input.KeyBack) }} {
			stray()
			r.expectScreen("confirmation")
			r.touch("keep_playing")
			if r.expectScreen("play"); r.game().board.Moves() != 5 {
				t.Errorf("%s: %d moves are left", game, r.game().board.Moves())
			}
		}
		r.touch("home", "home")
		r.expectScreen("attract")
	}
}

func TestTheGapStandsOutFromAnyPicture(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		most := 1 + rng.IntN(256)
		random := func() color.NRGBA {
			return color.NRGBA{uint8(rng.IntN(most)), uint8(rng.IntN(most)), uint8(rng.IntN(most)), 0xff}
		}
		halves := []color.NRGBA{random(), random()}
		picture := image.NewNRGBA(image.Rect(0, 0, 48, 48))
		for i, c := range halves {
			draw.Draw(picture, image.Rect(24*i, 0, 48, 48), image.NewUniform(c), image.Point{}, draw.Src)
		}
		config := only(puzzle.Slide, puzzle.Easy)
		config.Ground = random()
		r := newRig(t, config, panel(480, 320, 3.5), somePictures(1))
		r.Render = func(v exhibit.View) exhibit.Rendering { return raster.Render(picture, v) }
		r.Tap(image.Pt(1, 1))
		r.Wait(time.Second)
		gap := r.game().board.Targets()[8]
		for _, tile := range halves {
			best := 0.0
			for x := gap.Min.X + 1; x < gap.Min.X+gap.Dx()/10; x++ {
				c, _ := uitest.ColourAt(&r.Scene, len(r.Scene.Sprites), image.Pt(x, ui.Middle(gap).Y))
				best = max(best, ui.Contrast(c, tile))
			}
			if best < 3 {
				t.Errorf("in a picture of %v, the gap's edge has a contrast of %.2f with %v", halves, best, tile)
			}
		}
	}
}

func TestHighContrastKeepsTheLogoOnItsOwnGround(t *testing.T) {
	config := usual()
	config.Logo, config.Ground = "logo", color.NRGBA{0xf0, 0xea, 0xd8, 0xff}
	logo := scene.NewPicture(image.NewNRGBA(image.Rect(0, 0, 60, 20)))
	r := newRig(t, config, sevenInch, somePictures(2))
	r.Render = func(v exhibit.View) exhibit.Rendering {
		if v.Key == "logo" {
			return exhibit.Rendering{View: v, Image: logo}
		}
		return exhibit.Rendering{View: v, Image: uitest.Blank}
	}
	r.Tap(image.Pt(1, 1))
	r.touch("aids", "high_contrast", "close")
	r.Wait(time.Second)
	i := slices.IndexFunc(r.Scene.Sprites, func(s scene.Sprite) bool { return s.Image == logo })
	if under, _ := uitest.ColourAt(&r.Scene, i, ui.Middle(r.Scene.Sprites[i].To)); under != config.Ground {
		t.Errorf("the logo is on %v", under)
	}
}

func TestGalleryTitlesAreOneSizeAndNoPictureIsASliver(t *testing.T) {
	pictures := somePictures(3)
	for i, title := range []string{"Mill", longText("A long title"), "The harbour at dawn"} {
		pictures[i].Captions = exhibit.Captions{"": {Title: title}}
	}
	pictures[0].Size, pictures[0].Crop = image.Pt(6000, 300), exhibit.Whole
	pictures[1].Size, pictures[1].Crop = image.Pt(300, 6000), exhibit.Whole
	r := newRig(t, usual(), sevenInch, pictures)
	r.Render = func(v exhibit.View) exhibit.Rendering {
		if r.visit.present && 10*max(v.Size.X, v.Size.Y) > 17*min(v.Size.X, v.Size.Y) {
			t.Errorf("%s is shown at %v", v.Key, v.Size)
		}
		return exhibit.Rendering{View: v, Image: uitest.Blank}
	}
	r.Tap(image.Pt(1, 1))
	labels := r.screens.Top().Page.Labels[:3]
	if line := labels[0].Rect.Dy(); labels[1].Rect.Dy() != 2*line || labels[2].Rect.Dy() != line {
		t.Errorf("the titles are %+v", labels)
	}
}
