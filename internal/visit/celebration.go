package visit

import (
	"image"
	"math"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// finish is the end of any puzzle: the board settles, and the whole picture fades in over it.
type finish struct{ seal ui.Motion }

func startFinish(clock *ui.Clock) finish {
	return finish{clock.After(game.SettleTime, 550*time.Millisecond)}
}

// covers reports whether the whole picture has hidden the pieces, which then need no drawing.
func (f *finish) covers(now time.Duration, whole *scene.Image) bool {
	return f != nil && whole != nil && now >= f.seal.End()
}

func (f *finish) draw(s *scene.Scene, now time.Duration, whole *scene.Image, r image.Rectangle) {
	ui.Put(s, whole, r, ui.Fade(ui.White, f.seal.Smooth(now)))
}

// celebration is the moment between the last move and the reward.
type celebration struct {
	app    *App
	record Record
	first  bool // in a race
	finish finish
	burst  ui.Motion
	stars  [28]input.Point // how far each flies, in lengths of the picture
	banner text.Block
	at     image.Rectangle
	end    time.Duration
}

func celebrate(a *App, r Record, first bool) *celebration {
	c := &celebration{app: a, record: r, first: first, finish: startFinish(a.clock)}
	c.end = c.finish.seal.End() + 1400*time.Millisecond
	if !a.clock.ReduceMotion && !r.Shown {
		c.burst = a.clock.After(game.SettleTime, c.end-a.clock.Now-game.SettleTime)
	}
	for i := range c.stars {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + a.rng.Float64()) / float64(len(c.stars)))
		c.stars[i] = input.Point{X: cos, Y: sin}.Mul(.35 + .45*a.rng.Float64())
	}
	return c
}

func (c *celebration) words() string {
	if c.first {
		return c.app.say.Say("first")
	}
	return c.app.say.Say(praise(c.record))
}

func (c *celebration) compose(page *ui.Page, picture image.Rectangle) {
	c.banner = page.Set(c.words(), image.Pt(picture.Dx()*3/4, picture.Dy()), ui.Style{Font: text.Bold, Ems: 2, Lines: 1, Ink: page.OnAccent})
	strip := ui.CutBottom(&picture, c.banner.Size.Y+3*page.Gap, 0)
	c.at = ui.Centred(strip, c.banner.Size).Sub(image.Pt(0, page.Gap))
}

func (c *celebration) draw(s *scene.Scene, whole *scene.Image, r image.Rectangle) {
	k, now := c.app.kit, c.app.clock.Now
	c.finish.draw(s, now, whole, r)
	if t := c.burst.Linear(now); t > 0 && t < 1 {
		side := float64(max(r.Dx(), r.Dy()))
		for i, speed := range c.stars {
			way := speed.Mul(c.burst.Out(now)).Add(input.Point{Y: .3 * t * t}).Mul(side)
			at := ui.Middle(r).Add(way.Pixel())
			colour := k.Accent
			if i%3 == 0 {
				colour = ui.White
			}
			k.Icon(s, art.OneStar, image.Rectangle{at, at}.Inset(-k.Em*(2+i%2)/2), ui.Fade(colour, min(12*t, 3*(1-t))))
		}
	}
	shown := c.finish.seal.Out(now)
	pill := c.at.Inset(-k.Gap / 2)
	pill.Min.X, pill.Max.X = pill.Min.X-k.Em, pill.Max.X+k.Em
	k.Box(s, pill, pill.Dy()/2, ui.Fade(k.Accent, shown))
	ui.PutText(s, c.banner, c.at.Min, ui.Fade(k.OnAccent, shown))
}
