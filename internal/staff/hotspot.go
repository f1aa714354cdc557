package staff

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/words/phrase"
)

// WiFiNetwork is the name, key and address of the kiosk's own Wi-Fi.
type WiFiNetwork = wifi.Network

// Hotspot is the kiosk's own Wi-Fi, as the Machine keeps it open.
type Hotspot interface {
	Network() WiFiNetwork
	// IsOpen is false once it has ended, which it may do by itself.
	IsOpen() bool
	Close() error
}

// hotspotSlot holds the one hotspot that there may be.
type hotspotSlot struct {
	changing sync.Mutex // held for the seconds that opening or closing takes
	current  atomic.Pointer[Hotspot]
}

// HotspotPlan is what staff must know, or be asked, before a hotspot is opened.
type HotspotPlan struct {
	// Displaces names the Wi-Fi connection that the kiosk would leave meanwhile, if any.
	Displaces string
	// Countries has the code of each that may be chosen.
	Countries []string
	// LikelyCountry is the time zone's, if it has one. It is only ever a suggestion.
	LikelyCountry string
}

// PlanHotspot fails, with the reason, if this machine cannot make one.
func (m *Machine) PlanHotspot(ctx context.Context) (HotspotPlan, error) {
	radio, err := m.hardware.FindRadio(ctx)
	if err != nil {
		return HotspotPlan{}, err
	}
	countries := m.hardware.Countries()
	return HotspotPlan{
		Displaces:     radio.Network,
		Countries:     slices.Sorted(maps.Keys(countries)),
		LikelyCountry: countries.OfZone(m.Clock().Now.Location().String()),
	}, nil
}

// OpenHotspot opens the kiosk's own Wi-Fi, unless it is open. It needs the setting wifi_country,
// and takes the radio only from the connection that staff agreed to leave, which is a plan's Displaces.
func (m *Machine) OpenHotspot(ctx context.Context, mayDisplace string) (WiFiNetwork, error) {
	if m.readOnly {
		return WiFiNetwork{}, ErrReadOnly
	}
	m.hotspot.changing.Lock()
	defer m.hotspot.changing.Unlock()
	if network, open := m.Hotspot(); open {
		return network, nil
	}
	m.closeHotspot() // one that ended by itself

	plan, err := m.PlanHotspot(ctx)
	country := m.settings().WiFiCountry
	switch {
	case err != nil:
		return WiFiNetwork{}, err
	case !slices.Contains(plan.Countries, country):
		return WiFiNetwork{}, phrase.Errorf("first choose the country that the kiosk is in")
	case plan.Displaces != "" && plan.Displaces != mayDisplace:
		return WiFiNetwork{}, phrase.Errorf("the kiosk has just joined the Wi-Fi network “%s”, and has stayed on it", plan.Displaces)
	}
	hotspot, err := m.hardware.OpenHotspot(ctx, country, plan.Displaces != "")
	if err != nil {
		return WiFiNetwork{}, phrase.Errorf("the kiosk’s Wi-Fi did not start: %w", err)
	}
	m.hotspot.current.Store(&hotspot)
	m.log.Info("the hotspot is open", "name", hotspot.Network().Name)
	return hotspot.Network(), nil
}

// Hotspot returns the kiosk's own Wi-Fi, if that is open. It never waits.
func (m *Machine) Hotspot() (_ WiFiNetwork, open bool) {
	if current := m.hotspot.current.Load(); current != nil && (*current).IsOpen() {
		return (*current).Network(), true
	}
	return WiFiNetwork{}, false
}

// CloseHotspot ends the kiosk's own Wi-Fi, if there is any, and gives the radio back.
func (m *Machine) CloseHotspot() {
	m.hotspot.changing.Lock()
	defer m.hotspot.changing.Unlock()
	m.closeHotspot()
}

func (m *Machine) closeHotspot() {
	current := m.hotspot.current.Swap(nil)
	if current == nil {
		return
	}
	if err := (*current).Close(); err != nil {
		m.log.Warn("the hotspot did not end cleanly", "reason", err)
	}
	m.log.Info("the hotspot is closed")
}
