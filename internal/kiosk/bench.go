package kiosk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/visit"
)

const benchTime = time.Minute

// Bench has an actor play the exhibit as it is set up, and prints the figures. It serves
// nothing, changes nothing and keeps its plays out of the statistics.
func Bench(ctx context.Context, o Options, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "kiosk-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	options := o.forService()
	options.ReadOnly = true
	options.StatsDir = scratch
	l, err := newLoop(ctx, options, new(uint64(1)))
	if err != nil {
		return err
	}
	m, err := l.measure(benchTime)
	if err != nil {
		return err
	}
	if len(m.work) == 0 {
		return errors.New("it was stopped before it had drawn anything")
	}
	m.print(out, o.Version)
	return nil
}

// measure lets an actor play for a time.
func (l *loop) measure(length time.Duration, jobs ...func(context.Context)) (*meter, error) {
	m := &meter{}
	l.actor = visit.NewActor(l.app, l.handle)
	l.onFrame = func(frame frameStats) {
		m.add(frame)
		if m.length >= length && m.memory == 0 {
			m.memory = machine.Memory()
			l.stop()
		}
		m.screen = l.screen.Info()
		m.games = l.actor.Games
	}
	return m, l.run(jobs...)
}

// meter gathers the figures of a run. The first frame, which starts the graphics driver, is not among them.
type meter struct {
	screen display.Info
	games  int
	memory int64 // at the end

	first, last frameStats
	length      time.Duration
	work        []time.Duration // of each frame drawn, less its wait for the screen
	gaps        []time.Duration // between frames, while something moved
	dropped     int
	most        display.Cost
}

func (m *meter) add(frame frameStats) {
	last := m.last
	m.last = frame
	if m.first == (frameStats{}) {
		m.first = frame
		return
	}
	m.length = frame.began - m.first.began - m.first.took
	if !frame.drawn {
		return
	}
	m.work = append(m.work, frame.took-frame.cost.Waited)
	if last.moving {
		gap := frame.began + frame.took - last.began - last.took
		m.gaps = append(m.gaps, gap)
		m.dropped += max(0, int((gap-frameTime/2)/frameTime))
	}
	m.most.Calls = max(m.most.Calls, frame.cost.Calls)
	m.most.Fill = max(m.most.Fill, frame.cost.Fill)
	m.most.TextureBytes = max(m.most.TextureBytes, frame.cost.TextureBytes)
}

// percentile returns the time, in milliseconds, that so many in a hundred are within.
func percentile(times []time.Duration, percent int) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[(len(times)*percent+99)/100-1].Seconds() * 1000
}

func (m *meter) print(w io.Writer, version string) {
	s := m.screen
	fmt.Fprintf(w, "kiosk %s, %dx%d, %s, %s\n", version, s.Panel.X, s.Panel.Y, s.Driver, s.Renderer)
	fmt.Fprintf(w, "%.0f s, %d games, %d frames\n\n", m.length.Seconds(), m.games, len(m.work))
	fmt.Fprintf(w, "%-24s%8s%8s%8s%8s\n", "milliseconds", "50%", "95%", "99%", "most")
	row := func(name string, times []time.Duration) {
		fmt.Fprintf(w, "%-24s%8.1f%8.1f%8.1f%8.1f\n", name, percentile(times, 50), percentile(times, 95), percentile(times, 99), percentile(times, 100))
	}
	row("work for a frame", m.work)
	row("between moving frames", m.gaps)
	fmt.Fprintf(w, "\ndropped frames, at 60 Hz: %d of %d\n", m.dropped, m.dropped+len(m.gaps))
	fmt.Fprintf(w, "most in a frame: %d draw calls, %.1f screenfuls, %.1f MB of textures\n", m.most.Calls, m.most.Fill, megabytes(m.most.TextureBytes))
	if m.memory > 0 {
		fmt.Fprintf(w, "memory (PSS): %.1f MB\n", megabytes(m.memory))
	}
}

func megabytes[T int | int64](bytes T) float64 { return float64(bytes) / (1 << 20) }
