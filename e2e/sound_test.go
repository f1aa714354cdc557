//go:build vm

package e2e

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound/chime"
)

func TestPiFindsItsLoudspeaker(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	usbFirst := vpi.Hardware{Panel: landscape.Panel, SoundCards: true, CommandLine: "snd.slots=snd_usb_audio,snd_hda_intel"}
	usbSecond := vpi.Hardware{Panel: landscape.Panel, SoundCards: true, CommandLine: "snd.slots=snd_hda_intel,snd_usb_audio"}
	e := newInstallation(t, usbFirst)
	e.Run("mkdir -p " + picturesPath + " /etc/puzzle-kiosk")
	e.configure(0)
	e.install(deb)

	// A new system's mixers are turned down, or the kiosk would have nothing to do.
	expectTurnedDown := func(card, control string) {
		t.Helper()
		if state := e.Run("amixer -c " + card + " sget " + control); !regexp.MustCompile(`\[-[1-9]\d\.\d+dB\]|\[off\]`).MatchString(state) {
			t.Fatalf("the mixer starts as\n%s", state)
		}
	}
	expectHeard := func(heardOn, silent string) {
		t.Helper()
		visitor := e.visit(0)
		visitor.Win(e.fingers())
		want := peakOf(chime.Win.Samples(settings.Defaults().Sound.Volume / 100))
		rig.Await(t, "the chime in "+heardOn, func() error {
			if level := 20 * math.Log10(peakOf(samplesIn(t, heardOn))/want); math.Abs(level) > 2 {
				return fmt.Errorf("it peaks %.1f dB from what the kiosk sends", level)
			}
			return nil
		})
		if length := soundIn(t, silent); length > 0 {
			t.Errorf("%s has %v of sound", silent, length)
		}
	}

	t.Log("with no setting it plays on the USB card, as the first and as the second")
	e.Run("grep -E '^ 0 .*USB' /proc/asound/cards")
	expectHeard(e.Headset(), e.Loudspeaker())
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(usbSecond)
	e.awaitTrue("grep -E '^ 1 .*USB' /proc/asound/cards")
	expectHeard(e.Headset(), e.Loudspeaker())

	t.Log("a card that is chosen is unmuted and turned up")
	e.Run(`sed -i '1i sound.output = "intel"' ` + settingsPath + " && sync")
	e.PowerOff()
	e.PowerOn(usbFirst)
	e.awaitLog("msg=ready")
	expectTurnedDown("Intel", "Master")
	expectHeard(e.Loudspeaker(), e.Headset())
	e.expectNoWarning()
}

func peakOf(samples []int16) float64 { return float64(slices.Max(append(samples, 0))) }

func samplesIn(t *testing.T, wav string) []int16 {
	t.Helper()
	const header = 44
	data, err := os.ReadFile(wav)
	rig.Must(t, err)
	data = data[min(header, len(data)):]
	samples := make([]int16, len(data)/2)
	_, err = binary.Decode(data, binary.LittleEndian, samples)
	rig.Must(t, err)
	return samples
}

// soundIn adds up the hundredths of a second that are not silent.
func soundIn(t *testing.T, wav string) (length time.Duration) {
	t.Helper()
	const audible = 300
	for hundredth := range slices.Chunk(samplesIn(t, wav), vpi.SoundBytesPerSecond/2/100) {
		if slices.Max(hundredth) > audible {
			length += 10 * time.Millisecond
		}
	}
	return length
}
