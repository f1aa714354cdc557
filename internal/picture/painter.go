package picture

import (
	"context"
	"image"
	"log/slog"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/latest"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/picture/raster"
)

// Painter renders views, one at a time, away from the frame loop.
type Painter struct {
	cache     Cache
	logo      *Logo
	log       *slog.Logger
	crashNote crashnote.Note
	wanted    *latest.Value[[]exhibit.View]

	// A screen wants several views of one picture, so the last one decoded is kept until they are made.
	sourceName string
	source     image.Image
}

// NewPainter returns a Painter that does nothing until Run.
func (l *Library) NewPainter() *Painter {
	return &Painter{cache: l.cache, logo: l.logo, log: l.log, crashNote: l.crashes.Painter, wanted: latest.New[[]exhibit.View]()}
}

// Request replaces the views that are still to do. It never waits, and is for one goroutine.
func (p *Painter) Request(views []exhibit.View) { p.wanted.Set(views) }

// Run renders what is requested until ctx ends.
func (p *Painter) Run(ctx context.Context, deliver func(exhibit.Rendering)) {
	for {
		select {
		case views := <-p.wanted.Changes():
			p.renderAll(ctx, views, deliver)
		case <-ctx.Done():
			return
		}
	}
}

// renderAll stops early if other views are requested.
func (p *Painter) renderAll(ctx context.Context, views []exhibit.View, deliver func(exhibit.Rendering)) {
	for _, view := range views {
		if p.wanted.Pending() {
			return
		}
		p.crashNote.Set(view.Key)
		rendering := p.Render(ctx, view)
		p.crashNote.Clear()
		deliver(rendering)
	}
	if !p.wanted.Pending() {
		p.forgetSource()
	}
}

// Render makes one view at once.
func (p *Painter) Render(ctx context.Context, v exhibit.View) exhibit.Rendering {
	name, crop := p.cache.source(v)
	decoded, err := p.decode(ctx, name)
	if err != nil {
		p.log.Warn("picture cannot be shown", "reason", err)
	}
	if decoded == nil {
		return exhibit.Rendering{View: v}
	}
	return render(decoded, crop, v)
}

// render makes a view from a source that needs another crop than the whole picture would.
func render(source image.Image, crop exhibit.Crop, v exhibit.View) exhibit.Rendering {
	ofSource := v
	ofSource.Crop = crop
	rendering := raster.Render(source, ofSource)
	rendering.View = v
	return rendering
}

func (p *Painter) decode(ctx context.Context, name string) (image.Image, error) {
	if strings.HasPrefix(name, logoPrefix) {
		logo, _ := p.logo.Load(ctx) // Logo.Err reports it, and does not repeat at every view
		return logo, nil
	}
	if name == p.sourceName {
		return p.source, nil
	}
	p.forgetSource() // so that two are never in memory
	source, err := p.cache.load(name)
	if err != nil {
		return nil, err
	}
	p.sourceName, p.source = name, source
	return source, nil
}

func (p *Painter) forgetSource() { p.sourceName, p.source = "", nil }
