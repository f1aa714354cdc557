package picture

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/raster"
)

const (
	// closeupSide is the most pixels along a picture that a visitor can zoom in to.
	closeupSide = 4096
	tilesEnding = ".tiles.zip"
	// closeupsLeave is the room on the card, in bytes, that close-ups leave for pictures.
	closeupsLeave = 500 << 20
)

// OpenCloseup calls ready with the best that there is of a picture for zooming in. If there is better to be
// had from the original, it then prepares that, which is slow but done once, and calls ready again.
func (l *Library) OpenCloseup(ctx context.Context, picture exhibit.Picture, ready func(exhibit.Closeup)) {
	path := filepath.Join(l.cache.dir, picture.Key+tilesEnding)
	if tiled, err := openTiles(path); err == nil {
		ready(tiled)
		return
	}
	ready(wholeCopy{l.cache, picture})
	it, found := l.find(picture.Key)
	if !found || !it.prepared.hasMoreDetail() {
		return
	}
	err := l.prepareTiles(ctx, it, path)
	if err == nil {
		var tiled tiles
		if tiled, err = openTiles(path); err == nil {
			ready(tiled)
		}
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, decoder.ErrHDR) && !errors.Is(err, errChanged) {
		l.log.Warn("a close-up cannot be made sharp", "picture", it.Name, "reason", err)
	}
}

func (l *Library) find(key string) (item, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.items, func(it item) bool { return it.Key == key }); i >= 0 {
		return l.items[i], true
	}
	return item{}, false
}

// hasMoreDetail reports whether the original may have more than the whole picture's copy, within closeupSide.
func (p prepared) hasMoreDetail() bool {
	return !p.isFullSize() && max(p.size.X, p.size.Y) < closeupSide
}

func (l *Library) prepareTiles(ctx context.Context, it item, path string) error {
	if free, err := files.FreeSpace(l.cache.dir); err != nil || free < closeupsLeave {
		return errors.New("the card is nearly full")
	}
	size := it.prepared.size
	side := closeupSide * shortSide(size) / max(size.X, size.Y)
	err := l.decoders.WriteTiles(ctx, it.file.Path, side, path)
	if it.file.HasChanged() {
		_ = os.Remove(path)
		return errChanged
	}
	return err
}

// wholeCopy is the Closeup that every picture has at once.
type wholeCopy struct {
	cache   Cache
	picture exhibit.Picture
}

func (w wholeCopy) Size() image.Point { return w.picture.Size }

func (w wholeCopy) Render(part image.Rectangle, size image.Point) (*image.NRGBA, error) {
	decoded, err := w.cache.load(sourceName(exhibit.View{Key: w.picture.Key, Crop: exhibit.Whole, Size: w.picture.Size}))
	if err != nil {
		return nil, err
	}
	return raster.ScaleRows(raster.RowsOf(decoded), exhibit.Rescale(part, w.picture.Size, decoded.Bounds().Size()), size), nil
}
