package settings

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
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

// Span is a time when it is open. If Closes is before Opens it runs past midnight. The zero Span is none.
type Span struct{ Opens, Closes Minute }

// IsZero reports whether it is none.
func (s Span) IsZero() bool { return s == Span{} }

func (s Span) String() string { return fmt.Sprintf("%v-%v", s.Opens, s.Closes) }

// IsOvernight reports whether it ends on the next day.
func (s Span) IsOvernight() bool { return s.Closes < s.Opens }

// Day is one day's hours, with a second Span if they have a break. The zero Day is closed.
type Day [2]Span

// AllDay never closes.
var AllDay = Day{{0, Midnight}}

func (d Day) String() string {
	switch {
	case d == AllDay:
		return "open"
	case d[0].IsZero():
		return "closed"
	case d[1].IsZero():
		return d[0].String()
	}
	return d[0].String() + ", " + d[1].String()
}

// IsInOrder reports whether any second Span starts after the first has ended.
func (d Day) IsInOrder() bool {
	return d[1].IsZero() || !d[0].IsOvernight() && d[0].Closes < d[1].Opens
}

// Hours are when the kiosk is open.
type Hours struct {
	// Week is by time.Weekday.
	Week [7]Day
	// Exceptions take the place of a weekday's hours. It is nil if there are none.
	Exceptions map[Date]Day
}

// On returns the hours of the day that t is in.
func (h Hours) On(t time.Time) Day {
	if day, ok := h.Exceptions[DateOf(t)]; ok {
		return day
	}
	return h.Week[t.Weekday()]
}

// OpenAt reports whether t, in its own time zone, is within the hours.
func (h Hours) OpenAt(t time.Time) bool {
	now := Minute(t.Hour()*60 + t.Minute())
	today, yesterday := h.On(t), h.On(t.AddDate(0, 0, -1))
	hasBegun := func(s Span) bool { return now >= s.Opens && (now < s.Closes || s.IsOvernight()) }
	runsOn := func(s Span) bool { return s.IsOvernight() && now < s.Closes }
	return slices.ContainsFunc(today[:], hasBegun) || slices.ContainsFunc(yesterday[:], runsOn)
}

// Always reports whether it never closes.
func (h Hours) Always() bool {
	days := slices.AppendSeq(h.Week[:], maps.Values(h.Exceptions))
	return !slices.ContainsFunc(days, func(d Day) bool { return d != AllDay })
}

var spanSeparator = regexp.MustCompile(` *(?:[,;&/]| and ) *`)

// parseHours reads "open", "closed", or hours such as "09:30-17:00" or "10:00-12:00, 14:00-17:00".
func parseHours(text string) (day Day, err error) {
	text = strings.ToLower(text)
	switch text {
	case "open", "":
		return AllDay, nil
	case "closed":
		return Day{}, nil
	}
	spans := spanSeparator.Split(text, -1)
	if len(spans) > len(day) {
		return Day{}, phrase.Errorf("%.40q has more than one break", text)
	}
	for i, span := range spans {
		if day[i], err = parseSpan(span); err != nil {
			return Day{}, err
		}
	}
	if !day.IsInOrder() {
		return Day{}, phrase.Errorf("in %.40q the second part does not start after the first has ended; use the 24-hour clock", text)
	}
	return day, nil
}

var hoursPattern = regexp.MustCompile(`^(\d\d?)(?:[:.h](\d\d))? *(am|pm)? *(?:-|–|—|to) *(\d\d?)(?:[:.h](\d\d))? *(am|pm)?$`)

func parseSpan(text string) (Span, error) {
	malformed := phrase.Errorf(`%.40q is not "open", "closed" or hours such as "09:30-17:00"`, text)
	match := hoursPattern.FindStringSubmatch(text)
	if match == nil {
		return Span{}, malformed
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
		return Span{}, malformed
	case closes < opens && closingHalf == "" && len(closingHour) == 1:
		// "21:00-05:00" runs through the night, but "9-5" is unlikely to mean that.
		return Span{}, phrase.Errorf("%q could mean morning or afternoon; use the 24-hour clock, as in 09:00-17:00", text)
	case opens == closes || opens == Midnight:
		return Span{}, malformed
	}
	return Span{opens, closes}, nil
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
