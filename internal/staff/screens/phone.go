package screens

import (
	"context"
	"image"
	"sync"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// phone leads to an invitation to the staff page, over the network that the kiosk is on or else its own Wi-Fi.
func (s *Staff) phone() *screen {
	title := phrase.New("Phone")
	sc := formScreen(func() form { return form{title: title} })
	sc.update = sync.OnceFunc(func() {
		fetch(s, s.findWayIn, func(next func() *screen) { s.replace(next()) })
	})
	return sc
}

// findWayIn invites a phone if it can, and returns the screen that follows.
func (s *Staff) findWayIn(context.Context) func() *screen {
	hotspot, onHotspot := s.service.Machine.Hotspot()
	host := hotspot.Address
	if !onHotspot {
		addresses := s.service.Overview().Machine.Addresses
		if len(addresses) == 0 {
			return func() *screen { return s.offerHotspot(false) }
		}
		host = addresses[0]
	}
	link, err := s.options.Invite(host.String())
	switch {
	case err != nil:
		return func() *screen { return s.failure(err) }
	case onHotspot:
		return func() *screen { return s.joinHotspot(hotspot, link) }
	}
	return func() *screen { return s.invitation(link) }
}

// invitation is for a phone on the same network as the kiosk.
func (s *Staff) invitation(link string) *screen {
	return formScreen(func() form {
		ownWiFi := s.button(phrase.New("Kiosk’s own Wi-Fi"), art.WiFi, func() { s.replace(s.offerHotspot(true)) })
		return form{
			title:  phrase.New("Phone"),
			figure: s.signInFigure(link, s.tr("Join the same network as the kiosk, and point your phone’s camera here.")),
			tools:  []ui.Control{ownWiFi},
			next:   new(s.shutButton()),
		}
	})
}

func (s *Staff) signInFigure(link, instruction string) func(*ui.Page, image.Rectangle) {
	return func(page *ui.Page, r image.Rectangle) {
		lasts := s.tr("The code signs in one phone. The page stays open for half an hour, even if you close this screen.")
		addCode(page, r, link,
			instructionLine(page, instruction),
			ui.Line{Text: lasts, Style: ui.Style{Ems: 1, Lines: 6, Ink: page.Ink}, Above: page.Gap},
			ui.Line{Text: link, Style: ui.Style{Ems: .9, Lines: 6, Firm: true, Ink: page.Quiet}, Above: page.Gap})
	}
}

func (s *Staff) shutButton() ui.Control {
	return s.button(phrase.New("Shut the page"), art.Lock, func() {
		s.submit(settings.Machine, func(context.Context) error {
			s.options.EndInvitation()
			return nil
		}, s.pop)
	})
}
