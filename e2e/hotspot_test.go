//go:build vm

package e2e

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/puzzle"
)

// The phone and the venue are network namespaces on the Pi, each with a simulated radio. The venue has a cable too.
const (
	inPhone = "ip netns exec phone "
	inVenue = "ip netns exec venue "

	venueAddress = "192.0.2.2"
	venueLookups = "/run/test/venue-dns.log"
	onVenueWiFi  = "nmcli --get-values GENERAL.STATE connection show Venue | grep -x activated"

	ownWiFiScreen = "Kiosk’s own Wi-Fi"
	joinScreen    = "1. Join the Wi-Fi"
)

var joinCode = regexp.MustCompile(`^WIFI:T:WPA;S:(\w+);P:(\w{12});;$`)

// A wifiLogin is what the first code says.
type wifiLogin struct{ name, key string }

func TestPiOpensAHotspot(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	blocked := vpi.Hardware{Panel: landscape.Panel, CommandLine: "rfkill.default_state=0"} // as Raspberry Pi OS starts
	e := newFullExhibit(t, blocked)
	t.Cleanup(func() {
		if t.Failed() && e.On() {
			state, _ := e.Try("nmcli device; nmcli radio; iw dev; nft list ruleset; tail /run/test/*.log; " +
				"journalctl --output=cat -n 60 -u NetworkManager -u wpa_supplicant -u '" + helpers + "'")
			t.Log(state)
		}
	})
	e.addRadios()
	e.Run("mkdir -p " + picturesPath + " /etc/puzzle-kiosk && ln -sf /usr/share/zoneinfo/Europe/Paris /etc/localtime")
	e.configure(0)
	e.install(deb)
	e.Run("echo 2345 | kiosk pin && systemctl restart " + unit)
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	staff := &staffUser{installation: e}

	first := checkFirstHotspot(t, staff)
	checkTakingOver(t, staff, first)
	checkHelperDying(t, staff)
	e.expectOutput("doctor", e.Run("kiosk doctor || true"), "wlan0 can make one, by the rules of FR")
}

func checkFirstHotspot(t *testing.T, staff *staffUser) wifiLogin {
	e := staff.installation
	t.Log("staff confirm the country, and get two codes")
	staff.offerHotspot(2)
	e.expectOutput("the radio", e.Run("nmcli radio wifi; iw reg get"), "disabled", "country 00")
	staff.use(1)
	staff.see("Which country?", 3)
	staff.use(0)
	login := staff.readLogin()
	staff.use(2)
	staff.see("2. Open the page", 3)
	link := staff.readCode("http")
	staff.use(2)
	e.expectOutput("the radio", e.Run("iw reg get"), "country FR")

	t.Log("a phone joins, signs in and uploads")
	e.joinPhone(login)
	page, err := url.Parse(link)
	rig.Must(t, err)
	e.Put("/run/test/phone.png", rig.PNG(t, player.Card(puzzle.Size{Cols: 3, Rows: 2})))
	const browse = inPhone + "curl --silent --show-error --fail --max-time 120 --cookie /run/test/cookies --cookie-jar /run/test/cookies "
	e.Run(browse + "--data '' " + link)
	e.Run(browse + "--form file=@/run/test/phone.png http://" + page.Host + "/pictures")
	e.expectPictures("card.png", "phone.png")

	checkNothingLeaks(t, e, page.Hostname())
	e.expectKeyKept(login)

	t.Log("Phone shows the same network again, and Shut the page ends it")
	staff.signIn()
	homeControls := len(staff.controls)
	staff.use(3)
	if again := staff.readLogin(); again != login {
		t.Errorf("the network changed from %v to %v", login, again)
	}
	staff.use(1)
	staff.see("Staff", homeControls)
	staff.use(homeControls - 3) // Close
	staff.awaitScreen("")
	e.awaitNoHotspot(login)
	e.awaitTrue(inPhone + "iw wlan1 link | grep 'Not connected'")
	e.expectOutput("the radio", e.Run("nmcli radio wifi; sysctl net.ipv4.ip_forward"), "disabled", "ip_forward = 0")
	return login
}

func checkNothingLeaks(t *testing.T, e installation, kiosk string) {
	t.Log("the kiosk reaches the venue, and would route and look up names for others")
	e.Run("echo nameserver " + venueAddress + " >/etc/resolv.conf")
	e.awaitTrue("busybox nslookup -type=a kiosk.venue.test " + kiosk + " | grep 'Address: " + venueAddress + "'")
	e.Run("busybox ping -c 1 " + venueAddress + " && sysctl net.ipv4.ip_forward | grep 1 && " + inPhone + "ip route get " + venueAddress)

	t.Log("but nothing of the phone's gets past it")
	for _, attempt := range []string{
		inPhone + "busybox ping -c 1 -W 3 " + venueAddress,
		inPhone + "busybox nslookup -type=a direct.phone.venue.test " + venueAddress,
		inPhone + "busybox nslookup -type=a relayed.phone.venue.test " + kiosk,
		inPhone + "busybox nc -w 3 " + kiosk + " 53 </dev/null",
		inPhone + "busybox nc -w 3 " + kiosk + " 22 </dev/null",
	} {
		if said, err := e.Try(attempt); err == nil {
			t.Errorf("%s worked:\n%s", attempt, said)
		}
	}
	if lookups := e.Run("cat " + venueLookups); !strings.Contains(lookups, "kiosk.venue.test") || strings.Contains(lookups, "phone") {
		t.Errorf("the venue was asked:\n%s", lookups)
	}
}

func checkTakingOver(t *testing.T, staff *staffUser, earlier wifiLogin) {
	e := staff.installation
	t.Log("a working connection is left only when staff agree, and the country is not asked again")
	e.Put("/run/test/venue.conf", []byte("network={\nssid=\"Venue\"\nmode=2\nfrequency=2412\nkey_mgmt=NONE\n}\n"))
	e.Run("nmcli radio wifi on")
	e.awaitTrue("nmcli device | grep 'wlan0 .* disconnected'")
	e.Run(inVenue + "wpa_supplicant -B -i wlan2 -c /run/test/venue.conf -f /run/test/venue.log")
	// Without autoconnect, only the helper can bring it back.
	e.Run("nmcli connection add type wifi con-name Venue ssid Venue autoconnect no ipv4.method manual ipv4.addresses 198.51.100.2/24 ipv6.method disabled")
	e.awaitTrue("nmcli connection up Venue ifname wlan0")
	staff.offerHotspot(3)
	e.Run(onVenueWiFi)
	staff.use(2)
	login := staff.readLogin()
	if login.key == earlier.key {
		t.Error("the key was used twice")
	}
	e.Run("iw wlan0 info | grep 'type AP'")

	t.Log("when the kiosk is killed the hotspot goes, and the connection comes back")
	e.Run("systemctl kill --signal=KILL " + unit)
	e.awaitNoHotspot(login)
	e.awaitTrue(onVenueWiFi)
	e.expectKeyKept(login)
	e.expect(unit, "NRestarts=1", "ActiveState=active")
	player.New(t, e, threeByThree, 0).AwaitInvitation()
}

func checkHelperDying(t *testing.T, staff *staffUser) {
	t.Log("nor does it outlive the helper, and staff are told")
	staff.offerHotspot(3)
	staff.use(2)
	login := staff.readLogin()
	staff.Run("systemctl kill --signal=KILL '" + helpers + "'")
	staff.awaitNoHotspot(login)
	staff.awaitTrue(onVenueWiFi)
	staff.expectOutput("the kernel", staff.Run("sysctl net.ipv4.ip_forward"), "ip_forward = 0")
	staff.see(ownWiFiScreen, 1)
}

// offerHotspot goes from the visitor's screen to the offer, which has a number of controls.
func (staff *staffUser) offerHotspot(controls int) {
	staff.t.Helper()
	staff.signIn()
	staff.use(3)
	staff.see("Phone", 3)
	staff.use(1)
	staff.see(ownWiFiScreen, controls)
}

func (staff *staffUser) readLogin() wifiLogin {
	staff.t.Helper()
	staff.see(joinScreen, 3)
	code := staff.readCode("WIFI:")
	parts := joinCode.FindStringSubmatch(code)
	if parts == nil {
		staff.t.Fatalf("the code says %q", code)
	}
	return wifiLogin{parts[1], parts[2]}
}

// readCode waits for a QR code whose text has a prefix.
func (staff *staffUser) readCode(prefix string) (text string) {
	staff.t.Helper()
	rig.Await(staff.t, "a code", func() (err error) {
		text, err = readCode(staff.Screenshot())
		if err == nil && !strings.HasPrefix(text, prefix) {
			return fmt.Errorf("it says %q", text)
		}
		return err
	})
	return text
}

// addRadios leaves the kiosk wlan0, switched off, and cables it to a venue that has a name server.
func (e installation) addRadios() {
	e.t.Helper()
	e.awaitTrue("nmcli radio wifi off")
	e.Run(strings.Join([]string{
		"mkdir /run/test",
		"modprobe mac80211_hwsim radios=3",
		"udevadm settle",
		"ip netns add phone",
		"ip netns add venue",
		"iw phy phy1 set netns name phone",
		"iw phy phy2 set netns name venue",
		"ip link add cable type veth peer name cable netns venue",
		"ip address add 192.0.2.1/24 dev cable",
		"ip link set cable up",
		"ip -n venue address add " + venueAddress + "/24 dev cable",
		"ip -n venue link set cable up",
		"ip -n venue route add default via 192.0.2.1",
		inVenue + "dnsmasq --user=root --pid-file= --no-resolv --address=/venue.test/" + venueAddress + " --log-queries --log-facility=" + venueLookups,
	}, " && "))
}

// joinPhone returns once the phone has an address, and a route through the kiosk.
func (e installation) joinPhone(login wifiLogin) {
	e.t.Helper()
	e.Put("/run/test/phone.conf", fmt.Appendf(nil, "network={\nssid=%q\npsk=%q\nproto=RSN\n}\n", login.name, login.key))
	e.Put("/usr/local/bin/take-lease", []byte("#!/bin/sh\n[ $1 != bound ] || { ip address replace $ip/$mask dev $interface && ip route replace default via $router; }\n"))
	e.Run("chmod +x /usr/local/bin/take-lease && " + inPhone + "wpa_supplicant -B -i wlan1 -c /run/test/phone.conf -f /run/test/phone.log")
	e.awaitTrue("grep CTRL-EVENT-CONNECTED /run/test/phone.log")
	e.awaitTrue(inPhone + "busybox udhcpc -i wlan1 -f -q -n -s /usr/local/bin/take-lease")
}

// expectKeyKept looks for the key on the card, in the log and on every command line.
func (e installation) expectKeyKept(login wifiLogin) {
	e.t.Helper()
	e.Put("/run/test/key", []byte(login.key+"\n"))
	const search = "grep --text --fixed-strings --file=/run/test/key "
	found := e.Run("journalctl --output=export | " + search + "; " + search + "-rls /etc /var/lib/NetworkManager /var/log " + dataPath + " /proc/[0-9]*/cmdline; " +
		"grep -rls " + login.name + " /etc /var/lib/NetworkManager; true")
	if found != "" {
		e.t.Errorf("the key or the profile is in:\n%s", found)
	}
}

// awaitNoHotspot waits until neither the network, its profile, its firewall nor its helper is left.
func (e installation) awaitNoHotspot(login wifiLogin) {
	e.t.Helper()
	e.awaitNoHelper()
	e.awaitTrue("! { iw dev; nmcli connection; nft list tables; ls /run/NetworkManager/system-connections; } | grep -e 'type AP' -e hotspot -e " + login.name)
}
