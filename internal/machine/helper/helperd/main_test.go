package main

import (
	"strings"
	"testing"

	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/usb"
)

// The verbs themselves run only on the virtual Pi: see e2e/helper_test.go.

func TestParse(t *testing.T) {
	got, err := parse([]byte(`{"verb":"mount","device":"/dev/sda1"}`))
	if want := (helper.Request{Verb: helper.VerbMount, Device: "/dev/sda1"}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for _, bad := range []string{
		"", "restart", `{"verb":"mount","options":"suid"}`, `{"verb":"set-time","time":"noon"}`,
		`{"verb":"set-zone","zone":"` + strings.Repeat("a", helper.MaxPacket) + `"}`,
	} {
		if _, err := parse([]byte(bad)); err == nil {
			t.Errorf("%.50q was accepted", bad)
		}
	}
}

func TestOnlyAListedStickIsChosen(t *testing.T) {
	sticks := []usb.Stick{{Device: "/dev/sda1", Format: "ext4"}, {Device: "/dev/sdb1", Format: usb.ExFAT}}
	if got, err := choose(sticks, "/dev/sdb1"); err != nil || got != sticks[1] {
		t.Errorf("got %+v, %v", got, err)
	}
	for device, want := range map[string]string{
		"/dev/sda1": "formatted as ext4", "/dev/sdb": "not a USB stick", "/dev/mmcblk0p1": "not a USB stick",
		"/dev/../dev/sdb1": "not a USB stick", "": "not a USB stick",
	} {
		if _, err := choose(sticks, device); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", device, err, want)
		}
	}
}
