package alsa

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestEachOutputIsOpenedThroughAConversion(t *testing.T) {
	outputs := Outputs(fstest.MapFS{
		"proc/asound/cards": {Data: []byte(` 0 [Mic            ]: USB-Audio - Microphone
                      Maker - Microphone at usb-1
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
10 [PCH            ]: HDA-Intel - HDA Intel PCH
                      HDA Intel PCH at 0xf7f10000 irq 33
`)},
		"proc/asound/card0/pcm0c/info":  {Data: []byte("card: 0\ndevice: 0\nname: USB Audio\n")},
		"proc/asound/card1/pcm0p/info":  {Data: []byte("card: 1\ndevice: 0\nsubdevice: 0\nname: MAI PCM i2s-hifi-0\nsubname: subdevice #0\n")},
		"proc/asound/card10/pcm0p/info": {Data: []byte("card: 10\ndevice: 0\nsubdevice: 0\nname: Analog\n")},
		"proc/asound/card10/pcm3p/info": {Data: []byte("card: 10\ndevice: 3\nsubdevice: 0\nname: HDMI 0\n")},
	})
	var got []string
	for _, o := range Matching(outputs, "Hdmi") {
		got = append(got, o.Name, o.PCM(), o.Node())
	}
	want := []string{
		"HDA Intel PCH, HDMI 0", "plughw:CARD=PCH,DEV=3", "dev/snd/pcmC10D3p",
		"vc4-hdmi-0, MAI PCM i2s-hifi-0", "sysdefault:CARD=vc4hdmi0", "dev/snd/pcmC1D0p",
	}
	if len(outputs) != 3 || !slices.Equal(got, want) {
		t.Errorf("of %+v, got %q", outputs, got)
	}
}
