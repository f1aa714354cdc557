//go:build vm

package e2e

import (
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
)

func TestPiPlaysOnWhenItCannotSave(t *testing.T) {
	e := openExhibit(t)
	staff := &staffUser{installation: e}
	e.Run("echo 2345 | kiosk pin; rm -r /var/log/journal") // the log must not depend on the card
	e.visit(0).Step(e.fingers())
	playsOn := func(trouble string) {
		t.Helper()
		visitor := e.visit(0)
		visitor.Win(e.fingers())
		staff.signIn()
		e.awaitLog(trouble)
		staff.use(11)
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
	e.Run("systemctl stop " + unit + "; rm -r /var/cache/puzzle-kiosk/*")
	e.Run("fallocate -l $(($(df --output=avail -B1 / | tail -1))) /filling; cat /dev/zero >/topping; sync; cat /dev/zero >>/topping; sync")
	e.PowerOff()
	e.PowerOn(landscape)
	playsOn("the card is full")

	t.Log("the data folder is read-only")
	e.Run("rm /filling /topping; mount --bind -o ro " + dataPath + " " + dataPath + "; sync; systemctl restart " + unit)
	playsOn("the card cannot be written, so settings")
}
