package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/kiosktest/children"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/settings"
)

func TestMain(m *testing.M) { children.Main(m, children.Decoder) }

// pi makes up a working Pi, and changes it: "-PREFIX" takes files away,
// "!NAME" forbids one, and "NAME=TEXT" writes one.
func pi(changes ...string) hardware {
	files := map[string]string{
		"sys/class/drm/card1-HDMI-A-1/status":  "disconnected\n",
		"sys/class/drm/card2-DSI-1/status":     "connected\n",
		"sys/class/drm/card2-DSI-1/modes":      "800x480\n640x480\n",
		"sys/class/backlight/panel/brightness": "31\n",
		"sys/class/input/event0/dev":           "13:64\n",
		"sys/class/input/event0/device/name":   "pwr_button\n",
		"run/udev/data/c13:64":                 "E:ID_INPUT=1\nE:ID_INPUT_KEY=1\n",
		"sys/class/input/event1/dev":           "13:65\n",
		"sys/class/input/event1/device/name":   "ft5x06\n",
		"run/udev/data/c13:65":                 "E:ID_INPUT=1\nE:ID_INPUT_TOUCHSCREEN=1\n",
		"dev/gpiochip0":                        "",
		"dev/snd/pcmC1D0p":                     "",
		"proc/asound/cards":                    " 0 [Mic  ]: USB-Audio - Microphone\n 1 [Device ]: USB-Audio - Little Speaker\n      Maker at usb-1\n",
		"proc/asound/card1/pcm0p/info":         "card: 1\nname: USB Audio\nsubname: subdevice #0\n",
	}
	forbidden := ""
	for _, change := range changes {
		if name, content, ok := strings.Cut(change, "="); ok {
			files[name] = content
		} else if change[0] == '!' {
			forbidden = change[1:]
		}
	}
	root := fstest.MapFS{}
	for name, content := range files {
		root[name] = &fstest.MapFile{Data: []byte(content)}
		for _, change := range changes {
			if strings.HasPrefix("-"+name, change) {
				delete(root, name)
			}
		}
	}
	return hardware{root, func(name string) bool { return name != forbidden }}
}

func expect(t *testing.T, got Finding, want Verdict, phrase string) {
	t.Helper()
	if got.Verdict != want || !strings.Contains(got.Detail+" "+got.Remedy, phrase) {
		t.Errorf("got %+v, want %s with %q", got, want, phrase)
	}
	if (got.Verdict == Failed) != (got.Remedy != "") {
		t.Errorf("%+v: failures, and only failures, have a remedy", got)
	}
}

func TestDisplay(t *testing.T) {
	expect(t, pi().display(""), OK, "800x480 on DSI-1")
	expect(t, pi("!dev/dri/card1").display(""), OK, "DSI-1")
	expect(t, pi("!dev/dri/card2").display(""), Failed, "group video")
	expect(t, pi("-sys/class/drm").display(""), Failed, "vc4-kms-v3d")
	expect(t, pi("-sys/class/drm/card2").display(""), Failed, "no display is connected")
	expect(t, pi("sys/class/drm/card2-DSI-1/modes=").display(""), Failed, "video=DSI-1:")

	const television = "sys/class/drm/card1-HDMI-A-1/"
	two := pi(television+"status=connected", television+"modes=1920x1080")
	expect(t, two.display(""), OK, "800x480 on DSI-1; also connected: HDMI-A-1")
	expect(t, two.display("HDMI-A-1"), OK, "1920x1080 on HDMI-A-1")
	expect(t, two.display("HDMI-A-2"), Failed, "only on DSI-1, HDMI-A-1")

	expect(t, pi().backlight(), OK, "panel")
	expect(t, pi("-sys/class/backlight").backlight(), Note, "none")
	expect(t, pi("!sys/class/backlight/panel/brightness").backlight(), Failed, "group video")
}

func TestASoftwareRendererFailsOnlyOnAPi(t *testing.T) {
	const (
		model    = "sys/firmware/devicetree/base/model=Raspberry Pi 5 Model B Rev 1.0\x00"
		renderer = "run/puzzle-kiosk/renderer-v1="
	)
	expect(t, pi(model).graphics(), Note, "not known")
	expect(t, pi(model, renderer+"V3D 7.1.7.0").graphics(), OK, "V3D")
	expect(t, pi(model, renderer+"llvmpipe (LLVM 15.0.6, 128 bits)").graphics(), Failed, "Mesa")
	expect(t, pi(renderer+"llvmpipe (LLVM 15.0.6, 128 bits)").graphics(), Note, "llvmpipe")
}

func TestStandby(t *testing.T) {
	programs := t.TempDir()
	t.Setenv("PATH", programs)
	expect(t, pi().standby(false), Note, "turned off")
	expect(t, pi().standby(true), OK, "no CEC")
	expect(t, pi("dev/cec0=", "!dev/cec0").standby(true), Failed, "group video")
	expect(t, pi("dev/cec0=").standby(true), Note, "v4l-utils")
	if err := os.WriteFile(filepath.Join(programs, "cec-ctl"), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	expect(t, pi("dev/cec0=").standby(true), OK, "by CEC")
}

func TestHDMISoundNeedsAScreenOnItsSocket(t *testing.T) {
	h := pi("sys/class/drm/card1-HDMI-A-2/status=connected",
		"proc/asound/cards= 0 [vc4hdmi0 ]: vc4-hdmi - vc4-hdmi-0\n 1 [vc4hdmi1 ]: vc4-hdmi - vc4-hdmi-1\n",
		"proc/asound/card0/pcm0p/info=name: MAI PCM i2s-hifi-0", "proc/asound/card1/pcm0p/info=name: MAI PCM i2s-hifi-0")
	expect(t, h.sound("hdmi"), OK, "sysdefault:CARD=vc4hdmi1")
	expect(t, h.sound("hdmi-0"), Failed, "HDMI-A-1, which has no screen")
}

func TestTouchIsOptionalOnlyBesideAnotherWayToPlay(t *testing.T) {
	expect(t, pi().touch(false), OK, "ft5x06")
	expect(t, pi("!dev/input/event1").touch(true), Failed, "group input")
	expect(t, pi("-sys/class/input/event1").touch(true), Note, "buttons")
	expect(t, pi("run/udev/data/c13:65=E:ID_INPUT_JOYSTICK=1").touch(false), Note, "ft5x06")
	expect(t, pi("-sys/class/input/event1").touch(false), Failed, "USB cable")
}

func TestButtons(t *testing.T) {
	lines := func() (map[string]string, error) {
		return map[string]string{"GPIO5": "", "GPIO6": "kiosk@412", "GPIO8": "spi0 CS0"}, nil
	}
	up := func(pin string) (b settings.Buttons) {
		b.Enabled = true
		b.Pins[input.KeyUp] = pin
		return b
	}
	expect(t, pi("-dev/gpio").buttons(settings.Buttons{}, lines), Note, "turned off")
	expect(t, pi().buttons(up("GPIO5"), lines), OK, "up GPIO5")
	expect(t, pi().buttons(up("GPIO6"), lines), OK, "up GPIO6")
	expect(t, pi().buttons(up("GPIO8"), lines), Failed, "taken by spi0 CS0")
	expect(t, pi().buttons(up("GPIO99"), lines), Failed, "no such pin")
	expect(t, pi("sys/class/drm/card1-DPI-1/status=connected").buttons(up("GPIO5"), lines), Failed, "DPI panel")
	expect(t, pi("-dev/gpio").buttons(up("GPIO5"), lines), Failed, "no GPIO")
	expect(t, pi("!dev/gpiochip0").buttons(up("GPIO5"), lines), Failed, "group gpio")
}

func TestSoundAndPower(t *testing.T) {
	expect(t, pi().sound(""), OK, "Little Speaker, USB Audio")
	expect(t, pi().sound("speaker"), OK, "Little Speaker")
	expect(t, pi().sound("microphone"), Failed, "there is Little Speaker")
	expect(t, pi("-proc/asound").sound(""), Note, "silently")
	expect(t, pi("!dev/snd/pcmC1D0p").sound(""), Failed, "group audio")

	expect(t, power(machine.Status{}), Note, "does not measure")
	expect(t, power(machine.Status{KnowsVoltage: true}), OK, "enough")
	expect(t, power(machine.Status{KnowsVoltage: true, UnderVoltage: true}), Failed, "power supply")
	expect(t, power(machine.Status{KnowsVoltage: true, VoltageDips: 3}), Failed, "since power-on: 3")
}

func TestLibvips(t *testing.T) {
	expect(t, libvips(t.Context()), OK, "HEIC")
	t.Setenv("PATH", t.TempDir())
	expect(t, libvips(t.Context()), Failed, "libvips-tools")
}

func TestStorage(t *testing.T) {
	dir := t.TempDir()
	if got := storage(dir, dir, machine.Status{Free: minFree}); got.Verdict == Failed {
		t.Errorf("got %+v for a good folder", got)
	}
	expect(t, storage(dir, dir, machine.Status{Free: minFree, Volatile: true}), Note, "lost at power-off")
	expect(t, storage(dir, dir, machine.Status{Free: 99e6}), Failed, "only 99 MB")
	expect(t, storage(dir, filepath.Join(dir, "gone"), machine.Status{Free: minFree}), Failed, "no folder")
}

func TestService(t *testing.T) {
	with := func(name, value string) unit {
		u := unit{"LoadState": "loaded", "ActiveState": "active", "UnitFileState": "enabled", "NRestarts": "0", "ProtectHome": "yes"}
		u[name] = value
		return u
	}
	running := with("SubState", "running")
	expect(t, running.service("/srv/pictures"), OK, "running")
	expect(t, running.service("/home/pi/pictures"), Failed, "sandbox hides")
	expect(t, unit{}.service(""), Note, "not installed")
	expect(t, with("LoadState", "not-found").service(""), Note, "not installed")
	expect(t, with("LoadState", "masked").service(""), Failed, "unmask")
	expect(t, with("UnitFileState", "disabled").service(""), Failed, "enable")
	expect(t, with("ActiveState", "activating").service(""), Failed, "journalctl")
	expect(t, with("NRestarts", "3").service(""), Note, "so far: 3")

	answer := func(err error) func() error { return func() error { return err } }
	expect(t, running.helper(answer(nil)), OK, "answers")
	expect(t, running.helper(answer(fs.ErrPermission)), Failed, "sudo kiosk doctor")
	expect(t, running.helper(answer(errors.New("silence"))), Failed, "helper.socket")
	expect(t, unit{}.helper(answer(errors.New("silence"))), Note, "not installed")
}
