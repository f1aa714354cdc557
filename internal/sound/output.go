package sound

import (
	"cmp"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/sound/chime"
)

// pcmVariable tells SDL what to open when it is given no name. The ALSA devices that it
// knows by name are the bare hardware, which may not take our format.
const pcmVariable = "AUDIODEV"

// Choice says where to play, by parts of outputs' names.
type Choice struct {
	// Name is "" for the likeliest output.
	Name string
	// Spare, unless it is "", is kept for something else, and so is the last to be tried.
	Spare string
}

// output is one place to play.
type output struct {
	name    string
	sdlName string       // empty for the default
	pcm     string       // ALSA's name for it
	card    *alsa.Output // nil unless it is played on directly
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

func (o output) isCalled(part string) bool {
	return part != "" && strings.Contains(strings.ToLower(o.name), strings.ToLower(part))
}

// outputs returns all that there are, in the order in which to try them.
func (p *Player) outputs(c Choice) (all []output) {
	if sdl.GetCurrentAudioDriver() != "alsa" { // a desktop's sound server knows best
		all = append(all, p.fallback)
		for i := range sdl.GetNumAudioDevices(false) {
			name := sdl.GetAudioDeviceName(i, false)
			all = append(all, output{name: name, sdlName: name})
		}
	} else {
		for _, card := range alsa.Outputs(p.root) {
			all = append(all, output{name: card.Name, pcm: card.PCM(), card: &card})
		}
		place := len(all)
		if p.hasChosenDefault() {
			place = 0
		}
		all = slices.Insert(all, place, p.fallback)
	}
	rank := func(o output) int {
		switch {
		case o.isCalled(c.Name):
			return 0
		case o.isCalled(c.Spare):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b output) int { return rank(a) - rank(b) })
	return all
}

// hasChosenDefault reports whether a technician has told ALSA where to play. Otherwise its default is just the first card.
func (p *Player) hasChosenDefault() bool {
	_, err := fs.Stat(p.root, "etc/asound.conf")
	return err == nil || p.fallback.pcm != "default"
}
