package screens

import (
	"context"
	"image"
	"sync"

	"github.com/skip2/go-qrcode"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

var errNoNetwork = phrase.Errorf("the kiosk is not on a network, so a phone cannot reach it. Plug in a network cable, or use a USB stick")

// invitation is the code that signs one phone in, or why there is none.
type invitation struct {
	code *qrcode.QRCode
	err  error
}

// phone opens the staff page, and shows the invitation to it.
func (s *Staff) phone() *screen {
	var invited invitation
	shut := func() {
		s.submit(settings.Machine, func(context.Context) error {
			s.options.EndInvitation()
			return nil
		}, s.pop)
	}
	sc := formScreen(func() form {
		f := form{title: phrase.New("Phone")}
		if invited.err != nil {
			f.text = s.language.Sentence(invited.err)
		} else if invited.code != nil {
			f.figure = func(page *ui.Page, r image.Rectangle) { s.addCode(page, r, invited.code) }
			f.next = new(s.button(phrase.New("Shut the page"), art.Lock, shut))
		}
		return f
	})
	sc.update = sync.OnceFunc(func() { fetch(s, s.invite, func(i invitation) { invited = i }) })
	return sc
}

func (s *Staff) invite(context.Context) invitation {
	addresses := s.service.Status().Machine.Addresses
	if len(addresses) == 0 {
		return invitation{err: errNoNetwork}
	}
	url, err := s.options.Invite(addresses[0].String())
	if err != nil {
		return invitation{err: err}
	}
	code, err := qrcode.New(url, qrcode.Low)
	return invitation{code, err}
}

func (s *Staff) addCode(page *ui.Page, r image.Rectangle, code *qrcode.QRCode) {
	modules := code.Bitmap()
	side := min(r.Dx(), r.Dy(), max(r.Dx(), r.Dy())*3/5, page.Ems(22))
	scale := max(1, side/len(modules))
	pixels := image.NewNRGBA(image.Rectangle{Max: ui.Square(scale * len(modules))})
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			pixels.SetNRGBA(x, y, ui.White)
			if modules[y/scale][x/scale] {
				pixels.SetNRGBA(x, y, ui.Black)
			}
		}
	}
	cut := ui.CutLeft
	if r.Dy() > r.Dx()*3/4 {
		cut = ui.CutTop
	}
	page.Picture(scene.NewPicture(pixels), ui.Centred(cut(&r, side, page.Em), pixels.Rect.Size()), 0)
	lines := []ui.Line{
		{Text: s.tr("Join the kiosk's network, and point your phone's camera here."), Style: ui.Style{Font: text.Bold, Ems: 1.1, Lines: 4, Ink: page.Ink}},
		{Text: s.tr("The code signs in one phone. The page stays open for half an hour, even if you close this screen."), Style: ui.Style{Ems: 1, Lines: 6, Ink: page.Ink}, Above: page.Gap},
		{Text: code.Content, Style: ui.Style{Ems: .9, Lines: 6, Firm: true, Ink: page.Quiet}, Above: page.Gap},
	}
	page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), lines...))), lines...)
}
