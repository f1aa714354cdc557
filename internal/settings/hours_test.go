package settings

import (
	"testing"
	"time"
)

func TestParseHours(t *testing.T) {
	for text, want := range map[string]string{
		"9:30 – 17.00": "09:30-17:00", "10am to 5pm": "10:00-17:00", "12am-12pm": "00:00-12:00", "21:00-02:00": "21:00-02:00",
		"1-5pm": "13:00-17:00", "9-5pm": "09:00-17:00", "12-4pm": "12:00-16:00", "9-11am": "09:00-11:00", "08:00-9pm": "08:00-21:00",
		"0-24": "open", "Closed": "closed", "9-5": "", "9:00-5:00": "", "25-26": "", "9:60-17": "", "10-10": "", "soon": "",
	} {
		day, err := parseHours(text)
		got := ""
		if err == nil {
			got = day.String()
		}
		if got != want {
			t.Errorf("Parse(%q) = %v, %v; want %q", text, day, err, want)
		}
	}
}

func TestOpenAt(t *testing.T) {
	var week Week
	week[time.Friday] = Day{10 * 60, 17 * 60}
	week[time.Saturday] = Day{20 * 60, 2 * 60}
	for when, want := range map[string]bool{
		"01 09:59": false, "01 10:00": true, "01 16:59": true, "01 17:00": false, // a Friday
		"02 01:00": false, "02 23:59": true, "03 01:59": true, "03 02:00": false, "04 01:00": false,
	} {
		if at, err := time.Parse("2006-01-02 15:04", "2027-01-"+when); err != nil || week.OpenAt(at) != want {
			t.Errorf("at %s: want %v (%v)", when, want, err)
		}
	}
}
