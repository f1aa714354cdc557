package visit

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func (r *rig) has(control string) bool { return r.screens.Top().Page.Find(control) != nil }

func TestTheStoryIsThereDuringPlayAndForSomeoneWhoGivesUp(t *testing.T) {
	pictures := captioned(exhibit.Caption{Title: "The mill", Description: "Floods took it."})
	r := newRig(t, only(puzzle.Slide, puzzle.Hard), sevenInch, pictures)
	r.Tap(image.Pt(1, 1))
	for range 5 {
		r.followHint()
	}
	p := r.game()
	playTime := r.Now - p.started
	r.touch("about")
	if r.expectScreen("about"); !r.says("Floods took it.") || !r.has("listen") {
		t.Errorf("it says %v", r.screens.Top().Page.Labels)
	}
	r.Wait(30 * time.Second)
	r.touch("look_closer", "close", "keep_playing")
	if r.game() != p || p.board.Moves() != 5 || len(r.records) > 0 || r.Now-p.started > playTime+time.Second {
		t.Errorf("the game has %d moves in %v, and there are records %v", p.board.Moves(), r.Now-p.started, r.records)
	}

	r.touch("home", "about", "home", "home")
	if r.expectScreen("attract"); len(r.records) != 1 || r.records[0].Won {
		t.Errorf("giving up was recorded as %+v", r.records)
	}
}

func TestTheRewardLeadsWithTheStory(t *testing.T) {
	label := labelCase{language: "en", caption: exhibit.Caption{
		Title: "The old bridge from the meadows", Credit: "An unknown painter, 1788. Lent by a private collection",
		Description: "Floods " + strings.Repeat("and rain carried the painter's little mill away, ", 15), Where: "Room 2", Link: "https://museum.example/1788",
	}}
	for _, p := range []ui.Panel{panel(1920, 1080, 22), panel(1080, 1920, 22), panel(1920, 1080, 32), largeTable, panel(1080, 1920, 43), panel(3840, 2160, 55)} {
		r := rewarded(t, p, puzzle.Slide, label)
		if r.has("next") || r.has("take_home") || r.base.(*story).layout().code.Empty() {
			t.Errorf("%s: 120 words and the code do not fit on one page", uitest.Name(p))
		}
		r.expectReadable(label.caption, r.touch)
	}
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7)} {
		if r := rewarded(t, p, puzzle.Slide, label); !r.saysPart("Floods") {
			t.Errorf("%s: the first page says %v", uitest.Name(p), r.screens.Top().Page.Labels)
		}
	}
}

func TestAMenuRepeatsNothingThatIsOnTheScreen(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), largeTable} {
		r := newRig(t, usual(), p, somePictures(3))
		expectNoRepeats := func() {
			t.Helper()
			r.touch("menu")
			for _, c := range r.screens.Top().Page.Controls {
				if r.screens.Bottom().Page.Find(c.ID) != nil {
					t.Errorf("%s: the menu repeats %s", uitest.Name(p), c.ID)
				}
			}
			r.touch("close")
		}
		r.Tap(image.Pt(1, 1))
		r.touch(cardID(0))
		expectNoRepeats()
		if r.reachReward(); !r.has("harder") || !r.has("play_again") {
			t.Errorf("%s: Harder or Play again is in the menu", uitest.Name(p))
		}
		expectNoRepeats()
		r.Press(input.KeySelect)
		if name := r.game().picture.Name; name != "1.jpg" {
			t.Errorf("%s: select dealt %s", uitest.Name(p), name)
		}
	}
}

// hunting returns a rig on the reward for a picture that has details.
func hunting(t *testing.T) (*rig, *story) {
	t.Helper()
	r := newRig(t, only(puzzle.Slide, puzzle.Easy), sevenInch, detailed())
	r.Tap(image.Pt(1, 1))
	r.reachReward()
	return r, r.base.(*story)
}

func TestFindingADetailZoomsInAndTellsItsText(t *testing.T) {
	r, s := hunting(t)
	for i, detail := range s.subject().Details {
		if !r.says("Can you find this?") {
			t.Fatalf("before detail %d it says %v", i, r.screens.Top().Page.Labels)
		}
		r.Tap(s.markAt(i).Add(image.Pt(8, 8)))
		if r.expectScreen("zoomScreen"); !r.says(detail.Captions[""].Title) {
			t.Errorf("detail %d says %v", i, r.screens.Top().Page.Labels)
		}
		r.touch("close")
	}
	if r.expectScreen("reward"); s.hunt.isOn() {
		t.Error("it goes on when all are found")
	}
}

func TestHelpInFindingGrowsWithEachMiss(t *testing.T) {
	r, s := hunting(t)
	var offered []int
	for range 4 {
		r.Wait(time.Second)
		r.Tap(s.markAt(1))
		r.expectScreen("reward")
		offered = append(offered, len(slices.DeleteFunc(slices.Clone(s.hunt.spots), func(spot *exhibit.Spot) bool { return spot == nil })))
	}
	if !slices.Equal(offered, []int{0, 3, 2, 1}) {
		t.Errorf("the candidates numbered %v", offered)
	}
}

func TestButtonsFindADetailOrSkip(t *testing.T) {
	r, s := hunting(t)
	choose := func(id string) {
		t.Helper()
		layer := r.screens.Top()
		r.until(id, func() bool { return layer.Focus.On(&layer.Page).ID == id }, func() { r.Press(input.KeyRight) })
		r.Press(input.KeySelect)
	}
	choose("find")
	for i := 1; r.showing() == "reward"; i++ {
		choose(fmt.Sprint("candidate ", i))
	}
	if !r.says("A ship") {
		t.Errorf("it says %v", r.screens.Top().Page.Labels)
	}
	choose("close")
	if choose("skip"); s.hunt.isOn() {
		t.Error("it cannot be skipped")
	}
}

func TestADetailsTitleIsClearOfTheDetail(t *testing.T) {
	for _, spot := range []exhibit.Spot{{X: 3, Y: 3}, {X: 50, Y: 50}, {X: 97, Y: 97}} {
		pictures := detailed()
		pictures[0].Details = []exhibit.Detail{{Spot: spot, Captions: exhibit.Captions{"": {Title: "A ship that carries salt"}}}}
		r := newRig(t, only(puzzle.Jigsaw, puzzle.Easy), sevenInch, pictures)
		r.Tap(image.Pt(1, 1))
		d := &r.game().discoveries[0]
		r.until("the title", func() bool { return d.title.Image != nil || r.won() }, r.followHint)
		if !r.won() && (d.at.Overlaps(d.ring) || !d.at.In(r.kit.Screen)) {
			t.Errorf("the title is at %v, and the detail at %v", d.at, d.ring)
		}
	}
}

func TestALargeScreenGivesItsRoomToThePicture(t *testing.T) {
	for _, p := range []ui.Panel{largeTable, panel(1080, 1920, 43), panel(3840, 2160, 55)} {
		r := newRig(t, usual(), p, picture.Bundled())
		r.tour(func(name string) {
			for _, c := range r.screens.Top().Page.Controls {
				isUsual := c.Look != ui.Bare && c.ID != "next" && c.ID != "previous" && !r.visit.largeText
				if mm := float64(c.Rect.Dy()) / r.kit.PerMM; isUsual && mm > 36 {
					t.Errorf("%s, %s: %s is %.0f mm tall", uitest.Name(p), name, c.ID, mm)
				}
			}
		})
	}
}

func TestTilesShowThePictureAtEveryLevel(t *testing.T) {
	for _, p := range uitest.Panels() {
		r := newRig(t, only(puzzle.Place, puzzle.Hard), p, somePictures(1))
		r.Tap(image.Pt(1, 1))
		if r.game().peek.small.Empty() {
			t.Errorf("%s has no picture to work from", uitest.Name(p))
		}
	}
}
