package visit

import (
	"cmp"
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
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

// celebration is the moment between the last move and the reward. The table is cleared, and the
// picture is lifted and hung in a frame above a few words. In a race it stays where it is.
type celebration struct {
	play   *play
	record Record
	first  bool // in a race
	finish finish
	lift   ui.Motion
	end    time.Duration
	glints [24]input.Point // how far each drifts from behind the picture, in lengths of that

	hung    image.Rectangle
	large   *scene.Image
	words   text.Block
	wordsAt image.Rectangle
}

func celebrate(p *play, r Record, first bool) *celebration {
	const liftTime, holdTime = 650 * time.Millisecond, 1300 * time.Millisecond
	a := p.app
	c := &celebration{play: p, record: r, first: first, finish: startFinish(a.clock)}
	wait := c.finish.seal.End() - a.clock.Now
	c.end = c.finish.seal.End() + liftTime + holdTime
	if !a.clock.ReduceMotion {
		c.lift = a.clock.After(wait, liftTime+holdTime)
	}
	for i := range c.glints {
		side := float64(i%2*2 - 1) // not below, where the words are
		c.glints[i] = input.Point{X: side * (.58 + .25*a.rng.Float64()), Y: (float64(i)+a.rng.Float64())/float64(len(c.glints)) - .55}
	}
	return c
}

func (c *celebration) compose(page *ui.Page, stage image.Rectangle) {
	p, room := c.play, page.Flip(stage).Inset(int(float64(page.Margin)*page.Far))
	praise := p.praise()
	if c.first {
		praise = "first"
	} else if p.race != nil {
		praise = "well_done_both"
	}
	c.words = page.Set(p.app.say.Say(praise), room.Size().Sub(ui.Square(2*page.Em)), ui.Style{Font: text.Heading, Ems: 2 * page.Far, Lines: 1})
	c.hung, c.large = p.layout.Rect, p.whole
	if p.race != nil {
		strip := image.Rect(c.hung.Min.X, c.hung.Max.Y-c.words.Size.Y-2*page.Em, c.hung.Max.X, c.hung.Max.Y)
		c.wordsAt = keepWithin(ui.Centred(strip, c.words.Size), room.Inset(page.Em))
		return
	}
	below := c.words.Size.Y + 2*page.Em
	size := page.Drawable(image.Rectangle{Max: exhibit.Fit(c.hung.Size(), image.Pt(room.Dx()*9/10, room.Dy()-below-page.Em))}).Size()
	room = ui.Centred(room, image.Pt(room.Dx(), size.Y+below))
	c.hung = ui.Centred(ui.CutTop(&room, size.Y, 2*page.Em), size)
	c.wordsAt = ui.Centred(room, c.words.Size)
	c.large = cmp.Or(page.Uncut(p.picture, size, 0), p.whole)
}

func (c *celebration) draw(s *scene.Scene) {
	p, k, now := c.play, c.play.app.kit, c.play.app.clock.Now
	if p.race != nil {
		c.finish.draw(s, now, p.whole, c.hung)
		shown := c.finish.seal.Out(now)
		plaque := image.Rect(c.wordsAt.Min.X-k.Em, c.wordsAt.Min.Y-k.Gap/2, c.wordsAt.Max.X+k.Em, c.wordsAt.Max.Y+k.Gap/2)
		k.Box(s, plaque, k.Radius, ui.Fade(k.Accent, shown))
		ui.PutText(s, c.words, c.wordsAt.Min, ui.Fade(k.OnAccent, shown))
		return
	}
	if now < c.finish.seal.End() {
		c.finish.draw(s, now, p.whole, p.layout.Rect)
		return
	}
	t := c.lift.Linear(now)
	lifted := min(1, 3*t)
	lifted = lifted * lifted * (3 - 2*lifted)
	ui.Veil(s, min(1, 2*lifted))
	picture := ui.Between(p.layout.Rect, c.hung, lifted)
	if t < 1 && !c.record.Shown {
		for i, way := range c.glints {
			at := ui.Middle(picture).Add(input.Point{X: way.X * float64(picture.Dx()), Y: way.Y * float64(picture.Dy())}.Mul(.7 + .3*c.lift.Out(now)).Pixel())
			k.Icon(s, art.OneStar, image.Rectangle{at, at}.Inset(-k.Ems(k.Far*(.5+.25*float64(i%3)))), ui.Fade(k.Accent, min(lifted, 3*(1-t))))
		}
	}
	k.Outline(s, picture.Inset(-k.Ems(.7*k.Far)), 0, 2*k.Line, ui.Fade(k.Accent, lifted))
	ui.Put(s, c.large, picture, ui.White)
	ui.PutText(s, c.words, c.wordsAt.Min, ui.Fade(k.Ink, 4*lifted-3))
}
