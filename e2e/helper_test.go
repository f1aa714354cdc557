//go:build vm

package e2e

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

const (
	standInUnit = "standin.service"
	helpers     = "puzzle-kiosk-helper@*"
)

// installStandIn gives the stand-in a copy of the shipped unit, so that it has
// the kiosk's user and sandbox. Only what ties the unit to the screen is undone.
func (e installation) installStandIn() {
	e.t.Helper()
	built := filepath.Join(e.t.TempDir(), "standin")
	rig.Run(e.t, "env", "GOARCH=arm64", "CGO_ENABLED=0", "go", "build", "-ldflags=-s -w", "-o", built, "./e2e/internal/vpi/standin")
	program, err := os.ReadFile(built)
	rig.Must(e.t, err)
	e.Put("/usr/local/bin/standin", program)
	e.Put("/etc/systemd/system/"+standInUnit, []byte(e.Run("systemctl cat "+unit)+`
[Service]
Type=oneshot
ExecStart=
ExecStart=/usr/local/bin/standin $COMMAND
EnvironmentFile=/run/standin.env
Restart=no
WatchdogSec=0
TimeoutStartSec=infinity
TTYReset=no
TTYVHangup=no
TTYVTDisallocate=no
StandardInput=null
StandardOutput=truncate:/run/standin.out
StandardError=inherit
`))
	e.Run("chmod +x /usr/local/bin/standin && systemctl daemon-reload && sync")
}

// startStandIn starts the stand-in on a command.
func (e installation) startStandIn(command string) {
	e.t.Helper()
	e.Run(fmt.Sprintf("echo COMMAND=%s >/run/standin.env && : >/run/standin.out && systemctl start --no-block %s", command, standInUnit))
}

// runStandIn has the stand-in do something, and checks what it says.
func (e installation) runStandIn(command string, want ...string) {
	e.t.Helper()
	said := e.Run(fmt.Sprintf("echo COMMAND=%s >/run/standin.env; systemctl start %s 2>/dev/null; cat /run/standin.out", command, standInUnit))
	e.expectOutput(command, said, want...)
}

func (e installation) expectOutput(who, said string, want ...string) {
	e.t.Helper()
	for _, phrase := range want {
		if !strings.Contains(said, phrase) {
			e.t.Errorf("%s did not say %q, but:\n%s", who, phrase, said)
		}
	}
}

func (e installation) awaitStandIn(phrase string) {
	e.t.Helper()
	rig.Await(e.t, "the stand-in to say "+phrase, func() error {
		if said := e.Run("cat /run/standin.out"); !strings.Contains(said, phrase) {
			return fmt.Errorf("it said %q", said)
		}
		return nil
	})
}

// awaitNoHelper waits until no helper runs, and no process has a stick mounted.
func (e installation) awaitNoHelper() {
	e.t.Helper()
	rig.Await(e.t, "the helper to leave nothing behind", func() error {
		if left := e.Run("systemctl list-units --no-legend '" + helpers + "'; grep -hs /dev/sd /proc/[0-9]*/mounts; true"); left != "" {
			return fmt.Errorf("it left %s", left)
		}
		return nil
	})
}

// noClock is a Pi whose time is not known when it boots.
var noClock = vpi.Hardware{Panel: landscape.Panel, FlatBattery: true}

func TestPiHelperDoesEachVerb(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, noClock)
	e.install(deb)
	e.installStandIn()
	e.Run("systemctl stop " + unit) // or it would offer each stick to staff

	checkFormats(t, e)
	checkRelease(t, e)
	checkSystemDisks(t, e)
	checkClock(t, e)
	checkPower(t, e)
}

func checkFormats(t *testing.T, e installation) {
	files := vpi.Files{"Musée/猫 1.txt": []byte("miaou"), "a.TXT": []byte("plain")}
	const reading = "Musée/猫 1.txt: miaou\na.TXT: plain\n"
	const guarded = "nosuid,nodev,noexec"

	for _, c := range []struct {
		stick vpi.Stick
		seen  string
	}{
		{e.MakeStick(vpi.FAT32, files), "FAT"},
		{e.MakeStick(vpi.ExFAT, files), "exFAT"},
		{e.MakeStick(vpi.NTFS, files), "NTFS"},
		{e.MakeUnpartitionedStick(vpi.FAT32, files), "FAT"},
	} {
		t.Logf("%s is read without being changed", c.seen)
		before := rig.Run(t, "cksum", c.stick.Image)
		e.PlugStick(c.stick.Image)
		e.runStandIn("read", c.seen+" "+vpi.StickLabel, "ro,"+guarded, reading, "writing is refused", "done")
		if rig.Run(t, "cksum", c.stick.Image) != before {
			t.Errorf("reading changed the %s stick", c.seen)
		}

		t.Log("what is written is there, though the stick is pulled at once")
		e.runStandIn("write Sauvé/犬.txt wouf", "rw,"+guarded, "done")
		e.PullStick()
		want := maps.Clone(files)
		want["Sauvé/犬.txt"] = []byte("wouf")
		if got := e.ReadStick(c.stick); !maps.EqualFunc(got, want, bytes.Equal) {
			t.Errorf("the %s stick holds %q, want %q", c.seen, got, want)
		}
		e.awaitNoHelper()
	}
}

func checkRelease(t *testing.T, e installation) {
	for _, format := range []vpi.Format{vpi.FAT32, vpi.NTFS} {
		t.Logf("%s is released when its client dies", format)
		e.PlugStick(e.MakeStick(format, vpi.Files{"scan.tif": slices.Repeat([]byte("scan"), 1<<20)}).Image)
		e.startStandIn("hold")
		e.awaitStandIn("mounted")
		e.Run("! grep /dev/sd /proc/1/mounts")
		e.Run("systemctl kill --signal=KILL " + standInUnit)
		e.awaitNoHelper()

		t.Log("and when it is pulled out in the middle of a file")
		e.ThrottleStick(32 << 10)
		e.startStandIn("read")
		e.awaitStandIn("mounted")
		e.PullStick()
		e.awaitStandIn("the stick was pulled out")
		e.awaitNoHelper()
	}
}

func checkSystemDisks(t *testing.T, e installation) {
	t.Log("the card, and a USB disk that the system has mounted, are refused")
	e.runStandIn("mount /dev/vda", "not a USB stick")
	e.PlugStick(e.MakeStick(vpi.FAT32, nil).Image)
	e.runStandIn("read", "done")
	device := e.Run("ls /dev/sd?1")
	e.Run("mount " + device + " /mnt")
	e.runStandIn("mount "+device, "not a USB stick")
	e.Run("umount /mnt && mount " + device + " /home") // which neither sandbox can see
	e.runStandIn("mount "+device, "failed")
	e.Run("umount /home")
	e.runStandIn("mount "+device, "done")
	e.PullStick()
}

func checkClock(t *testing.T, e installation) {
	t.Log("another user is refused")
	said, _ := e.Try("setpriv --reuid=nobody --regid=nogroup --clear-groups /usr/local/bin/standin time 2031-05-06T07:00:00Z")
	e.expectOutput("another user's request", said, "only the kiosk's service")

	t.Log("a time or a zone that cannot be right is refused")
	e.runStandIn("time 1999-05-06T07:00:00Z", "the year cannot be 1999")
	e.runStandIn("zone ../../etc/hostname", "there is no time zone")
	e.runStandIn("now", "UTC known=false")

	t.Log("a running kiosk sees the new time and zone")
	e.runStandIn("time 2031-05-06T07:00:00Z", "2031-05-06 07h UTC known=true", "by staff")
	e.runStandIn("zone Asia/Tokyo", "2031-05-06 16h Asia/Tokyo known=true")
	e.expectOutput("the battery clock", e.Run("cat /sys/class/rtc/rtc0/date"), "2031-05-06")
	e.awaitNoHelper()
}

func checkPower(t *testing.T, e installation) {
	t.Log("a restart keeps the zone, and the time is unknown again")
	e.startStandIn("restart")
	if !e.AwaitHalt() {
		t.Error("asked to restart, it switched off")
	}
	e.PowerOn(noClock)
	e.runStandIn("now", "Asia/Tokyo known=false")

	e.startStandIn("power-off")
	if e.AwaitHalt() {
		t.Error("asked to switch off, it restarted")
	}
}
