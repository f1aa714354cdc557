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
	firstRetry   = 30 * time.Second
	longestRetry = 4 * time.Hour
	// With more bytes than this still to play (an eighth of a second), a new sound cuts in rather than coming late.
	maxQueued = chime.Rate * 2 / 8
)

// Options says how to play.
type Options struct {
	Volume float64 // from 0 to 1
	// Output is part of a device's name, or empty for the default device.
	Output string
}

// Player plays on a goroutine of its own, since opening a device can take seconds.
type Player struct {
	log      *slog.Logger
	requests chan request
	device   sdl.AudioDeviceID
	options  Options
	samples  map[chime.Sound][]byte

	failed time.Time
	retry  time.Duration
	logged string // every error so far, joined
}

type request struct {
	sound   chime.Sound
	options Options
}

// NewPlayer returns a Player that does nothing until Run.
func NewPlayer(log *slog.Logger) *Player { return &Player{log: log, requests: make(chan request, 2)} }

// Play never blocks. A sound that cannot be played promptly is dropped.
func (p *Player) Play(s chime.Sound, o Options) {
	select {
	case p.requests <- request{s, o}:
	default:
	}
}

// Run plays until ctx ends. It leaves the device to the end of the process, so as not to race the screen in closing SDL.
func (p *Player) Run(ctx context.Context) {
	runtime.LockOSThread() // SDL keeps an error with the thread that met it
	for {
		select {
		case r := <-p.requests:
			p.play(r)
		case <-time.After(closeAfter):
			p.close()
		case <-ctx.Done():
			return
		}
	}
}

func (p *Player) play(r request) {
	lost := p.device != 0 && sdl.GetAudioDeviceStatus(p.device) == sdl.AUDIO_STOPPED
	if r.options != p.options || p.samples == nil || lost {
		p.close()
		p.options = r.options
		p.samples = map[chime.Sound][]byte{}
		p.failed = time.Time{}
	}
	if p.device == 0 && time.Since(p.failed) > p.retry {
		if err := p.open(); err != nil {
			p.failed = time.Now()
			p.retry = max(firstRetry, min(4*p.retry, longestRetry))
			p.logOnce(err)
		} else {
			p.retry = 0
		}
	}
	if p.device == 0 {
		return
	}
	if p.samples[r.sound] == nil {
		p.samples[r.sound], _ = binary.Append(nil, binary.LittleEndian, r.sound.Samples(p.options.Volume))
	}
	if sdl.GetQueuedAudioSize(p.device) > maxQueued {
		sdl.ClearQueuedAudio(p.device)
	}
	if err := sdl.QueueAudio(p.device, p.samples[r.sound]); err != nil {
		p.logOnce(err)
		p.close()
	}
}

func (p *Player) open() (err error) {
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return err
	}
	name, err := findOutput(p.options.Output)
	if err != nil {
		p.logOnce(err) // the default device is better than none
	}
	want := sdl.AudioSpec{Freq: chime.Rate, Format: sdl.AUDIO_S16LSB, Channels: 1, Samples: 1024}
	p.device, err = sdl.OpenAudioDevice(name, false, &want, nil, 0)
	if err != nil {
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

func (p *Player) logOnce(err error) {
	if !strings.Contains(p.logged, err.Error()) && len(p.logged) < 4096 {
		p.logged += err.Error()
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
