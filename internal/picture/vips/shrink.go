package vips

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
)

// step is one of libvips's operations, with the arguments that follow its input and output.
type step struct {
	operation string
	args      []string
}

// The forms in which a step writes its result.
const (
	toPNG       = ".png[compression=0,strip]"
	toTIFF      = ".tif"
	toTiledTIFF = ".tif[tile]"
)

// longSide is the length, up to a limit, at which the short side is at most side. Nothing is enlarged.
func (h header) longSide(side, limit int) int {
	long := max(h.size.X, h.size.Y)
	aspect := float64(long) / float64(min(h.size.X, h.size.Y))
	wanted := min(math.Round(aspect*float64(side)), float64(limit), float64(long))
	return int(max(wanted, math.Ceil(aspect))) // no side may vanish
}

func (h header) sizeAt(long int) image.Point { return exhibit.Fit(h.size, image.Pt(long, long)) }

// shrink returns the whole picture: upright, and in sRGB unless it is HDR. It uses up s.
func (s *source) shrink(ctx context.Context, side int) (image.Image, error) {
	encoded, child := io.Pipe() // the PNG is not compressed, so it is read as it comes
	var writing errgroup.Group
	writing.Go(func() error {
		defer child.Close()
		return s.writeShrunk(ctx, side, toPNG, child)
	})
	decoded, decodeErr := png.Decode(encoded)
	_, _ = io.Copy(io.Discard, encoded) // so that the child can end
	if err := writing.Wait(); err != nil {
		return nil, err
	}
	if decodeErr != nil {
		return nil, damaged(s.format, decodeErr.Error())
	}
	return decoded, nil
}

// writeShrunk is shrink, to a file of some form.
func (s *source) writeShrunk(ctx context.Context, side int, form string, out io.Writer) error {
	if err := s.reduceTIFF(ctx, side); err != nil {
		return err
	}
	long := s.longSide(side, maxAspect*side)
	steps := s.steps(long)
	last := len(steps) - 1
	for _, each := range steps[:last] {
		if err := s.apply(ctx, each, s.sizeAt(long)); err != nil {
			return err
		}
	}
	return s.run(ctx, decodeTime, s.command(steps[last], form), out)
}

// reduceTIFF averages blocks of pixels, to leave about twice the size wanted. Asked to
// shrink a long way in one step, libvips decodes each tile of a TIFF many times over.
func (s *source) reduceTIFF(ctx context.Context, side int) error {
	factor := max(s.size.X, s.size.Y) / s.longSide(side, maxAspect*side) / 2
	if s.loader != loaderTIFF || factor < 2 {
		return nil
	}
	if err := s.apply(ctx, step{"shrink", decimals(factor, factor)}, s.size.Div(factor)); err != nil {
		return err
	}
	return s.readHeader(ctx)
}

// apply carries on with the result of a step, which has about the given size.
func (s *source) apply(ctx context.Context, each step, size image.Point) error {
	file, err := s.runToScratch(ctx, s.bytes(size), s.command(each, toTIFF))
	if err != nil {
		return err
	}
	s.replace(file)
	return nil
}

// steps is one thumbnail, but for the colours that it would spoil: it makes 8-bit sRGB before it applies a profile.
func (s *source) steps(long int) []step {
	steps := []step{s.resize(long)}
	// libvips takes all floats for linear light, but in JPEG XL they are encoded as whole numbers would be.
	encodedFloats := s.format == filetype.JPEGXL && s.sampleBytes == 4
	if encodedFloats {
		steps = append(steps,
			step{"linear", decimals(math.MaxUint16, 0)},
			step{"cast", []string{"ushort"}},
			step{operation: "copy"}) // reads them back as 16-bit samples
	}
	switch {
	case s.signal.isHDR(): // it is tone-mapped afterwards
	case s.profiled && s.space == spaceCMYK:
		steps = append(steps, step{"icc_transform", []string{"srgb", "--embedded", "--input-profile", "cmyk"}})
	case s.profiled && encodedFloats:
		steps = append(steps, step{"icc_transform", []string{"srgb", "--embedded"}})
	default:
		return []step{s.thumbnail(long)}
	}
	if s.orientation != upright {
		steps = append(steps, step{operation: "autorot"})
	}
	return steps
}

// resize keeps the picture's kind of samples, its profile and its orientation.
func (h header) resize(long int) step {
	scale := float64(long) / float64(max(h.size.X, h.size.Y))
	return step{"resize", []string{strconv.FormatFloat(scale, 'f', -1, 64)}}
}

func (s *source) thumbnail(long int) step {
	// A square box does not depend on which way up the picture is.
	box := strconv.Itoa(long)
	args := []string{box, "--height", box, "--size", "down"}
	if s.profiled { // without one, exporting would shift the colours
		args = append(args, "--export-profile", "srgb", "--import-profile", "srgb") // the second in case its own fails
	}
	if s.loader == loaderJPEG || s.loader == loaderWebP || s.loader == loaderHEIF {
		return step{"thumbnail", args} // which can decode these at a smaller size
	}
	return step{"thumbnail_image", args} // which leaves the choice of a pyramid's level to usePyramid
}

// command has a step read the present file from top to bottom, and write to standard output.
func (s *source) command(each step, output string) command {
	failOn := "error"
	if s.strict && s.loader == loaderJPEG {
		failOn = "warning"
	}
	input := s.input("access=sequential", "fail_on="+failOn)
	args := slices.Concat(each.args, stripOptions(s.size))
	switch each.operation {
	case "thumbnail": // opens the file itself
		input = s.input()
		args = append(args, "--fail-on", failOn)
	case "autorot": // reads in any order
		input = s.input()
	}
	return command{program: "vips", args: slices.Concat([]string{each.operation, input, output}, args)}
}

// stripOptions have libvips hold fewer rows of a very wide picture. As a rule it holds hundreds.
func stripOptions(size image.Point) []string {
	const wide = 16_000
	if size.X < wide || size.X < 3*size.Y {
		return nil
	}
	return []string{"--vips-tile-height=8", "--vips-fatstrip-height=4"}
}

func decimals(numbers ...int) []string {
	var all []string
	for _, n := range numbers {
		all = append(all, strconv.Itoa(n))
	}
	return all
}
