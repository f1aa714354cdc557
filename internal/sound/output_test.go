package sound

import (
	"bytes"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/sound/chime"
)

// piFour has a headphone socket and two HDMI sockets.
var piFour = fstest.MapFS{
	"proc/asound/cards": {Data: []byte(` 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [vc4hdmi1       ]: vc4-hdmi - vc4-hdmi-1
                      vc4-hdmi-1
`)},
	"proc/asound/card0/pcm0p/info": {Data: []byte("device: 0\nname: bcm2835 Headphones\n")},
	"proc/asound/card1/pcm0p/info": {Data: []byte("device: 0\nname: MAI PCM i2s-hifi-0\n")},
	"proc/asound/card2/pcm0p/info": {Data: []byte("device: 0\nname: MAI PCM i2s-hifi-0\n")},
}

// alsaConfig records what is played in a folder, less its zero bytes: nothing paces these
// devices, so silence would fill the disk. The first HDMI socket is empty, so it cannot be opened.
const alsaConfig = `
pcm.vc4hdmi1 { type file; file "|tr -d '\\000' >%[1]s/vc4hdmi1"; slave.pcm { type null } }
pcm.sysdefault {
	@args [ CARD ]
	@args.CARD { type string }
	type empty
	slave.pcm $CARD
}
`

func TestHDMIPlaysThroughItsCardsOwnDefault(t *testing.T) {
	dir := t.TempDir()
	config := filepath.Join(dir, "alsa.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, alsaConfig, dir), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ALSA_CONFIG_PATH", config)
	t.Setenv("SDL_AUDIODRIVER", "alsa")
	t.Setenv(pcmVariable, "")
	p := NewPlayer(slog.New(slog.NewTextHandler(t.Output(), nil)))
	p.root = piFour
	for _, name := range []string{"HDMI", "hdmi-0", "hdmi-1", ""} {
		asked := time.Now()
		p.play(request{chime.Place, Options{Volume: .5, Output: Choice{Name: name}, MustBeHeard: name == "HDMI"}})
		if p.awake.Before(asked.Add(hdmiWaking)) || name == "HDMI" && time.Now().Before(p.awake) {
			t.Errorf("with the output %q, the screen is given no time to wake", name)
		}
		finish(t, p)
		recording := filepath.Join(dir, "vc4hdmi1")
		heard, _ := os.ReadFile(recording)
		want := bytes.ReplaceAll(p.chimes[chime.Place], []byte{0}, nil)
		if len(want) == 0 || !bytes.Contains(heard, want[:len(want)/2]) {
			t.Errorf("with the output %q, the sound did not reach the screen", name)
		}
		_ = os.Remove(recording)
	}
}

func TestOutputsAreTriedLikeliestFirst(t *testing.T) {
	t.Setenv("SDL_AUDIODRIVER", "alsa")
	t.Setenv(pcmVariable, "")
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		t.Fatal(err)
	}
	defer sdl.QuitSubSystem(sdl.INIT_AUDIO)
	screen := func(flags byte) map[string]string {
		edid := make([]byte, 256)
		edid[128], edid[131] = 2, flags
		return map[string]string{"sys/class/drm/card1-HDMI-A-2/status": "connected", "sys/class/drm/card1-HDMI-A-2/edid": string(edid)}
	}
	speaker := map[string]string{
		"proc/asound/cards":       string(piFour["proc/asound/cards"].Data) + " 3 [Device         ]: USB-Audio - USB Audio Device\n",
		"proc/asound/card3/usbid": "0d8c:0014", "proc/asound/card3/pcm0p/info": "device: 0\nname: USB Audio\n",
	}
	for name, c := range map[string]struct {
		files  map[string]string
		choice Choice
		want   string
	}{
		"a monitor with no sound": {screen(0), Choice{}, "Headphones vc4hdmi0 vc4hdmi1 default"},
		"a television":            {screen(0x40), Choice{}, "vc4hdmi1 Headphones vc4hdmi0 default"},
		"a USB loudspeaker":       {speaker, Choice{}, "Device Headphones vc4hdmi0 vc4hdmi1 default"},
		"a headset for speech":    {speaker, Choice{Spare: "usb"}, "Headphones vc4hdmi0 vc4hdmi1 default Device"},
		"a choice":                {speaker, Choice{Name: "HDMI"}, "vc4hdmi0 vc4hdmi1 Device Headphones default"},
		"ALSA's own settings":     {map[string]string{"etc/asound.conf": ""}, Choice{}, "default Headphones vc4hdmi0 vc4hdmi1"},
	} {
		root := maps.Clone(piFour)
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		p := NewPlayer(slog.New(slog.DiscardHandler))
		p.root = root
		var tried []string
		for _, o := range p.outputs(c.choice) {
			tried = append(tried, strings.TrimPrefix(o.pcm, "sysdefault:CARD="))
		}
		if got := strings.Join(tried, " "); got != c.want {
			t.Errorf("with %s it tries %s, want %s", name, got, c.want)
		}
	}
}
