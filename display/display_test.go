package display

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/display/scene"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
)

func openUnseen(t *testing.T) *Display {
	t.Helper()
	runtime.LockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_RENDER_DRIVER", "software")
	d, err := Open(Options{Window: image.Pt(8, 6)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	return d
}

func TestRotationTurnsSpritesAndTheirPixels(t *testing.T) {
	d := openUnseen(t)
	pixels := image.NewNRGBA(image.Rect(0, 0, 2*stripRows, 3*stripRows))
	pixels.Set(stripRows-1, 2*stripRows, red)
	pixels.Set(stripRows, 2*stripRows, blue)
	s := &scene.Scene{Sprites: []scene.Sprite{{
		Image: scene.NewPicture(pixels), From: image.Rect(-1, 0, 1, 1).Add(image.Pt(stripRows, 2*stripRows)), To: image.Rect(0, 0, 2, 1), Tint: white,
	}}}
	for degrees, want := range map[int][2]image.Point{
		0: {{0, 0}, {1, 0}}, 90: {{7, 0}, {7, 1}}, 180: {{7, 5}, {6, 5}}, 270: {{0, 5}, {0, 4}},
	} {
		d.Rotate(degrees)
		for _, wantDrawn := range []bool{true, false} {
			if drawn, err := d.Draw(s); err != nil || drawn != wantDrawn {
				t.Fatalf("at %d degrees Draw = %v, %v; want %v", degrees, drawn, err, wantDrawn)
			}
		}
		shot, err := d.Capture()
		if err != nil {
			t.Fatal(err)
		}
		if shot.RGBAAt(want[0].X, want[0].Y).R < 250 || shot.RGBAAt(want[1].X, want[1].Y).B < 250 {
			t.Errorf("at %d degrees red and blue are not at %v", degrees, want)
		}
	}
}

func TestImagesAreRotatedOnceAndNotInEachFrame(t *testing.T) {
	d := openUnseen(t)
	picture := scene.NewPicture(image.NewNRGBA(image.Rect(0, 0, 3, 2)))
	mask := scene.NewMask(image.NewAlpha(image.Rect(0, 0, 3, 2)))
	paint := func(at image.Point) Cost {
		s := &scene.Scene{}
		for _, m := range []*scene.Image{picture, mask} {
			s.Add(scene.Sprite{Image: m, From: m.Bounds(), To: m.Bounds().Add(at), Tint: white})
		}
		if drawn, err := d.Draw(s); err != nil || !drawn {
			t.Fatalf("Draw = %v, %v", drawn, err)
		}
		return d.Cost()
	}
	var upright Cost
	for _, degrees := range []int{0, 90, 180, 270} {
		d.Rotate(degrees)
		if first := paint(image.Pt(0, 0)); first.Uploads != 2 {
			t.Errorf("at %d degrees the first frame has %d uploads", degrees, first.Uploads)
		}
		d.Rotate(degrees) // as the loop does before every frame
		next := paint(image.Pt(1, 1))
		if degrees == 0 {
			upright = next
		}
		if next.Uploads > 0 || next != upright {
			t.Errorf("at %d degrees the next frame costs %+v, and upright %+v", degrees, next, upright)
		}

		want := image.Pt(3, 2)
		if degrees%180 != 0 {
			want = image.Pt(2, 3)
		}
		texture, _ := d.textures.find(&scene.Sprite{Image: picture})
		_, _, w, h, err := texture.Query()
		if err != nil || image.Pt(int(w), int(h)) != want {
			t.Errorf("at %d degrees the texture is %dx%d, want %v; error %v", degrees, w, h, want, err)
		}
	}
}

func TestASpriteCanBeUpsideDownBesideItself(t *testing.T) {
	d := openUnseen(t)
	pixels := image.NewNRGBA(image.Rect(0, 0, 3, 3))
	pixels.SetNRGBA(1, 0, red)
	upright := scene.Sprite{Image: scene.NewPicture(pixels), From: image.Rect(1, 0, 3, 2), To: image.Rect(0, 0, 2, 2), Tint: white}
	turned := upright
	turned.To, turned.UpsideDown = image.Rect(2, 2, 4, 4), true
	for degrees := 0; degrees < 360; degrees += 90 {
		d.Rotate(degrees)
		if _, err := d.Draw(&scene.Scene{Sprites: []scene.Sprite{upright, turned}}); err != nil {
			t.Fatal(err)
		}
		shot, err := d.Capture()
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range []image.Point{{0, 0}, {3, 3}} {
			at := d.rotation.rect(image.Rectangle{want, want.Add(image.Pt(1, 1))}, d.Size())
			if shot.RGBAAt(int(at.X), int(at.Y)).R < 250 {
				t.Errorf("at %d degrees there is no red at %v", degrees, want)
			}
		}
	}
}

// Random scenes fill the atlas many times over, and must look as if painted one sprite after another.
func TestBatchingAndTheAtlasChangeNoPixel(t *testing.T) {
	d := openUnseen(t)
	rng := rand.New(rand.NewPCG(1, 2))
	var images []*scene.Image
	for range 300 {
		size := image.Rect(0, 0, 8+rng.IntN(330), 8+rng.IntN(330))
		mask := image.NewAlpha(size)
		picture := image.NewNRGBA(image.Rect(0, 0, 8, 8))
		for y := range 8 {
			for x := range 8 {
				mask.SetAlpha(x, y, color.Alpha{uint8(255 * rng.IntN(2))})
				picture.SetNRGBA(x, y, white)
			}
		}
		choices := []*scene.Image{scene.NewMask(mask), scene.NewMask(mask), scene.NewPicture(picture), nil}
		images = append(images, choices[rng.IntN(len(choices))])
	}
	for frame := range 120 {
		d.Rotate(frame / 60 * 180)
		s := &scene.Scene{Ground: white}
		want := image.NewRGBA(image.Rect(0, 0, 8, 6))
		draw.Draw(want, want.Rect, image.White, image.Point{}, draw.Src)
		for range rng.IntN(80) {
			from := image.Rect(0, 0, 3, 2).Add(image.Pt(rng.IntN(5), rng.IntN(5)))
			sprite := scene.Sprite{Image: images[rng.IntN(len(images))], From: from, To: from.Sub(from.Min).Add(image.Pt(rng.IntN(6), rng.IntN(5))), Tint: red}
			var shape image.Image
			if sprite.Image != nil {
				shape = sprite.Image.Pixels()
			}
			if rng.IntN(2) == 0 {
				sprite.Tint = blue
			}
			s.Add(sprite)
			draw.DrawMask(want, sprite.To, image.NewUniform(sprite.Tint), image.Point{}, shape, from.Min, draw.Over)
		}
		if _, err := d.Draw(s); err != nil {
			t.Fatal(err)
		}
		got, err := d.Capture()
		if cost := d.Cost(); err != nil || cost.Uploads > 0 || cost.Textures > len(s.Sprites)+1 {
			t.Fatalf("frame %d, painted again: %+v, %v", frame, cost, err)
		}
		for i := range 8 * 6 {
			at := image.Pt(i%8, i/8)
			onPanel := d.rotation.rect(image.Rectangle{at, at.Add(image.Pt(1, 1))}, want.Rect.Size())
			g, w := got.RGBAAt(int(onPanel.X), int(onPanel.Y)), want.RGBAAt(at.X, at.Y)
			if g.R>>7 != w.R>>7 || g.B>>7 != w.B>>7 {
				t.Fatalf("frame %d has %v at %v, want %v", frame, g, at, w)
			}
		}
	}
}

func TestNeverSettlesForAnInvisibleDriver(t *testing.T) {
	if len(drm.Connected(os.DirFS("/"))) > 0 {
		t.Skip("SDL would find this machine's own screen")
	}
	runtime.LockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	for _, desktop := range []string{"nonsense", ""} {
		t.Setenv("DISPLAY", desktop)
		if _, err := Open(Options{}); !errors.Is(err, ErrNoScreen) {
			t.Errorf("DISPLAY=%q: error %v", desktop, err)
		}
	}
}

func TestChooseMode(t *testing.T) {
	mode := func(w, h, hz int32) sdl.DisplayMode { return sdl.DisplayMode{W: w, H: h, RefreshRate: hz} }
	tv := []sdl.DisplayMode{mode(3840, 2160, 30), mode(1920, 1080, 120), mode(1920, 1080, 60), mode(1920, 1080, 50), mode(1280, 720, 60)}
	for _, c := range []struct {
		present sdl.DisplayMode
		asked   image.Point
		want    sdl.DisplayMode
	}{
		{tv[0], image.Point{}, tv[2]},
		{tv[0], image.Pt(3840, 2160), tv[0]},
		{tv[0], image.Pt(1280, 720), tv[4]},
		{tv[4], image.Point{}, tv[4]},
		{tv[4], image.Pt(123, 456), tv[4]},
	} {
		if got := chooseMode(c.present, tv, c.asked); got != c.want {
			t.Errorf("from %v asking for %v: got %v", c.present, c.asked, got)
		}
	}
}

func TestAScreenThatDescribesItselfLateGetsItsOwnMode(t *testing.T) {
	mode := func(w, h, hz int32) sdl.DisplayMode { return sdl.DisplayMode{W: w, H: h, RefreshRate: hz} }
	tv := []sdl.DisplayMode{mode(3840, 2160, 30), mode(1920, 1080, 60), mode(1920, 1080, 50), mode(1024, 768, 60)}
	for _, c := range []struct {
		console sdl.DisplayMode
		own     image.Point
		want    sdl.DisplayMode
	}{
		{tv[3], image.Pt(1920, 1080), tv[1]},
		{tv[3], image.Pt(3840, 2160), tv[1]},
		{tv[2], image.Pt(1920, 1080), tv[2]},
		{tv[3], image.Point{}, tv[3]},
	} {
		if got := chooseMode(ownMode(c.console, tv, c.own), tv, image.Point{}); got != c.want {
			t.Errorf("from %v on a screen of %v: got %v", c.console, c.own, got)
		}
	}
}

func TestHotplug(t *testing.T) {
	root := fstest.MapFS{}
	hotplug := Hotplug{root: root}
	for _, step := range []struct {
		file, content string
		want          bool
	}{
		{"card1-HDMI-A-1/status", "connected", true},
		{"card1-HDMI-A-1/modes", "1024x768", true},
		{"card1-HDMI-A-1/dpms", "Off", false},
		{"card1-HDMI-A-1/edid", "late", true},
		{"card1-HDMI-A-1/modes", "1920x1080\n1024x768", true},
		{"card1-HDMI-A-1/status", "disconnected", false},
		{"card1-HDMI-A-1/status", "connected", true},
	} {
		root["sys/class/drm/"+step.file] = &fstest.MapFile{Data: []byte(step.content)}
		if got := hotplug.Changed(); got != step.want {
			t.Errorf("once %s is %q, Changed = %v", step.file, step.content, got)
		}
		if hotplug.Changed() {
			t.Errorf("%s was reported twice", step.file)
		}
	}
}

func TestAScreenWithNoStandbyIsStillPainted(t *testing.T) {
	d := openUnseen(t)
	if err := d.SetStandby(true); err == nil {
		t.Error("it claims to be in standby")
	}
	if drawn, err := d.Draw(&scene.Scene{Ground: red}); !drawn || err != nil {
		t.Errorf("Draw = %v, %v", drawn, err)
	}
}
