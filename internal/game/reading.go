package game

import (
	"fmt"
	"image"
	"math"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// reading is a dialog with the whole of a long label, on as many pages as it takes.
type reading struct {
	ui.Static
	app     *App
	picture exhibit.Picture
	// current counts from 0, and is less than pages.
	current, pages int
}

func (r *reading) Handle(e input.Event) bool {
	if ui.Pressed(e, input.KeyBack) {
		r.app.closeDialog()
		return true
	}
	return false
}

func (r *reading) Compose(page *ui.Page) {
	width := min(page.Ems(44), page.Stage.Dx()-2*page.Margin-2*page.Gap, page.MaxImage-2*page.Em)
	lines := page.Wrap(width, r.label(page, width)...)
	height := page.Paginate(lines, math.MaxInt)[0].Height
	room := dialogCard(page, image.Pt(width, height+page.Em+page.Control))
	strip := ui.CutBottom(&room, page.Control, page.Gap)

	parts := page.Paginate(lines, room.Dy())
	if len(parts) == 1 {
		r.current, r.pages = 0, 1
		page.Add(r.app.closeControl(), ui.CutRight(&strip, min(strip.Dx(), page.Ems(14)), 0))
		page.Column(room, lines...)
		return
	}
	// The page's number goes between Back and More, or above them if the card is narrow.
	numberWidth := page.Ems(4)
	var number image.Rectangle
	if strip.Dx() < ui.Span(3, page.Control, page.Gap)+numberWidth {
		number = ui.CutBottom(&room, page.Ems(1.4), 0)
		numberWidth = page.Gap
		parts = page.Paginate(lines, room.Dy())
	}
	r.pages = len(parts)
	r.current = min(r.current, r.pages-1)
	page.Column(room, parts[r.current].Lines...)
	page.Swipe, page.SwipeArea = r.turnPage, page.Flip(room)

	controlWidth := min(page.Ems(10), (strip.Dx()-numberWidth-page.Gap)/3)
	back := ui.CutLeft(&strip, controlWidth, 0)
	between := ui.CutLeft(&strip, numberWidth, 0)
	onward := ui.CutLeft(&strip, controlWidth, 0)
	r.addControls(page, back, onward, ui.CutRight(&strip, controlWidth, 0))
	if number.Empty() {
		number = between
	}
	page.Text(fmt.Sprintf("%d / %d", r.current+1, r.pages), number, ui.Style{Ems: 1, Align: text.Centre, Ink: page.Quiet})
}

// label returns the title, the credit and the description. A long title is smaller than usual, and a long credit larger.
func (r *reading) label(page *ui.Page, width int) []ui.Line {
	label := r.app.fullLabel(r.picture)
	room := image.Pt(width, page.Screen.Dy())
	title, credit := &label[titleLine], &label[creditLine]
	title.Style.Firm = true
	credit.Style.Firm = true
	if !page.Fits(room, *title) {
		title.Style.Ems *= longTitleScale
		credit.Above = page.Gap
	}
	if !page.Fits(room, *credit) {
		credit.Style.Ems = 1
	}
	return label
}

// addControls gives the accent and the focus to More, until the last page gives them to Close.
func (r *reading) addControls(page *ui.Page, backRect, onwardRect, closeRect image.Rectangle) {
	back, onward := r.app.pagerControls(r.turnPage)
	closing := r.app.closeControl()
	if r.current == 0 {
		back.Look = ui.Dormant
	}
	if r.onLastPage() {
		onward.Look = ui.Dormant
		closing.Look = ui.Primary
		page.First = closing.ID
	} else {
		onward.Look = ui.Primary
		page.First = onward.ID
	}
	page.Add(back, backRect)
	page.Add(onward, onwardRect)
	page.Add(closing, closeRect)
}

func (r *reading) onLastPage() bool { return r.current == r.pages-1 }

func (r *reading) turnPage(step int) {
	r.current = max(0, min(r.current+step, r.pages-1))
	if r.current == 0 || r.onLastPage() {
		r.app.screens.Top().Focus = "" // off the control that has become dormant, and back to the page's first
	}
}
