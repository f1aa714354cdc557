package phrase

import "time"

var (
	weekdays = [...]Phrase{New("Sunday"), New("Monday"), New("Tuesday"), New("Wednesday"), New("Thursday"), New("Friday"), New("Saturday")}
	months   = [...]Phrase{
		New("January"), New("February"), New("March"), New("April"), New("May"), New("June"),
		New("July"), New("August"), New("September"), New("October"), New("November"), New("December"),
	}
)

// Weekday returns a day's name.
func Weekday(day time.Weekday) Phrase { return weekdays[day] }

// Month returns a month's name.
func Month(month time.Month) Phrase { return months[month-1] }

// Date returns one such as "Monday 2 January 2006".
func Date(t time.Time) Phrase {
	return New("%v %d %v %d", Weekday(t.Weekday()), t.Day(), Month(t.Month()), t.Year())
}
