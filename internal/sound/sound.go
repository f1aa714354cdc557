// Package sound plays chimes through SDL, and stays silent where it cannot.
package sound

import (
	"context"
	"encoding/binary"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/sound/chime"
)

const (
	// An open device costs CPU even in silence, and HDMI's may vanish with its display.
	closeAfter = time.Minute
	// ALSA writes many lines to the log at each failure, so tries grow further apart.
	firstRetry, lastRetry = 30 * time.Second, 4 * time.Hour
	// With more than this still to play, a new sound cuts in rather than coming late.
	backlog = chime.Rate * 2 / 8
)

// Options says how to play.
type Options struct {
	Volume float64 // from 0 to 1
	// Output is part of a device's name, or empty for the default device.
	Output string
}

// Player plays on a goroutine of its own, since opening a device can take seconds.
type Player struct {
	log     *slog.Logger
	wishes  chan wish
	device  sdl.AudioDeviceID
	options Options
	made    map[chime.Sound][]byte

	failed    time.Time
	retry     time.Duration
	complaint string
}

type wish struct {
	sound   chime.Sound
	options Options
}

// NewPlayer returns a Player that does nothing until Run.
func NewPlayer(log *slog.Logger) *Player { return &Player{log: log, wishes: make(chan wish, 2)} }

// Play never blocks. A sound that cannot be played promptly is dropped.
func (p *Player) Play(s chime.Sound, o Options) {
	select {
	case p.wishes <- wish{s, o}:
	default:
	}
}

// Run plays until ctx ends. It leaves the device to the end of the process, so as not to race the screen in closing SDL.
func (p *Player) Run(ctx context.Context) {
	runtime.LockOSThread() // SDL keeps an error with the thread that met it
	for {
		select {
		case w := <-p.wishes:
			p.play(w)
		case <-time.After(closeAfter):
			p.close()
		case <-ctx.Done():
			return
		}
	}
}

func (p *Player) play(w wish) {
	if w.options != p.options || p.made == nil || p.device != 0 && sdl.GetAudioDeviceStatus(p.device) == sdl.AUDIO_STOPPED {
		p.close()
		p.options, p.made, p.failed = w.options, map[chime.Sound][]byte{}, time.Time{}
	}
	if p.device == 0 && time.Since(p.failed) > p.retry {
		if err := p.open(); err != nil {
			p.failed, p.retry = time.Now(), max(firstRetry, min(4*p.retry, lastRetry))
			p.complain(err)
		} else {
			p.retry = 0
		}
	}
	if p.device == 0 {
		return
	}
	if p.made[w.sound] == nil {
		p.made[w.sound], _ = binary.Append(nil, binary.LittleEndian, w.sound.Samples(p.options.Volume))
	}
	if sdl.GetQueuedAudioSize(p.device) > backlog {
		sdl.ClearQueuedAudio(p.device)
	}
	if err := sdl.QueueAudio(p.device, p.made[w.sound]); err != nil {
		p.complain(err)
		p.close()
	}
}

func (p *Player) open() (err error) {
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return err
	}
	name, err := findOutput(p.options.Output)
	if err != nil {
		p.complain(err) // the default device is better than none
	}
	want := sdl.AudioSpec{Freq: chime.Rate, Format: sdl.AUDIO_S16LSB, Channels: 1, Samples: 1024}
	if p.device, err = sdl.OpenAudioDevice(name, false, &want, nil, 0); err != nil {
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
		return fmt.Errorf("playing silently: %w", err)
	}
	sdl.PauseAudioDevice(p.device, false)
	return nil
}

func findOutput(part string) (string, error) {
	if part == "" {
		return "", nil
	}
	var names []string
	for i := range sdl.GetNumAudioDevices(false) {
		name := sdl.GetAudioDeviceName(i, false)
		if strings.Contains(strings.ToLower(name), strings.ToLower(part)) {
			return name, nil
		}
		names = append(names, name)
	}
	return "", fmt.Errorf("no output is called %q; there are %q", part, names)
}

func (p *Player) complain(err error) {
	if !strings.Contains(p.complaint, err.Error()) && len(p.complaint) < 4096 {
		p.complaint += err.Error()
		p.log.Warn("sound", "reason", err)
	}
}

func (p *Player) close() {
	if p.device != 0 {
		sdl.CloseAudioDevice(p.device)
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
		p.device = 0
	}
}
