package game

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/library"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

type labelCase struct {
	name, language string
	caption        exhibit.Caption
}

// longText repeats a sentence to 300 characters, with numbers so that no two lines are alike.
func longText(sentence string) string {
	var runes []rune
	for i := 1; len(runes) < 300; i++ {
		runes = append(runes, []rune(fmt.Sprintf("%s %d ", sentence, 1780+i))...)
	}
	return string(runes[:299]) + "!"
}

// longLabels are model-written.
func longLabels() []labelCase {
	title := longText("The old bridge seen from the water meadows, with cattle and a distant mill,")
	credit := longText("Lent by the trustees of a private collection, and shown by their kind permission since")
	description := longText("The painter came back to this bend of the river each summer from") + "\n\n" + longText("Floods took the mill in")
	return []labelCase{
		{"en", "en", exhibit.Caption{Title: title, Credit: credit, Description: description}},
		{"title", "en", exhibit.Caption{Title: title}},
		{"credit", "de", exhibit.Caption{Title: "Die alte Brücke", Credit: credit}},
		{"ar", "ar", exhibit.Caption{
			Title:       longText("الجسر القديم كما يبدو من المروج مع الماشية وطاحونة بعيدة"),
			Credit:      longText("معار من مجموعة خاصة (Private Collection) ويعرض بإذن من أصحابها منذ"),
			Description: longText("كان الرسام يعود إلى هذا المكان من النهر كل صيف منذ"),
		}},
		{"ja", "ja", exhibit.Caption{
			Title:       longText("川辺の草地から眺めた古い橋と、牛の群れ、遠くの水車小屋"),
			Credit:      longText("個人の所蔵品を、所蔵者のご厚意により展示しています。"),
			Description: longText("画家は毎年夏になると、この川のほとりを訪れました。"),
		}},
	}
}

func captioned(c exhibit.Caption) []exhibit.Picture {
	p := library.Bundled()[0]
	p.Message = ""
	p.Captions = map[string]exhibit.Caption{"": c}
	return []exhibit.Picture{p}
}

func (r *rig) reachReward() {
	r.Helper()
	r.winByHints()
	r.Wait(4 * time.Second)
	r.expectScreen("reward")
}

// rewarded returns a rig that has just won a picture with a label.
func rewarded(t *testing.T, p ui.Panel, game exhibit.Game, label labelCase) *rig {
	t.Helper()
	config := only(game, puzzle.Easy)
	config.Languages = []string{label.language}
	r := newRig(t, config, p, captioned(label.caption))
	r.Wait(0)
	r.Tap(image.Pt(1, 1))
	r.reachReward()
	return r
}

// pressControls works controls with the arrows alone: right until each has the focus, and then up.
func (r *rig) pressControls(ids ...string) {
	r.Helper()
	for _, id := range ids {
		layer := r.screens.Top()
		r.until("the focus on "+id, func() bool { return layer.Focus.On(&layer.Page).ID == id }, func() { r.Press(input.KeyRight) })
		r.Press(input.KeyUp)
	}
}

// readPages opens "Read more", calls look on each page, and closes it.
func (r *rig) readPages(use func(ids ...string), look func()) {
	r.Helper()
	use("read_more")
	r.expectScreen("reading")
	look()
	onLastPage := func() bool {
		next := r.screens.Top().Page.Find("next")
		return next == nil || next.Look == ui.Dormant
	}
	r.until("the last page", onLastPage, func() {
		use("next")
		look()
	})
	use("close")
	r.expectScreen("reward")
}

// letters drops spaces and marks of direction, which wrapping adds and removes.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf) {
			return -1
		}
		return r
	}, text)
}

// shownWhole returns the letters of the top screen's texts that are not shortened, less controls' words and the page's number.
func (r *rig) shownWhole() (shown string) {
	page := &r.screens.Top().Page
	for _, l := range page.Labels {
		onControl := slices.ContainsFunc(page.Controls, func(c ui.Control) bool { return l.Rect.Overlaps(c.Rect) })
		if !l.Shortened && !onControl && !strings.Contains(l.Text, " / ") {
			shown += letters(l.Text)
		}
	}
	return shown
}

// expectReadable looks for the whole caption on the reward, or else on the pages of "Read more".
func (r *rig) expectReadable(c exhibit.Caption, use func(ids ...string)) {
	r.Helper()
	shown := r.shownWhole()
	if r.screens.Top().Page.Find("read_more") != nil {
		shown = ""
		r.readPages(use, func() {
			shown += r.shownWhole()
			page := &r.screens.Top().Page
			textFaults := uitest.TextFaults(page, func(string) bool { return false })
			for _, fault := range slices.Concat(r.targetFaults(), textFaults) {
				r.Error(fault)
			}
		})
	}
	if !strings.Contains(shown, letters(c.Title+c.Credit+c.Description)) {
		r.Errorf("a visitor can read only %q", shown)
	}
}

func TestALongLabelCanBeReadWhole(t *testing.T) {
	games := exhibit.Games()
	for i, p := range uitest.Panels() {
		for j, label := range longLabels() {
			t.Run(uitest.Name(p)+"/"+label.name, func(t *testing.T) {
				game := games[(i+j)%len(games)]
				r := rewarded(t, p, game, label)
				r.expectReadable(label.caption, r.touch)
				r.visit.largeText = true
				r.host.Invalidate()
				r.Wait(0)
				r.expectReadable(label.caption, r.pressControls)
			})
		}
	}
}

// Between short and long lie the lengths at which a text only just fits, or only just does not.
func TestALabelOfAnyLengthCanBeReadWhole(t *testing.T) {
	long := longLabels()[0]
	for _, p := range []ui.Panel{panel(480, 320, 3.5), sevenInch, panel(480, 800, 7)} {
		r := rewarded(t, p, exhibit.Slide, long)
		for length := 10; length <= 300; length += 10 {
			for _, description := range []string{"", "Oil on canvas."} {
				c := exhibit.Caption{Title: long.caption.Title[:length], Credit: long.caption.Credit[:length], Description: description}
				r.base.(*reward).plays[0].picture = captioned(c)[0]
				r.host.Invalidate()
				r.Wait(0)
				r.expectReadable(c, r.touch)
			}
		}
	}
}

// An Arabic letter takes a wider form at the end of a line than it had inside its word.
func TestAWordOfManyLinesCanBeReadWhole(t *testing.T) {
	label := labelCase{language: "ar", caption: exhibit.Caption{Description: strings.Repeat("فسيكفيكهمبستشفي", 90)}}
	for _, p := range []ui.Panel{panel(480, 320, 3.5), panel(320, 480, 3.5), sevenInch} {
		r := rewarded(t, p, exhibit.Slide, label)
		r.expectReadable(label.caption, r.touch)
	}
}

func TestALongCreditNeedsNoTouchWhereThereIsRoom(t *testing.T) {
	label := longLabels()[2]
	r := rewarded(t, panel(1920, 1080, 43), exhibit.Slide, label)
	if r.screens.Top().Page.Find("read_more") != nil || !strings.Contains(r.shownWhole(), letters(label.caption.Credit)) {
		t.Errorf("the reward shows %q", r.shownWhole())
	}
}

func TestPagesTurnBothWaysAndStopAtTheEnds(t *testing.T) {
	r := rewarded(t, panel(480, 320, 3.5), exhibit.Slide, longLabels()[0])
	r.touch("read_more")
	first := r.shownWhole()
	r.touch("previous")
	if r.shownWhole() != first {
		t.Error("Back left the first page")
	}
	r.Drag(200*ms, image.Pt(400, 100), image.Pt(100, 100))
	if r.shownWhole() == first {
		t.Error("a swipe did not turn the page")
	}
	r.touch("previous")
	if r.shownWhole() != first {
		t.Error("Back did not return to the first page")
	}
	for range r.screens.Top().Screen.(*reading).pages {
		r.Press(input.KeySelect)
	}
	r.expectScreen("reward") // select alone goes through every page and closes
}

func TestACreditIsNotSplitToFillAPage(t *testing.T) {
	label := longLabels()[0]
	r := rewarded(t, panel(480, 320, 3.5), exhibit.Slide, label)
	title := longText(label.caption.Description[:40]) + label.caption.Title[:150]
	r.base.(*reward).plays[0].picture = captioned(exhibit.Caption{Title: title, Credit: label.caption.Credit})[0]
	r.touch("read_more", "next")
	if r.shownWhole() != letters(label.caption.Credit) {
		t.Errorf("the second page is %q", r.shownWhole())
	}
}

func TestASlowReaderKeepsTheirPage(t *testing.T) {
	r := rewarded(t, panel(480, 320, 3.5), exhibit.Slide, longLabels()[0])
	r.touch("read_more", "next")
	second := r.shownWhole()
	for _, answer := range []func(){func() { r.touch("stay") }, func() { r.Press(input.KeySelect) }} {
		r.Wait(r.config.Idle + time.Second)
		r.expectScreen("stillThere")
		answer()
		r.expectScreen("reading")
		if r.shownWhole() != second {
			t.Errorf("the page is now %q", r.shownWhole())
		}
	}
	r.Wait(r.config.Idle + warning + time.Second)
	r.expectScreen("attract")
}
