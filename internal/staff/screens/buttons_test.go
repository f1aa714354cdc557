package screens

import (
	"fmt"
	"strings"
	"testing"
)

func TestGPIOIsNotOfferedBesideADPIPanel(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.DPIPanel = true
	r.touch("Set-up", "Buttons")
	r.expect("This screen uses the Pi's GPIO pins, so any buttons must be connected by USB.")
	for _, control := range r.page().Controls {
		if control.ID == "GPIO" {
			t.Error("GPIO is offered")
		}
	}

	reported := func() bool { return strings.Contains(fmt.Sprint(r.service.Status().Problems), "GPIO pins") }
	if reported() {
		t.Error("it is a problem with no buttons")
	}
	r.must(r.service.SetSettings(t.Context(), map[string]string{"buttons.enabled": "true"}))
	if !reported() {
		t.Error("staff are not told why the buttons do nothing")
	}
}
