package staff_test

import (
	"strings"
	"testing"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func TestAHotspotNeedsACountryAndConsent(t *testing.T) {
	for _, c := range []struct{ config, inUse, agreed, want string }{
		{config: "", want: "choose the country"},
		{config: "wifi_country = 'FR'", want: "choose the country"}, // which this machine does not list
		{config: "wifi_country = 'NO'", inUse: "Gallery", want: "“Gallery”"},
		{config: "wifi_country = 'NO'", inUse: "Gallery", agreed: "Café", want: "“Gallery”"},
	} {
		k := stafftest.New(t, c.config, staff.Options{})
		k.WiFi.Network = c.inUse
		_, err := k.Machine.OpenHotspot(t.Context(), c.agreed)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(k.Asked) > 0 {
			t.Errorf("%+v gives %v, and asks for %q", c, err, k.Asked)
		}
	}
}

func TestThereIsOneHotspotAtATime(t *testing.T) {
	k := stafftest.New(t, "wifi_country = 'NO'", staff.Options{})
	open := func() staff.WiFiNetwork {
		network, err := k.Machine.OpenHotspot(t.Context(), "")
		if err != nil {
			t.Fatal(err)
		}
		return network
	}
	first := open()
	if open() != first {
		t.Error("a second was opened beside the first")
	}
	k.WiFi.Unplug()
	if open() == first {
		t.Error("one that had ended was offered again")
	}
	k.Machine.CloseHotspot()
	if _, isOpen := k.Machine.Hotspot(); isOpen || k.WiFi.OnAir() {
		t.Error("it is still open")
	}
}
