package web

import (
	"fmt"
	"image"
	"net/url"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// ownPart is the value of the crop field for a rectangle, and the name of the four inputs that give it.
const ownPart = "part"

// cropForm is the choice of the part that becomes the puzzle.
type cropForm struct {
	field
	// Named are the crops that mean something for this shape of picture.
	Named []namedCrop
	Frame *cropFrame // nil until the picture is prepared
}

type namedCrop struct {
	Value, Thumbnail string
	Label            phrase.Phrase
}

var cropLabels = map[exhibit.Crop]phrase.Phrase{
	exhibit.Unset: phrase.New("Automatic"), exhibit.Centre: phrase.New("Centre"), exhibit.Left: phrase.New("Left"), exhibit.Right: phrase.New("Right"),
	exhibit.Top: phrase.New("Top"), exhibit.Bottom: phrase.New("Bottom"), exhibit.Whole: phrase.New("Whole"),
}

func cropLabel(text string) phrase.Phrase {
	crop, _ := exhibit.ParseCrop(text)
	if label, named := cropLabels[crop]; named {
		return label
	}
	return phrase.New("%v (%s)", phrase.New("Your own"), text)
}

func (x *exchange) newCropForm(p exhibit.Picture, crop field) cropForm {
	first, last := exhibit.EndCrops(p.Size)
	crops := []exhibit.Crop{exhibit.Unset, first, exhibit.Centre, last, exhibit.Whole}
	form := cropForm{field: crop, Frame: x.cropFrame(p, crop.Text)}
	if crop.Clash != nil {
		crop.Clash.Label = cropLabel(crop.Clash.Value)
	}
	for _, crop := range crops {
		form.Named = append(form.Named, namedCrop{crop.String(), thumbnailLink(p.Key, crop), cropLabels[crop]})
	}
	if !p.Crop.IsRectangle() && !slices.Contains(crops, p.Crop) {
		form.Named[2].Value = p.Crop.String() // "top" comes to the centre in a wide picture
	}
	return form
}

// IsOwn reports whether a rectangle is chosen.
func (c cropForm) IsOwn() bool {
	return !slices.ContainsFunc(c.Named, func(named namedCrop) bool { return named.Value == c.Text })
}

// Numbers returns the rectangle's x, y, width and height, or those of the whole picture.
func (c cropForm) Numbers() []string {
	if numbers := strings.Split(c.Text, " "); len(numbers) == 4 {
		return numbers
	}
	return []string{"0", "0", "100", "100"}
}

// cropIn returns a form's crop as a sheet would have it.
func cropIn(form url.Values) string {
	if crop := form.Get("crop"); crop != ownPart {
		return crop
	}
	return strings.Join(form[ownPart], " ")
}

// cropFrame is a picture with a crop marked on it, in the picture's own pixels.
type cropFrame struct {
	Key      string
	Size     image.Point
	Part     image.Rectangle
	Board    puzzle.Size
	Tiles    []tile
	Warnings []phrase.Phrase
}

type tile struct {
	Number int
	Rect   image.Rectangle
	// Poor is set if it is blank, or looks like another.
	Poor bool
}

// Middle is where a tile's number goes.
func (t tile) Middle() image.Point { return t.Rect.Min.Add(t.Rect.Max).Div(2) }

// Outside is an SVG path of what the crop leaves out.
func (f cropFrame) Outside() string {
	box := func(r image.Rectangle) string {
		return fmt.Sprintf("M%d %dH%dV%dH%dz", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, r.Min.X)
	}
	return box(image.Rectangle{Max: f.Size}) + box(f.Part)
}

// NumberSize is the font size that suits the tiles.
func (f cropFrame) NumberSize() float64 {
	return float64(min(f.Part.Dx()/f.Board.Cols, f.Part.Dy()/f.Board.Rows)) / 3
}

// cropFrame shows the stored crop in place of one that cannot be read. It is nil if the picture is not prepared.
func (x *exchange) cropFrame(p exhibit.Picture, crop string) *cropFrame {
	if parsed, err := exhibit.ParseCrop(crop); err == nil {
		p.Crop = parsed
	}
	tiles, err := x.service.Exhibit.Tiles(x.Context(), p)
	if err != nil {
		return nil
	}
	part, board := tiles.Part, tiles.Board
	f := &cropFrame{Key: p.Key, Size: p.Size, Part: part, Board: board, Warnings: tiles.Warnings()}
	poor := slices.Concat(tiles.Blank, slices.Concat(tiles.Alike...))
	corner := func(col, row int) image.Point {
		return part.Min.Add(image.Pt(part.Dx()*col/board.Cols, part.Dy()*row/board.Rows))
	}
	for cell := range board.Cells() {
		col, row := cell%board.Cols, cell/board.Cols
		f.Tiles = append(f.Tiles, tile{cell + 1, image.Rectangle{corner(col, row), corner(col+1, row+1)}, slices.Contains(poor, cell)})
	}
	return f
}

// showFrame draws a crop that has not been saved.
func showFrame(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	frame := x.cropFrame(picture.Picture, cropIn(x.Form))
	if frame == nil {
		return errNoPicture
	}
	return x.showPart("picture", "frame", frame)
}
