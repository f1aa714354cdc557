package screens

import (
	"context"
	"errors"
	"image"

	"github.com/skip2/go-qrcode"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// phone opens the web page, and shows the code that signs one phone in.
func (s *Staff) phone() *screen {
	var url string
	var code *qrcode.QRCode
	var failure error
	asked := false
	sc := showing(func() sheet {
		sh := sheet{title: "Phone"}
		if failure != nil {
			sh.text = sentence(failure)
		} else if code != nil {
			sh.figure = func(page *ui.Page, r image.Rectangle) { addCode(page, r, code, url) }
			sh.next = primary("Shut the page", art.Lock, func() {
				s.try(func(context.Context) error {
					s.kiosk.Shut()
					return nil
				}, s.pop)
			})
			sh.next.Look = ui.Plain
		}
		return sh
	})
	sc.update = func() {
		if asked {
			return
		}
		asked = true
		var link string
		later(s, func(ctx context.Context) (err error) {
			addresses := s.kiosk.Report(ctx).Addresses
			if len(addresses) == 0 {
				return errors.New("the kiosk is not on a network, so a phone cannot reach it. Plug in a network cable, or use a USB stick")
			}
			link, err = s.kiosk.Invite(addresses[0])
			return err
		}, func(err error) {
			if url, failure = link, err; err == nil {
				code, failure = qrcode.New(url, qrcode.Low)
			}
		})
	}
	return sc
}

func addCode(page *ui.Page, r image.Rectangle, code *qrcode.QRCode, url string) {
	modules := code.Bitmap()
	side := min(r.Dx(), r.Dy(), max(r.Dx(), r.Dy())*3/5, page.Ems(22))
	scale := max(1, side/len(modules))
	pixels := image.NewNRGBA(image.Rectangle{Max: ui.Square(scale * len(modules))})
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if pixels.SetNRGBA(x, y, ui.White); modules[y/scale][x/scale] {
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
		{Text: "Join the kiosk's network, and point your phone's camera here.", Style: ui.Style{Font: text.Bold, Ems: 1.1, Lines: 4, Ink: page.Ink}},
		{Text: "The code signs in one phone. The page stays open for half an hour, even if you close this screen.", Style: ui.Style{Ems: 1, Lines: 6, Ink: page.Ink}, Above: page.Gap},
		{Text: url, Style: ui.Style{Ems: .9, Lines: 6, Firm: true, Ink: page.Quiet}, Above: page.Gap},
	}
	page.Column(ui.Centred(r, image.Pt(r.Dx(), page.Height(r.Size(), lines...))), lines...)
}
