//go:build vm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"puzzlekiosk/e2e/player"
)

// overlayInit does what overlayroot=tmpfs:recurse=0 does from an initramfs, which the virtual Pi lacks.
const overlayInit = `#!/bin/sh -e
modprobe overlay
mount -t proc proc /proc || true
mount -t tmpfs tmpfs /mnt
mkdir /mnt/upper /mnt/work /mnt/root
mount -t overlay -o lowerdir=/,upperdir=/mnt/upper,workdir=/mnt/work overlay /mnt/root
sed -i '\# / #d' /mnt/root/etc/fstab
cd /mnt/root
mount --move /dev dev || true
pivot_root . media
exec /sbin/init
`

func TestPiPlaysOnWhenItCannotSave(t *testing.T) {
	e := openExhibit(t)
	staff := &staffUser{exhibit: e}
	e.Run("echo 2345 | kiosk pin; rm -r /var/log/journal") // the log must not depend on the card
	e.Put("/sbin/overlay-init", []byte(overlayInit))
	e.visit(0).Step(e.fingers())
	playsOn := func(trouble string) {
		t.Helper()
		visitor := e.visit(0)
		visitor.Win(e.fingers())
		staff.signIn()
		e.awaitLog(trouble)
		staff.use(10)
		staff.awaitScreen("Status")
		e.Run("sleep 2")
		e.keep(strings.Fields(trouble)[3])
		e.Key("esc")
		e.Key("esc")
		staff.awaitScreen("")
		e.visit(0).Step(player.Typing(e))
		e.expect(unit, "NRestarts=0")
	}

	t.Log("the card is full, even for root, and the graphics driver's cache is gone")
	e.Run("systemctl stop " + unit + "; chmod +x /sbin/overlay-init; rm -r /var/cache/puzzle-kiosk/*")
	e.Run("fallocate -l $(($(df --output=avail -B1 / | tail -1))) /filling; cat /dev/zero >/topping; sync; cat /dev/zero >>/topping; sync")
	e.PowerOff()
	e.PowerOn(landscape)
	playsOn("the card is full")

	t.Log("the data folder is read-only")
	e.Run("rm /filling /topping; mount --bind -o ro " + dataPath + " " + dataPath + "; sync; systemctl restart " + unit)
	playsOn("the data folder cannot be written")

	t.Log("the root is under an overlay")
	overlaid := landscape
	overlaid.CommandLine = "ro init=/sbin/overlay-init"
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(overlaid)
	playsOn("the card is write-protected")

	t.Log("and with a partition for the data folder, as the manual has it, plays survive a power cut")
	e.PowerOff()
	partition := e.MakePartition()
	e.PowerOn(landscape)
	e.Run("systemctl stop " + unit + " && mount " + partition + " /mnt && cp -a " + dataPath + "/. /mnt && umount /mnt" +
		" && echo '" + partition + " " + dataPath + " ext4 noatime,nofail 0 2' >>/etc/fstab && sync")
	e.PowerOff()
	e.PowerOn(overlaid)
	e.Run("findmnt --types overlay /")
	const countWins = "kiosk stats --csv | grep -c ,won; true"
	before := e.number(countWins)
	e.visit(0).Win(e.fingers())
	e.awaitTrue(fmt.Sprintf("test $(%s) = %v", countWins, before+1))
	e.PowerOff()
	e.PowerOn(overlaid)
	if got := e.number(countWins); got != before+1 {
		t.Errorf("there were %v wins before the cut, and now there are %v", before+1, got)
	}
	e.visit(0).Step(e.fingers())

	t.Log("the partition is lost")
	e.Run("dd if=/dev/zero of=" + partition + " bs=1M count=1 oflag=direct")
	e.PowerOff()
	e.PowerOn(overlaid)
	e.Run("! mountpoint " + dataPath)
	e.visit(0).Step(e.fingers())
}
