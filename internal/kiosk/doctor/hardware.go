package doctor

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"periph.io/x/host/v3/gpioioctl"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/input"
	"puzzlekiosk/input/gpio"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sysfile"
	"puzzlekiosk/internal/words/phrase"
)

// hardware is a machine's devices, as /sys, /dev and udev show them.
type hardware struct {
	root   fs.FS
	mayUse func(name string) bool
}

func (h hardware) glob(pattern string) []string {
	names, _ := fs.Glob(h.root, pattern)
	return names
}

func forbidden(name, group string) Finding {
	return failed(fmt.Sprintf("Run 'sudo udevadm trigger --action=add', which should give it to the group %s, and check that this user is in that group.", group),
		"/%s may not be opened", name)
}

// inputs returns the event devices that udev has tagged with any of the kinds. SDL goes by the same tags.
func (h hardware) inputs(kinds ...string) []string {
	return slices.DeleteFunc(h.glob("sys/class/input/event*"), func(device string) bool {
		found := strings.Fields(sysfile.Text(h.root, "run/udev/data/c"+sysfile.Text(h.root, device+"/dev")))
		return !slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(found, "E:ID_INPUT_"+kind+"=1") })
	})
}

func (h hardware) touch(hasButtons bool) Finding {
	panels := h.inputs("TOUCHSCREEN")
	others := h.inputs("MOUSE", "TOUCHPAD", "KEYBOARD", "JOYSTICK")
	for _, device := range slices.Concat(panels, others) {
		if node := "dev/input/" + path.Base(device); !h.mayUse(node) {
			return forbidden(node, "input")
		}
	}
	switch {
	case len(panels) > 0:
		return ok("%s", sysfile.Text(h.root, panels[0]+"/device/name"))
	case hasButtons:
		return note("no touchscreen; visitors have the buttons")
	case len(others) > 0:
		return note("no touchscreen; visitors have %s", sysfile.Text(h.root, others[0]+"/device/name"))
	}
	return failed("Plug in the touchscreen's USB cable (HDMI carries only the picture), or turn on [buttons] in the settings.",
		"there is no touchscreen, and nothing else to play with")
}

// gpioLines returns, for each pin's name, who holds it: a driver, PROGRAM@PID, or "".
func gpioLines() (map[string]string, error) {
	if err := gpio.Init(); err != nil {
		return nil, err
	}
	holders := map[string]string{}
	for _, chip := range gpioioctl.Chips {
		for _, line := range chip.Lines() {
			holders[line.Name()] = line.Consumer()
		}
	}
	return holders, nil
}

func (h hardware) buttons(b settings.Buttons, lines func() (map[string]string, error)) Finding {
	const turnOff = "If there are no buttons, set enabled = false under [buttons] in the settings."
	chips := h.glob("dev/gpiochip*")
	switch {
	case !b.Enabled:
		return note("buttons are turned off in the settings")
	case drm.UsesGPIO(h.root):
		return failed("Connect the buttons through a USB encoder, and set enabled = false under [buttons] in the settings.",
			"a DPI panel is using the GPIO pins, so the buttons are not read")
	case len(chips) == 0:
		return failed(turnOff, "buttons are turned on, but this machine has no GPIO")
	case !slices.ContainsFunc(chips, h.mayUse):
		return forbidden(chips[0], "gpio")
	}
	holders, err := lines()
	if err != nil {
		return failed("Restart the machine. "+turnOff, "%v", err)
	}
	var wired []string
	for key, pin := range b.Pins {
		holder, exists := holders[pin]
		switch {
		case pin == "":
			continue
		case !exists:
			return failed("Name a pin such as GPIO5 under [buttons] in the settings.", "the %s button is on %s, and there is no such pin", input.Key(key), pin)
		case holder != "" && !strings.HasPrefix(holder, "kiosk@"):
			return failed("Move the button to a free pin, or turn off what is using this one.", "the %s button is on %s, which is taken by %s", input.Key(key), pin, holder)
		}
		wired = append(wired, fmt.Sprint(input.Key(key), " ", pin))
	}
	return ok("%s", strings.Join(wired, ", "))
}

func (h hardware) sound(wanted string) Finding {
	outputs := alsa.Outputs(h.root)
	for _, output := range outputs {
		if !h.mayUse(output.Node()) {
			return forbidden(output.Node(), "audio")
		}
	}
	all := strings.Join(alsa.Names(outputs), "; ")
	matching := alsa.Matching(outputs, wanted)
	switch {
	case len(outputs) == 0:
		return note("no sound card, so the kiosk plays silently")
	case wanted == "" && outputs[0].Kind == alsa.SilentHDMI:
		return note("no screen says that it has loudspeakers, so the kiosk may be silent; there is %s", all)
	case wanted == "":
		return ok("the first of these that opens: %s", all)
	case len(matching) == 0:
		return failed("Plug it in, or set output under [sound] to part of one of those names.", "no output is called %q; there is %s", wanted, all)
	}
	for _, output := range matching {
		if output.Connector() == "" || slices.Contains(h.connectorNames(), output.Connector()) {
			return ok("%s, as %s", output.Name, output.PCM())
		}
	}
	return failed("Plug the screen in there, or set output under [sound] to part of another name.",
		"%s plays through %s, which has no screen; there is %s", matching[0].Name, matching[0].Connector(), all)
}

// speech only notes a missing program, as the package does not insist on them.
func (h hardware) speech(s settings.Settings, check func(languages []string, recordings bool) error) Finding {
	if s.SpeechVolume() == 0 {
		return note("it is turned off")
	}
	if err := check(s.Languages, true); err != nil {
		return note("some will not work: %v", err)
	}
	if s.Speech.Output != "" {
		finding := h.sound(s.Speech.Output)
		finding.Remedy = strings.Replace(finding.Remedy, "[sound]", "[speech]", 1)
		return finding
	}
	return ok("its programs are installed")
}

func power(s machine.Status) Finding {
	const remedy = "Use the official power supply, and give the display one of its own."
	switch {
	case !s.KnowsVoltage:
		return note("this machine does not measure its supply")
	case s.UnderVoltage:
		return failed(remedy, "the supply's voltage is too low")
	case s.VoltageDips > 0:
		return failed(remedy, "dips in the supply's voltage since power-on: %d", s.VoltageDips)
	}
	return ok("the supply's voltage is enough")
}

// imageZone is the one that Raspberry Pi OS comes with.
const imageZone = "Europe/London"

func clock(hours settings.Hours, read func() (time.Time, bool, phrase.Phrase)) Finding {
	now, known, why := read()
	switch zone := now.Location().String(); {
	case !known:
		return note("%s Opening hours are ignored until staff set it.", why)
	case !hours.Always() && (zone == imageZone || zone == "UTC"):
		return note("opening hours follow %s, as a new system's do, and it is %s there; if that is wrong, set the time zone on the staff screen", zone, now.Format("15:04"))
	}
	return ok("%s, %s. %s", now.Format("2006-01-02 15:04"), now.Location(), why)
}
