package display

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"puzzlekiosk/display/drm"
)

// Hotplug notices the changes to a machine's displays that SDL would not.
type Hotplug struct {
	root fs.FS // nil on a desktop, which looks after its own displays
	seen []drm.Connector
}

// Hotplug starts from the displays as they were when d was opened. Any one goroutine may use the result.
func (d *Display) Hotplug() *Hotplug { return new(d.hotplug) }

// Changed reports whether the Display should be opened again: since the last call, a display has been plugged
// in, has gone and left another, or has described itself anew. Switching off the only one is no reason.
func (h *Hotplug) Changed() bool {
	if h.root == nil {
		return false
	}
	before := h.seen
	h.seen = drm.Connected(h.root)
	return len(h.seen) > 0 && !slices.Equal(h.seen, before)
}

// startKMSDRM starts SDL on the card that has the connector with a name, or else the usual one.
func (d *Display) startKMSDRM(name string) error {
	root := os.DirFS("/")
	chosen, found := drm.Choose(drm.Connected(root), name)
	if !found {
		return fmt.Errorf("%w: no display is connected, and there is no desktop", ErrNoScreen)
	}
	// SDL 2.26 forgets a connected card when a later one has nothing plugged in.
	sdl.SetHint("SDL_KMSDRM_DEVICE_INDEX", chosen.Card)
	sdl.SetHint("SDL_VIDEODRIVER", "kmsdrm")
	if err := d.startDriver(); err != nil {
		return err
	}
	// SDL has made the kernel ask each display again, so /sys may now say more.
	d.hotplug = Hotplug{root: root, seen: drm.Connected(root)}
	probed, _ := drm.Choose(d.hotplug.seen, name)
	if probed.Name != chosen.Name {
		return fmt.Errorf("%w: a display came or went while %s was being opened", ErrNoScreen, chosen.Name)
	}
	output, err := drm.FindOutput(probed)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoScreen, err)
	}
	d.output = output
	d.info.Connector = probed.Name
	d.info.Inches = probed.Inches()
	return nil
}
