//go:build vm

package e2e

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/internal/kiosktest/rig"
)

// A phone's picture and a huge scan arrive in mid-game, in a Zero 2 W's memory.
func TestPiImportsDuringAGame(t *testing.T) {
	e := newInstallation(t, landscape)
	e.install(buildPackage(t, "arm64", "1.0"))
	e.configure(0)
	e.Run("systemctl restart " + unit)
	visitor := e.visit(0)

	playing := cardPath
	for _, arrival := range []struct {
		name string
		side int
	}{{"phone.heic", 3480}, {"scan.jpg", 10_000}, {"scan.tif[compression=lzw]", 10_000}, {"master.jp2", 3000}, {"master.jxl", 2000}} {
		name, _, _ := strings.Cut(arrival.name, "[")
		arrived := path.Join(path.Dir(cardPath), name)
		e.Put(arrived, enlargedCard(t, arrival.name, arrival.side))
		visitor.Step(e.fingers())
		e.awaitLog(`msg="picture ready" picture=` + name)

		visitor.Win(e.fingers())
		e.awaitLog("msg=won game=slide picture=" + path.Base(playing))

		// A picture that is deleted comes down at once, which leaves the new one.
		e.Run("rm " + playing)
		awaitMatch(t, e.log, `(?s)msg=won game=slide picture=`+regexp.QuoteMeta(path.Base(playing))+` .* files=1 playable=1`)
		visitor.Start()
		playing = arrived
	}
	visitor.Win(e.fingers())
	e.awaitLog("msg=won game=slide picture=" + path.Base(playing))
	e.expect(unit, "NRestarts=0")
}

// enlargedCard returns the player's card in the format that a name ends in.
func enlargedCard(t *testing.T, name string, side int) []byte {
	t.Helper()
	dir := t.TempDir()
	rig.Must(t, os.WriteFile(filepath.Join(dir, "card.png"), rig.PNG(t, player.Card(threeByThree)), 0o644))
	rig.Run(t, "vips", "thumbnail", filepath.Join(dir, "card.png"), filepath.Join(dir, name), fmt.Sprint(side))
	name, _, _ = strings.Cut(name, "[")
	data, err := os.ReadFile(filepath.Join(dir, name))
	rig.Must(t, err)
	return data
}

func (e installation) awaitLog(text string) {
	e.t.Helper()
	awaitMatch(e.t, e.log, regexp.QuoteMeta(text))
}
