//go:build vm

package e2e

import (
	"fmt"
	"path"
	"testing"

	"puzzlekiosk/e2e/internal/vpi"
)

// The manual's recipe, with Debian's own overlayroot.
func TestPiRunsOnAReadOnlyRoot(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := watchInstallation(t, vpi.BootWith(t, *suite, landscape, "overlayroot", "busybox", "e2fsprogs")) // it needs both, and does not say so
	e.Run("mkdir -p " + picturesPath + " " + path.Dir(settingsPath))
	e.configure(0)
	e.install(deb)
	e.visit(0).Step(e.fingers())
	overlaid := landscape
	overlaid.CommandLine = "overlayroot=tmpfs:recurse=0"
	restart := func(hardware vpi.Hardware) {
		e.PowerOff()
		e.PowerOn(hardware)
	}
	storageIs := func(pattern string) {
		t.Helper()
		expectMatch(t, "kiosk doctor", e.Run("kiosk doctor || true"), pattern)
	}

	t.Log("the manual's drop-in keeps the journal, over Raspberry Pi OS's own")
	e.Run(`mkdir -p /etc/systemd/journald.conf.d /usr/lib/systemd/journald.conf.d
		printf '[Journal]\nStorage=volatile\n' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf
		printf '[Journal]\nStorage=persistent\n' >/etc/systemd/journald.conf.d/90-persistent.conf
		systemctl mask puzzle-kiosk-log && sync`)
	e.PowerOff()
	partition := e.MakeLabelledPartition("kiosk-data")
	e.PowerOn(landscape)
	e.awaitTrue("journalctl --directory /var/log/journal --boot $(tr -d - </proc/sys/kernel/random/boot_id) --unit " + unit + " | grep msg=ready")

	t.Log("with a partition for the data folder, plays survive a power cut")
	e.Run("systemctl unmask puzzle-kiosk-log")
	e.Run("systemctl stop " + unit + " && mount LABEL=kiosk-data /mnt && cp -a " + dataPath + "/. /mnt && umount /mnt" +
		" && echo 'LABEL=kiosk-data " + dataPath + " ext4 noatime,nofail 0 2' >>/etc/fstab && sync")
	restart(overlaid)
	e.Run("findmnt --types overlay / && touch /forgotten")
	const countWins = "kiosk stats --csv | grep -c ,won; true"
	before := e.number(countWins)
	e.visit(0).Win(e.fingers())
	storageIs(`ok +storage`)
	e.awaitTrue(fmt.Sprintf("test $(%s) = %v", countWins, before+1))
	restart(overlaid)
	e.Run("! test -e /forgotten")
	if got := e.number(countWins); got != before+1 {
		t.Errorf("there were %v wins before the cut, and now there are %v", before+1, got)
	}

	t.Log("the partition is lost, so the kiosk plays the root's copy, and says that changes will not last")
	e.Run("dd if=/dev/zero of=" + partition + " bs=1M count=1 oflag=direct")
	overlaid.CommandLine += " systemd.default_device_timeout_sec=90" // as on a Pi; the emulator is given longer
	restart(overlaid)
	e.Run("! mountpoint " + dataPath)
	e.visit(0).Step(e.fingers())
	storageIs(`note +storage.*lost at power-off`)
}
