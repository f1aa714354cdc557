//go:build js

package main

import (
	"bytes"
	"math/rand/v2"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/words/visitor"
)

// stage is a visit with its exhibit's files.
type stage struct {
	exhibit  manifest.Manifest
	pictures map[string]manifest.Picture // by key
	host     *ui.Host
	app      *visit.App
	// rendering has the views that are being made.
	rendering map[exhibit.View]bool
	// due has the jobs that are still to be started.
	due []game.Job
}

func newStage(m manifest.Manifest, seed uint64) *stage {
	catalog, err := visitor.Import(m.Messages)
	if err != nil {
		panic(err) // the kiosk has loaded the same ones
	}
	m.Config.Title = func(tag string) string { return m.Titles[tag] }
	s := &stage{exhibit: m, pictures: map[string]manifest.Picture{}, host: ui.NewHost(), rendering: map[exhibit.View]bool{}}
	s.app = visit.New(s.host, m.Config, catalog, rand.New(rand.NewPCG(seed, 0)))
	var pictures []exhibit.Picture
	for _, p := range m.Pictures {
		s.pictures[p.Key] = p
		pictures = append(pictures, p.Picture)
	}
	s.app.SetPictures(pictures)
	if m.BrandingFont != "" {
		s.due = append(s.due, func() func() {
			data, _ := fetch(m.BrandingFont)
			font, _ := text.ParseBrandingFont(data) // without it, headings are in a built-in font
			return func() { s.host.UseForHeadings(m.Config.HeadingFont, font) }
		})
	}
	return s
}

// takeJobs returns the slow work that the screens have come to need.
func (s *stage) takeJobs() []game.Job {
	jobs := s.due
	s.due = nil
	views, _ := s.host.Views.Missing()
	for _, view := range views {
		if !s.rendering[view] {
			s.rendering[view] = true
			jobs = append(jobs, s.renderView(view))
		}
	}
	for _, file := range s.host.MissingFonts() {
		jobs = append(jobs, s.loadFont(file))
	}
	return jobs
}

func (s *stage) renderView(view exhibit.View) game.Job {
	file, crop := view.Key, view.Crop // which is right for the logo
	if p, isPicture := s.pictures[view.Key]; isPicture {
		file, crop = p.Source(view)
	}
	return func() func() {
		rendering := render(file, crop, view)
		return func() {
			delete(s.rendering, view)
			s.host.AddRendering(rendering)
		}
	}
}

func (s *stage) loadFont(font text.FontFile) game.Job {
	return func() func() {
		data, _ := fetch(s.exhibit.Fonts[font]) // with none, the next font is tried
		loaded := text.Parse(font, bytes.NewReader(data))
		return func() { s.host.AddFont(loaded) }
	}
}
