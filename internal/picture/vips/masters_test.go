package vips

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips/libvips"
)

func bareJPEG2000(data []byte) []byte { return bodyOf(findBox(boxes(reader(data), 0), "jp2c")) }

// boxedJPEGXL puts a codestream in two boxes, which part in its header.
func boxedJPEGXL(data []byte) []byte {
	if !bytes.HasPrefix(data, []byte(filetype.JPEGXLCodestream)) {
		return data
	}
	return slices.Concat([]byte(filetype.JPEGXLBoxed), boxed("ftyp", []byte("jxl \x00\x00\x00\x00jxl ")),
		boxed("jxlp", []byte{0, 0, 0, 0}, data[:3]), boxed("jxlp", []byte{0x80, 0, 0, 1}, data[3:]))
}

// striped has 16 stripes in each square of it, black and white by turns.
func striped(width, height int) *image.NRGBA {
	m := imaging.New(width, height, color.White)
	for x := 0; x < width; x += height / 8 {
		draw.Draw(m, image.Rect(x, 0, x+height/16, height), image.Black, image.Point{}, draw.Src)
	}
	return m
}

func expectSharpStripes(t *testing.T, m *image.RGBA) {
	t.Helper()
	if m.Rect.Dy() != 64 {
		t.Fatalf("the size is %v", m.Rect.Size())
	}
	if dark, light := m.RGBAAt(9, 32).G, m.RGBAAt(13, 32).G; dark > 30 || light < 225 {
		t.Errorf("the stripes are %d and %d", dark, light)
	}
}

func TestPyramidsAreSharp(t *testing.T) {
	const pyramid = ".tif[tile,pyramid,tile-width=16,tile-height=16,"
	for _, height := range []int{64, 640} {
		for _, ending := range []string{
			pyramid + "compression=jpeg,Q=90]", pyramid + "compression=deflate]", pyramid + "subifd]", ".jp2[lossless]",
		} {
			t.Run(fmt.Sprint(height, ending), func(t *testing.T) {
				t.Parallel()
				expectSharpStripes(t, decoded(t, saved(t, "a", converted(t, striped(2*height, height), ending, "copy"))).Whole)
			})
		}
	}
}

func TestALargeMasterIsReadAtASmallerLevel(t *testing.T) {
	for ending, want := range map[string]int{
		".tif[tile,pyramid,tile-width=16,tile-height=16]": 80, ".tif[tile,pyramid,tile-width=16,tile-height=16,subifd]": 80,
		".jp2": 80, ".tif[tile]": 640, ".tif[page-height=320]": 320,
	} {
		s, err := open(newJob(decoder.KindPicture, saved(t, "a", converted(t, striped(1280, 640), ending, "copy"))), 64)
		must(t, err)
		s.close()
		if s.size.Y != want {
			t.Errorf("%s is read %d high, want %d", ending, s.size.Y, want)
		}
	}
}

func TestALargeTIFFKeepsItsColours(t *testing.T) {
	large := imaging.Resize(card(quarters), 768, 512, imaging.NearestNeighbor)
	for _, how := range [][]string{
		{"colourspace", "labq"}, {"colourspace", "labs"}, {"colourspace", "rgb16"},
		{"icc_transform", "p3", "--input-profile", "srgb"}, {"icc_transform", "cmyk", "--input-profile", "srgb"},
	} {
		t.Run(how[1], func(t *testing.T) {
			t.Parallel()
			expectCard(t, saved(t, "a", converted(t, large, ".tif[tile]", how[0], how[1:]...)), wide, quarters, 8)
		})
	}
}

func TestALevelWithoutTheProfileIsNotUsed(t *testing.T) {
	large := imaging.Resize(card(quarters), 768, 512, imaging.NearestNeighbor)
	data := converted(t, large, ".tif[tile,pyramid,tile-width=16,tile-height=16]", "icc_transform", "p3", "--input-profile", "srgb")
	const profileEntry, unknownEntry = "\x73\x87\x07\x00", "\x74\x87\x07\x00"
	rest := data[bytes.Index(data, []byte(profileEntry))+len(profileEntry):]
	if !bytes.Contains(rest, []byte(profileEntry)) {
		t.Fatal("no smaller level has a profile to remove")
	}
	copy(rest, bytes.ReplaceAll(rest, []byte(profileEntry), []byte(unknownEntry)))
	expectCard(t, saved(t, "a", data), wide, quarters, 3)
}

// profileOf returns one of libvips's own profiles.
func profileOf(t *testing.T, name string) []byte {
	t.Helper()
	m, err := libvips.Load("jpegload", "filename="+saved(t, "a", converted(t, card(quarters), ".jpg", "icc_transform", name, "--input-profile", "srgb")))
	must(t, err)
	defer m.Close()
	return m.Blob("icc-profile-data")
}

func TestAProfileThatDoesNotSuitIsIgnored(t *testing.T) {
	greys := [4]color.NRGBA{{30, 30, 30, 255}, {90, 90, 90, 255}, {160, 160, 160, 255}, {230, 230, 230, 255}}
	grey := image.NewGray(card(greys).Rect)
	draw.Draw(grey, grey.Rect, card(greys), image.Point{}, draw.Src)
	rgb := profileOf(t, "p3")
	forGrey := bytes.Replace(bytes.Replace(rgb, []byte("RGB "), []byte("GRAY"), 1), []byte("rTRC"), []byte("kTRC"), 1)
	for name, c := range map[string]struct {
		picture image.Image
		profile []byte
		want    [4]color.NRGBA
	}{
		"grey with RGB":        {grey, rgb, greys},
		"colour with grey":     {card(quarters), forGrey, quarters},
		"grey with half one":   {grey, forGrey[:len(forGrey)/2], greys},
		"colour with half one": {card(quarters), rgb[:len(rgb)/2], quarters},
	} {
		plain := encoded(t, c.picture, asJPEG)
		segment := slices.Concat([]byte("ICC_PROFILE\x00\x01\x01"), c.profile)
		var packed bytes.Buffer
		packer := zlib.NewWriter(&packed)
		_, err := packer.Write(c.profile)
		must(t, err)
		must(t, packer.Close())
		for kind, data := range map[string][]byte{
			"JPEG": slices.Concat(plain[:2], binary.BigEndian.AppendUint16([]byte{0xff, 0xe2}, uint16(2+len(segment))), segment, plain[2:]),
			"PNG":  withChunk(encoded(t, c.picture, png.Encode), "iCCP", append([]byte("a\x00\x00"), packed.Bytes()...)),
			"TIFF": converted(t, c.picture, ".tif[profile="+saved(t, "a.icc", c.profile)+"]", "copy"),
		} {
			t.Run(kind+" "+name, func(t *testing.T) {
				t.Parallel()
				expectCard(t, saved(t, "a", data), wide, c.want, 3)
			})
		}
	}
}

func TestAJPEG2000KeepsItsProfile(t *testing.T) {
	top := boxes(reader(converted(t, card(quarters), ".jp2[lossless]", "icc_transform", "p3", "--input-profile", "srgb")), 0)
	sizes := findBox(boxes(findBox(top, "jp2h").body, 0), "ihdr")
	data := slices.Concat([]byte(filetype.JPEG2000Boxed), boxed("ftyp", bodyOf(findBox(top, "ftyp"))),
		boxed("jp2h", boxed("ihdr", bodyOf(sizes)), boxed("colr", []byte{2, 0, 0}, profileOf(t, "p3"))),
		boxed("jp2c", bodyOf(findBox(top, "jp2c"))))
	expectCard(t, saved(t, "a", data), wide, quarters, 3)
}

func TestPaperIsWhite(t *testing.T) {
	paper := imaging.New(192, 128, color.White)
	white := color.NRGBA{255, 255, 255, 255}
	for _, ending := range []string{".jpg[Q=100]", ".tif", ".tif[strip]"} {
		data := converted(t, paper, ending, "icc_transform", "cmyk", "--input-profile", "srgb")
		expectCard(t, saved(t, "a", data), wide, [4]color.NRGBA{white, white, white, white}, 0)
	}
}

func TestACMYKPictureIsTurnedUpright(t *testing.T) {
	data := converted(t, card(quarters), ".jpg[Q=95]", "icc_transform", "cmyk", "--input-profile", "srgb")
	data = bytes.Replace(data, []byte("Exif"), []byte("None"), 1)
	want := [4]color.NRGBA{quarters[2], quarters[0], quarters[3], quarters[1]}
	expectCard(t, saved(t, "a", oriented(data, 6)), image.Pt(wide.Y, wide.X), want, 8)
}

func TestOnlyTheEndMarkerMayBeMissing(t *testing.T) {
	for _, ending := range []string{".jpg[Q=95]", ".jpg[Q=95,interlace]", ".jpg[Q=95,restart-interval=4]"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			data := converted(t, card(quarters), ending, "copy")
			expectCard(t, saved(t, "a", data[:len(data)-2]), wide, quarters, 3)
			expectCard(t, saved(t, "a", data[:len(data)-1]), wide, quarters, 3)

			data = converted(t, noisy(), ending, "copy")
			lastScan := bytes.LastIndex(data, []byte{0xff, markerScan})
			lastTable := bytes.LastIndex(data, []byte{0xff, 0xc4})
			cuts := []int{len(data) / 2, len(data) - 20, lastScan, lastScan + 5, lastTable}
			if restart := bytes.LastIndex(data, []byte{0xff, markerRestart}); restart > lastScan {
				cuts = append(cuts, restart, restart+2)
			}
			for _, cut := range cuts {
				expectRefusal(t, saved(t, "a", data[:cut]), "damaged or only partly copied")
			}
		})
	}
}

func TestACutOutShowsAgainstItsGround(t *testing.T) {
	white := color.NRGBA{250, 250, 245, 255}
	navy := color.NRGBA{20, 30, 90, 255}
	faint := color.NRGBA{255, 255, 255, 90}
	for name, c := range map[string]struct {
		rim, middle color.NRGBA
		want        color.Color
	}{
		"white":                     {white, white, darkGround},
		"white with a dark pattern": {white, navy, darkGround},
		"sheer white":               {faint, faint, darkGround},
		"dark":                      {navy, navy, color.White},
		"coloured":                  {quarters[0], quarters[1], color.White},
	} {
		m := image.NewNRGBA(image.Rect(0, 0, 64, 64))
		draw.Draw(m, m.Rect.Inset(8), image.NewUniform(c.rim), image.Point{}, draw.Src)
		draw.Draw(m, m.Rect.Inset(12), image.NewUniform(c.middle), image.Point{}, draw.Src)
		path := saved(t, "a", encoded(t, m, png.Encode))
		if got := decoded(t, path).Whole.RGBAAt(2, 2); got.G>>4 != color.GrayModel.Convert(c.want).(color.Gray).Y>>4 {
			t.Errorf("the ground of a %s object is %v", name, got)
		}
		logo := read(t, succeed(t, newJob(decoder.KindLogo, path)).Whole)
		if logo.RGBAAt(2, 2).A != 0 || logo.RGBAAt(32, 32).A != c.middle.A {
			t.Errorf("a %s logo has lost its transparency", name)
		}
	}
}

func TestAScrollHasSharpSquares(t *testing.T) {
	scroll := striped(160*128, 128)
	for _, ending := range []string{".jpg[Q=90]", ".png", ".tif[tile,pyramid]", ".jp2[lossless]"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			picture := decoded(t, saved(t, "a", converted(t, scroll, ending, "copy")))
			if width := picture.Whole.Rect.Dx(); width != maxAspect*64 {
				t.Errorf("the whole is %d wide", width)
			}
			for _, crop := range []exhibit.Crop{exhibit.Left, exhibit.Centre, exhibit.Right} {
				expectSharpStripes(t, picture.Squares[crop])
			}
		})
	}
}

func TestAScrollsSquaresMatchTheWholeAnyWayUp(t *testing.T) {
	across := imaging.New(640, 64, quarters[0])
	draw.Draw(across, image.Rect(200, 0, 440, 64), image.NewUniform(quarters[1]), image.Point{}, draw.Src)
	draw.Draw(across, image.Rect(440, 0, 640, 32), image.NewUniform(quarters[2]), image.Point{}, draw.Src)
	for _, stored := range []image.Image{across, imaging.Transpose(across)} {
		for orientation := 1; orientation <= 8; orientation++ {
			t.Run(fmt.Sprint(stored.Bounds().Size(), orientation), func(t *testing.T) {
				t.Parallel()
				picture := decoded(t, saved(t, "a", oriented(encoded(t, stored, asJPEG), orientation)))
				whole := picture.Whole
				first, last := exhibit.EndCrops(whole.Rect.Size())
				for _, crop := range []exhibit.Crop{first, exhibit.Centre, last} {
					part := imaging.Resize(whole.SubImage(crop.Part(whole.Rect, image.Pt(1, 1))), 2, 2, imaging.NearestNeighbor)
					want := [4]color.NRGBA{part.NRGBAAt(0, 0), part.NRGBAAt(1, 0), part.NRGBAAt(0, 1), part.NRGBAAt(1, 1)}
					expectQuarters(t, picture.Squares[crop], image.Pt(64, 64), want, 6)
				}
			})
		}
	}
}

func TestUntrustedLoadersAreBlockedBetweenUses(t *testing.T) {
	path := saved(t, "a", converted(t, card(quarters), ".jp2", "copy"))
	decoded(t, path)
	if _, err := libvips.Load("jp2kload", "filename="+path); err == nil || !strings.Contains(err.Error(), "blocked") {
		t.Errorf("loading it gave %v", err)
	}
}

func TestHugeMastersAreRefusedByTheirHeaders(t *testing.T) {
	huge := bareJPEG2000(converted(t, card(quarters), ".jp2", "copy"))
	copy(huge[8:], strings.Repeat("\x00\x00\xc3\x50", 2))
	expectRefusal(t, saved(t, "a", huge), "50000 × 50000 pixels")
	const side = 50000
	square := binary.LittleEndian.AppendUint32([]byte(filetype.JPEGXLCodestream), 2<<1|(side-1)<<3|1<<21|1<<24)
	expectRefusal(t, saved(t, "a", square), "50000 × 50000 pixels")
}

func FuzzHeaders(f *testing.F) {
	for _, seed := range []string{filetype.JPEGXLCodestream, filetype.JPEGXLBoxed, filetype.JPEG2000Codestream, filetype.JPEG2000Boxed, "\xff\xd8\xff\xc2\x00\x09", "\x00\x00\x00\x00pitm", "GIF89a\x01\x00\x01\x00\x00\x00\x00!"} {
		f.Add([]byte(seed + strings.Repeat("\x01\xfe", 40)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, plan := range []planner{planJPEG2000, planJPEGXL, planBMP} {
			u, err := plan(reader(data), 64)
			if err == nil && admit(filetype.BMP, u.size, u.memory, 2000*mib) == nil && (u.bytes < 0 || u.memory < 0) {
				t.Errorf("admitted %+v", u)
			}
		}
		meta := boxes(reader(data), 0)
		heifComplete(meta)
		heifSignal(meta, referencesIn(meta))
		_ = checkGIF(reader(data))
		pngSignal(reader(data))
		var scans jpegScans
		for _, segment := range jpegSegments(reader(data)) {
			scans.addScan(segment)
			scans.addFrame(segment, true)
		}
	})
}
