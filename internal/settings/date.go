package settings

import (
	"strings"
	"time"

	"puzzlekiosk/internal/words/phrase"
)

// Date is a day in the kiosk's time zone, such as 2027-12-25, or "" for none. Earlier ones sort first.
type Date string

// DateOf returns the day that t is in, or "" for the zero time.
func DateOf(t time.Time) Date {
	if t.IsZero() {
		return ""
	}
	return Date(t.Format(time.DateOnly))
}

// ParseDate takes "" too.
func ParseDate(text string) (Date, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil && text != "" {
		return "", phrase.Errorf("%.40q is not a date such as 2027-12-25", text)
	}
	return Date(text), nil
}

// Time returns its start in UTC.
func (d Date) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

// Phrase implements phrase.Phraser.
func (d Date) Phrase() phrase.Phrase { return phrase.Date(d.Time()) }

// Each date can have hours of its own, so those keys are made as they are needed.
const hoursPrefix = "hours."

// ExceptionKey returns the name of the key for a date's hours.
func ExceptionKey(d Date) string { return hoursPrefix + string(d) }

// IsExceptionKey reports whether a name has the form of one.
func IsExceptionKey(name string) bool {
	rest, ok := strings.CutPrefix(name, hoursPrefix)
	return ok && rest != "" && '0' <= rest[0] && rest[0] <= '9'
}

func findExceptionKey(name string) (Key, error) {
	date, err := ParseDate(strings.ReplaceAll(strings.TrimPrefix(name, hoursPrefix), "_", "-"))
	if err != nil {
		return Key{}, err
	}
	set := func(s *Settings, text string) error {
		text = strings.TrimSpace(text)
		day, err := parseHours(text)
		if err == nil {
			s.Hours.Exceptions = withEntry(s.Hours.Exceptions, date, day, text != "")
		}
		return err
	}
	// A holiday is the building's, and holds whichever exhibit is on show.
	return Key{Name: ExceptionKey(date), Scope: Machine, Help: "The hours on one date.", field: field{Kind: Text, set: set}}, nil
}
