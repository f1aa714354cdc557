package screens

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui/uitest"
)

func (r *rig) inZone(name string) {
	r.kiosk.Time.Now = r.kiosk.Time.Now.In(time.FixedZone(name, 0))
}

func (r *rig) expectAsked(want ...string) {
	r.Helper()
	if !slices.Equal(r.kiosk.Asked, want) {
		r.Errorf("the machine was asked for %q, want %q", r.kiosk.Asked, want)
	}
}

func TestWithNoNetworkPhoneOffersAHotspotAndAsksTheCountryOnce(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Addresses = nil
	r.inZone("Europe/Oslo")
	r.touch("Phone")
	r.expect("The kiosk is not on a network.")
	r.touch("Start Wi-Fi")
	r.expect("Norway")
	r.expectSetting(countryKey, "")
	r.expectAsked()

	r.touch("NO")
	first, _ := r.service.Machine.Hotspot()
	r.expect(first.Name)
	r.expect(first.Key)
	r.touch("Continue")
	r.expect("http://10.42.0.1:8080/…")
	r.touch("Back", "Back", "Phone")
	r.expect(first.Key)
	r.touch("Shut the page", "Phone", "Start Wi-Fi")
	r.expect("1. Join the Wi-Fi")
	if strings.Contains(r.words(), first.Key) {
		t.Error("the key was used twice")
	}
	r.expectAsked("hotspot in NO, taking over: false", "shut", "hotspot in NO, taking over: false")
}

func TestAHotspotSaysWhichConnectionItInterrupts(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Set(countryKey, "eg")
	r.kiosk.WiFi.Network = "Gallery"
	r.touch("Phone", "Kiosk’s own Wi-Fi")
	r.expect("Meanwhile the kiosk leaves the Wi-Fi network “Gallery”…")
	if r.focus() != "Back" {
		t.Errorf("the focus starts on %s", r.focus())
	}
	r.touch(countryKey, "US")
	r.expect("United States")
	r.expectAsked()
	r.touch("Start Wi-Fi")
	r.expectAsked("hotspot in US, taking over: true")
}

func TestStaffAreToldWhyThereIsNoHotspot(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Set(countryKey, "NO")
	r.kiosk.Addresses = nil
	r.kiosk.WiFi.Absent = wifi.ErrNoRadio
	r.touch("Phone")
	r.expect("The kiosk is not on a network, so…")
	r.expect("The kiosk has no Wi-Fi radio…")

	r.kiosk.WiFi.Absent = nil
	r.kiosk.WiFi.Broken = errors.New("no channel")
	r.touch("Back", "Phone", "Start Wi-Fi")
	r.expect("The kiosk’s Wi-Fi did not start: no channel.")

	r.kiosk.WiFi.Broken = nil
	r.touch("Back", "Phone", "Start Wi-Fi")
	r.kiosk.WiFi.Unplug()
	r.Wait(pollEvery)
	r.expect("The kiosk’s Wi-Fi has stopped…")
}

func TestAHotspotWithNoPageIsClosed(t *testing.T) {
	r := signedIn(t, sevenInch)
	r.kiosk.Set(countryKey, "NO")
	r.kiosk.Addresses = nil
	r.options.Invite = func(string) (string, error) { return "", errors.New("no certificate") }
	r.touch("Phone", "Start Wi-Fi")
	r.expect("No certificate.")
	if r.kiosk.WiFi.OnAir() {
		t.Error("the hotspot is still open")
	}
}

func TestEveryCountryIsNamedAndThreeTapsAway(t *testing.T) {
	r := signedIn(t, uitest.Panel(320, 480, 3.5))
	r.kiosk.WiFi.Countries = wifi.ReadCountries()
	plan, err := r.service.Machine.PlanHotspot(t.Context())
	r.must(err)
	if len(plan.Countries) < 200 {
		t.Fatalf("the system lists %d countries", len(plan.Countries))
	}
	isCode := regexp.MustCompile(`^[A-Z]{2}$`).MatchString
	for _, tag := range settings.StaffLanguages {
		r.in(tag)
		var reached []string
		var explore func(taps int)
		explore = func(taps int) {
			r.Wait(0)
			r.onEachPage(func() {
				for _, fault := range r.faults() {
					t.Errorf("in %s: %s", tag, fault)
				}
			})
			list := r.top()
			for _, tile := range list.form().tiles {
				if isCode(tile.Word) || taps > 3 {
					t.Errorf("in %s, %q takes %d taps", tag, tile.Word, taps)
				}
				if tile.Do(); !r.isTop(list) {
					explore(taps + 1)
				}
			}
			r.pop()
		}
		r.push(r.countries(sortedCountries(plan.Countries, tag), func(code string) { reached = append(reached, code) }))
		explore(1)
		slices.Sort(reached)
		if !slices.Equal(reached, plan.Countries) {
			t.Errorf("in %s, staff can reach only %v", tag, reached)
		}
	}
}
