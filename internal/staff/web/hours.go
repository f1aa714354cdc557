package web

import (
	"net/url"
	"strings"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// setHours is the value of a day's field when its times are in two fields of their own.
const setHours = "hours"

// A time picker has no 24:00.
const midnightPicked, midnightClosing = "00:00", "24:00"

// day is one day's opening hours.
type day struct {
	setting
	// Kind is "open", "closed" or setHours.
	Kind          string
	Opens, Closes string
}

func week(f settingForm) (days []day) {
	for i := range time.Weekday(7) {
		weekday := (i + time.Monday) % 7
		s := f.setting(settings.HoursKey(weekday), f.current.Hours[weekday].String(), phrase.Weekday(weekday), phrase.Phrase{})
		d := day{setting: s, Kind: s.Text, Opens: "10:00", Closes: "17:00"}
		if opens, closes, timed := strings.Cut(s.Text, "-"); timed {
			d.Kind = setHours
			d.Opens = opens
			d.Closes = strings.Replace(closes, midnightClosing, midnightPicked, 1)
		}
		if d.Clash != nil {
			d.Clash.Label = hoursLabel(d.Clash.Value)
		}
		if d.Err != nil && d.Kind == setHours {
			d.Err = phrase.Errorf("give two different times")
		}
		days = append(days, d)
	}
	return days
}

func hoursLabel(hours string) phrase.Phrase {
	switch hours {
	case "open":
		return phrase.New("All day")
	case "closed":
		return phrase.New("Closed")
	}
	return phrase.New("%s", hours)
}

func hoursIn(name string, form url.Values) string {
	closes := form.Get(name + ".closes")
	if closes == midnightPicked {
		closes = midnightClosing
	}
	return form.Get(name+".opens") + "-" + closes
}

// saveZoneIn sets the one thing of the machine's that opening hours depend on.
func (s *Server) saveZoneIn(x *exchange) error {
	zone := x.PostForm.Get("zone")
	if zone == "" || zone == x.PostForm.Get(wasPrefix+"zone") {
		return nil
	}
	stored := s.service.Machine.Clock().Now.Location().String()
	if x.PostForm.Has(wasPrefix+"zone") && stored != x.PostForm.Get(wasPrefix+"zone") && stored != zone {
		return phrase.Errorf("%v: %w", phrase.New("Time zone"), &staff.Clash{Stored: stored})
	}
	return s.service.Machine.SetZone(x.Context(), zone)
}
