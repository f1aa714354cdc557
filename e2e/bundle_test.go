//go:build vm

package e2e

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

func TestPiInstallsTheBundleOffline(t *testing.T) {
	dist := t.TempDir()
	rig.Run(t, "make", "bundle", "ARCH=arm64", "SUITE="+*suite, "VERSION=1.0", "DIST="+dist)
	name := "puzzle-kiosk_1.0_" + *suite + "_arm64"
	newer := buildPackage(t, "arm64", "1.1")
	e := watchInstallation(t, vpi.BootBare(t, *suite, landscape))
	e.Run("! command -v vips && ! command -v ntfs-3g && ! ls /usr/lib/*/libSDL2*")

	// The archive stands in for a whole stick, which is far quicker than SSH.
	e.PlugStick(filepath.Join(dist, name+".tar"))
	rig.Await(t, "the stick", func() error {
		_, err := e.Try("test -b /dev/sda")
		return err
	})
	const folder = "'/root/My bundles'"
	e.Run("mkdir " + folder + " && tar -xf /dev/sda -C " + folder)
	e.PullStick()
	installer := "sh " + folder + "/" + name + "/install"

	t.Log("it adds what is missing, and changes nothing that was there")
	const versions = "dpkg-query --show"
	before := e.Run(versions)
	e.expectOutput("the installer", e.runLong(installer), "Puzzle Kiosk 1.0 is installed")
	e.Run("command -v dnsmasq && ! command -v nmcli")
	after := e.Run(versions)
	for line := range strings.SplitSeq(before, "\n") {
		if !strings.Contains(after, line) {
			t.Errorf("%s was replaced", line)
		}
	}

	t.Log("after a power cut, the kiosk plays")
	e.configure(0)
	e.PowerOff()
	e.PowerOn(landscape)
	e.visit(0).Step(e.fingers())
	e.expectOutput("doctor", e.Run("kiosk doctor"), "Failures: 0")

	t.Log("it leaves a newer version alone")
	e.install(newer)
	e.expectOutput("the installer", e.runLong(installer), "0 upgraded, 0 newly installed", "Puzzle Kiosk 1.1 is installed")

	t.Log("it refuses another release")
	e.Run("sed -i --follow-symlinks s/^VERSION_CODENAME=.*/VERSION_CODENAME=buster/ /etc/os-release")
	said, _ := e.Try(installer + "; echo status $?")
	e.expectOutput("the installer", said, "this machine has buster", "status 1")
}

// runLong is Run for a command that may take up to an hour, so long as it keeps
// printing or filling the card: one large package can take minutes to unpack.
func (e installation) runLong(command string) string {
	e.t.Helper()
	const log = "/run/long.log"
	e.Run(fmt.Sprintf(": >%s; (%s; echo status $?) >>%[1]s 2>&1 </dev/null &", log, command))
	deadline := time.Now().Add(time.Hour)
	for last := ""; !strings.Contains(last, "\nstatus "); {
		if time.Now().After(deadline) {
			e.t.Fatalf("%s has not ended:\n%s", command, last)
		}
		rig.Await(e.t, command+" to get further", func() error {
			now := e.Run("sleep 5; df --output=used /; tail -n 1 " + log)
			if now == last {
				return errors.New(now)
			}
			last = now
			return nil
		})
	}
	said := e.Run("cat " + log)
	if !strings.HasSuffix(said, "status 0") {
		e.t.Fatalf("%s:\n%s", command, said)
	}
	return said
}
