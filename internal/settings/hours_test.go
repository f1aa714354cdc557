package settings

import (
	"maps"
	"os"
	"strings"
	"testing"
	"time"
)

func TestParseHours(t *testing.T) {
	for text, want := range map[string]string{
		"9:30 – 17.00": "09:30-17:00", "10am to 5pm": "10:00-17:00", "12am-12pm": "00:00-12:00", "21:00-02:00": "21:00-02:00",
		"1-5pm": "13:00-17:00", "9-5pm": "09:00-17:00", "12-4pm": "12:00-16:00", "9-11am": "09:00-11:00", "08:00-9pm": "08:00-21:00",
		"0-24": "open", "Closed": "closed", "9-5": "", "9:00-5:00": "", "25-26": "", "9:60-17": "", "10-10": "", "soon": "",
		"10:00-12:00, 14:00-17:00": "10:00-12:00, 14:00-17:00", "10-12 and 2-5pm": "10:00-12:00, 14:00-17:00", "10-13;20:00-01:00": "10:00-13:00, 20:00-01:00",
		"9-12, 2-5": "", "10-15, 14-17": "", "20:00-02:00, 10-12": "", "9-10, 11-12, 13-14": "", "10-12,": "",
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
	s, problems := Defaults().With([]Value{
		{Key: "hours.friday", Text: "10-17"}, {Key: "hours.saturday", Text: "20:00-02:00"}, {Key: "hours.sunday", Text: "closed"}, {Key: "hours.monday", Text: "closed"},
		{Key: "hours.tuesday", Text: "10:00-12:00, 14:00-17:00"},
		{Key: "hours.2027-01-08", Text: "10:00-01:00"}, {Key: "hours.2027-01-09", Text: "closed"},
		{Key: "hours.2027-01-15", Text: "closed"}, {Key: "hours.2027-01-15", Text: ""},
	})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	for when, want := range map[string]bool{
		"01 09:59": false, "01 10:00": true, "01 16:59": true, "01 17:00": false, // a Friday
		"02 01:00": false, "02 23:59": true, "03 01:59": true, "03 02:00": false, "04 01:00": false,
		"05 11:59": true, "05 12:00": false, "05 14:00": true, "05 17:00": false,
		"08 21:00": true, "09 00:30": true, "09 21:00": false, "10 01:00": false, "15 12:00": true,
	} {
		if at, err := time.Parse("2006-01-02 15:04", "2027-01-"+when); err != nil || s.Hours.OpenAt(at) != want {
			t.Errorf("at %s: want %v (%v)", when, want, err)
		}
	}
}

func TestADatesHoursAreTheMachines(t *testing.T) {
	data := t.TempDir()
	store, err := Open(os.DevNull, nil, data)
	if err != nil {
		t.Fatal(err)
	}
	other := store.For(t.TempDir())
	if err := other.Set(map[string]string{"hours.2027-12-25": "closed", "hours.2027-06-01": "10-22", "idle_seconds": "99"}); err != nil {
		t.Fatal(err)
	}
	if err := store.Set(map[string]string{"hours.2027-06-01": ""}); err != nil {
		t.Fatal(err)
	}
	now := store.Current()
	if want := (map[Date]Day{"2027-12-25": {}}); !maps.Equal(now.Hours.Exceptions, want) || now.Hours.Always() || now.IsSet("idle_seconds") || len(store.Problems()) > 0 {
		t.Errorf("the exceptions are %v, and the problems %v", now.Hours.Exceptions, store.Problems())
	}
	if err := store.Set(map[string]string{"hours.2027-02-30": "closed"}); err == nil || !strings.Contains(err.Error(), "is not a date") {
		t.Errorf("got %v", err)
	}
}
