package vips

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips/libvips"

	"github.com/disintegration/imaging"
	"golang.org/x/image/bmp"
)

// The test card is four flat quarters, in colours that every format and a printing press can hold.
var quarters = [4]color.NRGBA{{204, 102, 51, 255}, {102, 153, 102, 255}, {102, 102, 153, 255}, {204, 204, 102, 255}}

func card(colours [4]color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 192, 128))
	for i, c := range colours {
		draw.Draw(m, image.Rect(0, 0, 96, 64).Add(image.Pt(i%2*96, i/2*64)), image.NewUniform(c), image.Point{}, draw.Src)
	}
	return m
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(t testing.TB, m image.Image, encode func(io.Writer, image.Image) error) []byte {
	t.Helper()
	var b bytes.Buffer
	must(t, encode(&b, m))
	return b.Bytes()
}

func asJPEG(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 95}) }

func asGIF(w io.Writer, m image.Image) error {
	first, second := image.NewPaletted(m.Bounds(), palette.WebSafe), image.NewPaletted(m.Bounds(), palette.WebSafe)
	draw.Draw(first, first.Rect, m, image.Point{}, draw.Src)
	return gif.EncodeAll(w, &gif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{5, 5}})
}

// asPlanarTIFF is here because neither Go nor libvips writes one.
func asPlanarTIFF(w io.Writer, m image.Image) error {
	size := m.Bounds().Size()
	pix := m.(*image.NRGBA).Pix
	plane := uint32(size.X * size.Y)
	const short, long, lists = 3, 4, 8 + 2 + 9*12 + 4
	type entry struct {
		Tag, Type    uint16
		Count, Value uint32
	}
	planes := make([]byte, 0, 3*plane)
	for i := range 3 * plane {
		planes = append(planes, pix[i%plane*4+i/plane])
	}
	var err error
	for _, part := range []any{[]byte("II*\x00\x08\x00\x00\x00\x09\x00"), []entry{
		{256, long, 1, uint32(size.X)}, {257, long, 1, uint32(size.Y)}, {258, short, 1, 8}, {262, short, 1, 2}, {273, long, 3, lists},
		{277, short, 1, 3}, {278, long, 1, uint32(size.Y)}, {279, long, 3, lists + 12}, {284, short, 1, 2},
	}, []uint32{0, lists + 24, lists + 24 + plane, lists + 24 + 2*plane, plane, plane, plane}, planes} {
		err = errors.Join(err, binary.Write(w, binary.LittleEndian, part))
	}
	return err
}

// converted has libvips save a picture in another form.
func converted(t *testing.T, m image.Image, ending, operation string, args ...string) []byte {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out"+ending)
	in := saved(t, "in.png", encoded(t, m, png.Encode))
	said, err := exec.Command("vips", slices.Concat([]string{operation, in, out}, args)...).CombinedOutput()
	if err != nil {
		t.Fatalf("vips %s to %s: %v\n%s", operation, ending, err, said)
	}
	out, _, _ = strings.Cut(out, "[")
	data, err := os.ReadFile(out)
	must(t, err)
	return data
}

func saved(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o644))
	return path
}

func expectCard(t *testing.T, path string, size image.Point, want [4]color.NRGBA, tolerance int) {
	t.Helper()
	expectQuarters(t, decoded(t, path).Whole, size, want, tolerance)
}

// pixels is a decoder.Picture that has been read.
type pixels struct {
	Whole   *image.RGBA
	Squares map[exhibit.Crop]*image.RGBA
}

func decoded(t *testing.T, path string) pixels {
	t.Helper()
	result := succeed(t, newJob(decoder.KindPicture, path))
	p := pixels{read(t, result.Whole), map[exhibit.Crop]*image.RGBA{}}
	first, last := exhibit.EndCrops(result.Whole.Size)
	for i, square := range result.Squares {
		p.Squares[[]exhibit.Crop{first, exhibit.Centre, last}[i]] = read(t, square)
	}
	return p
}

func decodedPart(t *testing.T, path string, rect image.Rectangle, of image.Point) *image.RGBA {
	t.Helper()
	job := newJob(decoder.KindPart, path)
	job.Part = decoder.Part{Rect: rect, Of: of}
	return read(t, succeed(t, job).Whole)
}

func TestMain(m *testing.M) {
	if err := libvips.Start(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func newJob(kind decoder.Kind, path string) decoder.Job {
	return decoder.Job{Kind: kind, Path: []byte(path), Side: 64, Spare: 2000 * mib}
}

// oneAtATime lets tests make their files side by side.
var oneAtATime sync.Mutex

func do(t testing.TB, job decoder.Job) decoder.Result {
	t.Helper()
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	result, err := Do(job)
	must(t, err)
	return result
}

func succeed(t testing.TB, job decoder.Job) decoder.Result {
	t.Helper()
	result := do(t, job)
	if result.Refusal != nil {
		t.Fatal(result.Refusal)
	}
	return result
}

func read(t *testing.T, file decoder.Copy) *image.RGBA {
	t.Helper()
	m, _, err := image.Decode(bytes.NewReader(file.Data))
	must(t, err)
	if m.Bounds().Size() != file.Size {
		t.Fatalf("the size is %v, and is given as %v", m.Bounds().Size(), file.Size)
	}
	return flatten(m, color.Transparent)
}

func expectQuarters(t *testing.T, m *image.RGBA, size image.Point, want [4]color.NRGBA, tolerance int) {
	t.Helper()
	if m.Rect.Size() != size {
		t.Fatalf("the size is %v, want %v", m.Rect.Size(), size)
	}
	for i, c := range want {
		got := m.RGBAAt(size.X/4+i%2*size.X/2, size.Y/4+i/2*size.Y/2)
		for _, off := range []int{int(got.R) - int(c.R), int(got.G) - int(c.G), int(got.B) - int(c.B), int(got.A) - 255} {
			if max(off, -off) > tolerance {
				t.Fatalf("quarter %d is %v, want %v", i, got, c)
			}
		}
	}
}

var wide = image.Pt(96, 64)

func TestEveryKindComesOutRight(t *testing.T) {
	m := card(quarters)
	for name, data := range map[string][]byte{
		"JPEG":                   encoded(t, m, asJPEG),
		"MPO":                    slices.Concat(encoded(t, m, asJPEG), encoded(t, card([4]color.NRGBA{}), asJPEG)),
		"padded JPEG":            append(encoded(t, m, asJPEG), make([]byte, 9000)...),
		"progressive JPEG":       converted(t, m, ".jpg[interlace,Q=95]", "copy"),
		"P3 JPEG":                converted(t, m, ".jpg[Q=95]", "icc_transform", "p3", "--input-profile", "srgb"),
		"CMYK JPEG":              converted(t, m, ".jpg[Q=95]", "icc_transform", "cmyk", "--input-profile", "srgb"),
		"PNG":                    encoded(t, m, png.Encode),
		"16-bit PNG":             converted(t, m, ".png[interlace]", "colourspace", "rgb16"),
		"16-bit TIFF":            converted(t, m, ".tif[compression=lzw]", "colourspace", "rgb16"),
		"Lab TIFF":               converted(t, m, ".tif", "colourspace", "labq"),
		"16-bit Lab TIFF":        converted(t, m, ".tif", "colourspace", "labs"),
		"CMYK TIFF":              converted(t, m, ".tif", "icc_transform", "cmyk", "--input-profile", "srgb"),
		"BigTIFF":                converted(t, m, ".tif[bigtiff,tile,pyramid]", "copy"),
		"planar TIFF":            encoded(t, m, asPlanarTIFF),
		"WebP":                   converted(t, m, ".webp[Q=95]", "copy"),
		"HEIC":                   converted(t, m, ".heic[Q=90]", "copy"),
		"AVIF":                   converted(t, m, ".avif[Q=90,effort=0]", "copy"),
		"JPEG 2000":              converted(t, m, ".jp2[lossless]", "copy"),
		"16-bit JPEG 2000":       converted(t, m, ".jp2[lossless]", "colourspace", "rgb16"),
		"bare JPEG 2000":         bareJPEG2000(converted(t, m, ".jp2[lossless]", "copy")),
		"JPEG XL":                converted(t, m, ".jxl[lossless]", "copy"),
		"boxed JPEG XL":          boxedJPEGXL(converted(t, m, ".jxl[lossless]", "copy")),
		"floating-point JPEG XL": converted(t, m, ".jxl[distance=0.1]", "colourspace", "scrgb"),
		"animated GIF":           encoded(t, m, asGIF),
		"BMP":                    encoded(t, m, bmp.Encode),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tolerance := 3
			if strings.HasPrefix(name, "CMYK") {
				tolerance = 8
			}
			expectCard(t, saved(t, "misnamed.txt", data), wide, quarters, tolerance)
		})
	}
}

func TestGreyAndTransparency(t *testing.T) {
	greys := [4]color.NRGBA{{30, 30, 30, 255}, {90, 90, 90, 255}, {160, 160, 160, 255}, {230, 230, 230, 255}}
	expectCard(t, saved(t, "a", converted(t, card(greys), ".jpg[Q=95]", "colourspace", "b-w")), wide, greys, 2)
	expectCard(t, saved(t, "a", converted(t, card(greys), ".tif", "colourspace", "grey16")), wide, greys, 2)

	sheer := card([4]color.NRGBA{{}, {0, 0, 0, 128}, quarters[2], quarters[3]})
	onWhite := [4]color.NRGBA{{255, 255, 255, 255}, {127, 127, 127, 255}, quarters[2], quarters[3]}
	for _, ending := range []string{".png", ".webp[lossless]", ".tif"} {
		expectCard(t, saved(t, "a", converted(t, sheer, ending, "copy")), wide, onWhite, 2)
	}
}

// oriented gives a JPEG an EXIF orientation.
func oriented(plain []byte, orientation int) []byte {
	exif := fmt.Appendf(nil, "\xff\xe1\x00\x22Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00%c\x00\x00\x00\x00\x00\x00", orientation)
	return slices.Concat(plain[:2], exif, plain[2:])
}

func TestOrientation(t *testing.T) {
	plain := encoded(t, card(quarters), asJPEG)
	for i, order := range [][4]int{{0, 1, 2, 3}, {1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1}, {0, 2, 1, 3}, {2, 0, 3, 1}, {3, 1, 2, 0}, {1, 3, 0, 2}} {
		size := wide
		if i >= 4 {
			size = image.Pt(wide.Y, wide.X)
		}
		want := [4]color.NRGBA{quarters[order[0]], quarters[order[1]], quarters[order[2]], quarters[order[3]]}
		expectCard(t, saved(t, "a.jpg", oriented(plain, i+1)), size, want, 3)
	}
}

func TestAShrunkPictureHasJustTheSideAskedFor(t *testing.T) {
	for _, size := range []image.Point{{191, 129}, {383, 261}, {259, 397}, {1031, 775}, {4001, 65}} {
		picture := succeed(t, newJob(decoder.KindPicture, saved(t, "a", encoded(t, imaging.New(size.X, size.Y, color.White), asJPEG))))
		if got := picture.Sharpest().Size; shortSide(got) != 64 {
			t.Errorf("%v becomes %v", size, got)
		}
	}
}

func TestNamesAreNeverParsed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"-x.jpg", "a[1].jpg", "a.jpg[shrink=8]", "100%s.jpg", "line\nbreak.jpg"} {
		must(t, os.WriteFile(name, encoded(t, card(quarters), asJPEG), 0o644))
		expectCard(t, name, wide, quarters, 3)
	}
}

func expectRefusal(t *testing.T, path, want string) {
	t.Helper()
	refusal := do(t, newJob(decoder.KindPicture, path)).Refusal
	if refusal == nil || !strings.Contains(refusal.Reason.String(), want) || refusal.Remedy.IsZero() {
		t.Errorf("error %v, want a refusal that says %q", refusal, want)
	}
}

func noisy() *image.NRGBA {
	noise := card(quarters)
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range noise.Pix {
		if i%4 != 3 {
			noise.Pix[i] = uint8(rng.Uint32())
		}
	}
	return noise
}

func TestHalfAFileIsRefused(t *testing.T) {
	noise := noisy()
	for name, data := range map[string][]byte{
		"JPEG": encoded(t, noise, asJPEG), "PNG": encoded(t, noise, png.Encode), "TIFF": encoded(t, noise, asPlanarTIFF),
		"BMP": encoded(t, noise, bmp.Encode), "GIF": encoded(t, noise, asGIF), "WebP": converted(t, noise, ".webp", "copy"),
		"HEIC": converted(t, noise, ".heic[Q=90]", "copy"), "AVIF": converted(t, noise, ".avif[Q=90,effort=0]", "copy"),
		"JPEG 2000": converted(t, noise, ".jp2[lossless]", "copy"), "JPEG XL": converted(t, noise, ".jxl", "copy"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			half := data[:len(data)/2]
			expectRefusal(t, saved(t, "cut", half), name+" file is damaged")
			// Copying over a network gives a file its size first. Raw pixels and WebP cannot tell.
			if !slices.Contains([]string{"TIFF", "BMP", "WebP"}, name) {
				expectRefusal(t, saved(t, "padded", slices.Concat(half, make([]byte, len(data)-len(half)))), name+" file is damaged")
			}
			if name == "JPEG" {
				expectRefusal(t, saved(t, "ended", slices.Concat(half, []byte("\xff\xd9"))), "premature end")
			}
		})
	}
}

func TestOtherRefusals(t *testing.T) {
	huge := encoded(t, card(quarters), asJPEG)
	frame := bytes.Index(huge, []byte("\xff\xc0"))
	copy(huge[frame+5:], "\xc3\x50\xc3\x50")
	expectRefusal(t, saved(t, "a.jpg", huge), "50000 × 50000 pixels, and the limit is 300 megapixels")
	expectRefusal(t, saved(t, "a.jpg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`)), "not a JPEG")
	expectRefusal(t, saved(t, "a.jpg", nil), "empty")
	expectRefusal(t, saved(t, "a.NEF", encoded(t, card(quarters), asPlanarTIFF)), "raw file")
	expectRefusal(t, filepath.Join(t.TempDir(), "gone.jpg"), "no such file")

	path := saved(t, "a.jpg", nil)
	must(t, os.Truncate(path, exhibit.MaxFileBytes+1))
	expectRefusal(t, path, "the limit is 2000 MB")
	must(t, os.Remove(path))
	must(t, syscall.Mkfifo(path, 0o644))
	expectRefusal(t, path, "not an ordinary file")
}

func TestAHeaderIsRead(t *testing.T) {
	data := converted(t, card(quarters), ".jpg[interlace]", "icc_transform", "cmyk", "--input-profile", "srgb")
	s, err := open(newJob(decoder.KindPicture, saved(t, "a", data)), 64)
	must(t, err)
	defer s.close()
	want := header{size: image.Pt(192, 128), bands: 4, sampleBytes: 1, interlaced: true, profiled: true, orientation: upright, space: spaceCMYK}
	if s.header != want {
		t.Errorf("read %+v, want %+v", s.header, want)
	}
}

func TestWhatFitsOnASmallPi(t *testing.T) {
	const spare = 200 * mib
	scan := header{size: image.Pt(12000, 8400), bands: 3, sampleBytes: 1}
	progressive := scan
	progressive.interlaced = true
	progressive.halfChroma = true
	for _, c := range []struct {
		header
		format filetype.Type
		fits   bool
	}{
		{scan, filetype.JPEG, true},
		{progressive, filetype.JPEG, false},
		{header{size: image.Pt(4032, 3024), bands: 3, sampleBytes: 1}, filetype.HEIC, true},
		{header{size: image.Pt(8064, 6048), bands: 3, sampleBytes: 1}, filetype.HEIC, false},
	} {
		if err := admit(c.format, c.size, c.memoryFor(c.format), spare); (err == nil) != c.fits {
			t.Errorf("%s %+v: %v", c.format, c.header, err)
		}
	}
}

func TestNothingStaysOpenBetweenJobs(t *testing.T) {
	m := noisy()
	jpeg := encoded(t, m, asJPEG)
	var paths []string
	for _, data := range [][]byte{jpeg, jpeg[:len(jpeg)-2], jpeg[:len(jpeg)/2], converted(t, m, ".jp2", "copy"), converted(t, m, ".heic", "copy"), encoded(t, striped(1280, 64), png.Encode)} {
		paths = append(paths, saved(t, "a", data))
	}
	openFiles := func() int {
		for _, path := range paths {
			do(t, newJob(decoder.KindPicture, path))
		}
		all, err := os.ReadDir("/dev/fd")
		must(t, err)
		return len(all)
	}
	if first, second := openFiles(), openFiles(); second > first {
		t.Errorf("%d files were open, and then %d", first, second)
	}
}
