package settings

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Minute is a time of day, from midnight.
type Minute int

// Midnight is the end of a day.
const Midnight Minute = 24 * 60

func (m Minute) String() string { return fmt.Sprintf("%02d:%02d", m/60, m%60) }

// Day is one day's hours. If Close is before Open they run past midnight, and if the two are equal it is closed.
type Day struct{ Open, Close Minute }

// AllDay never closes.
var AllDay = Day{0, Midnight}

func (d Day) String() string {
	switch {
	case d == AllDay:
		return "open"
	case d.Open == d.Close:
		return "closed"
	}
	return fmt.Sprintf("%v-%v", d.Open, d.Close)
}

var hoursPattern = regexp.MustCompile(`^(\d\d?)(?:[:.h](\d\d))? *(am|pm)? *(?:-|–|—|to) *(\d\d?)(?:[:.h](\d\d))? *(am|pm)?$`)

// parseHours reads "open", "closed" or hours such as "09:30-17:00".
func parseHours(text string) (Day, error) {
	switch text = strings.ToLower(text); text {
	case "open", "":
		return AllDay, nil
	case "closed":
		return Day{}, nil
	}
	if m := hoursPattern.FindStringSubmatch(text); m != nil {
		open, openOK := minute(m[1], m[2], m[3])
		shut, shutOK := minute(m[4], m[5], m[6])
		// "9-5" is surely not meant to run through the night; "21:00-05:00" is.
		if openOK && shutOK && shut < open && m[6] == "" && len(m[4]) == 1 {
			return Day{}, fmt.Errorf("%q could mean morning or afternoon; use the 24-hour clock, as in 09:00-17:00", text)
		}
		if openOK && shutOK && open != shut && open != Midnight {
			return Day{open, shut}, nil
		}
	}
	return Day{}, fmt.Errorf(`%.40q is not "open", "closed" or hours such as "09:30-17:00"`, text)
}

func minute(hours, minutes, half string) (Minute, bool) {
	h, _ := strconv.Atoi(hours)
	m, _ := strconv.Atoi(minutes)
	valid := m < 60 && (half == "" || h >= 1 && h <= 12)
	if half != "" {
		h %= 12
	}
	if half == "pm" {
		h += 12
	}
	at := Minute(h*60 + m)
	return at, valid && at <= Midnight
}

// Week is the hours of each time.Weekday.
type Week [7]Day

// OpenAt goes by the clock on the wall in t's zone.
func (w Week) OpenAt(t time.Time) bool {
	now := Minute(t.Hour()*60 + t.Minute())
	today, yesterday := w[t.Weekday()], w[(t.Weekday()+6)%7]
	return now >= today.Open && (now < today.Close || today.Close < today.Open) ||
		now < yesterday.Close && yesterday.Close < yesterday.Open
}

// Always reports whether it never closes.
func (w Week) Always() bool { return w == Week{AllDay, AllDay, AllDay, AllDay, AllDay, AllDay, AllDay} }
