// Package tiles cuts a picture into a grid of rounded tiles, for the games that are played with those.
package tiles

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/picture/raster"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// Set is a picture cut into tiles, and the grid on the screen that they fit. A tile goes by the number of its own cell.
type Set struct {
	ui.Grid
	Radius, Seam int

	kit       *ui.Kit
	rendering exhibit.Rendering
	numerals  game.Numerals
}

// Cut asks for a picture to be cut to fill a rectangle of the screen.
func Cut(k *ui.Kit, picture exhibit.Picture, size puzzle.Size, r image.Rectangle) Set {
	t := Set{Grid: ui.NewGrid(r, size.Cols, size.Rows, 0), kit: k}
	side := min(t.Cell.X, t.Cell.Y)
	t.Radius = max(3, side/16)
	t.Seam = 2 * max(1, (side+50)/150)
	t.rendering = k.Views.Get(exhibit.View{
		Key: picture.Key, Crop: picture.Crop, Size: t.Bounds().Size(), Grid: size, Radius: t.Radius, Seam: t.Seam,
	})
	return t
}

// AddBoard adds an empty board to a page, and asks for the tiles that fit it.
func AddBoard(page *ui.Page, picture exhibit.Picture, size puzzle.Size, r image.Rectangle) Set {
	t := Cut(page.Kit, picture, size, page.Flip(page.Drawable(r)))
	rim := t.Seam + t.Seam/2
	page.Panel(page.Flip(t.Bounds().Inset(-rim)), t.Radius+rim, page.Well)
	if t.unreadable() { // only numbers make blank tiles playable
		t.ShowNumbers()
	}
	return t
}

// DrawGap draws an empty cell so that it has a contrast of 3 with any tile. Where no one
// colour does, it is black with a pale line round it, and one of the two stands out.
func (t *Set) DrawGap(s *scene.Scene, cell int) {
	const least = 3
	k, r := t.kit, t.At(cell).Inset(t.Seam/2)
	darkest, lightest := t.rendering.Darkest, t.rendering.Lightest
	pale := ui.Mix(ui.Black, ui.White, .72)
	switch {
	case t.rendering.Image == nil:
	case ui.Contrast(darkest, ui.Black) >= least:
		k.Box(s, r, t.Radius, ui.Black)
	case raster.Luminance(lightest) < raster.Luminance(pale) && ui.Contrast(lightest, pale) >= least:
		k.Box(s, r, t.Radius, pale)
	default:
		k.Box(s, r, t.Radius, ui.Black)
		k.Outline(s, r.Inset(t.Seam), t.Radius, t.Seam+k.Line, pale)
	}
}

// MostCells returns the most columns and rows that can be touched on a board of a size.
func MostCells(m ui.Metrics, size image.Point) puzzle.Size {
	return puzzle.Size{Cols: size.X / m.MinTarget, Rows: size.Y / m.MinTarget}
}

// ShowNumbers turns DrawNumber on.
func (t *Set) ShowNumbers() { t.numerals = game.NewNumerals(t.kit, t.Grid) }

// Numbered reports whether numbers are shown.
func (t *Set) Numbered() bool { return t.numerals.Shown() }

// Ready reports whether the picture has been rendered, or has failed to be.
func (t *Set) Ready() bool { return t.rendering.View.Key != "" }

func (t *Set) unreadable() bool { return t.Ready() && t.rendering.Image == nil }

// Likeness says which tiles look alike.
func (t *Set) Likeness() puzzle.Likeness { return t.rendering.Likeness }

// Frame returns where the finished picture lies.
func (t *Set) Frame() game.Frame { return game.Frame{Rect: t.Bounds(), Radius: t.Radius} }

// DrawPiece draws a tile.
func (t *Set) DrawPiece(s *scene.Scene, tile int, to image.Rectangle, opacity float64) {
	if t.rendering.Image != nil {
		s.Add(scene.Sprite{Image: t.rendering.Image, From: t.At(tile).Sub(t.Origin), To: to, Tint: ui.Fade(ui.White, opacity)})
	} else if t.unreadable() {
		s.Add(scene.Sprite{To: to.Inset(t.Seam), Tint: ui.Fade(ui.Mix(ui.Black, ui.White, .45), opacity)})
	}
}

// DrawMark draws the edge of a tile. They all have one shape.
func (t *Set) DrawMark(s *scene.Scene, _ int, r image.Rectangle, opacity float64) {
	k := t.kit
	k.Outline(s, r, t.Radius, 4*k.Line+1, ui.Fade(k.OnAccent, opacity))
	k.Outline(s, r, t.Radius, 3*k.Line+1, ui.Fade(k.Accent, opacity))
}

// DrawNumber draws a tile's number in the corner of r, if numbers are shown.
func (t *Set) DrawNumber(s *scene.Scene, tile int, r image.Rectangle) {
	t.numerals.DrawAt(s, tile, r.Min.Add(ui.Square(t.Seam+t.Radius/2)))
}
