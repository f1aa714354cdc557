package visit

import (
	"image"
	"time"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

const noticeTime = 8 * time.Second

// notice is a line that says why the screen has changed by itself. It takes no touches,
// and goes after a while or with the screen. The zero notice shows nothing.
type notice struct {
	words string
	until time.Duration
}

// leaveWithdrawnPicture ends a game or its reward, and says why.
func (a *App) leaveWithdrawnPicture() {
	words := a.say.Say("picture_withdrawn") // first, as going home may end the visit and its language
	a.reader.Announce(words)
	a.goHome()
	a.showNotice(words)
}

func (a *App) showNotice(words string) {
	a.notice = notice{words: words, until: a.clock.Now + noticeTime}
	a.host.Invalidate()
}

func (a *App) expireNotice() {
	if a.notice.words != "" && a.clock.Reached(a.notice.until) {
		a.notice = notice{}
		a.host.Invalidate()
	}
}

// compose adds the notice at the top of room.
func (n notice) compose(page *ui.Page, room image.Rectangle) {
	if n.words == "" {
		return
	}
	style := ui.Style{Font: text.Bold, Ems: 1.15, Lines: 2, Align: text.Centre, Ink: page.Ground}
	room = room.Inset(page.Margin)
	pad := image.Pt(page.Em, page.Gap)
	size := page.Measure(n.words, room.Size().Sub(pad.Mul(2)), style)
	banner := ui.CutTop(&room, max(size.Y+2*pad.Y, page.Ems(2.6)), 0)
	page.Panel(banner, page.Radius, page.Ink)
	page.Text(n.words, ui.Centred(banner, image.Pt(banner.Dx()-2*pad.X, size.Y)), style)
}
