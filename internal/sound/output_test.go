package sound

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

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
pcm.default { type file; file "|tr -d '\\000' >%[1]s/default"; slave.pcm { type null } }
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
	for _, c := range []struct{ output, heardOn string }{
		{"HDMI", "vc4hdmi1"}, {"hdmi-0", "default"}, {"hdmi-1", "vc4hdmi1"}, {"", "default"},
	} {
		p.play(request{chime.Place, Options{Volume: .5, Output: c.output}})
		finish(t, p)
		recording := filepath.Join(dir, c.heardOn)
		heard, _ := os.ReadFile(recording)
		want := bytes.ReplaceAll(p.chimes[chime.Place], []byte{0}, nil)
		if len(want) == 0 || !bytes.Contains(heard, want[:len(want)/2]) {
			t.Errorf("with the output %q, the sound did not reach %s", c.output, c.heardOn)
		}
		_ = os.Remove(recording)
	}
}
