//go:build js

package main

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/visit"
)

// loop plays one stage on the page's canvas.
type loop struct {
	*stage
	panel   ui.Panel
	stream  input.Stream
	scene   scene.Scene
	painter *painter
	// address names a picture that is to be played next, or is "".
	address string
	speaker speaker
}

func (l *loop) play(m manifest.Manifest) {
	l.stage = newStage(m, rand.Uint64())
	l.host.SetPanel(l.panel)
	l.host.Hands.AssumeSelect(input.Keyboard)
	l.stream = input.Stream{Matrix: input.Scale(l.panel.Size), Emit: l.host.Handle}
	l.speaker.hush()
	l.painter = newPainter(worker.Get("canvas"))
}

// setPanel keeps any game, and lets go of its pieces.
func (l *loop) setPanel(panel ui.Panel) {
	l.panel = panel
	if l.stage != nil {
		l.stream.CancelFingers(now())
		l.stream.Matrix = input.Scale(panel.Size)
		l.host.SetPanel(panel)
	}
}

func (l *loop) feed(e input.Event) {
	l.host.Clock.Now = now()
	e.Time = min(e.Time, l.host.Clock.Now)
	l.stream.Feed(e)
}

func (l *loop) startSpeech() {
	l.host.Clock.Now = now()
	l.app.StartSpeech()
}

func (l *loop) said(serial int, spoken bool) {
	l.host.Clock.Now = now()
	l.speaker.finish(serial, spoken)
}

// wake asks for a frame at the next refresh of the screen.
func (l *loop) wake() { worker.Call("wakeAfter", 0) }

func (l *loop) frame() {
	if l.stage == nil || !l.host.Ready() {
		return
	}
	began := now()
	l.host.Clock.Now = began
	inputDue := l.stream.Tick(began)
	l.host.Update(began)
	if l.followAddress() {
		l.host.Update(began)
	}
	l.startRequests()
	l.host.Draw(&l.scene)
	if l.painter.paint(&l.scene, l.panel.Size) {
		l.speaker.tell(l.app)
	}
	if due := min(inputDue, l.host.Clock.Next()); due != input.Never {
		worker.Call("wakeAfter", max(0, float64(due-now())/float64(time.Millisecond)))
	}
}

// followAddress reports whether it has started a game. A picture that has left the exhibit starts none.
func (l *loop) followAddress() bool {
	if l.address == "" {
		return false
	}
	name := manifest.NameFor(l.address)
	l.address = ""
	i := slices.IndexFunc(l.exhibit.Pictures, func(p manifest.Picture) bool { return p.Name == name })
	if i >= 0 {
		l.app.Play(l.exhibit.Pictures[i].Picture)
	}
	return i >= 0
}

// startRequests passes over those for statistics and storage, as there are none.
func (l *loop) startRequests() {
	for _, job := range l.takeJobs() {
		l.start(job)
	}
	for _, request := range l.app.Requests() {
		switch request := request.(type) {
		case visit.Job:
			l.start(game.Job(request))
		case visit.OpenCloseup:
			l.start(l.openCloseup(request))
		case visit.Sound:
			playChime(chime.Sound(request))
		case visit.Speak:
			l.speaker.speak(request)
		case visit.Hush:
			l.speaker.hush()
		}
	}
}

// start lets the present frame be shown first, as there is only one thread.
func (l *loop) start(job game.Job) {
	go func() {
		_, _ = await(worker.Call("pause"))
		finish := job()
		inbox <- func() {
			l.host.Clock.Now = now()
			finish()
			l.wake()
		}
	}()
}

func (l *loop) openCloseup(request visit.OpenCloseup) game.Job {
	file := l.pictures[request.Picture.Key].WholeFile
	return func() func() {
		whole, err := decode(file)
		return func() {
			if err == nil {
				request.Ready(whole)
			}
		}
	}
}

func playChime(s chime.Sound) {
	const volume = .7 // the device has its own control
	samples, _ := binary.Append(nil, binary.LittleEndian, s.Samples(volume))
	post("chime", map[string]any{"samples": arrayOf(samples), "rate": chime.Rate})
}
