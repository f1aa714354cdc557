// Package wifi talks to NetworkManager about the machine's Wi-Fi. Anyone may
// read the radio's state; only root, and so only the helper, may change it.
package wifi

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/godbus/dbus/v5"

	"puzzlekiosk/internal/words/phrase"
)

// Why a machine cannot make a hotspot.
var (
	ErrNoManager = phrase.Errorf("the kiosk cannot make its own Wi-Fi, because NetworkManager is not running")
	ErrNoRadio   = phrase.Errorf("the kiosk has no Wi-Fi radio that can make a network of its own")
)

// A Radio is a Wi-Fi device that can be an access point.
type Radio struct {
	Interface string
	// Network names the connection that it is using, if any.
	Network string

	// Device and Profile are NetworkManager's objects for it, and for that connection.
	Device, Profile dbus.ObjectPath
}

// FindRadio returns the radio that a hotspot would use, or why there can be no hotspot.
func FindRadio(ctx context.Context) (Radio, error) {
	m, err := Connect(ctx)
	if err != nil {
		return Radio{}, err
	}
	defer m.Close()
	return m.FindRadio()
}

// FindRadio prefers a radio that is free.
func (m *Manager) FindRadio() (Radio, error) {
	devices, err := property[[]dbus.ObjectPath](m, managerPath, managerInterface, "Devices")
	if err != nil {
		return Radio{}, ErrNoManager
	}
	// Without the supplicant, NetworkManager cannot use any radio.
	if missing := missingPackages(os.DirFS("/")); len(missing) > 0 {
		return Radio{}, phrase.Errorf("the kiosk cannot make its own Wi-Fi until these packages are installed: %v", phrase.List(missing, len(missing)))
	}
	var radios []Radio
	for _, device := range devices {
		if radio, ok := m.readRadio(device); ok {
			radios = append(radios, radio)
		}
	}
	if len(radios) == 0 {
		return Radio{}, ErrNoRadio
	}
	free := slices.IndexFunc(radios, func(r Radio) bool { return r.Network == "" })
	return radios[max(free, 0)], nil
}

// readRadio reports false for any other device. A property that a device lacks reads as zero.
func (m *Manager) readRadio(device dbus.ObjectPath) (Radio, bool) {
	capabilities, _ := property[uint32](m, device, wirelessInterface, "WirelessCapabilities")
	if capabilities&canBeAccessPoint == 0 || m.deviceState(device) <= deviceUnmanaged {
		return Radio{}, false
	}
	name, err := property[string](m, device, deviceInterface, "Interface")
	radio := Radio{Interface: name, Device: device}
	if active, _ := property[dbus.ObjectPath](m, device, deviceInterface, "ActiveConnection"); active != noObject {
		radio.Network, _ = property[string](m, active, activeInterface, "Id")
		radio.Profile, _ = property[dbus.ObjectPath](m, active, activeInterface, "Connection")
	}
	return radio, err == nil
}

// missingPackages looks for programs by their folders, since a user's PATH has no sbin.
func missingPackages(root fs.FS) (missing []string) {
	for _, needed := range []struct{ program, debianPackage string }{
		{"wpa_supplicant", "wpasupplicant"}, {"dnsmasq", "dnsmasq-base"}, {"iw", "iw"}, {"nft", "nftables"},
	} {
		installed := slices.ContainsFunc([]string{"usr/sbin/", "usr/bin/", "sbin/"}, func(folder string) bool {
			_, err := fs.Stat(root, folder+needed.program)
			return err == nil
		})
		if !installed {
			missing = append(missing, needed.debianPackage)
		}
	}
	return missing
}
