package display

import (
	"image"

	"github.com/veandco/go-sdl2/sdl"
)

const (
	title   = "Puzzle Kiosk"
	minSide = 240 // that a window can be dragged down to
)

func openWindow(o Options) (*sdl.Window, error) {
	const anywhere = sdl.WINDOWPOS_UNDEFINED
	if o.Window != (image.Point{}) {
		window, err := sdl.CreateWindow(title, anywhere, anywhere, int32(o.Window.X), int32(o.Window.Y), sdl.WINDOW_RESIZABLE)
		if err == nil {
			window.SetMinimumSize(int32(min(o.Window.X, minSide)), int32(min(o.Window.Y, minSide)))
		}
		return window, err
	}
	present, err := sdl.GetDesktopDisplayMode(0)
	if err != nil {
		return nil, err
	}
	mode := chooseMode(present, videoModes(), o.Resolution)
	if mode == present {
		return sdl.CreateWindow(title, anywhere, anywhere, mode.W, mode.H, sdl.WINDOW_FULLSCREEN_DESKTOP)
	}
	window, err := sdl.CreateWindow(title, anywhere, anywhere, mode.W, mode.H, sdl.WINDOW_FULLSCREEN)
	if err != nil {
		return nil, err
	}
	return window, window.SetDisplayMode(&mode)
}

func videoModes() (modes []sdl.DisplayMode) {
	count, _ := sdl.GetNumDisplayModes(0)
	for i := range count {
		if mode, err := sdl.GetDisplayMode(0, i); err == nil {
			modes = append(modes, mode)
		}
	}
	return modes
}

// chooseMode returns the wanted size at the rate nearest 60 Hz, or the present
// mode if the screen lacks that size. If no size is wanted, a 4K screen gets 1080p,
// which a Pi can keep up with.
func chooseMode(present sdl.DisplayMode, modes []sdl.DisplayMode, want image.Point) sdl.DisplayMode {
	if want == (image.Point{}) && present.W >= 3840 && present.H >= 2160 {
		want = image.Pt(1920, 1080)
	}
	fits := func(m sdl.DisplayMode) bool { return want == image.Pt(int(m.W), int(m.H)) }
	from60Hz := func(m sdl.DisplayMode) int32 { return max(m.RefreshRate-60, 60-m.RefreshRate) }
	best := present
	for _, m := range modes {
		if fits(m) && (!fits(best) || from60Hz(m) < from60Hz(best)) {
			best = m
		}
	}
	return best
}
