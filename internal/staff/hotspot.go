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
func (s *Service) PlanHotspot(ctx context.Context) (HotspotPlan, error) {
	radio, err := s.machine.FindRadio(ctx)
	if err != nil {
		return HotspotPlan{}, err
	}
	countries := s.machine.Countries()
	return HotspotPlan{
		Displaces:     radio.Network,
		Countries:     slices.Sorted(maps.Keys(countries)),
		LikelyCountry: countries.OfZone(s.Clock().Now.Location().String()),
	}, nil
}

// OpenHotspot opens the kiosk's own Wi-Fi, unless it is open. It needs the setting wifi_country,
// and takes the radio only from the connection that staff agreed to leave, which is a plan's Displaces.
func (s *Service) OpenHotspot(ctx context.Context, mayDisplace string) (WiFiNetwork, error) {
	if s.options.ReadOnly {
		return WiFiNetwork{}, ErrReadOnly
	}
	s.hotspot.changing.Lock()
	defer s.hotspot.changing.Unlock()
	if network, open := s.Hotspot(); open {
		return network, nil
	}
	s.closeHotspot() // one that ended by itself

	plan, err := s.PlanHotspot(ctx)
	country := s.Settings().WiFiCountry
	switch {
	case err != nil:
		return WiFiNetwork{}, err
	case !slices.Contains(plan.Countries, country):
		return WiFiNetwork{}, phrase.Errorf("first choose the country that the kiosk is in")
	case plan.Displaces != "" && plan.Displaces != mayDisplace:
		return WiFiNetwork{}, phrase.Errorf("the kiosk has just joined the Wi-Fi network “%s”, and has stayed on it", plan.Displaces)
	}
	hotspot, err := s.machine.OpenHotspot(ctx, country, plan.Displaces != "")
	if err != nil {
		return WiFiNetwork{}, phrase.Errorf("the kiosk’s Wi-Fi did not start: %w", err)
	}
	s.hotspot.current.Store(&hotspot)
	s.log.Info("the hotspot is open", "name", hotspot.Network().Name)
	return hotspot.Network(), nil
}

// Hotspot returns the kiosk's own Wi-Fi, if that is open. It never waits.
func (s *Service) Hotspot() (_ WiFiNetwork, open bool) {
	if current := s.hotspot.current.Load(); current != nil && (*current).IsOpen() {
		return (*current).Network(), true
	}
	return WiFiNetwork{}, false
}

// CloseHotspot ends the kiosk's own Wi-Fi, if there is any, and gives the radio back.
func (s *Service) CloseHotspot() {
	s.hotspot.changing.Lock()
	defer s.hotspot.changing.Unlock()
	s.closeHotspot()
}

func (s *Service) closeHotspot() {
	current := s.hotspot.current.Swap(nil)
	if current == nil {
		return
	}
	if err := (*current).Close(); err != nil {
		s.log.Warn("the hotspot did not end cleanly", "reason", err)
	}
	s.log.Info("the hotspot is closed")
}
