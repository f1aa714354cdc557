package drm

import (
	"image"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"
)

// plugged makes up a /sys in which some connectors have a display, beside one that has none.
func plugged(names ...string) fstest.MapFS {
	root := fstest.MapFS{"sys/class/drm/card0-DPI-2/status": {Data: []byte("disconnected\n")}}
	for _, name := range names {
		root["sys/class/drm/"+name+"/status"] = &fstest.MapFile{Data: []byte("connected\n")}
	}
	return root
}

func TestChoosesTheSameScreenWhateverTheCardsNumbers(t *testing.T) {
	for _, c := range []struct{ plugged, asked, want string }{
		{"card1-HDMI-A-1 card2-DSI-1", "", "card2 DSI-1"},
		{"card2-HDMI-A-1 card1-DSI-1", "", "card1 DSI-1"},
		{"card0-DP-1 card1-DPI-1", "", "card1 DPI-1"},
		{"card1-HDMI-A-1 card0-HDMI-A-2", "", "card1 HDMI-A-1"},
		{"card1-HDMI-A-1 card1-HDMI-A-2 card2-DSI-1", "HDMI-A-2", "card1 HDMI-A-2"},
		{"card1-HDMI-A-1 card2-DSI-1", "HDMI-A-2", "card2 DSI-1"},
	} {
		got, _ := Choose(Connected(plugged(strings.Fields(c.plugged)...)), c.asked)
		if got.Device()+" "+got.Name != "/dev/dri/"+c.want {
			t.Errorf("of %s, asking for %q: got %+v, want %s", c.plugged, c.asked, got, c.want)
		}
	}
	if got, found := Choose(Connected(plugged("card1-Writeback-1")), ""); found {
		t.Errorf("with no display it chose %+v", got)
	}
}

func TestAnAspectRatioIsNoSize(t *testing.T) {
	for centimetres, want := range map[[2]byte]float64{
		{95, 54}: 43, {15, 9}: 7, {0, 0}: 0, {79, 0}: 0, {16, 9}: 0, {16, 10}: 0, {160, 90}: 0, {160, 100}: 0,
	} {
		edid := make([]byte, 128)
		copy(edid[21:], centimetres[:])
		root := plugged("card1-HDMI-A-1")
		root["sys/class/drm/card1-HDMI-A-1/edid"] = &fstest.MapFile{Data: edid}
		if got := Connected(root)[0].Inches(); math.Round(got) != want {
			t.Errorf("%v cm is %v inches, want %v", centimetres, got, want)
		}
	}
	if got := (Connector{}).Inches(); got != 0 {
		t.Errorf("no EDID is %v inches", got)
	}
}

func TestOnlyAConnectedDPIPanelUsesGPIO(t *testing.T) {
	if !UsesGPIO(plugged("card1-HDMI-A-1", "card1-DPI-1")) || UsesGPIO(plugged("card1-DP-1", "card2-DSI-1")) {
		t.Error("it went by another connector")
	}
}

func TestParseName(t *testing.T) {
	for text, want := range map[string]string{
		"hdmi-a-2": "HDMI-A-2", "EDP-1": "eDP-1", "DPI-1": "DPI-1", "HDMI": "", "HDMI-1": "", "DSI-0": "", "1": "", "card1-DSI-1": "",
	} {
		if got, ok := ParseName(text); got != want || ok != (want != "") {
			t.Errorf("ParseName(%q) = %q, %v", text, got, ok)
		}
	}
}

func TestTheCommandLinesSizeComesBeforeThePreferredOne(t *testing.T) {
	modes := []modeInfo{{width: 1920, height: 1080}, {width: 1280, height: 720}}
	if got := bestSize(modes); got != image.Pt(1920, 1080) {
		t.Errorf("got %v", got)
	}
	modes[1].kind = fromCommandLine
	if got := bestSize(modes); got != image.Pt(1280, 720) {
		t.Errorf("got %v with video=", got)
	}
}

func TestStructuresAreTheKernelsSize(t *testing.T) {
	got := [...]uintptr{
		unsafe.Sizeof(cardResources{}), unsafe.Sizeof(connectorInfo{}), unsafe.Sizeof(modeInfo{}), unsafe.Sizeof(propertyInfo{}), unsafe.Sizeof(propertyChange{}),
	}
	if want := [...]uintptr{64, 80, 68, 64, 16}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
