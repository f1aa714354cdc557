package doctor

import (
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/internal/machine/cec"
	"puzzlekiosk/internal/sysfile"
)

func (h hardware) display(wanted string) Finding {
	if len(h.glob("sys/class/drm/card*-*")) == 0 {
		return failed("Put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt and restart. A panel with only a framebuffer driver cannot be used.",
			"the kernel has no display driver")
	}
	chosen, found := drm.Choose(drm.Connected(h.root), wanted)
	connected := h.connectorNames()
	node := strings.TrimPrefix(chosen.Device(), "/")
	mode, _, _ := strings.Cut(chosen.Modes, "\n")
	switch {
	case !found:
		return failed("Check the display's cable and power. Switch the Pi off before reseating a ribbon cable.", "no display is connected")
	case wanted != "" && wanted != chosen.Name:
		return failed("Plug it in, or set connector to one that has a display.", "there is no display on %s, only on %s", wanted, strings.Join(connected, ", "))
	case !h.mayUse(node):
		return forbidden(node, "video")
	case mode == "":
		return failed(fmt.Sprintf("Try another cable, or add its size to /boot/firmware/cmdline.txt, as in video=%s:1920x1080@60D.", chosen.Name),
			"the display on %s does not say what size it is", chosen.Name)
	}
	others := slices.DeleteFunc(connected, func(name string) bool { return name == chosen.Name })
	if len(others) > 0 {
		return ok("%s on %s; also connected: %s", mode, chosen.Name, strings.Join(others, ", "))
	}
	return ok("%s on %s", mode, chosen.Name)
}

func (h hardware) connectorNames() (names []string) {
	for _, c := range drm.Connected(h.root) {
		names = append(names, c.Name)
	}
	return names
}

// graphics goes by what the service noted, since trying OpenGL here would need the screen.
func (h hardware) graphics() Finding {
	renderer := drm.NotedRenderer(h.root, "run/puzzle-kiosk")
	isPi := strings.HasPrefix(sysfile.Text(h.root, "sys/firmware/devicetree/base/model"), "Raspberry Pi")
	switch {
	case renderer == "":
		return note("not known until the service has drawn on a screen")
	case !drm.IsSoftware(renderer):
		return ok("%s", renderer)
	case isPi:
		return failed("Run 'sudo apt update && sudo apt full-upgrade' and restart. A Pi 5 needs Raspberry Pi OS's own Mesa, or trixie's.",
			"the processor is drawing, with %s, and not the Pi's GPU, so play is slow", renderer)
	}
	return note("the processor is drawing, with %s, so play may be slow", renderer)
}

func (h hardware) backlight() Finding {
	lights := h.glob("sys/class/backlight/*/brightness")
	if len(lights) == 0 {
		return note("none, as is usual with HDMI")
	}
	for _, light := range lights {
		if !h.mayUse(light) {
			return forbidden(light, "video")
		}
	}
	return ok("%s", path.Base(path.Dir(lights[0])))
}

func (h hardware) standby(enabled bool) Finding {
	if !enabled {
		return note("turned off in the settings; outside opening hours the screen is only darkened")
	}
	adapters := cec.Adapters(h.root)
	if len(adapters) == 0 {
		return ok("by DPMS; this machine has no CEC for a television")
	}
	for _, adapter := range adapters {
		if !h.mayUse(adapter) {
			return forbidden(adapter, "video")
		}
	}
	if _, err := exec.LookPath(cec.Program); err != nil {
		return note("by DPMS only; for a television, run 'sudo apt install v4l-utils'")
	}
	return ok("by DPMS, and a television by CEC")
}
