// Package display paints scenes on a screen through SDL. It must be used on the main thread.
package display

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/display/scene"
)

// ErrNoScreen means that there is nothing to draw on yet. Opening may work later.
var ErrNoScreen = errors.New("no screen")

// Options says how to open the screen. The zero value is fullscreen.
type Options struct {
	// Window is the size of a window to use rather than the whole screen.
	Window image.Point
	// Resolution is the video mode to use in fullscreen.
	Resolution image.Point
	// Connector names the socket to use on KMSDRM, such as HDMI-A-2. If it is empty or
	// has no display, a DSI or DPI panel is used, or else the first display by name.
	Connector string
}

// Display is an open screen or window.
type Display struct {
	window   *sdl.Window
	renderer *sdl.Renderer
	software bool
	info     Info
	output   drm.Output // zero unless the driver is KMSDRM
	hotplug  Hotplug
	standby  bool
	rotation rotation
	textures *textures // nil until they are needed
	batches  batches
	cost     Cost
	shown    scene.Scene
	repaints int // how many more frames must be painted whole, even if the scene is the same

	from, to sdl.Rect          // reused, because a pointer handed to C escapes
	areas    []image.Rectangle // to repaint
	clips    []sdl.Rect        // the same, on the panel
}

// Info describes the screen as it is before any rotation.
type Info struct {
	Driver, Renderer string
	// GPU is what OpenGL calls its renderer, such as "V3D 7.1" or "llvmpipe". It is empty without OpenGL.
	GPU string
	// Connector is the socket's name on KMSDRM, and otherwise empty.
	Connector string
	// Panel is its size in pixels.
	Panel image.Point
	// Inches is the diagonal that it reports, or 0.
	Inches float64
	// MaxImage is the longest side that an image may have.
	MaxImage int
	// Paced is whether Draw waits for the screen's next refresh.
	Paced bool
}

// Open finds a screen: the desktop's if there is one, and otherwise the
// connected graphics card's. It refuses SDL's invisible drivers unless the
// environment's SDL_VIDEODRIVER names one.
func Open(o Options) (*Display, error) {
	returnLargeBlocks()
	d := &Display{}
	if err := d.open(o); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Display) open(o Options) (err error) {
	if err := d.startVideo(o.Connector); err != nil {
		return err
	}
	// With no graphics card, SDL's software renderer is quicker and far lighter than emulated OpenGL.
	cards, _ := filepath.Glob("/dev/dri/*")
	asked := os.Getenv("SDL_RENDER_DRIVER")
	d.software = !d.driverIs("kmsdrm", "wayland") && (asked == "software" || asked == "" && len(cards) == 0)
	if d.software {
		sdl.SetHint("SDL_FRAMEBUFFER_ACCELERATION", "0")
	} else if d.driverIs("kmsdrm") {
		// Without libGL, "opengl" starts but draws nothing.
		if err := useGLES2(); err != nil {
			return fmt.Errorf("asking for OpenGL ES 2: %w", err)
		}
	}
	sdl.SetHint("SDL_RENDER_BATCHING", "1")
	sdl.SetHint("SDL_RENDER_SCALE_QUALITY", "linear")
	d.window, err = openWindow(o, d.output, !d.driverIs("kmsdrm"))
	if err != nil {
		return fmt.Errorf("opening a window: %w", err)
	}
	return d.Refresh()
}

func (d *Display) startVideo(connector string) error {
	// With no address, SDL would start a session bus of its own, and wait for it.
	if os.Getenv("DBUS_SESSION_BUS_ADDRESS") == "" {
		_ = os.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+os.Getenv("XDG_RUNTIME_DIR")+"/bus")
	}
	// SDL's handlers would turn a Go panic into a silent death.
	sdl.SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
	// It would log every frame that a display which is switched off refuses.
	sdl.LogSetAllPriority(sdl.LOG_PRIORITY_CRITICAL)
	sdl.SetHint("SDL_VIDEO_DOUBLE_BUFFER", "1")
	sdl.SetHint("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
	asked := os.Getenv("SDL_VIDEODRIVER")
	desktop := os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	if strings.EqualFold(asked, "kmsdrm") || asked == "" && !desktop {
		return d.startKMSDRM(connector)
	}
	if err := d.startDriver(); err != nil {
		return err
	}
	if asked == "" && d.driverIs("offscreen", "dummy", "evdev") {
		return fmt.Errorf("%w: the desktop cannot be reached, and SDL's %s driver would show nothing", ErrNoScreen, d.info.Driver)
	}
	return nil
}

func (d *Display) startDriver() error {
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		return fmt.Errorf("%w: %w", ErrNoScreen, err)
	}
	d.info.Driver, _ = sdl.GetCurrentVideoDriver()
	return nil
}

func (d *Display) driverIs(names ...string) bool {
	return slices.Contains(names, strings.ToLower(d.info.Driver))
}

// Refresh must be called when the window has been uncovered or resized.
func (d *Display) Refresh() error {
	d.repaints = 2 // a new surface's first frame is not always the one that is shown
	if d.software {
		d.repaints = 1
	}
	w, h := d.window.GetSize()
	panel := image.Pt(int(w), int(h))
	// A software renderer draws on the window's surface, which a resize replaces.
	if d.renderer == nil || d.software && panel != d.info.Panel {
		if err := d.replaceRenderer(); err != nil {
			return fmt.Errorf("starting the renderer: %w", err)
		}
	}
	d.info.Panel = panel
	return nil
}

func (d *Display) newRenderer() (*sdl.Renderer, error) {
	if !d.software {
		// Without vsync SDL asks for asynchronous flips, which garble a Pi 4 or 5.
		return sdl.CreateRenderer(d.window, -1, sdl.RENDERER_PRESENTVSYNC)
	}
	surface, err := d.window.GetSurface()
	if err != nil {
		return nil, err
	}
	return sdl.CreateSoftwareRenderer(surface)
}

func (d *Display) replaceRenderer() (err error) {
	d.dropRenderer()
	d.renderer, err = d.newRenderer()
	if err != nil {
		return err
	}
	about, err := d.renderer.GetInfo()
	if err != nil {
		return err
	}
	d.info.Renderer = about.Name
	d.info.GPU = glRenderer()
	d.info.Paced = !d.software
	d.info.MaxImage = int(min(about.MaxTextureWidth, about.MaxTextureHeight))
	if d.info.MaxImage == 0 {
		d.info.MaxImage = 8192
	}
	return nil
}

func (d *Display) dropTextures() {
	if d.textures != nil {
		d.textures.destroy()
		d.textures = nil
	}
}

func (d *Display) dropRenderer() {
	d.dropTextures()
	if d.renderer != nil {
		_ = d.renderer.Destroy()
		d.renderer = nil
	}
}

// Info describes the screen. Refresh may change it.
func (d *Display) Info() Info { return d.info }

// Rotate turns everything drawn from now on clockwise by 0, 90, 180 or 270 degrees.
func (d *Display) Rotate(degrees int) {
	wanted := rotation(degrees / 90 % 4)
	if wanted == d.rotation {
		return
	}
	d.rotation = wanted
	d.repaints = max(1, d.repaints)
	d.dropTextures()
}

// Size returns the size that scenes should fill, which is the panel's after rotation.
func (d *Display) Size() image.Point { return d.rotation.size(d.info.Panel) }

// Close gives the screen back, awake.
func (d *Display) Close() {
	_ = d.SetStandby(false) // if it fails, whoever next sets a mode wakes it
	d.dropRenderer()
	if d.window != nil {
		_ = d.window.Destroy()
	}
	sdl.QuitSubSystem(sdl.INIT_VIDEO)
}
