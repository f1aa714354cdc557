package picture

import (
	"context"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/decoder"
)

// A part is a rectangular crop, cut from the original because the whole picture's copy has too little detail.

// maxPartAspect is how much of a long crop's middle is kept. It is more than any board shows.
const maxPartAspect = exhibit.MaxBoardAspect + 1

// partPrefix starts the ending of a part's name.
const partPrefix = ".part_"

// partOutcome is what became of a part: its size, or else when it failed.
type partOutcome struct {
	size     image.Point
	failedAt time.Time
}

// partName returns the name of a crop's part in the cache, or "" if the whole picture's copy is as good.
func (p prepared) partName(crop exhibit.Crop) string {
	if !crop.IsRectangle() || p.isFullSize() || shortSide(crop.Shape(p.size)) >= p.side {
		return ""
	}
	return p.key() + partPrefix + strings.ReplaceAll(crop.String(), " ", "_") + ".jpg"
}

// isFullSize reports whether the whole picture's copy has every pixel of the original.
func (p prepared) isFullSize() bool { return p.square < p.side && len(p.squares()) == 0 }

// partName is "" too for a picture that is not ready.
func (it *item) partName() string {
	if it.Key == "" {
		return ""
	}
	return it.prepared.partName(it.Crop)
}

func shortSide(size image.Point) int { return min(size.X, size.Y) }

// source returns the file that a view is best made from, and the crop that is still to be taken from that.
func (c Cache) source(v exhibit.View) (name string, crop exhibit.Crop) {
	name = sourceName(v)
	p, ok := parseKey(v.Key)
	if !ok || v.Within || name != v.Key+wholeEnding || exhibit.Shorten(v.Size, maxPartAspect) != v.Size {
		return name, v.Crop
	}
	if part := p.partName(v.Crop); part != "" && c.has(part) {
		return part, exhibit.Whole
	}
	return name, v.Crop
}

func (c Cache) has(name string) bool {
	_, err := os.Stat(filepath.Join(c.dir, name))
	return err == nil
}

func (c Cache) measure(name string) (image.Point, error) {
	f, err := os.Open(filepath.Join(c.dir, name))
	if err != nil {
		return image.Point{}, err
	}
	defer f.Close()
	config, err := jpeg.DecodeConfig(f)
	return image.Pt(config.Width, config.Height), err
}

// prepareNextPart prepares one part, those that visitors see first. It reports false if there was none to do.
// Parts that are in the cache already are only measured.
func (l *Library) prepareNextPart(ctx context.Context) bool {
	wanted, known := l.wantedParts()
	outcomes := map[string]partOutcome{}
	var next *item
	news := false
	for i, it := range wanted {
		name := it.partName()
		outcome, ok := l.recall(name, known[name])
		switch {
		case ok:
			outcomes[name] = outcome
			news = news || outcome != known[name]
		case next == nil || next.Hidden() && !it.Hidden():
			next = &wanted[i]
		}
	}
	if next != nil {
		outcomes[next.partName()] = l.preparePart(ctx, *next)
	}
	if ctx.Err() != nil {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.parts = outcomes
	if news || next != nil {
		l.publish() // which pictures are too small depends on it
	}
	return next != nil
}

// wantedParts returns the pictures that need a part, and what is known of parts, which must not be changed.
func (l *Library) wantedParts() (wanted []item, known map[string]partOutcome) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range l.items {
		if l.items[i].partName() != "" {
			wanted = append(wanted, l.items[i])
		}
	}
	return wanted, l.parts
}

// recall brings what is known of a part up to date. It reports false if the part must be prepared.
func (l *Library) recall(name string, known partOutcome) (partOutcome, bool) {
	switch {
	case !known.failedAt.IsZero():
		return known, time.Since(known.failedAt) < l.timing.retry
	case known.size != image.Point{}:
		return known, l.cache.has(name)
	}
	size, err := l.cache.measure(name)
	return partOutcome{size: size}, err == nil
}

// preparePart only logs a failure, since the picture can still be played.
func (l *Library) preparePart(ctx context.Context, it item) partOutcome {
	part, err := l.decodePart(ctx, it)
	if err == nil {
		err = l.cache.save(it.partName(), part)
	}
	if err != nil {
		if ctx.Err() == nil {
			l.log.Warn("a crop cannot be made sharp", "picture", it.Name, "reason", err)
		}
		return partOutcome{failedAt: time.Now()}
	}
	l.log.Info("crop ready", "picture", it.Name)
	return partOutcome{size: part.Size}
}

func (l *Library) decodePart(ctx context.Context, it item) (decoder.Copy, error) {
	// The copy's own pixels are too coarse to place a small part by.
	const fineness = 16
	of := it.prepared.size.Mul(fineness)
	rect := it.Crop.Part(image.Rectangle{Max: of}, exhibit.Shorten(it.Crop.Shape(of), maxPartAspect))
	part, err := l.decoders.DecodePart(ctx, it.file.Path, decoder.Part{Rect: rect, Of: of}, it.prepared.side)
	if it.file.HasChanged() {
		return decoder.Copy{}, errChanged
	}
	return part, err
}
