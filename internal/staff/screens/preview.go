package screens

import (
	"context"
	"image"
	"slices"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/puzzle"
)

// cut is all that a picture's tiles depend on.
type cut struct {
	key   string
	crop  exhibit.Crop
	board puzzle.Size
}

// tileCheck has a picture's tiles judged again whenever they change.
type tileCheck struct {
	asked, judged cut
	tiles         staff.Tiles
}

func (s *Staff) cutOf(p exhibit.Picture) cut {
	return cut{p.Key, p.Crop, s.service.Exhibit.FirstBoard(p)}
}

func (c *tileCheck) update(s *Staff, p exhibit.Picture) {
	wanted := s.cutOf(p)
	if p.Key == "" || wanted == c.asked {
		return
	}
	c.asked = wanted
	fetch(s, func(ctx context.Context) *staff.Tiles {
		tiles, err := s.service.Exhibit.Tiles(ctx, p)
		if err != nil { // the painter reads the same file, and logs why
			return nil
		}
		return &tiles
	}, func(tiles *staff.Tiles) {
		if tiles != nil && wanted == c.asked {
			c.judged, c.tiles = wanted, *tiles
		}
	})
}

// tilesOf has no warnings until they have been judged.
func (c *tileCheck) tilesOf(s *Staff, p exhibit.Picture) staff.Tiles {
	now := s.cutOf(p)
	if now == c.judged {
		return c.tiles
	}
	return staff.Tiles{Board: now.board, Part: image.Rectangle{Max: p.Crop.Shape(p.Size)}}
}

// addPreview shows a whole picture dimmed, and over it the part that becomes the puzzle, cut into its tiles.
func addPreview(page *ui.Page, r image.Rectangle, p exhibit.Picture, tiles staff.Tiles) {
	line := 2 * page.Line
	r = r.Inset(line)
	whole := page.Drawable(ui.Centred(r, exhibit.Fit(p.Size, r.Size())))
	page.Picture(page.Views.Get(exhibit.View{Key: p.Key, Crop: exhibit.Whole, Size: whole.Size()}).Image, whole, 0)
	page.Panel(whole, 0, ui.Fade(page.Ground, .65))

	// A picture is never mirrored, so places in it are found on the screen, and flipped back for the page.
	grid := ui.NewGrid(p.Crop.Part(page.Flip(whole), tiles.Part.Size()), tiles.Board.Cols, tiles.Board.Rows, 0)
	part := page.Flip(grid.Bounds())
	page.Panel(part, 0, page.Ground)
	page.Picture(page.Views.Get(exhibit.View{Key: p.Key, Crop: p.Crop, Size: part.Size(), Grid: tiles.Board, Seam: 2}).Image, part, 0)
	page.Frame(part.Inset(-line), line, line, page.Accent)

	named := slices.Concat(tiles.Blank, slices.Concat(tiles.Alike...))
	slices.Sort(named)
	for _, cell := range slices.Compact(named) {
		addTileNumber(page, page.Flip(grid.At(cell)), cell+1)
	}
}

// addTileNumber marks a tile that a warning names, with a dot if there is no room for its number.
func addTileNumber(page *ui.Page, tile image.Rectangle, number int) {
	side, room := page.Ems(1.6), min(tile.Dx(), tile.Dy())
	if room < side {
		page.Panel(ui.Centred(tile, ui.Square(room/2)), room/4, page.Accent)
		return
	}
	disc := ui.Centred(tile, ui.Square(side))
	page.Panel(disc, side/2, page.Accent)
	page.Text(strconv.Itoa(number), disc, ui.Style{Font: text.Bold, Ems: .9, Align: text.Centre, Ink: page.OnAccent})
}
