package picture

import (
	"context"
	"image"
	"io/fs"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// MaxPreview is the most pixels on a side of a preview.
const MaxPreview = 1600

const maxPreviewTiles = 16 // on a side

// Preview renders a view of a prepared or bundled picture.
func (l *Library) Preview(ctx context.Context, v exhibit.View) (image.Image, error) {
	if err := checkPreview(v); err != nil {
		return nil, err
	}
	if err := l.previewing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer l.previewing.Release(1)
	name, crop := l.cache.source(v)
	decoded, err := l.cache.load(name)
	if err != nil {
		return nil, phrase.Errorf("the picture is not prepared: %w", err)
	}
	return render(decoded, crop, v).Image.Pixels(), nil
}

func checkPreview(v exhibit.View) error {
	_, cached := parseKey(v.Key)
	short, tiles := min(v.Size.X, v.Size.Y), max(v.Grid.Cols, v.Grid.Rows)
	switch {
	case !cached && !slices.ContainsFunc(Bundled(), func(p exhibit.Picture) bool { return p.Key == v.Key }):
		return phrase.Errorf("the picture is not prepared: %w", fs.ErrNotExist)
	case short < 1 || max(v.Size.X, v.Size.Y) > MaxPreview:
		return phrase.Errorf("a preview has from 1 to %d pixels on a side, not %d × %d", MaxPreview, v.Size.X, v.Size.Y)
	case min(v.Grid.Cols, v.Grid.Rows) < 0 || tiles > min(short, maxPreviewTiles) || tiles > 0 && v.Within:
		return phrase.Errorf("this preview cannot be cut into %d × %d tiles", v.Grid.Cols, v.Grid.Rows)
	}
	return nil
}
