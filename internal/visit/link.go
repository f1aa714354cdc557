package visit

import (
	"image"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// scanTime is allowed for getting a phone out, on top of the usual time-out.
const scanTime = 30 * time.Second

// codeSide returns that of a QR code below a story, or 0 if a room has none to spare.
func codeSide(m ui.Metrics, room image.Point) int {
	const leastMM = 35
	side := max(int(leastMM*m.PerMM), m.Ems(6*m.Reading))
	if room.Y < 3*side || room.X < 2*side {
		return 0
	}
	return side
}

// addCode fills r with a link's QR code, beside or above the name of where it leads.
func (a *App) addCode(page *ui.Page, r image.Rectangle, link string) {
	lines := []ui.Line{{Text: a.say.Say("scan_it"), Style: ui.Style{Font: text.Bold, Ems: 1.05, Lines: 4, Ink: page.Ink}}}
	lines = append(lines, ui.Line{Text: exhibit.HostOf(link), Style: ui.Style{Ems: .9, Lines: 2, Ink: page.Quiet}})
	var square image.Rectangle
	if r.Dx() > r.Dy() {
		square = ui.CutLeft(&r, min(r.Dy(), r.Dx()*3/5), page.Em)
	} else {
		square = ui.CutTop(&r, min(r.Dx(), r.Dy()-page.Ems(4)), page.Gap)
	}
	if code := art.QRCode(link, min(square.Dx(), square.Dy())); code != nil {
		page.Picture(code, ui.Centred(square, code.Bounds().Size()), 0)
	}
	page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), lines...))), lines...)
	a.readingTime += scanTime
}

// codeDialog shows a link's QR code on a screen that has no room for it beside the label.
type codeDialog struct {
	ui.Static
	app  *App
	link string
}

func (d *codeDialog) Handle(e input.Event) bool { return d.app.closeOnBack(e) }

func (d *codeDialog) Compose(page *ui.Page) {
	room := dialogCard(page, image.Pt(page.Ems(32), page.Ems(18)+page.Gap+page.Control))
	strip := ui.CutBottom(&room, page.Control, page.Gap)
	d.app.addCode(page, room, d.link)
	page.Add(d.app.closeControl(), ui.CutRight(&strip, page.Ems(12), 0))
}
