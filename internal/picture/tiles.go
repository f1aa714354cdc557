package picture

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io/fs"
	"math/bits"
	"os"
	"path"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/raster"
)

const tileSide = decoder.TileSide

// tiles is a Closeup in a file that Pool.WriteTiles made. Only the tiles in view are ever decoded.
type tiles struct {
	path   string
	folder string // of the levels, within the file
	size   image.Point
}

func openTiles(file string) (tiles, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return tiles{}, err
	}
	defer archive.Close()
	for _, f := range archive.File { // releases of libvips differ in where they put it
		if name, found := strings.CutSuffix(f.Name, ".dzi"); found {
			size, err := readSize(archive, f.Name)
			return tiles{path: file, folder: name + "_files", size: size}, err
		}
	}
	return tiles{}, errors.New("the tiles have no description")
}

func readSize(archive fs.FS, name string) (image.Point, error) {
	var description struct {
		Size struct {
			Width  uint16 `xml:",attr"`
			Height uint16 `xml:",attr"`
		}
	}
	data, err := fs.ReadFile(archive, name)
	if err == nil {
		err = xml.Unmarshal(data, &description)
	}
	return image.Pt(max(1, int(description.Size.Width)), max(1, int(description.Size.Height))), err
}

func (t tiles) Size() image.Point { return t.size }

// Render removes a file that it finds damaged, so that it is made again.
func (t tiles) Render(part image.Rectangle, size image.Point) (*image.NRGBA, error) {
	archive, err := zip.OpenReader(t.path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	// The smallest level will do that needs enlarging by no more than this, which nobody sees.
	const stretch = 1.25
	level, whole := bits.Len(uint(max(t.size.X, t.size.Y)-1)), t.size
	for across := float64(part.Dx()); across/2*stretch >= float64(size.X) && level > 0; across /= 2 {
		level--
		whole = whole.Add(image.Pt(1, 1)).Div(2)
	}
	rows := tileRows{archive: archive, folder: path.Join(t.folder, fmt.Sprint(level)), decoded: map[int]image.Image{}}
	pixels := raster.ScaleQuickly(rows.read, exhibit.Rescale(part, t.size, whole), size)
	if rows.err != nil {
		return nil, errors.Join(rows.err, os.Remove(t.path))
	}
	return pixels, nil
}

// tileRows reads rows of pixels from one level, downwards. It keeps one row of tiles decoded.
type tileRows struct {
	archive fs.FS
	folder  string
	row     int
	decoded map[int]image.Image // by column
	err     error
}

func (r *tileRows) read(into *image.RGBA, from image.Point) {
	if row := from.Y / tileSide; row != r.row {
		r.row = row
		clear(r.decoded)
	}
	for col := from.X / tileSide; col*tileSide < from.X+into.Rect.Dx() && r.err == nil; col++ {
		if r.decoded[col] == nil {
			r.decoded[col], r.err = decodeJPEG(r.archive, fmt.Sprintf("%s/%d_%d.jpg", r.folder, col, r.row))
		}
		if r.err == nil {
			draw.Draw(into, into.Rect, r.decoded[col], from.Sub(image.Pt(col, r.row).Mul(tileSide)), draw.Src)
		}
	}
}
