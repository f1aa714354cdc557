package display

import (
	"errors"
	"image"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/drm"
)

const (
	title   = "Puzzle Kiosk"
	minSide = 240 // that a window can be dragged down to
)

func openWindow(o Options, output drm.Output, hasDesktop bool) (*sdl.Window, error) {
	if o.Window == (image.Point{}) {
		return openFullscreen(output, o.Resolution, hasDesktop)
	}
	anywhere := int32(sdl.WINDOWPOS_UNDEFINED_MASK | output.Index) // on that display
	window, err := sdl.CreateWindow(title, anywhere, anywhere, int32(o.Window.X), int32(o.Window.Y), sdl.WINDOW_RESIZABLE)
	if err != nil {
		return nil, err
	}
	window.SetMinimumSize(int32(min(o.Window.X, minSide)), int32(min(o.Window.Y, minSide)))
	return window, nil
}

func openFullscreen(output drm.Output, resolution image.Point, hasDesktop bool) (*sdl.Window, error) {
	present, err := sdl.GetDesktopDisplayMode(output.Index)
	if err != nil {
		return nil, err
	}
	modes := videoModes(output.Index)
	mode := chooseMode(ownMode(present, modes, output.Size), modes, resolution)
	middle := int32(sdl.WINDOWPOS_CENTERED_MASK | output.Index) // of that display
	window, err := sdl.CreateWindow(title, middle, middle, mode.W, mode.H, sdl.WINDOW_HIDDEN)
	if err != nil {
		return nil, err
	}
	window.SetPosition(middle, middle) // SDL 2.26's KMSDRM moves every new window to the first display
	switch {
	case mode != present:
		err = errors.Join(window.SetDisplayMode(&mode), window.SetFullscreen(sdl.WINDOW_FULLSCREEN))
	case hasDesktop:
		err = window.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP)
	default: // it fills the screen already, and KMSDRM would show a new, black surface in place of the first frame
	}
	window.Show()
	return window, err
}

// useGLES2 must come before the window. Otherwise the renderer would load the graphics driver again, for a new window.
func useGLES2() error {
	sdl.SetHint("SDL_RENDER_DRIVER", "opengles2")
	return errors.Join(
		sdl.GLSetAttribute(sdl.GL_CONTEXT_PROFILE_MASK, sdl.GL_CONTEXT_PROFILE_ES),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MAJOR_VERSION, 2),
		sdl.GLSetAttribute(sdl.GL_CONTEXT_MINOR_VERSION, 0),
	)
}

func videoModes(display int) (modes []sdl.DisplayMode) {
	count, _ := sdl.GetNumDisplayModes(display)
	for i := range count {
		if mode, err := sdl.GetDisplayMode(display, i); err == nil {
			modes = append(modes, mode)
		}
	}
	return modes
}

// ownMode returns a mode of the screen's own size, if that is known. The present mode is the
// console's, which stays at 1024x768 if the screen described itself only after the machine had started.
func ownMode(present sdl.DisplayMode, modes []sdl.DisplayMode, size image.Point) sdl.DisplayMode {
	if size == (image.Point{}) || size == image.Pt(int(present.W), int(present.H)) {
		return present
	}
	return chooseMode(present, modes, size)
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
