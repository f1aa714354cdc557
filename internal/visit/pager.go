package visit

import (
	"fmt"
	"image"
	"time"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

const (
	// readingPace is the time for a byte of text. It is a slow reader's, and gives longer to scripts that say more with a character.
	readingPace = 100 * time.Millisecond
	longestRead = 3 * time.Minute
)

// pager shows a text on as many pages as it takes.
type pager struct {
	// current counts from 0, and is less than pages.
	current, pages int
}

// add fills a room with a page of some texts, above a strip of controls: any that are given, and those that turn the page.
// The texts are silent, since a listener needs no pages.
func (p *pager) add(a *App, page *ui.Page, room image.Rectangle, texts []ui.Line, controls ...ui.Control) {
	lines := page.Wrap(min(room.Dx(), page.MaxImage-2*page.Em), texts...)
	for i := range lines {
		lines[i].Style.Silent = true
	}
	var strip image.Rectangle
	if len(controls) > 0 || len(page.Paginate(lines, room.Dy())) > 1 {
		strip = ui.CutBottom(&room, page.Control, page.Gap)
	}
	parts := page.Paginate(lines, room.Dy())
	p.pages = len(parts)
	p.current = min(p.current, p.pages-1)
	part := parts[p.current]
	if p.pages == 1 {
		room = ui.Centred(room, image.Pt(room.Dx(), part.Height))
		strip = strip.Sub(image.Pt(0, max(0, strip.Min.Y-room.Max.Y-page.Em)))
	} else {
		page.Swipe, page.SwipeArea = p.turn, page.Flip(room)
		controls = append(controls, p.controls(a, page.Columns(strip.Dx(), 1)-len(controls))...)
	}
	page.Column(room, part.Lines...)
	if len(controls) > 0 {
		if width := ui.Span(len(controls), page.Ems(13), page.Gap); width < strip.Dx()*3/4 { // nearly as wide would look like a mistake
			strip = ui.CutLeft(&strip, width, 0)
		}
		page.AddRows(strip, len(controls), controls...)
	}
	for _, l := range part.Lines {
		a.readingTime = min(a.readingTime+readingPace*time.Duration(len(l.Text)), longestRead)
	}
}

// controls leaves out Back where there is no room for it, as More goes round.
func (p *pager) controls(a *App, room int) []ui.Control {
	back, onward := a.pagerControls(p.turn)
	onward.Word = a.say.Say("read_more")
	onward.Spoken = onward.Word
	onward.Word += fmt.Sprintf(" %d/%d", p.current+1, p.pages)
	if room < 2 {
		return []ui.Control{onward}
	}
	return []ui.Control{back, onward}
}

func (p *pager) turn(step int) { p.current = (p.current + step + p.pages) % p.pages }

// pagerControls returns Back and More, with arrows that point the way the language reads.
func (a *App) pagerControls(turnPage func(step int)) (back, onward ui.Control) {
	back = a.control("previous", art.ArrowLeft, func() { turnPage(-1) })
	onward = a.control("next", art.ArrowRight, func() { turnPage(1) })
	if a.kit.Mirrored {
		back.Icon, onward.Icon = onward.Icon, back.Icon
	}
	return back, onward
}
