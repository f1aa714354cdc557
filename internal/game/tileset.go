package game

import (
	"image"
	"strconv"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

// tileset is a picture cut into pieces, and the board on screen that they fit.
type tileset struct {
	ui.Grid
	sheet  exhibit.Rendering
	radius int
	seam   int

	numbered bool
	numbers  []text.Block
}

// cut adds an empty board to the page, and asks for the picture's pieces to fit it.
func (a *App) cut(page *ui.Page, picture exhibit.Picture, size puzzle.Size, r image.Rectangle, numbered bool) tileset {
	t := a.pieces(picture, size, page.Flip(a.drawable(r)))
	rim := t.seam + t.seam/2
	page.Panel(page.Flip(t.Bounds().Inset(-rim)), t.radius+rim, page.Well)
	// A picture that cannot be read leaves blank tiles, which only numbers make playable.
	if t.numbered = numbered || t.unreadable(); t.numbered {
		style := text.Style{Font: text.Bold, Size: min(page.Ems(1.25), min(t.Cell.X, t.Cell.Y)/4), Width: t.Cell.X}
		for piece := range size.Cells() {
			t.numbers = append(t.numbers, page.Type.Set(strconv.Itoa(piece+1), style))
		}
	}
	return t
}

// pieces asks for a picture cut to fill r.
func (a *App) pieces(picture exhibit.Picture, size puzzle.Size, r image.Rectangle) tileset {
	a.InHand(picture.Key)
	t := tileset{Grid: ui.NewGrid(r, size.Cols, size.Rows, 0)}
	side := min(t.Cell.X, t.Cell.Y)
	t.radius, t.seam = max(3, side/16), 2*max(1, (side+50)/150)
	t.sheet = a.views.Get(exhibit.View{
		Key: picture.Key, Crop: picture.Crop, Size: t.Bounds().Size(), Grid: size, Radius: t.radius, Seam: t.seam,
	})
	return t
}

// uncut asks for the part of a picture that its puzzle shows.
func (a *App) uncut(picture exhibit.Picture, size image.Point, radius int) *scene.Image {
	return a.views.Get(exhibit.View{Key: picture.Key, Crop: picture.Crop, Size: size, Radius: radius}).Image
}

func (t *tileset) unreadable() bool { return t.sheet.Image == nil && t.sheet.View.Key != "" }

// draw draws the piece that belongs in a cell.
func (t *tileset) draw(s *scene.Scene, home int, to image.Rectangle, opacity float64) {
	if t.sheet.Image != nil {
		s.Add(scene.Sprite{Image: t.sheet.Image, From: t.At(home).Sub(t.Origin), To: to, Tint: ui.Fade(ui.White, opacity)})
	} else if t.unreadable() {
		s.Add(scene.Sprite{To: to.Inset(t.seam), Tint: ui.Fade(ui.Mix(ui.Black, ui.White, .45), opacity)})
	}
}

// number draws a piece's number in the corner of r, if numbers are on.
func (t *tileset) number(s *scene.Scene, k *ui.Kit, home int, r image.Rectangle) {
	if !t.numbered {
		return
	}
	digits := t.numbers[home]
	side := digits.Size.Y * 6 / 5
	disc := image.Rectangle{Max: ui.Square(side)}.Add(r.Min.Add(ui.Square(t.seam + t.radius/2)))
	k.Box(s, disc, side, ui.Fade(ui.Black, .78))
	ui.PutText(s, digits, ui.Centred(disc, digits.Size).Min, ui.White)
}
