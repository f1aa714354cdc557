// Package sound plays chimes and speech through SDL, and stays silent where it cannot.
package sound

import (
	"cmp"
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

	"puzzlekiosk/internal/latest"
	"puzzlekiosk/internal/sound/chime"
)

const (
	// An open device costs CPU even in silence, and HDMI's may vanish with its display.
	quietTime = time.Minute
	// A screen's loudspeakers are silent for so long after HDMI's sound starts.
	hdmiWaking = time.Second
	// Most kiosks that have no device never get one, so tries grow further apart.
	firstRetry   = 30 * time.Second
	longestRetry = 4 * time.Hour
	// With more bytes than this still to play (an eighth of a second), a new sound cuts in rather than coming late.
	maxQueued = chime.Rate * 2 / 8
)

// Options says how to play.
type Options struct {
	Volume float64 // from 0 to 1
	Output Choice
	// MustBeHeard has a sound wait for a screen's loudspeakers to wake, rather than be lost.
	MustBeHeard bool
}

// Player plays one thing at a time, on a goroutine of its own, since opening a device can take seconds.
type Player struct {
	log        *slog.Logger
	root       fs.FS // the machine's files
	fallback   output
	closeAfter time.Duration
	requests   chan request
	streams    chan stream
	holds      *latest.Value[*Choice]

	device sdl.AudioDeviceID
	output Choice
	awake  time.Time // from when the device is heard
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
	return &Player{
		log: log, root: os.DirFS("/"), fallback: defaultOutput(), closeAfter: quietTime,
		requests: make(chan request, 2), streams: make(chan stream), holds: latest.New[*Choice](),
	}
}

// Play never blocks. A sound that cannot be played promptly is dropped.
func (p *Player) Play(s chime.Sound, o Options) {
	select {
	case p.requests <- request{s, o}:
	default:
	}
}

// Hold opens an output and keeps it open until Release, so that a visit's first sounds are not lost. Both are for one goroutine, and never block.
func (p *Player) Hold(output Choice) { p.holds.Set(&output) }

// Release lets the output close when it has been quiet for a while.
func (p *Player) Release() { p.holds.Set(nil) }

// Run plays until ctx ends. It leaves the device to the end of the process, so as not to race the screen in closing SDL.
func (p *Player) Run(ctx context.Context) {
	runtime.LockOSThread() // SDL keeps an error with the thread that met it
	var held *Choice
	for {
		select {
		case held = <-p.holds.Changes():
			if held != nil {
				_ = p.use(*held, p.retry) // which logs a failure
			}
		case r := <-p.requests:
			p.play(r)
		case s := <-p.streams:
			s.done <- p.stream(s)
		case <-time.After(p.closeAfter):
			if held == nil {
				p.close()
			}
		case <-ctx.Done():
			return
		}
	}
}

func (p *Player) play(r request) {
	retry := p.retry
	if r.options.MustBeHeard {
		retry = 0
	}
	if p.use(r.options.Output, retry) != nil {
		return
	}
	if r.options.MustBeHeard {
		time.Sleep(time.Until(p.awake))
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
func (p *Player) use(output Choice, wait time.Duration) error {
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

// open tries each output in turn, since any is better than none, and an HDMI socket that is empty cannot be opened.
func (p *Player) open() (err error) {
	quietenALSA()
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return err
	}
	for _, o := range p.outputs(p.output) {
		if err = p.playOn(o); err != nil {
			continue
		}
		if name := p.output.Name; name != "" && !o.isCalled(name) {
			p.logOnce(fmt.Errorf("no output that is called %q can be opened, so it plays on %s", name, cmp.Or(o.name, "the default")))
		}
		return nil
	}
	sdl.QuitSubSystem(sdl.INIT_AUDIO)
	return err
}

func (p *Player) playOn(o output) (err error) {
	if p.device, err = o.open(); err != nil {
		return err
	}
	sdl.PauseAudioDevice(p.device, false)
	p.awake = time.Now()
	switch {
	case o.card == nil:
	case o.card.Connector() != "":
		p.awake = p.awake.Add(hdmiWaking)
	default:
		ctx, cancel := context.WithTimeout(context.Background(), stallTime)
		defer cancel()
		if err := o.card.OpenMixer(ctx); err != nil {
			p.logOnce(fmt.Errorf("%s may be muted or quiet: %w", o.name, err))
		}
	}
	return nil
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
