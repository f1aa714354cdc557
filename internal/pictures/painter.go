package pictures

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"os"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/vips"
	"puzzlekiosk/internal/machine/crashnote"
	"puzzlekiosk/internal/ui/art"
)

// Painter renders views, one at a time, away from the frame loop.
type Painter struct {
	// InHand notes the picture that Run is working on.
	InHand crashnote.Note

	cache  Cache
	orders chan []exhibit.View
	log    *slog.Logger

	// A screen wants several views of one picture, so the last one decoded is kept until they are made.
	name   string
	source image.Image

	logoPath func() string
	logoID   fileID // of the file last tried
	logo     image.Image
}

// NewPainter returns a Painter that does nothing until Run. logo returns a path, or "" for none.
func NewPainter(cache Cache, logo func() string, log *slog.Logger) *Painter {
	return &Painter{cache: cache, logoPath: logo, orders: make(chan []exhibit.View, 1), log: log}
}

// Order replaces the views that are still to do. It never blocks, and is for one goroutine.
func (p *Painter) Order(views []exhibit.View) { replace(p.orders, views) }

// Run renders what is ordered until ctx ends.
func (p *Painter) Run(ctx context.Context, deliver func(exhibit.Rendering)) {
	var queue []exhibit.View
	for {
		if len(queue)+len(p.orders) == 0 {
			p.name, p.source = "", nil
		}
		if len(queue) == 0 || len(p.orders) > 0 {
			select {
			case queue = <-p.orders:
				continue
			case <-ctx.Done():
				return
			}
		}
		p.InHand.Hold(queue[0].Key)
		rendering := p.Render(ctx, queue[0])
		p.InHand.Release()
		deliver(rendering)
		queue = queue[1:]
	}
}

// Render makes one view at once.
func (p *Painter) Render(ctx context.Context, v exhibit.View) exhibit.Rendering {
	decoded, err := p.decode(ctx, v)
	if err != nil {
		p.log.Warn("picture cannot be shown", "reason", err)
	}
	if decoded == nil {
		return exhibit.Rendering{View: v}
	}
	return art.Render(decoded, v)
}

func (p *Painter) decode(ctx context.Context, v exhibit.View) (_ image.Image, err error) {
	if v.Key == exhibit.LogoKey {
		return p.decodeLogo(ctx)
	}
	if name := source(v); p.name != name {
		p.name, p.source = "", nil // so that two are never in memory
		if p.source, err = p.cache.load(name); err == nil {
			p.name = name
		}
	}
	return p.source, err
}

// decodeLogo tries each version of the logo once.
func (p *Painter) decodeLogo(ctx context.Context) (_ image.Image, err error) {
	path := p.logoPath()
	id := fileID(path)
	if info, err := os.Stat(path); err == nil {
		id = identify(path, info)
	}
	if id != p.logoID {
		p.logoID, p.logo = id, nil
		if path != "" {
			p.logo, err = LoadLogo(ctx, path)
		}
		if refusal := new(vips.Refusal); errors.As(err, &refusal) && refusal.Passing && id != fileID(path) {
			p.logoID = "" // the machine was at fault, as when memory is short
		}
	}
	return p.logo, err
}

// LoadLogo reads a logo, keeping its transparency.
func LoadLogo(ctx context.Context, path string) (image.Image, error) {
	logo, err := vips.DecodeOn(ctx, path, smallSide, color.Transparent)
	if err != nil {
		return nil, fmt.Errorf("the logo %s: %w", path, err)
	}
	return logo, nil
}
