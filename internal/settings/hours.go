package settings

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// Minute is a time of day, from midnight.
type Minute int

// Midnight is the end of a day.
const Midnight Minute = 24 * 60

func (m Minute) String() string { return fmt.Sprintf("%02d:%02d", m/60, m%60) }

// Day is one day's hours. If Closes is before Opens they run past midnight, and if the two are equal it is closed.
type Day struct{ Opens, Closes Minute }

// AllDay never closes.
var AllDay = Day{0, Midnight}

func (d Day) String() string {
	switch {
	case d == AllDay:
		return "open"
	case d.Opens == d.Closes:
		return "closed"
	}
	return fmt.Sprintf("%v-%v", d.Opens, d.Closes)
}

var hoursPattern = regexp.MustCompile(`^(\d\d?)(?:[:.h](\d\d))? *(am|pm)? *(?:-|–|—|to) *(\d\d?)(?:[:.h](\d\d))? *(am|pm)?$`)

// parseHours reads "open", "closed" or hours such as "09:30-17:00".
func parseHours(text string) (Day, error) {
	text = strings.ToLower(text)
	switch text {
	case "open", "":
		return AllDay, nil
	case "closed":
		return Day{}, nil
	}
	malformed := phrase.Errorf(`%.40q is not "open", "closed" or hours such as "09:30-17:00"`, text)
	match := hoursPattern.FindStringSubmatch(text)
	if match == nil {
		return Day{}, malformed
	}
	closingHour, closingHalf := match[4], match[6]
	opens, opensValid := minute(match[1], match[2], match[3])
	closes, closesValid := minute(closingHour, match[5], closingHalf)
	// In "1-5pm" the pm is for both times, but in "9-5pm" it cannot be.
	sameHalf, valid := minute(match[1], match[2], closingHalf)
	if match[3] == "" && !strings.HasPrefix(match[1], "0") && valid && sameHalf < closes {
		opens = sameHalf
	}
	switch {
	case !opensValid || !closesValid:
		return Day{}, malformed
	case closes < opens && closingHalf == "" && len(closingHour) == 1:
		// "21:00-05:00" runs through the night, but "9-5" is unlikely to mean that.
		return Day{}, phrase.Errorf("%q could mean morning or afternoon; use the 24-hour clock, as in 09:00-17:00", text)
	case opens == closes || opens == Midnight:
		return Day{}, malformed
	}
	return Day{opens, closes}, nil
}

// minute reads a time of day. half is "am", "pm" or "".
func minute(hours, minutes, half string) (Minute, bool) {
	h, _ := strconv.Atoi(hours)
	m, _ := strconv.Atoi(minutes)
	if half != "" {
		if h < 1 || h > 12 {
			return 0, false
		}
		h %= 12
	}
	if half == "pm" {
		h += 12
	}
	at := Minute(h*60 + m)
	return at, m < 60 && at <= Midnight
}

// Week is the hours of each time.Weekday.
type Week [7]Day

// OpenAt reports whether t, in its own time zone, is within the hours.
func (w Week) OpenAt(t time.Time) bool {
	now := Minute(t.Hour()*60 + t.Minute())
	today := w[t.Weekday()]
	yesterday := w[(t.Weekday()+6)%7]
	if yesterday.overnight() && now < yesterday.Closes {
		return true
	}
	return now >= today.Opens && (now < today.Closes || today.overnight())
}

func (d Day) overnight() bool { return d.Closes < d.Opens }

// Always reports whether it never closes.
func (w Week) Always() bool { return w == Week{AllDay, AllDay, AllDay, AllDay, AllDay, AllDay, AllDay} }
