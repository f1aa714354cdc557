package picture

import (
	"bytes"
	"cmp"
	"context"
	"image/jpeg"
	"os"
	"path/filepath"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/raster"
)

// Copies are a picture's JPEGs for another program to show. They have no metadata.
type Copies struct {
	Small, Whole []byte
	// Crop is the part that is played. It is nil if Whole has that in as much detail.
	Crop []byte
}

// Copies returns a picture's for a screen with some short side, or with 0 those that this kiosk shows.
func (l *Library) Copies(ctx context.Context, p exhibit.Picture, side int) (Copies, error) {
	if p.IsBundled() {
		return bundledCopies(p)
	}
	it, found := l.find(p.Key)
	switch {
	case !found:
		return Copies{}, errChanged
	case side == 0 || it.prepared.isFullSize():
		return l.cache.copies(p)
	}
	return l.decodeCopies(ctx, it, side)
}

// HasCropCopy reports whether the cache has a Crop for a picture.
func (l *Library) HasCropCopy(p exhibit.Picture) bool { return l.cache.cropName(p) != "" }

func (c Cache) cropName(picture exhibit.Picture) string {
	p, isPrepared := parseKey(picture.Key)
	if !isPrepared {
		return ""
	}
	if square := p.squareFor(picture.Crop); square >= 0 {
		return picture.Key + squareEnding(p.squares()[square])
	}
	if part := p.partName(picture.Crop); part != "" && c.has(part) {
		return part
	}
	return ""
}

func (c Cache) copies(p exhibit.Picture) (copies Copies, err error) {
	read := func(name string) []byte {
		data, readErr := os.ReadFile(filepath.Join(c.dir, name))
		err = cmp.Or(err, readErr)
		return data
	}
	copies = Copies{Small: read(p.Key + smallEnding), Whole: read(p.Key + wholeEnding)}
	if name := c.cropName(p); name != "" {
		copies.Crop = read(name)
	}
	return copies, err
}

func (l *Library) decodeCopies(ctx context.Context, it item, side int) (Copies, error) {
	decoded, err := l.decoders.Decode(ctx, it.file.Path, side)
	if it.file.HasChanged() {
		err = errChanged
	}
	if err != nil {
		return Copies{}, err
	}
	copies := Copies{Small: decoded.Small.Data, Whole: decoded.Whole.Data}
	it.use(newPrepared(it.File, side, decoded))
	if square := it.prepared.squareFor(it.Crop); square >= 0 {
		copies.Crop = decoded.Squares[square].Data
	} else if it.partName() != "" {
		var part decoder.Copy
		part, err = l.decodePart(ctx, it)
		copies.Crop = part.Data
	}
	return copies, err
}

func bundledCopies(p exhibit.Picture) (Copies, error) {
	whole, err := assets.Pictures.ReadFile("pictures/" + p.Name)
	if err != nil {
		return Copies{}, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(whole))
	if err != nil {
		return Copies{}, err
	}
	var small bytes.Buffer
	err = jpeg.Encode(&small, raster.Scale(decoded, exhibit.Whole, SmallSize(p.Size)), &jpeg.Options{Quality: 85})
	return Copies{Small: small.Bytes(), Whole: whole}, err
}
