package wifi

import (
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// NetworkManager itself runs only on the virtual Pi: see e2e/hotspot_test.go.

func TestEachNetworkHasAFreshKeyThatIsNotPrinted(t *testing.T) {
	code := regexp.MustCompile(`^WIFI:T:WPA;S:Puzzle\d{4};P:[a-z2-9]{12};;$`)
	seen := map[string]bool{}
	for range 100 {
		n, err := NewNetwork(nil)
		if err != nil || seen[n.Key] || !code.MatchString(n.JoinCode()) {
			t.Fatalf("got %s, %v", n.JoinCode(), err)
		}
		seen[n.Key] = true
		if printed := fmt.Sprintf("%v %+v", n, n); strings.Contains(printed, n.Key) {
			t.Fatalf("it prints as %s", printed)
		}
	}
}

func TestANetworkAvoidsTheVenuesAddresses(t *testing.T) {
	for venue, want := range map[string]string{"192.168.1.9/24": "10.42.0.1", "10.42.0.9/24": "192.168.142.1", "10.1.2.3/8": "192.168.142.1"} {
		if n, err := NewNetwork([]netip.Prefix{netip.MustParsePrefix(venue)}); err != nil || n.Address.String() != want {
			t.Errorf("beside %s it has %v, %v; want %s", venue, n, err, want)
		}
	}
	if n, err := NewNetwork(subnets); err == nil {
		t.Errorf("with every subnet taken it has %v", n)
	}
}

func TestCountries(t *testing.T) {
	countries := readCountries(fstest.MapFS{"usr/share/zoneinfo/zone.tab": {Data: []byte(
		"#code\tcoordinates\tTZ\nES\t+4024-00341\tEurope/Madrid\tSpain (mainland)\nES\t+2806-01524\tAtlantic/Canary\nNO\t+5955+01045\tEurope/Oslo\n")}})
	for zone, want := range map[string]string{"Atlantic/Canary": "ES", "Europe/Madrid": "ES", "Europe/Oslo": "NO", "UTC": ""} {
		if got := countries.OfZone(zone); got != want {
			t.Errorf("%s is in %q, want %q", zone, got, want)
		}
	}
	for code, want := range map[string]bool{"NO": true, "no": false, "": false, "#code": false, "--help": false} {
		if countries.Has(code) != want {
			t.Errorf("Has(%q) is not %t", code, want)
		}
	}
}

func TestMissingPackages(t *testing.T) {
	got := missingPackages(fstest.MapFS{"sbin/wpa_supplicant": {}, "usr/sbin/iw": {}})
	if want := []string{"dnsmasq-base", "nftables"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoBusMeansNoManager(t *testing.T) {
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if _, err := FindRadio(t.Context()); !errors.Is(err, ErrNoManager) {
		t.Errorf("got %v", err)
	}
}
