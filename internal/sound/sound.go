// Package sound plays chimes and speech through SDL, and stays silent where it cannot.
package sound

import (
	"context"
	"encoding/binary"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/internal/sound/chime"
)

const (
	// An open device costs CPU even in silence, and HDMI's may vanish with its display.
	closeAfter = time.Minute
	// Most kiosks that have no device never get one, so tries grow further apart.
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

// Player plays one thing at a time, on a goroutine of its own, since opening a device can take seconds.
type Player struct {
	log      *slog.Logger
	root     fs.FS // the machine's files
	fallback output
	requests chan request
	streams  chan stream

	device sdl.AudioDeviceID
	output string // as it was asked for
	volume float64
	chimes map[chime.Sound][]byte // at that volume

	failure error
	failed  time.Time
	retry   time.Duration
	logged  string // every error so far, joined
}

type request struct {
	sound   chime.Sound
	options Options
}

// NewPlayer returns a Player that does nothing until Run.
func NewPlayer(log *slog.Logger) *Player {
	return &Player{log: log, root: os.DirFS("/"), fallback: defaultOutput(), requests: make(chan request, 2), streams: make(chan stream)}
}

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
		case s := <-p.streams:
			s.done <- p.stream(s)
		case <-time.After(closeAfter):
			p.close()
		case <-ctx.Done():
			return
		}
	}
}

func (p *Player) play(r request) {
	if p.use(r.options.Output, p.retry) != nil {
		return
	}
	if p.chimes == nil || p.volume != r.options.Volume {
		p.volume = r.options.Volume
		p.chimes = map[chime.Sound][]byte{}
	}
	if p.chimes[r.sound] == nil {
		p.chimes[r.sound], _ = binary.Append(nil, binary.LittleEndian, r.sound.Samples(p.volume))
	}
	if sdl.GetQueuedAudioSize(p.device) > maxQueued {
		sdl.ClearQueuedAudio(p.device)
	}
	if err := sdl.QueueAudio(p.device, p.chimes[r.sound]); err != nil {
		p.logOnce(err)
		p.close()
	}
}

// use has an output open, unless that has failed within the time to wait.
func (p *Player) use(output string, wait time.Duration) error {
	if output != p.output || p.lost() {
		p.close()
		p.output = output
		p.failed = time.Time{}
	}
	if p.device != 0 || time.Since(p.failed) <= wait {
		return p.failure
	}
	if p.failure = p.open(); p.failure == nil {
		p.retry = 0
		return nil
	}
	p.failed = time.Now()
	p.retry = max(firstRetry, min(4*p.retry, longestRetry))
	p.logOnce(fmt.Errorf("playing silently: %w", p.failure))
	return p.failure
}

func (p *Player) lost() bool {
	return p.device != 0 && sdl.GetAudioDeviceStatus(p.device) == sdl.AUDIO_STOPPED
}

// open tries each output that matches, since a Pi's two HDMI sockets have nearly
// the same name and an empty one cannot be opened. The default is better than none.
func (p *Player) open() error {
	quietenALSA()
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return err
	}
	named, err := findOutputs(p.root, p.output)
	if err != nil {
		p.logOnce(err)
	}
	for _, o := range named {
		if err = p.playOn(o); err == nil {
			return nil
		}
	}
	if len(named) > 0 {
		p.logOnce(fmt.Errorf("the output %q cannot be opened: %w", p.output, err))
	}
	if err := p.playOn(p.fallback); err != nil {
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
		return err
	}
	return nil
}

func (p *Player) playOn(o output) (err error) {
	p.device, err = o.open()
	if err == nil {
		sdl.PauseAudioDevice(p.device, false)
	}
	return err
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
