package jigsaw

import (
	"image"
	"image/color"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/jigsaw/cut"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// frame is the place on the screen that the picture belongs in, and the pieces that are cut to fit it.
type frame struct {
	game.Services
	ui.Grid
	picture exhibit.Picture
	size    puzzle.Size
	cut     cut.Cut
	guided  bool // the picture and its cut show faintly in it

	whole      *scene.Image
	unreadable bool
	style      cut.Style   // that pieces has, or will have
	pieces     *cut.Pieces // nil while they are being cut
}

func newFrame(s game.Services, deal game.Deal) frame {
	return frame{Services: s, picture: deal.Picture, size: deal.Size, cut: cut.New(deal.Size, deal.Rand)}
}

// add puts the frame in a rectangle of the screen, and has the pieces cut once the picture has been rendered.
func (f *frame) add(page *ui.Page, r image.Rectangle) game.Frame {
	f.Grid = ui.NewGrid(page.Drawable(r), f.size.Cols, f.size.Rows, 0)
	rim := 2 * page.Line
	page.Panel(page.Flip(f.Bounds().Inset(-rim)), rim, page.Well)
	page.Frame(page.Flip(f.Bounds().Inset(-rim)), rim, page.Line, page.Edge)

	rendering := page.Views.Get(exhibit.View{Key: f.picture.Key, Crop: f.picture.Crop, Size: f.Bounds().Size()})
	rendered := rendering.View.Key != ""
	f.whole = rendering.Image
	f.unreadable = rendered && f.whole == nil
	style := cut.Style{Cell: f.Cell, Line: page.Line, Ring: min(2*page.Line+2, max(3, f.Cell.X/18)), MaxImage: page.MaxImage}
	if f.Cell != f.style.Cell {
		f.style = cut.Style{}
		f.pieces = nil
	}
	if rendered && style != f.style {
		f.startCutting(style)
	}
	return game.Frame{Rect: f.Bounds()}
}

func (f *frame) startCutting(style cut.Style) {
	f.style = style
	var picture image.Image
	if f.whole != nil {
		picture = f.whole.Pixels()
	}
	shapes := f.cut
	f.Start(func() func() {
		pieces := shapes.Apply(picture, style)
		return func() {
			if style == f.style {
				f.pieces = &pieces
			}
		}
	})
}

// Ready reports whether the pieces have been cut.
func (f *frame) Ready() bool { return f.pieces != nil }

func (f *frame) drawGuide(s *scene.Scene) {
	if f.guided {
		ui.Put(s, f.whole, f.Bounds(), ui.Fade(ui.White, game.FaintPicture))
		ui.Put(s, f.pieces.Guide, f.Bounds(), ui.Fade(f.Kit.Ink, .45))
	}
}

// put draws one of a piece's sprites, so that its body fills a rectangle.
func (f *frame) put(s *scene.Scene, sprites []scene.Sprite, piece int, body image.Rectangle, tint color.NRGBA) {
	sprite := sprites[piece]
	home := f.At(piece).Sub(f.Origin)
	sprite.To = image.Rectangle{mapPoint(sprite.To.Min, home, body), mapPoint(sprite.To.Max, home, body)}
	sprite.Tint = tint
	s.Add(sprite)
}

func (f *frame) drawShadow(s *scene.Scene, piece int, body image.Rectangle, opacity float64) {
	fall := max(2, min(f.Cell.X, f.Cell.Y)/16)
	f.put(s, f.pieces.Shadows, piece, body.Add(image.Pt(fall*2/3, fall)), ui.Fade(ui.White, .8*opacity))
}

// drawRing gives the ring a rim, which sets it off from any picture.
func (f *frame) drawRing(s *scene.Scene, piece int, body image.Rectangle, ink, rim color.NRGBA) {
	for _, corner := range [...]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		f.put(s, f.pieces.Rings, piece, body.Add(corner), rim)
	}
	f.put(s, f.pieces.Rings, piece, body, ink)
}

func (f *frame) DrawPiece(s *scene.Scene, piece int, body image.Rectangle, opacity float64) {
	if f.Ready() {
		f.put(s, f.pieces.Faces, piece, body, ui.Fade(ui.White, opacity))
	}
}

func (f *frame) DrawMark(s *scene.Scene, piece int, body image.Rectangle, opacity float64) {
	if f.Ready() {
		f.drawRing(s, piece, body, ui.Fade(f.Kit.Accent, opacity), ui.Fade(f.Kit.OnAccent, opacity))
	}
}

// mapPoint returns the point that lies by one rectangle as another point lies by another.
func mapPoint(at image.Point, from, to image.Rectangle) image.Point {
	at = at.Sub(from.Min)
	return image.Pt(at.X*to.Dx()/max(from.Dx(), 1), at.Y*to.Dy()/max(from.Dy(), 1)).Add(to.Min)
}
