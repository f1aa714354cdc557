package kiosk

import (
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
)

// A television that has dropped hotplug leaves the kiosk with no screen.
func TestStandbyFollowsTheHoursEvenWithNoScreen(t *testing.T) {
	l := testLoop(t, "window", "")
	t.Cleanup(func() { rig.Must(t, l.service.Close()) })
	told := func() string {
		if !l.television.wanted.Pending() {
			return "nothing"
		}
		if <-l.television.wanted.Changes() {
			return "standby"
		}
		return "wake"
	}
	for i, step := range []struct {
		enabled, closed bool
		want            string
	}{
		{false, false, "nothing"}, {false, true, "nothing"},
		{true, true, "standby"}, {true, false, "wake"}, {true, true, "standby"},
		{false, true, "wake"}, {false, false, "nothing"},
	} {
		l.settings.Standby = step.enabled
		l.setClosed(step.closed)
		l.lightScreen()
		if got := told(); got != step.want {
			t.Errorf("step %d: the television was told %s, want %s", i, got, step.want)
		}
		l.screenStale = true
		if asleep := step.want == "standby"; l.mustReopen(l.screenOptions()) == asleep {
			t.Errorf("step %d: a screen that has changed must be opened again only when awake", i)
		}
	}
}
