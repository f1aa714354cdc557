package visit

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
	"puzzlekiosk/internal/picture"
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
	description = strings.Repeat(description+"\n\n", 4)[:1999] + "!"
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
	p := picture.Bundled()[0]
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
func rewarded(t *testing.T, p ui.Panel, game puzzle.Game, label labelCase) *rig {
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

// readPages calls look on each page of the reward, and ends on the first again.
func (r *rig) readPages(use func(ids ...string), look func()) {
	r.Helper()
	look()
	pager := &r.base.(*story).pager
	for range pager.pages - 1 {
		use("next")
		look()
	}
	if pager.pages > 1 {
		use("next")
	}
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

// shownWhole returns the letters of the top screen's texts that are not shortened, less controls' words and the score.
func (r *rig) shownWhole() (shown string) {
	page := &r.screens.Top().Page
	for _, l := range page.Labels {
		onControl := slices.ContainsFunc(page.Controls, func(c ui.Control) bool { return l.Rect.Overlaps(c.Rect) })
		if !l.Shortened && !onControl && !strings.Contains(l.Text, dot) {
			shown += letters(l.Text)
		}
	}
	return shown
}

// expectReadable looks for the whole caption on the reward's pages.
func (r *rig) expectReadable(c exhibit.Caption, use func(ids ...string)) {
	r.Helper()
	shown := ""
	r.readPages(use, func() {
		shown += r.shownWhole()
		textFaults := uitest.TextFaults(&r.screens.Top().Page, func(string) bool { return false })
		for _, fault := range slices.Concat(r.targetFaults(), textFaults) {
			r.Error(fault)
		}
	})
	if !strings.Contains(shown, letters(c.Title+c.Credit+c.Description)) {
		r.Errorf("a visitor can read only %q", shown)
	}
}

func TestALongLabelCanBeReadWhole(t *testing.T) {
	games := puzzle.Games()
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
		r := rewarded(t, p, puzzle.Slide, long)
		for length := 10; length <= 300; length += 10 {
			for _, description := range []string{"", "Oil on canvas."} {
				c := exhibit.Caption{Title: long.caption.Title[:length], Credit: long.caption.Credit[:length], Description: description}
				r.base.(*story).plays[0].picture = captioned(c)[0]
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
		r := rewarded(t, p, puzzle.Slide, label)
		r.expectReadable(label.caption, r.touch)
	}
}

func TestALongCreditNeedsNoTouchWhereThereIsRoom(t *testing.T) {
	label := longLabels()[2]
	r := rewarded(t, panel(1920, 1080, 43), puzzle.Slide, label)
	if r.screens.Top().Page.Find("next") != nil || !strings.Contains(r.shownWhole(), letters(label.caption.Credit)) {
		t.Errorf("the reward shows %q", r.shownWhole())
	}
}

func TestPagesTurnBothWays(t *testing.T) {
	r := rewarded(t, sevenInch, puzzle.Slide, longLabels()[0])
	first := r.shownWhole()
	r.Drag(200*ms, image.Pt(700, 100), image.Pt(450, 100))
	if r.shownWhole() == first {
		t.Error("a swipe did not turn the page")
	}
	r.touch("previous")
	if r.shownWhole() != first {
		t.Error("Back did not return to the first page")
	}
}

func TestASlowReaderHasTimeAndKeepsTheirPage(t *testing.T) {
	r := rewarded(t, sevenInch, puzzle.Slide, longLabels()[0])
	r.touch("next", "next")
	third := r.shownWhole()
	for _, answer := range []func(){func() { r.touch("stay") }, func() { r.Press(input.KeySelect) }} {
		const charactersASecond = 12
		r.Wait(r.config.Idle + time.Duration(len(third)/charactersASecond)*time.Second)
		r.expectScreen("reward")
		r.until("the question", func() bool { return r.showing() == "stillThere" }, func() { r.Wait(time.Second) })
		answer()
		if r.expectScreen("reward"); r.shownWhole() != third {
			t.Errorf("the page is now %q", r.shownWhole())
		}
	}
	r.Wait(r.config.Idle + longestRead + warning)
	r.expectScreen("attract")
}
