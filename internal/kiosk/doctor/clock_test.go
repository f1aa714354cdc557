package doctor

import (
	"testing"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

func TestHoursInANewSystemsZoneAreNoted(t *testing.T) {
	in := func(zone string) func() (time.Time, bool, phrase.Phrase) {
		return func() (time.Time, bool, phrase.Phrase) {
			return time.Date(2027, 3, 4, 9, 41, 0, 0, time.FixedZone(zone, 0)), true, phrase.Phrase{}
		}
	}
	always := settings.Defaults().Hours
	hours := always
	hours.Week[time.Monday] = settings.Day{}
	expect(t, clock(hours, in("Europe/London")), Note, "it is 09:41 there")
	expect(t, clock(hours, in("Asia/Tokyo")), OK, "Asia/Tokyo")
	expect(t, clock(always, in("Europe/London")), OK, "Europe/London")
}
