package kiosk

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestTelevision(t *testing.T) {
	const wake, standby = false, true
	for _, c := range []struct {
		name     string
		set      []bool
		failures int
		want     []bool // by the time that the kiosk has stopped
	}{
		{"left alone unless asked", nil, 0, nil},
		{"woken once at the start", []bool{wake, wake}, 0, []bool{wake}},
		{"a night", []bool{standby, standby, wake}, 0, []bool{standby, wake}},
		{"woken when the kiosk stops", []bool{standby}, 0, []bool{standby, wake}},
		{"slow to wake", []bool{wake}, 2, []bool{wake, wake, wake}},
		{"never answering", []bool{standby}, 99, append(slices.Repeat([]bool{standby}, televisionTries), wake)},
	} {
		synctest.Test(t, func(t *testing.T) {
			var sent []bool
			tv := newTelevision(slog.New(slog.DiscardHandler))
			tv.setStandby = func(ctx context.Context, standby bool) error {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				sent = append(sent, standby)
				if len(sent) <= c.failures {
					return errors.New("no answer")
				}
				return nil
			}
			ctx, stop := context.WithCancel(t.Context())
			go tv.run(ctx)
			for _, each := range c.set {
				tv.set(each)
				time.Sleep(time.Hour)
			}
			stop()
			synctest.Wait()
			if !slices.Equal(sent, c.want) {
				t.Errorf("%s: sent %v, want %v", c.name, sent, c.want)
			}
		})
	}
}
