package kiosk

import (
	"math"
	"testing"
	"time"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/visit"
)

func TestAStoredJigsawAgesByTheClockOrElseByStarts(t *testing.T) {
	clock := staff.Clock{Now: time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC), Known: true}
	s := newJigsawStore(t.TempDir(), func() staff.Clock { return clock })
	expectAge := func(want time.Duration) {
		t.Helper()
		if j, age, ok := s.load(); !ok || age != want || j.Picture != "last.jpg" || j.Seed != math.MaxUint64 {
			t.Errorf("got %+v, %v old; want %v", j, age, want)
		}
	}
	s.keep(&visit.Jigsaw{Picture: "first.jpg"})
	s.keep(&visit.Jigsaw{Picture: "last.jpg", Seed: math.MaxUint64})
	s.flush()
	clock.Now = clock.Now.Add(time.Hour)
	expectAge(time.Hour)
	clock.Known = false
	expectAge(unknownPause)
	expectAge(2 * unknownPause)

	s.keep(nil)
	s.flush()
	if _, _, ok := s.load(); ok {
		t.Error("a finished one comes back")
	}
}
