package visit

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// oblongPictures are the bundled ones as an exhibit's own, with crops from a speck to a sliver.
func oblongPictures(t testing.TB) []exhibit.Picture {
	t.Helper()
	pictures := picture.Bundled()
	for i, text := range []string{"30 0 40 100", "0 30 100 30", "10 10 45 55", "50 0 1 100", "0 50 100 1", "50 40 1 2"} {
		var err error
		pictures[i].Crop, err = exhibit.ParseCrop(text)
		if err != nil {
			t.Fatal(err)
		}
		pictures[i].Captions = map[string]exhibit.Caption{"": {Title: pictures[i].Message, Credit: text}}
		pictures[i].Message = ""
	}
	return pictures
}

// tourCrops takes a tall crop and a wide one through every screen, and ends in the gallery.
func (r *rig) tourCrops(look func(name string)) {
	see := func(name string, after time.Duration) {
		r.Wait(after)
		look(name)
	}
	pictures := oblongPictures(r)
	for _, picture := range pictures[:2] {
		r.SetPictures([]exhibit.Picture{picture})
		r.EndVisit()
		see("attract", 3*time.Second)
		r.Tap(image.Pt(1, 1))
		see("gallery-of-one", time.Second)
		for _, game := range r.games() {
			r.chooseGame(game)
			r.deal(picture)
			see(string(game.name), time.Second)
		}
		r.winByHints()
		see("reward", 4*time.Second)
	}
	r.EndVisit()
	r.SetPictures(pictures)
	r.Tap(image.Pt(1, 1))
	see("gallery", time.Second)
}

func TestOblongCropsOnEveryPanel(t *testing.T) {
	for _, p := range uitest.Panels() {
		t.Run(uitest.Name(p), func(t *testing.T) {
			r := newRig(t, usual(), p, picture.Bundled())
			r.tourCrops(func(name string) {
				page := &r.screens.Top().Page
				for _, fault := range slices.Concat(r.targetFaults(), r.omissions(), uitest.TextFaults(page, func(string) bool { return false })) {
					t.Errorf("%s of %v: %s", name, r.pictures[0].Crop, fault)
				}
			})
		})
	}
}

func TestStaffAreShownTheBoardThatIsDealt(t *testing.T) {
	aspect := func(size image.Point) float64 { return float64(size.X) / float64(size.Y) }
	for _, p := range []ui.Panel{sevenInch, panel(480, 320, 3.5), panel(1080, 1920, 43)} {
		for _, game := range []puzzle.Game{puzzle.Slide, puzzle.Place} {
			for _, picture := range oblongPictures(t) {
				r := newRig(t, only(game, allLevels[0], square(6)), p, []exhibit.Picture{picture})
				r.Tap(image.Pt(1, 1))
				want, dealt := FitBoard(p, r.config, game, puzzle.GridCut(square(6)), picture), r.game()
				if dealt.size != want.Size || math.Abs(aspect(dealt.layout.Rect.Size())/aspect(want.Shape)-1) > .05 {
					t.Errorf("%s of %v on %v is %v in %v, want %+v", game, picture.Crop, p.Size, dealt.size, dealt.layout.Rect, want)
				}
				for _, fault := range r.targetFaults() {
					t.Errorf("%s of %v on %v: %s", game, picture.Crop, p.Size, fault)
				}
			}
		}
	}
}

func TestTheTitleIsInTheLanguageOnShow(t *testing.T) {
	config := usual()
	config.Title = func(language string) string { return "Title " + language }
	r := newRig(t, config, sevenInch, somePictures(3))
	expectTitle := func(want string) {
		t.Helper()
		if !slices.ContainsFunc(r.screens.Top().Page.Labels, func(l ui.Label) bool { return l.Text == want }) {
			t.Errorf("the screen %s does not say %q", r.showing(), want)
		}
	}
	r.Wait(time.Second)
	expectTitle("Title en")
	r.until("a round in Japanese", func() bool { return r.base.(*attract).guest == "ja" }, func() { r.Wait(time.Second) })
	expectTitle("Title en")
	expectTitle("Title ja")
	r.Tap(image.Pt(1, 1))
	r.touch("language", "de")
	expectTitle("Title de")
}
