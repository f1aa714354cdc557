package stafftest

import (
	"context"
	"fmt"
	"net/netip"
	"sync/atomic"

	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/staff"
)

// WiFi is the made-up machine's radio.
type WiFi struct {
	// Network names the connection that it is using, if any.
	Network string
	// Absent is why there can be no hotspot, and Broken is why one fails to start.
	Absent, Broken error
	// Address is the kiosk's on a hotspot.
	Address   netip.Addr
	Countries wifi.Countries

	last *hotspot
}

func newWiFi() WiFi {
	return WiFi{
		Address:   netip.MustParseAddr("10.42.0.1"),
		Countries: wifi.Countries{"AR": {"America/Argentina/La_Rioja"}, "EG": {"Africa/Cairo"}, "NO": {"Europe/Oslo"}, "US": {"America/New_York"}},
	}
}

// OnAir reports whether a hotspot is open.
func (w *WiFi) OnAir() bool { return w.last != nil && w.last.IsOpen() }

// Unplug ends a hotspot behind the Service's back.
func (w *WiFi) Unplug() { _ = w.last.Close() }

func (k *Kiosk) findRadio(context.Context) (wifi.Radio, error) {
	return wifi.Radio{Interface: "wlan0", Network: k.WiFi.Network}, k.WiFi.Absent
}

func (k *Kiosk) openHotspot(_ context.Context, country string, takeOver bool) (staff.Hotspot, error) {
	k.Note(fmt.Sprintf("hotspot in %s, taking over: %t", country, takeOver))
	if k.WiFi.Broken != nil {
		return nil, k.WiFi.Broken
	}
	network, err := wifi.NewNetwork(nil)
	network.Address = k.WiFi.Address
	k.WiFi.last = &hotspot{network: network}
	return k.WiFi.last, err
}

type hotspot struct {
	network wifi.Network
	closed  atomic.Bool
}

func (h *hotspot) Network() wifi.Network { return h.network }

func (h *hotspot) IsOpen() bool { return !h.closed.Load() }

func (h *hotspot) Close() error {
	h.closed.Store(true)
	return nil
}
