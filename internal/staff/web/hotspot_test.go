package web

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// inviteByHotspot returns the link.
func (r *rig) inviteByHotspot() string {
	r.t.Helper()
	r.kiosk.WiFi.Address = netip.MustParseAddr("127.0.0.1")
	network, err := r.service.Machine.OpenHotspot(r.t.Context(), "")
	must(r.t, err)
	link, _, err := r.Invite(network.Address.String())
	must(r.t, err)
	return link
}

func TestTheHotspotEndsWithTheLatestInvitation(t *testing.T) {
	r := newRig(t, "wifi_country = 'NO'")
	r.setPermanent(netip.MustParseAddrPort("[::]:8080")) // so that no real listener holds up the invented time
	synctest.Test(t, func(t *testing.T) {
		r.inviteByHotspot()
		time.Sleep(invitationLife - time.Minute)
		r.inviteByHotspot()
		time.Sleep(invitationLife - time.Minute)
		if !r.kiosk.WiFi.OnAir() {
			t.Error("it ended with the first invitation")
		}
		time.Sleep(2 * time.Minute)
		if r.kiosk.WiFi.OnAir() {
			t.Error("it outlived the invitation")
		}
	})
}

func TestAHotspotReachesAPageThatIsServedOnAnotherNetwork(t *testing.T) {
	r := newRig(t, "wifi_country = 'NO'")
	r.setPermanent(netip.MustParseAddrPort("192.0.2.7:8080"))
	link := r.inviteByHotspot()
	if !strings.HasPrefix(link, "http://127.0.0.1:") {
		t.Fatalf("it invites to %s", link)
	}
	accept(t, http.Client{}, link)
	r.EndInvitation()
	if r.kiosk.WiFi.OnAir() {
		t.Error("it outlived the invitation")
	}
}
