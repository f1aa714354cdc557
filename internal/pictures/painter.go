package pictures

import (
	"context"
	"log/slog"

	"puzzlekiosk/internal/art"
	"puzzlekiosk/internal/exhibit"
)

// Painter renders views, one at a time, away from the frame loop.
type Painter struct {
	cache  Cache
	orders chan []exhibit.View
	log    *slog.Logger

	// A screen wants several views of one picture, so the last one decoded is kept.
	name   string
	source art.Source
}

// NewPainter returns a Painter that does nothing until Run.
func NewPainter(cache Cache, log *slog.Logger) *Painter {
	return &Painter{cache: cache, orders: make(chan []exhibit.View, 1), log: log}
}

// Order replaces the views that are still to do. It never blocks, and is for one goroutine.
func (p *Painter) Order(views []exhibit.View) { replace(p.orders, views) }

// Run renders what is ordered until ctx ends.
func (p *Painter) Run(ctx context.Context, deliver func(exhibit.Rendering)) {
	var queue []exhibit.View
	for {
		if len(queue) == 0 || len(p.orders) > 0 {
			select {
			case queue = <-p.orders:
				continue
			case <-ctx.Done():
				return
			}
		}
		deliver(p.Render(queue[0]))
		queue = queue[1:]
	}
}

// Render makes one view at once.
func (p *Painter) Render(v exhibit.View) exhibit.Rendering {
	if name := source(v); p.name != name {
		p.name, p.source = "", nil
		decoded, err := p.cache.load(name)
		if err != nil {
			p.log.Warn("picture cannot be shown", "reason", err)
			return exhibit.Rendering{View: v}
		}
		p.name, p.source = name, decoded
	}
	return art.Render(p.source, v)
}
