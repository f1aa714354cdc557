//go:build vm

package e2e

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiGoesToStandby(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newFullExhibit(t, landscape)
	e.plugInTelevision()
	e.Run("mkdir -p " + picturesPath + " " + path.Dir(settingsPath))
	e.configure(0)
	e.Run("sed -i '1i standby = true' " + settingsPath)
	hours := "[hours]\n"
	for day := range time.Weekday(7) {
		hours += fmt.Sprintf("%s = \"09:00-17:00\"\n", strings.ToLower(day.String()))
	}
	e.Put(picturesPath+"/exhibit.toml", []byte(hours))
	e.Run("install -D /dev/null /run/systemd/timesync/synchronized") // so that the time counts as known
	morning := func() { e.Run("date --set 'tomorrow 10:00'") }
	evening := func() { e.Run("date --set 20:00") }
	morning()
	e.install(deb)
	visitor := player.New(t, e, threeByThree, 0)
	visitor.AwaitInvitation()
	e.awaitStandby(false)

	t.Log("it sleeps and wakes by the clock")
	evening()
	e.awaitStandby(true)
	morning()
	e.awaitStandby(false)
	visitor.AwaitInvitation()

	t.Log("a button wakes it for one visit")
	evening()
	e.awaitStandby(true)
	e.button(player.Select)
	e.awaitStandby(false)
	visitor.Resume()
	e.Key("esc")
	e.awaitStandby(true)

	t.Log("it sleeps through its screen's going and coming, for longer than the watchdog allows")
	e.Run("cd /sys/class/drm/card*-Virtual-1; echo off >status; sleep 6; echo on >status; sleep 30")
	if dpms, starts := e.dpms(), strings.Count(e.log(), "msg=ready "); dpms != "Off" || starts != 1 {
		t.Errorf("DPMS is %s, and the screen has been opened %d times", dpms, starts)
	}

	t.Log("a touch wakes it")
	e.Tap(landscape.Panel.Div(2))
	e.awaitStandby(false)
	e.awaitStart(2)
	visitor.Resume()
	visitor.Step(e.fingers())
	e.expect(unit, "NRestarts=0")
	e.Key("esc")
	e.awaitStandby(true)

	t.Log("a kiosk that is stopped leaves the screen on, and one that starts at night does not wake the television")
	e.Run("systemctl stop " + unit)
	e.awaitStandby(false)
	e.expect(unit, "Result=success")
	before := len(e.televisionHeard())
	e.Run("systemctl start " + unit)
	e.awaitStart(3)
	e.awaitStandby(true)
	if heard := e.televisionHeard()[before:]; slices.Contains(heard, "IMAGE_VIEW_ON") {
		t.Errorf("the television heard %v", heard)
	}

	t.Log("after a crash in its sleep, it wakes in opening hours")
	e.Run("systemctl kill --signal=STOP " + unit + "; date --set 'tomorrow 10:00'; systemctl kill --signal=KILL " + unit)
	e.awaitStart(4)
	e.awaitStandby(false)
	visitor.AwaitInvitation()

	said, _ := e.Try("kiosk doctor")
	e.expectOutput("doctor", said, "by DPMS, and a television by CEC", "llvmpipe")
	t.Logf("%s\n%s\nthe television heard %v", said, e.log(), e.televisionHeard())
}

// plugInTelevision uses the kernel's test driver, whose HDMI output is wired to its input. The input plays the television.
func (e installation) plugInTelevision() {
	e.t.Helper()
	e.Run("modprobe vivid node_types=0x101 num_inputs=1 input_types=3 num_outputs=1 output_types=1 && udevadm settle")
	_, _ = e.Try("v4l2-ctl --set-ctrl hdmi_000_0_is_connected_to=2") // only newer kernels have this control, and start unwired
	e.Run("cec-ctl --device 0 --tv && systemd-run cec-follower --device 0")
	e.Run("systemd-run --unit=television stdbuf --output=L cec-ctl --device 0 --monitor")
	e.t.Cleanup(func() {
		if e.t.Failed() && e.On() {
			said, _ := e.Try("ls -l /dev/cec*; cec-ctl --device 1; journalctl --output=cat --unit=television")
			e.t.Log(said)
		}
	})
}

// televisionHeard returns the messages about power and inputs that the television has received.
func (e installation) televisionHeard() (messages []string) {
	e.t.Helper()
	received := regexp.MustCompile(`Received from Playback.*: (STANDBY|IMAGE_VIEW_ON|ACTIVE_SOURCE) `)
	for _, match := range received.FindAllStringSubmatch(e.Run("journalctl --output=cat --unit=television"), -1) {
		messages = append(messages, match[1])
	}
	return messages
}

func (e installation) dpms() string {
	e.t.Helper()
	return e.Run("cat /sys/class/drm/card*-Virtual-1/dpms")
}

// awaitStandby waits for both the screen and the television.
func (e installation) awaitStandby(asleep bool) {
	e.t.Helper()
	wantDPMS, wantHeard := "On", "IMAGE_VIEW_ON ACTIVE_SOURCE"
	if asleep {
		wantDPMS, wantHeard = "Off", "STANDBY"
	}
	rig.Await(e.t, fmt.Sprint("standby to be ", asleep), func() error {
		dpms, heard := e.dpms(), strings.Join(e.televisionHeard(), " ")
		if dpms != wantDPMS || !strings.HasSuffix(heard, wantHeard) {
			return fmt.Errorf("DPMS is %s, and the television has heard %q", dpms, heard)
		}
		return nil
	})
}
