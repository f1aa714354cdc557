package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"

	"puzzlekiosk/internal/machine/wifi"
)

const (
	// forwardingSwitch is turned on by NetworkManager for a hotspot, and never off again.
	forwardingSwitch = "/proc/sys/net/ipv4/ip_forward"
	// radioStateFile is in the /tmp of one request, which outlasts this process until the unit's ExecStopPost has run.
	radioStateFile = "/tmp/radio.json"
)

// radioState is what a hotspot changes.
type radioState struct {
	Radio                   wifi.Radio
	IsEnabled, IsForwarding bool
}

// borrowRadio saves the state for restoreRadio, and switches Wi-Fi on.
func borrowRadio(manager *wifi.Manager, radio wifi.Radio) error {
	forwarding, err := os.ReadFile(forwardingSwitch)
	if err != nil {
		return err
	}
	isEnabled, err := manager.Enabled()
	if err != nil {
		return err
	}
	saved, err := json.Marshal(radioState{Radio: radio, IsEnabled: isEnabled, IsForwarding: strings.TrimSpace(string(forwarding)) != "0"})
	if err != nil {
		return err
	}
	if err := os.WriteFile(radioStateFile, saved, 0o600); err != nil {
		return err
	}
	return manager.SetEnabled(true)
}

// restoreRadio does nothing unless this request has borrowed it.
func restoreRadio() error {
	saved, err := os.ReadFile(radioStateFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	var before radioState
	if err := json.Unmarshal(saved, &before); err != nil {
		return err
	}
	return errors.Join(before.restore(), os.Remove(radioStateFile))
}

func (before radioState) restore() error {
	var errs []error
	if !before.IsForwarding {
		errs = append(errs, os.WriteFile(forwardingSwitch, []byte("0"), 0))
	}
	manager, err := wifi.Connect(context.Background())
	if err != nil {
		return errors.Join(append(errs, err)...)
	}
	defer manager.Close()
	if !before.IsEnabled {
		errs = append(errs, manager.SetEnabled(false))
	}
	return errors.Join(append(errs, manager.Rejoin(before.Radio))...)
}
