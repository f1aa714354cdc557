//go:build js

package main

import (
	"image"
	"syscall/js"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/visit"
)

// drawStill answers with a picture of the invitation, or of the first picture's label, as the kiosk would draw it.
func drawStill(m manifest.Manifest, message js.Value) {
	const fadeTime = time.Second
	s := newStage(m, 1)
	s.host.SetPanel(m.Panel)
	s.host.Update(0)
	part := func() image.Rectangle { return image.Rectangle{Max: m.Panel.Size} }
	if message.Get("ofLabel").Bool() {
		part = s.app.ShowStory(m.Pictures[0].Picture)
	}
	s.settle()
	s.host.Update(fadeTime)

	var frame scene.Scene
	s.host.Draw(&frame)
	canvas := js.Global().Get("OffscreenCanvas").New(1, 1)
	newPainter(canvas).paint(&frame, m.Panel.Size)
	r := part()
	still, _ := await(js.Global().Call("createImageBitmap", canvas, r.Min.X, r.Min.Y, max(1, r.Dx()), max(1, r.Dy())))
	post("still", map[string]any{"serial": message.Get("serial"), "bitmap": still})
}

// settle does all the slow work that the screen needs, while time stands still.
func (s *stage) settle() {
	for {
		s.host.Update(0)
		jobs := s.takeJobs()
		for _, request := range s.app.Requests() {
			if job, isJob := request.(visit.Job); isJob {
				jobs = append(jobs, game.Job(job))
			}
		}
		if len(jobs) == 0 {
			return
		}
		for _, job := range jobs {
			finish := job()
			finish()
		}
	}
}
