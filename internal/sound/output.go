package sound

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/sound/chime"
)

// pcmVariable tells SDL what to open when it is given no name. The ALSA devices that it
// knows by name are the bare hardware, which may not take our format.
const pcmVariable = "AUDIODEV"

// output is one place to play.
type output struct {
	sdlName string // empty for the default
	pcm     string // ALSA's name for it
}

// defaultOutput sets the variable too. Adding one to the environment is unsafe once
// C libraries are reading it on other threads, while changing one is not.
func defaultOutput() output {
	o := output{pcm: cmp.Or(os.Getenv(pcmVariable), "default")}
	_ = os.Setenv(pcmVariable, o.pcm)
	return o
}

func (o output) open() (sdl.AudioDeviceID, error) {
	_ = os.Setenv(pcmVariable, o.pcm) // only a name with a zero byte would be refused
	want := sdl.AudioSpec{Freq: chime.Rate, Format: sdl.AUDIO_S16LSB, Channels: 1, Samples: 1024}
	return sdl.OpenAudioDevice(o.sdlName, false, &want, nil, 0)
}

// findOutputs returns those that have a text in their name.
func findOutputs(root fs.FS, part string) (found []output, err error) {
	if part == "" {
		return nil, nil
	}
	var names []string
	if sdl.GetCurrentAudioDriver() == "alsa" {
		all := alsa.Outputs(root)
		names = alsa.Names(all)
		for _, o := range alsa.Matching(all, part) {
			found = append(found, output{pcm: o.PCM()})
		}
	} else {
		for i := range sdl.GetNumAudioDevices(false) {
			name := sdl.GetAudioDeviceName(i, false)
			names = append(names, name)
			if strings.Contains(strings.ToLower(name), strings.ToLower(part)) {
				found = append(found, output{sdlName: name})
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no output is called %q; there are %q", part, names)
	}
	return found, nil
}
