package vpi

import (
	"fmt"

	"puzzlekiosk/internal/kiosktest/rig"
)

// SoundBytesPerSecond is that of what the sound cards record: 48 kHz in 16-bit stereo.
const SoundBytesPerSecond = 48000 * 2 * 2

// Loudspeaker returns the WAV file of all that the first sound card has played since power-on.
func (p *Pi) Loudspeaker() string { return rig.Evidence(p.t, "loudspeaker.wav") }

// Headset is the same for a USB headset.
func (p *Pi) Headset() string { return rig.Evidence(p.t, "headset.wav") }

func (p *Pi) soundArguments() []string {
	recorder := func(id, path string) string { return fmt.Sprintf("wav,id=%s,out.frequency=48000,path=%s", id, path) }
	return []string{
		"-audiodev", recorder("loudspeaker", p.Loudspeaker()), "-device", "intel-hda", "-device", "hda-output,audiodev=loudspeaker",
		"-audiodev", recorder("headset", p.Headset()), "-device", "usb-audio,audiodev=headset",
	}
}
