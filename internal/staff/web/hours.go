package web

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// A day's field has one of these values when its times are in fields of their own.
const oneSpan, twoSpans = "hours", "break"

// A time picker has no 24:00.
const midnightPicked, midnightClosing = "00:00", "24:00"

// newException is the field of a date that is being added. Its date is in newExceptionDate.
const newException, newExceptionDate = "exception", "exception.date"

// day is one day's opening hours.
type day struct {
	field
	// Kind is "open", "closed", oneSpan or twoSpans, or for an exception "".
	Kind  string
	Spans [2]span
	// IsException is set for a date, which may go back to its weekday's hours.
	IsException bool
}

type span struct{ Opens, Closes string }

// spanFields follow a day's name.
var spanFields = [2]span{{".opens", ".closes"}, {".reopens", ".recloses"}}

func newDay(s field) day {
	d := day{field: s, Kind: s.Text, Spans: [2]span{{"10:00", "17:00"}}}
	for i, text := range strings.SplitN(s.Text, ", ", len(d.Spans)) {
		if opens, closes, timed := strings.Cut(text, "-"); timed {
			d.Kind = []string{oneSpan, twoSpans}[i]
			d.Spans[i] = span{opens, strings.Replace(closes, midnightClosing, midnightPicked, 1)}
		}
	}
	if d.Clash != nil {
		d.Clash.Label = hoursLabel(d.Clash.Value)
	}
	switch {
	case d.Err != nil && d.Kind == oneSpan:
		d.Err = phrase.Errorf("give two different times")
	case d.Err != nil && d.Kind == twoSpans:
		d.Err = phrase.Errorf("give four times, each later than the one before")
	}
	return d
}

func (x *exchange) week(f *form) (days []day) {
	for i := range time.Weekday(7) {
		weekday := (i + time.Monday) % 7
		days = append(days, newDay(x.setting(f, settings.HoursKey(weekday), x.service.Settings().Hours.Week[weekday].String(), phrase.Weekday(weekday))))
	}
	return days
}

// exceptions returns the dates that have hours of their own and have not passed, and any that the form was sent with.
func (x *exchange) exceptions(f *form) (days []day) {
	inForce := map[settings.Date]string{}
	for name := range f.changes {
		if sent, err := settings.ParseDate(strings.TrimPrefix(name, settings.ExceptionKey(""))); err == nil {
			inForce[sent] = ""
		}
	}
	for date, hours := range x.service.Settings().Hours.Exceptions {
		if date >= x.service.Machine.Today() {
			inForce[date] = hours.String()
		}
	}
	for _, date := range slices.Sorted(maps.Keys(inForce)) {
		d := newDay(f.field(settings.ExceptionKey(date), inForce[date], date.Phrase()))
		d.IsException = true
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

// hoursIn returns the hours in a day's fields, as a flag would give them. It is false if the day has no times.
func hoursIn(name string, form url.Values) (string, bool) {
	count := slices.Index([]string{oneSpan, twoSpans}, form.Get(name)) + 1
	var spans []string
	for _, fields := range spanFields[:count] {
		closes := strings.Replace(form.Get(name+fields.Closes), midnightPicked, midnightClosing, 1)
		spans = append(spans, form.Get(name+fields.Opens)+"-"+closes)
	}
	return strings.Join(spans, ", "), count > 0
}
