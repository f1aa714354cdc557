package wifi

import (
	"context"
	"errors"
	"fmt"
	"time"

	"puzzlekiosk/internal/wait"

	"github.com/godbus/dbus/v5"
)

const (
	pollEvery = 250 * time.Millisecond
	// patience bounds each wait for NetworkManager.
	patience = time.Minute
)

// An AccessPoint is a network that NetworkManager serves. Its profile is only in memory.
// NetworkManager stops it and forgets the profile when the Manager is closed, or its process dies.
type AccessPoint struct {
	manager *Manager
	active  dbus.ObjectPath
}

// StartAccessPoint returns once a phone can join. Whatever the radio was doing ends.
func (m *Manager) StartAccessPoint(ctx context.Context, r Radio, n Network) (*AccessPoint, error) {
	if err := await(ctx, func() bool { return m.deviceState(r.Device) >= deviceDisconnected }); err != nil {
		return nil, fmt.Errorf("waiting for %s to be switched on: %w", r.Interface, err)
	}
	ap := &AccessPoint{manager: m}
	options := map[string]any{"persist": "volatile", "bind-activation": "dbus-client"}
	call := m.call(managerPath, managerInterface+".AddAndActivateConnection2", profile(n), r.Device, noObject, options)
	if err := call.Store(new(dbus.ObjectPath), &ap.active, new(map[string]dbus.Variant)); err != nil {
		return nil, fmt.Errorf("NetworkManager refused: %w", err)
	}
	err := await(ctx, func() bool { return ap.state() != connectionActivating })
	if err == nil && !ap.IsUp() {
		err = errors.New("NetworkManager gave up; 'journalctl -u NetworkManager' says why")
	}
	if err != nil {
		return nil, errors.Join(err, ap.Stop())
	}
	return ap, nil
}

func profile(n Network) map[string]map[string]any {
	const pmfDisabled = int32(1) // a Pi's radio fails as an access point with protected management frames
	return map[string]map[string]any{
		"connection": {"id": n.Name, "type": "802-11-wireless", "autoconnect": false},
		// Every country and every phone has channel 6.
		"802-11-wireless": {"ssid": []byte(n.Name), "mode": "ap", "band": "bg", "channel": uint32(6)},
		"802-11-wireless-security": {
			"key-mgmt": "wpa-psk", "psk": n.Key, "pmf": pmfDisabled,
			"proto": []string{"rsn"}, "pairwise": []string{"ccmp"}, "group": []string{"ccmp"},
		},
		// Only "shared" gives phones addresses. It routes too, which the helper's firewall prevents.
		"ipv4": {"method": "shared", "address-data": []map[string]any{{"address": n.Address.String(), "prefix": uint32(24)}}},
		"ipv6": {"method": "disabled"},
	}
}

// state is 0 once NetworkManager has forgotten it.
func (ap *AccessPoint) state() uint32 {
	state, _ := property[uint32](ap.manager, ap.active, activeInterface, "State")
	return state
}

// IsUp is false once anything has ended it, such as the radio being unplugged.
func (ap *AccessPoint) IsUp() bool { return ap.state() == connectionActivated }

// Stop returns once it is off the air.
func (ap *AccessPoint) Stop() error {
	_ = ap.manager.call(managerPath, managerInterface+".DeactivateConnection", ap.active) // it may have ended already
	if err := await(context.Background(), func() bool { return ap.state() == 0 }); err != nil {
		return fmt.Errorf("waiting for the access point to stop: %w", err)
	}
	return nil
}

func await(ctx context.Context, done func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !done() {
		if !wait.For(ctx, pollEvery) {
			return ctx.Err()
		}
	}
	return nil
}
