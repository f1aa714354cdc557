package game

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// tileset is a picture cut into pieces, and the board on screen that they fit.
type tileset struct {
	ui.Grid
	sheet  exhibit.Rendering
	radius int
	seam   int
}

// cut asks for a picture's pieces to fill r, which is in screen coordinates.
func (a *App) cut(picture exhibit.Picture, size puzzle.Size, r image.Rectangle) tileset {
	t := tileset{Grid: ui.NewGrid(r, size.Cols, size.Rows, 0)}
	side := min(t.Cell.X, t.Cell.Y)
	t.radius, t.seam = max(3, side/16), 2*max(1, (side+50)/150)
	t.sheet = a.views.get(exhibit.View{
		Key: picture.Key, Crop: picture.Crop, Size: t.Bounds().Size(), Grid: size, Radius: t.radius, Seam: t.seam,
	})
	return t
}

// uncut asks for the part of a picture that its puzzle shows.
func (a *App) uncut(picture exhibit.Picture, size image.Point, radius int) *scene.Image {
	return a.views.get(exhibit.View{Key: picture.Key, Crop: picture.Crop, Size: size, Radius: radius}).Image
}

// well returns the hollow that the board lies in, and the radius of its corners.
func (t *tileset) well() (image.Rectangle, int) {
	rim := t.seam + t.seam/2
	return t.Bounds().Inset(-rim), t.radius + rim
}

// draw draws the piece that belongs in a cell.
func (t *tileset) draw(s *scene.Scene, home int, to image.Rectangle, opacity float64) {
	if t.sheet.Image != nil {
		s.Add(scene.Sprite{Image: t.sheet.Image, From: t.At(home).Sub(t.Origin), To: to, Tint: ui.Fade(ui.White, opacity)})
	}
}
