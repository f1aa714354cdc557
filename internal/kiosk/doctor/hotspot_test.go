package doctor

import (
	"strings"
	"testing"

	"puzzlekiosk/internal/machine/wifi"
)

func TestHotspot(t *testing.T) {
	for _, c := range []struct {
		err             error
		country, detail string
		verdict         Verdict
	}{
		{wifi.ErrNoManager, "", "apt install network-manager", Note},
		{wifi.ErrNoRadio, "NO", "no Wi-Fi radio", Note},
		{nil, "", "asked for the country", OK},
		{nil, "NO", "wlan0 can make one, by the rules of NO", OK},
	} {
		if got := hotspot(wifi.Radio{Interface: "wlan0"}, c.err, c.country); got.Verdict != c.verdict || !strings.Contains(got.Detail, c.detail) {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}
