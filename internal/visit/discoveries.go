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
	// ring is round the detail, and at is where its title goes, clear of that.
	ring, at image.Rectangle
}

// locate returns where on the screen a detail is, and false if the puzzle does not have it.
func (p *play) locate(detail exhibit.Detail) (image.Point, bool) {
	frame, whole := p.layout.Rect, image.Rectangle{Max: p.picture.Size}
	part, spot := p.picture.Crop.Part(whole, frame.Size()), detail.In(whole)
	return exhibit.Rescale(image.Rectangle{spot, spot}.Sub(part.Min), part.Size(), frame.Size()).Min.Add(frame.Min), spot.In(part)
}

// find notices those that have just been put in place.
func (all *discoveries) find(p *play) {
	a := p.app
	for i, detail := range p.picture.Details {
		if at, isThere := p.locate(detail); isThere && all[i].until == 0 && p.board.Locked(at) {
			all[i] = discovery{until: a.clock.Now + discoveryTime, appear: a.clock.Animate(250 * time.Millisecond)}
			a.reader.Announce(a.config.Translate(a.say, detail.Captions, detail.Message).Title)
		}
	}
}

func (all *discoveries) compose(page *ui.Page, p *play, stage image.Rectangle) {
	a, room := p.app, page.Flip(stage).Inset(page.Em)
	if p.win == nil {
		all.find(p)
	}
	for i, detail := range p.picture.Details {
		d, title := &all[i], a.config.Translate(a.say, detail.Captions, detail.Message).Title
		d.title = text.Block{}
		if d.until <= a.clock.Now || title == "" || p.win != nil {
			continue
		}
		spot, _ := p.locate(detail)
		d.ring = image.Rectangle{spot, spot}.Inset(-max(page.Em, min(p.layout.Rect.Dx(), p.layout.Rect.Dy())/10))
		d.title = page.Set(title, room.Size().Div(2), ui.Style{Font: text.Bold, Ems: 1.15 * page.Reading, Lines: 2, Align: text.Centre})
		away := image.Pt(0, (d.ring.Dy()+d.title.Size.Y)/2+page.Gap)
		d.at = ui.Centred(d.ring, d.title.Size).Sub(away)
		if d.at.Min.Y < room.Min.Y {
			d.at = d.at.Add(away.Mul(2))
		}
		d.at = keepWithin(d.at, room)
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
			drawRing(s, k, d.ring, shown)
			pill := image.Rect(d.at.Min.X-k.Gap, d.at.Min.Y-k.Gap/3, d.at.Max.X+k.Gap, d.at.Max.Y+k.Gap/3)
			k.Box(s, pill.Inset(-k.Line), k.Radius+k.Line, ui.Fade(k.Ground, shown))
			k.Box(s, pill, k.Radius, ui.Fade(k.Ink, shown))
			ui.PutText(s, d.title, d.at.Min, ui.Fade(k.Ground, shown))
		}
	}
}
