package visit

import (
	"cmp"
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
)

const (
	peekTime     = 3 * time.Second
	peekGrowTime = 180 * time.Millisecond
)

// peek is a look at the finished picture, which grows out of the small one.
// It covers the board for a moment, but a box lid fills the table until it is put away.
type peek struct {
	small, large image.Rectangle
	image        *scene.Image
	motion       ui.Motion
	until        time.Duration // 0 unless it is open
}

func (k *peek) open() bool { return k.until != 0 }

func (k *peek) show(p *play) {
	a := p.app
	k.motion = a.clock.Animate(peekGrowTime)
	k.until = a.clock.Now + peekTime
	if !p.layout.Table.Empty() {
		k.until = input.Never
	}
}

func (k *peek) close(a *App) {
	if k.open() {
		k.motion = a.clock.Animate(peekGrowTime)
		k.until = 0
	}
}

func (k *peek) update(a *App) {
	if k.open() && a.clock.Reached(k.until) {
		k.close(a)
	}
}

func (k *peek) compose(page *ui.Page, p *play) {
	k.small, k.large, k.image = p.layout.Rect, p.layout.Rect, p.whole
	if table := p.layout.Table; !table.Empty() {
		k.large = page.Drawable(page.Flip(ui.Centred(table, exhibit.Fit(k.small.Size(), table.Inset(page.Gap).Size()))))
		if k.open() { // so that a lid that is never opened costs nothing
			k.image = cmp.Or(page.Uncut(p.picture, k.large.Size(), page.Radius), p.whole)
		}
	}
}

func (k *peek) draw(s *scene.Scene, now time.Duration) {
	grown := k.motion.Out(now)
	if !k.open() {
		grown = 1 - grown
	}
	ui.Put(s, k.image, ui.Between(k.small, k.large, grown), ui.Fade(ui.White, grown))
}
