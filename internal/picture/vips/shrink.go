package vips

import (
	"fmt"
	"image"
	"math"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/vips/libvips"
)

// longSide is the length, up to a limit, at which the short side is at most side. Nothing is enlarged.
func (h header) longSide(side, limit int) int {
	long := max(h.size.X, h.size.Y)
	aspect := float64(long) / float64(min(h.size.X, h.size.Y))
	wanted := min(math.Round(aspect*float64(side)), float64(limit), float64(long))
	return int(max(wanted, math.Ceil(aspect))) // no side may vanish
}

func (h header) sizeAt(long int) image.Point { return exhibit.Fit(h.size, image.Pt(long, long)) }

// shrink returns the whole picture in memory: upright, and in sRGB unless it is HDR. It uses up s.
func (s *source) shrink(side int) (shrunk libvips.Image, err error) {
	made := false
	err = s.useShrunk(side, func(m libvips.Image) (err error) {
		shrunk, err = m.InMemory()
		made = err == nil
		return err
	})
	if made && err != nil {
		shrunk.Close()
	}
	return shrunk, err
}

// useShrunk is shrink, but leaves it to use to make the pixels.
func (s *source) useShrunk(side int, use func(libvips.Image) error) error {
	if err := s.reduceTIFF(side); err != nil {
		return err
	}
	long := s.longSide(side, maxAspect*side)
	first, corrections := s.steps(long)
	if s.loader == loaderJPEG && corrections == nil {
		s.level = []string{fmt.Sprint("shrink=", s.jpegShrink(long))}
	}
	if corrections == nil {
		return s.run(first, use)
	}
	return s.run(first, func(m libvips.Image) error {
		m, err := m.InMemory() // as turning it reads in any order
		if err == nil {
			m, err = chain(m, corrections...)
		}
		if err != nil {
			return err
		}
		defer m.Close()
		return use(m)
	})
}

// jpegShrink returns how many times smaller libjpeg may decode it. Its scaling is coarse, so some is left for a good filter.
func (h header) jpegShrink(long int) int {
	const most, leftToFilter = 8, 1.4
	factor := 1
	for factor < most && shortSide(h.size) >= 2*factor && float64(max(h.size.X, h.size.Y)) >= leftToFilter*float64(2*factor*long) {
		factor *= 2
	}
	return factor
}

// reduceTIFF averages blocks of pixels, to leave about twice the size wanted. Asked to
// shrink a long way in one step, libvips decodes each tile of a TIFF many times over.
func (s *source) reduceTIFF(side int) error {
	factor := max(s.size.X, s.size.Y) / s.longSide(side, maxAspect*side) / 2
	if s.loader != loaderTIFF || factor < 2 {
		return nil
	}
	return s.advance(averageBlocks(factor), toTIFF, s.size.Div(factor))
}

// steps is one thumbnail, but for the colours that it would spoil: it makes 8-bit sRGB before it applies a profile.
func (s *source) steps(long int) (first step, corrections []step) {
	// libvips takes all floats for linear light, but in JPEG XL they are encoded as whole numbers would be.
	encodedFloats := s.format == filetype.JPEGXL && s.sampleBytes == 4
	if encodedFloats {
		space := "rgb16"
		if s.bands < 3 {
			space = "grey16"
		}
		corrections = []step{{"linear", []string{"a=65535", "b=0"}}, {"cast", []string{"format=ushort"}}, {"copy", []string{"interpretation=" + space}}}
	}
	switch {
	case s.signal.isHDR(): // it is tone-mapped afterwards
	case s.profiled && s.space == spaceCMYK:
		corrections = append(corrections, step{"icc_transform", []string{"output_profile=srgb", "embedded=true", "input_profile=cmyk"}})
	case s.profiled && encodedFloats:
		corrections = append(corrections, step{"icc_transform", []string{"output_profile=srgb", "embedded=true"}})
	default:
		return s.thumbnail(long), nil
	}
	return s.resize(long), append(corrections, step{operation: "autorot"})
}

// resize keeps the picture's kind of samples, its profile and its orientation.
func (h header) resize(long int) step {
	return step{"resize", []string{fmt.Sprint("scale=", float64(long)/float64(max(h.size.X, h.size.Y)))}}
}

func (s *source) thumbnail(long int) step {
	size := s.sizeAt(long)
	if s.orientation.isSideways() {
		size = image.Pt(size.Y, size.X)
	}
	args := []string{fmt.Sprint("width=", size.X), fmt.Sprint("height=", size.Y), "size=force"}
	if s.profiled { // without one, exporting would shift the colours
		args = append(args, "export_profile=srgb", "import_profile=srgb") // the second in case its own fails
	}
	if s.loader == loaderWebP || s.loader == loaderHEIF {
		return step{"thumbnail", args} // which can decode these at a smaller size
	}
	return step{"thumbnail_image", args} // which leaves the choice of a pyramid's level to usePyramid
}
