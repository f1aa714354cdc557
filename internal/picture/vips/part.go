package vips

import (
	"image"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/decoder"
)

func decodePart(job decoder.Job) (decoder.Copy, error) {
	s, err := openForPart(job)
	if err != nil {
		return decoder.Copy{}, err
	}
	defer s.close()
	if err := s.cut(job.Part, job.Side); err != nil {
		return decoder.Copy{}, err
	}
	part, err := s.shrink(job.Side)
	if err != nil {
		return decoder.Copy{}, err
	}
	defer part.Close()
	f := finish{format: s.format}
	if s.needsFinish(part) {
		if f, err = finishOfWhole(job, job.Side); err != nil {
			return decoder.Copy{}, err
		}
	}
	return f.jpeg(part)
}

// openForPart opens a file with the job's Side across its Part. If it has several resolutions
// and there is no room for that one, it settles for the best that there is room for.
func openForPart(job decoder.Job) (*source, error) {
	wanted := job.Side * shortSide(job.Part.Of) / shortSide(job.Part.Rect.Size())
	for {
		s, err := open(job, wanted)
		wanted /= 2
		if !decoder.IsTemporary(err) || wanted <= job.Side {
			return s, err
		}
	}
}

// cut carries on with only a part, which has at least side pixels across it if the picture does.
//
// To cut it at once, libvips 8.14 would hold all the rows above it. So the picture is first
// written in tiles, either shrunk or with only the part's columns, whichever takes less room.
func (s *source) cut(part decoder.Part, side int) error {
	r := s.stored(part)
	factor := max(1, shortSide(r.Size())/side)
	first, size := crop(image.Rect(r.Min.X, 0, r.Max.X, s.size.Y)), image.Pt(r.Dx(), s.size.Y)
	shrinks := area(s.size.Div(factor)) < area(size)
	if shrinks {
		first, size = averageBlocks(factor), s.size.Div(factor)
	}
	if err := s.advance(first, toTiledTIFF, size); err != nil {
		return err
	}
	if shrinks {
		r = s.stored(part)
	} else {
		r = r.Sub(image.Pt(r.Min.X, 0))
	}
	return s.advance(crop(r), toTIFF, r.Size())
}

// stored returns where a part is in the file, which may hold the picture turned or mirrored.
func (h header) stored(part decoder.Part) image.Rectangle {
	r, of := part.Rect, part.Of
	if h.orientation.isSideways() {
		r, of = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X), image.Pt(of.Y, of.X)
	}
	switch h.orientation {
	case 2, 3, 7, 8:
		r.Min.X, r.Max.X = of.X-r.Max.X, of.X-r.Min.X
	}
	switch h.orientation {
	case 3, 4, 6, 7:
		r.Min.Y, r.Max.Y = of.Y-r.Max.Y, of.Y-r.Min.Y
	}
	return exhibit.Rescale(r, of, h.size)
}

func shortSide(size image.Point) int { return min(size.X, size.Y) }
