package web

import (
	"strconv"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// setClock takes the time, in milliseconds since 1970, and the zone from a browser. It leaves alone a clock that is known to be right.
func setClock(x *exchange) error {
	back, m := localAddress(x.Referer()), x.service.Machine
	millis, err := strconv.ParseInt(x.PostFormValue("time"), 10, 64)
	if err != nil {
		return errBadForm
	}
	if !m.Clock().Known {
		err = m.SetTime(x.Context(), time.UnixMilli(millis))
		if zone := x.PostFormValue("zone"); err == nil && zone != "" && zone != m.Zone() {
			err = m.SetZone(x.Context(), zone)
		}
	}
	if err != nil {
		return x.answer(outcome{back, notice{Text: phrase.New("That did not work."), Details: []phrase.Phrase{phrase.Of(err)}, Failed: true}})
	}
	now := m.Clock().Now
	return x.finish(back, notice{Text: phrase.New("On the kiosk it is now %s.", now.Format("15:04")+" ("+m.Zone()+")")}, nil)
}
