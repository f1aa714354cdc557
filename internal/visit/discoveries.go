package visit

import (
	"image"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

const discoveryTime = 4 * time.Second

// discoveries names each of a picture's details for a moment, when the piece that has it is put in place.
type discoveries [exhibit.MaxDetails]discovery

type discovery struct {
	until  time.Duration // 0 until it has been found
	appear ui.Motion
	title  text.Block // empty unless it is on show
	at     image.Rectangle
}

func (all *discoveries) compose(page *ui.Page, p *play) {
	a, frame, whole := p.app, p.layout.Rect, image.Rectangle{Max: p.picture.Size}
	part := p.picture.Crop.Part(whole, frame.Size())
	for i, detail := range p.picture.Details {
		d, spot := &all[i], detail.In(whole)
		d.title = text.Block{}
		if !spot.In(part) || p.win != nil {
			continue
		}
		at := exhibit.Rescale(image.Rectangle{spot, spot}.Sub(part.Min), part.Size(), frame.Size()).Min.Add(frame.Min)
		title := a.translate(a.say, detail.Captions, detail.Message).Title
		if d.until == 0 && p.board.Locked(at) {
			d.until = a.clock.Now + discoveryTime
			d.appear = a.clock.Animate(250 * time.Millisecond)
			a.reader.Announce(title)
		}
		if d.until > a.clock.Now && title != "" {
			d.title = page.Set(title, frame.Size().Sub(ui.Square(2*page.Em)), ui.Style{Font: text.Bold, Ems: 1.15, Lines: 2, Align: text.Centre})
			d.at = keepWithin(ui.Centred(image.Rectangle{at, at}, d.title.Size), frame.Inset(page.Em))
		}
	}
}

func keepWithin(r, room image.Rectangle) image.Rectangle {
	return r.Add(image.Pt(max(room.Min.X-r.Min.X, min(0, room.Max.X-r.Max.X)), max(room.Min.Y-r.Min.Y, min(0, room.Max.Y-r.Max.Y))))
}

func (all *discoveries) update(a *App) {
	for i := range all {
		if d := &all[i]; d.title.Image != nil && a.clock.Reached(d.until) {
			d.title = text.Block{}
		}
	}
}

func (all *discoveries) draw(s *scene.Scene, a *App) {
	k := a.kit
	for i := range all {
		if d := &all[i]; d.title.Image != nil {
			shown := d.appear.Out(a.clock.Now)
			pill := image.Rect(d.at.Min.X-k.Gap, d.at.Min.Y-k.Gap/3, d.at.Max.X+k.Gap, d.at.Max.Y+k.Gap/3)
			k.Box(s, pill.Inset(-k.Line), k.Radius+k.Line, ui.Fade(k.Ground, shown))
			k.Box(s, pill, k.Radius, ui.Fade(k.Ink, shown))
			ui.PutText(s, d.title, d.at.Min, ui.Fade(k.Ground, shown))
		}
	}
}
