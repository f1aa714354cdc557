//go:build cgo

package visit

import (
	"image"
	"runtime"
	"testing"
	"time"

	"puzzlekiosk/display"
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// What a frame may ask of a Pi's graphics card.
const (
	mostCalls    = 50
	mostFill     = 2
	mostTextures = 32 << 20
)

// costMeter paints a rig's scenes whole, as a graphics card must, and keeps the most that any cost.
type costMeter struct {
	*rig
	screen *display.Display
	most   display.Cost
}

func newCostMeter(t testing.TB, config Config, p ui.Panel, all []exhibit.Picture) *costMeter {
	t.Helper()
	runtime.LockOSThread()
	t.Setenv("SDL_VIDEODRIVER", "dummy")
	t.Setenv("SDL_RENDER_DRIVER", "software")
	screen, err := display.Open(display.Options{Window: p.Size})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(screen.Close)
	s := &costMeter{rig: newRig(t, config, p, all), screen: screen}
	s.Render = func(v exhibit.View) exhibit.Rendering {
		return exhibit.Rendering{View: v, Image: scene.NewPicture(image.NewNRGBA(image.Rectangle{Max: v.Size}))}
	}
	return s
}

func (s *costMeter) measure(name string) display.Cost {
	s.Helper()
	if err := s.screen.Refresh(); err != nil {
		s.Fatal(err)
	}
	if _, err := s.screen.Draw(&s.Scene); err != nil {
		s.Fatal(err)
	}
	c := s.screen.Cost()
	if c.Calls > mostCalls || c.Fill > mostFill || c.TextureBytes > mostTextures {
		s.Errorf("%s costs %+v", name, c)
	}
	s.most = display.Cost{Calls: max(s.most.Calls, c.Calls), Fill: max(s.most.Fill, c.Fill), TextureBytes: max(s.most.TextureBytes, c.TextureBytes)}
	return c
}

// measureEveryScreen takes each at rest, and as it is while fading in.
func measureEveryScreen(t testing.TB, p ui.Panel) display.Cost {
	t.Helper()
	s := newCostMeter(t, usual(), p, picture.Bundled())
	s.tour(func(name string) {
		s.measure(name)
		if s.screens.Len() == 1 {
			s.fadeIn = s.clock.Animate(220 * ms)
			s.host.Draw(&s.Scene)
			s.measure(name + ", fading in,")
			s.fadeIn = ui.Motion{}
		}
	})
	return s.most
}

var measuredPanels = []ui.Panel{sevenInch, panel(720, 1280, 7), panel(1920, 1080, 43)}

func TestEveryScreenIsLightForAGraphicsCard(t *testing.T) {
	for _, p := range measuredPanels {
		t.Run(uitest.Name(p), func(t *testing.T) { measureEveryScreen(t, p) })
	}
}

func TestSteadyFramesUploadNothing(t *testing.T) {
	for _, game := range puzzle.Games() {
		t.Run(string(game), func(t *testing.T) {
			s := newCostMeter(t, only(game, puzzle.Easy, square(6)), panel(1024, 768, 15), somePictures(1))
			s.Press(input.KeySelect)
			s.touch("numbers")
			steady := func(name string, frame func(i int)) {
				for i := range 20 {
					frame(i)
					s.Wait(16 * ms)
					if s.measure(name).Uploads > 0 && i > 0 {
						t.Errorf("frame %d of %s uploads", i, name)
					}
				}
			}
			move, _ := s.game().board.Hint()
			from := ui.Middle(move.From)
			s.Finger(input.Down, 0, from)
			s.Wait(time.Second)
			steady("a drag", func(i int) { s.Finger(input.Move, 0, from.Add(ui.Middle(move.To).Sub(from).Mul(i).Div(400))) })
			s.Finger(input.Up, 0, from)
			s.winByHints()
			s.Wait(600 * ms)
			steady("the celebration", func(int) {})
		})
	}
}

func measureTenFingers(t testing.TB) display.Cost {
	config, p, pictures := largestJigsaw()
	s := newCostMeter(t, config, p, pictures)
	frame := tenFingers(s.rig)
	for i := range 10 {
		frame()
		if c := s.measure("ten fingers"); c.Calls > 20 || c.Uploads > 0 && i > 0 {
			t.Errorf("frame %d costs %+v", i, c)
		}
	}
	return s.most
}

func TestTenFingersAreLightForAGraphicsCard(t *testing.T) { measureTenFingers(t) }

func BenchmarkGraphicsCard(b *testing.B) {
	report := func(b *testing.B, most display.Cost) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(most.Calls), "calls")
		b.ReportMetric(most.Fill, "screenfuls")
		b.ReportMetric(float64(most.TextureBytes)/(1<<20), "MB-textures")
	}
	b.Run("ten fingers", func(b *testing.B) { report(b, measureTenFingers(b)) })
	for _, p := range measuredPanels {
		b.Run(uitest.Name(p), func(b *testing.B) { report(b, measureEveryScreen(b, p)) })
	}
}
