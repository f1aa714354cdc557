//go:build vm

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiSpeaks(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	hardware := vpi.Hardware{Panel: landscape.Panel, SoundCards: true}
	e := watchInstallation(t, vpi.BootWith(t, *suite, hardware, "espeak-ng", "kakasi"))
	e.Run("mkdir -p " + picturesPath + " /etc/puzzle-kiosk")
	e.configure(0)
	e.Run(`printf '[speech]\noutput = "usb"\n' >> ` + settingsPath)
	e.install(deb)
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	if running, err := e.Try("pgrep -l 'espeak|kakasi' || grep -i espeak /proc/" + e.property(unit, "MainPID") + "/maps"); err == nil {
		t.Errorf("before speech is used, there is %s", running)
	}

	t.Log("a button that is held starts speech, on the headset alone")
	e.Press(buttonPins[player.Select], 3)
	awaitSound(t, e.Headset(), 8*time.Second)
	e.Release(buttonPins[player.Select], 3)
	e.keep("speaking")
	if length := soundIn(t, e.Loudspeaker()); length > 0 {
		t.Errorf("the loudspeaker played %v", length)
	}
	e.expectOutput("doctor", e.Run("kiosk doctor || true"), "QEMU USB Audio")

	t.Log("Japanese is spoken where the chimes are, when a keypad signals headphones")
	e.configure(0)
	e.Run(`sed -i '1i languages = "ja"\nsound.output = "intel"\nkeys.headphones_in = "F9"' ` + settingsPath + " && systemctl restart " + unit)
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	e.Key("f9") // QEMU has no F15
	awaitSound(t, e.Loudspeaker(), 5*time.Second)
	if log := e.log(); strings.Contains(log, "speech failed") || strings.Contains(log, "ALSA lib") {
		t.Errorf("the log says:\n%s", log)
	}
	e.expect(unit, "NRestarts=0")
}

func awaitSound(t *testing.T, wav string, least time.Duration) {
	t.Helper()
	rig.Await(t, "sound in "+wav, func() error {
		if length := soundIn(t, wav); length < least {
			return fmt.Errorf("there is only %v", length)
		}
		return nil
	})
}
