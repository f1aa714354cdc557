package kiosk

import (
	"context"
	"log/slog"
	"testing"
	"testing/fstest"

	"puzzlekiosk/input"
	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/settings"
)

func TestNoPinIsClaimedBesideADPIPanel(t *testing.T) {
	for connector, wantClaimed := range map[string]bool{"DSI-1": true, "DPI-1": false} {
		for _, learning := range []bool{false, true} {
			claimed := false
			b := buttons{
				ctx: t.Context(), log: slog.New(slog.DiscardHandler),
				root:  fstest.MapFS{"sys/class/drm/card1-" + connector + "/status": {Data: []byte("connected\n")}},
				watch: func(_ context.Context, w gpio.Wiring, _ *slog.Logger, _ func(input.Event)) { claimed = len(w.Pins) > 0 },
			}
			wiring := settings.Defaults().Buttons
			wiring.Enabled = !learning
			b.want(wiring, learning)
			<-b.stopped
			if claimed != wantClaimed {
				t.Errorf("beside %s, with learning %v: claimed is %v", connector, learning, claimed)
			}
		}
	}
}
