package wifi

import (
	"context"
	"time"

	"github.com/godbus/dbus/v5"
)

// NetworkManager's names and numbers, from its D-Bus reference.
const (
	managerPath = dbus.ObjectPath("/org/freedesktop/NetworkManager")
	noObject    = dbus.ObjectPath("/")

	managerInterface  = "org.freedesktop.NetworkManager"
	deviceInterface   = managerInterface + ".Device"
	wirelessInterface = deviceInterface + ".Wireless"
	activeInterface   = managerInterface + ".Connection.Active"

	canBeAccessPoint = 0x40

	deviceUnmanaged    = 10
	deviceDisconnected = 30

	connectionActivating = 1
	connectionActivated  = 2
)

// callTimeout is D-Bus's customary limit, which the library does not apply.
const callTimeout = 25 * time.Second

// A Manager is a connection to NetworkManager.
type Manager struct{ bus *dbus.Conn }

// Connect opens a connection that lasts until ctx ends, or until Close.
func Connect(ctx context.Context) (*Manager, error) {
	bus, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return nil, ErrNoManager
	}
	return &Manager{bus}, nil
}

// Close also ends any access point that was started through m.
func (m *Manager) Close() error { return m.bus.Close() }

func (m *Manager) call(object dbus.ObjectPath, method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	return m.bus.Object(managerInterface, object).CallWithContext(ctx, method, dbus.FlagNoAutoStart, args...)
}

func property[T any](m *Manager, object dbus.ObjectPath, owner, name string) (value T, err error) {
	err = m.call(object, "org.freedesktop.DBus.Properties.Get", owner, name).Store(&value)
	return value, err
}

// deviceState is 0 for a device that has gone.
func (m *Manager) deviceState(device dbus.ObjectPath) uint32 {
	state, _ := property[uint32](m, device, deviceInterface, "State")
	return state
}

// Enabled reports whether Wi-Fi is switched on. Raspberry Pi OS starts with it off.
func (m *Manager) Enabled() (bool, error) {
	return property[bool](m, managerPath, managerInterface, "WirelessEnabled")
}

// SetEnabled switches Wi-Fi on or off, and lifts or sets the kernel's block with it.
func (m *Manager) SetEnabled(on bool) error {
	return m.call(managerPath, "org.freedesktop.DBus.Properties.Set", managerInterface, "WirelessEnabled", dbus.MakeVariant(on)).Err
}

// Rejoin starts the connection that a radio had when it was found, if it had one.
func (m *Manager) Rejoin(r Radio) error {
	if r.Network == "" {
		return nil
	}
	return m.call(managerPath, managerInterface+".ActivateConnection", r.Profile, r.Device, noObject).Err
}
