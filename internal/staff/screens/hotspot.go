package screens

import (
	"context"
	"image"
	"sync"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

var (
	hotspotTitle = phrase.New("Kiosk’s own Wi-Fi")
	errNoNetwork = phrase.Errorf("the kiosk is not on a network, so a phone cannot reach it. Plug in a network cable, or use a USB stick")
)

// offerHotspot says what the kiosk's own Wi-Fi is and what it would interrupt, or why there can be none.
func (s *Staff) offerHotspot(onNetwork bool) *screen {
	type offer struct {
		plan     staff.HotspotPlan
		obstacle error
	}
	read := func(ctx context.Context) (offer, error) {
		plan, obstacle := s.service.Machine.PlanHotspot(ctx)
		return offer{plan, obstacle}, nil
	}
	return readingForm(s, hotspotTitle, read, func(o offer) form {
		switch {
		case o.obstacle == nil:
			return s.hotspotForm(o.plan, onNetwork)
		case onNetwork:
			return form{title: hotspotTitle, text: s.language.Sentence(o.obstacle)}
		}
		return form{title: phrase.New("Phone"), text: s.language.Sentence(errNoNetwork) + "\n" + s.language.Sentence(o.obstacle)}
	})
}

func (s *Staff) hotspotForm(plan staff.HotspotPlan, onNetwork bool) form {
	why := phrase.New("The kiosk is not on a network.")
	if onNetwork {
		why = phrase.New("This is for a phone that cannot join the network that the kiosk is on.")
	}
	words := paragraphs(why, phrase.New("The kiosk can make its own Wi-Fi for half an hour. It leads to the staff page, and not to the internet."))
	if plan.Displaces != "" {
		words = paragraphs(words, phrase.New("Meanwhile the kiosk leaves the Wi-Fi network “%s”. It joins it again afterwards.", plan.Displaces))
	}
	f := form{title: hotspotTitle, text: s.language.Text(words), cautious: plan.Displaces != ""}
	start := func() { s.replace(s.startingHotspot(plan)) }
	country := s.service.Settings().WiFiCountry
	if country == "" {
		f.next = s.primary(phrase.New("Start Wi-Fi"), art.WiFi, func() { s.askCountry(plan, start) })
		return f
	}
	change := s.button(verbatim(countryName(country, s.kit.Language)), art.Globe, func() { s.askCountry(plan, func() {}) })
	change.ID = countryKey
	f.tools = []ui.Control{change}
	f.next = s.primary(phrase.New("Start Wi-Fi"), art.WiFi, start)
	return f
}

// startingHotspot is shown for the seconds that the radio takes.
func (s *Staff) startingHotspot(plan staff.HotspotPlan) *screen {
	open := func(ctx context.Context) func() *screen {
		network, err := s.service.Machine.OpenHotspot(ctx, plan.Displaces)
		if err != nil {
			return func() *screen { return s.failure(err) }
		}
		link, err := s.options.Invite(network.Address.String())
		if err != nil {
			s.options.EndInvitation()
			return func() *screen { return s.failure(err) }
		}
		return func() *screen { return s.joinHotspot(network, link) }
	}
	sc := s.message(hotspotTitle, phrase.New("One moment…"))
	sc.busy = true
	sc.update = sync.OnceFunc(func() { fetch(s, open, func(next func() *screen) { s.replace(next()) }) })
	return sc
}

// joinHotspot and signInByHotspot have a code each, since a camera that sees two may take either.
func (s *Staff) joinHotspot(network staff.WiFiNetwork, link string) *screen {
	return s.whileHotspotIsOpen(func() form {
		figure := func(page *ui.Page, r image.Rectangle) {
			label := ui.Style{Ems: .9, Lines: 1, Ink: page.Quiet}
			value := ui.Style{Ems: 1.6, Lines: 1, Ink: page.Ink}
			addCode(page, r, network.JoinCode(),
				instructionLine(page, s.tr("Point your phone’s camera here, and join.")),
				ui.Line{Text: s.tr("Network name"), Style: label, Above: page.Gap}, ui.Line{Text: network.Name, Style: value},
				ui.Line{Text: s.tr("Wi-Fi password"), Style: label, Above: page.Gap}, ui.Line{Text: network.Key, Style: value})
		}
		_, onward := s.arrows()
		next := s.primary(phrase.New("Continue"), onward, func() { s.replace(s.signInByHotspot(network, link)) })
		return form{title: phrase.New("1. Join the Wi-Fi"), figure: figure, tools: []ui.Control{s.shutButton()}, next: next}
	})
}

func (s *Staff) signInByHotspot(network staff.WiFiNetwork, link string) *screen {
	return s.whileHotspotIsOpen(func() form {
		backArrow, _ := s.arrows()
		return form{
			title:  phrase.New("2. Open the page"),
			figure: s.signInFigure(link, s.tr("Switch off the phone’s mobile data, and stay connected though there is no internet. Then point its camera here.")),
			back:   new(s.button(phrase.New("Back"), backArrow, func() { s.replace(s.joinHotspot(network, link)) })),
			tools:  []ui.Control{s.shutButton()},
			next:   s.closeButton(),
		}
	})
}

// whileHotspotIsOpen shows a form, or says so if the Wi-Fi has stopped by itself.
func (s *Staff) whileHotspotIsOpen(content func() form) *screen {
	var sc *screen
	sc = s.polling(content, func(_ context.Context, post func(func())) {
		post(func() {
			if _, open := s.service.Machine.Hotspot(); !open && s.isTop(sc) && !sc.submitting {
				s.replace(s.message(hotspotTitle, phrase.New("The kiosk’s Wi-Fi has stopped. Choose Phone to start it again.")))
			}
		})
	})
	return sc
}
