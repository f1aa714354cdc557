package exhibit

import (
	"testing"
	"time"
)

func TestABacklogTellsTheTimeLeft(t *testing.T) {
	for backlog, want := range map[Backlog]string{
		{Done: 1, Waiting: 9, Elapsed: time.Hour}:     "Preparing pictures: 2 of 10.",
		{Done: 10, Waiting: 25, Elapsed: time.Minute}: "Preparing pictures: 11 of 35. About 3 minutes left.",
		{Done: 10, Waiting: 1, Elapsed: time.Second}:  "Preparing pictures: 11 of 11. About 1 minute left.",
	} {
		if got := backlog.Phrase().String(); got != want {
			t.Errorf("%+v says %q, want %q", backlog, got, want)
		}
	}
}
