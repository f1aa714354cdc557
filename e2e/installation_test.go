//go:build vm

package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"net"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/webclient"
)

var suite = flag.String("suite", "bookworm", "the Debian release that the virtual Pi runs")

const (
	settingsPath = "/etc/puzzle-kiosk/kiosk.toml"
	dataPath     = "/var/lib/puzzle-kiosk"
	picturesPath = dataPath + "/pictures"
	cardPath     = picturesPath + "/card.png"
	cachePath    = dataPath + "/cache/pictures-v2"
	closeupPath  = cachePath + "/*.tiles.zip"
	unit         = "puzzle-kiosk.service"
	getty        = "getty@tty1.service"
)

var (
	// The panels of Raspberry Pi's two touch displays.
	landscape = vpi.Hardware{Panel: image.Pt(800, 480)}
	portrait  = vpi.Hardware{Panel: image.Pt(720, 1280)}
)

// An installation is a virtual Pi, with helpers to install the kiosk and check on it.
type installation struct {
	*vpi.Pi
	t *testing.T
}

// newInstallation boots a Pi that has the package's dependencies, but not the package.
func newInstallation(t *testing.T, hardware vpi.Hardware) installation {
	t.Helper()
	return watchInstallation(t, vpi.Boot(t, *suite, hardware))
}

// newFullExhibit is newExhibit with what the package recommends and suggests too, and the tools that stand in for a phone.
func newFullExhibit(t *testing.T, hardware vpi.Hardware) installation {
	t.Helper()
	return watchInstallation(t, vpi.BootWith(t, *suite, hardware,
		"network-manager", "wpasupplicant", "dnsmasq-base", "iw", "nftables", "v4l-utils", "wireless-regdb", "busybox", "curl"))
}

// openExhibit returns a Pi on which the kiosk has been installed and configured, and is starting.
func openExhibit(t *testing.T) installation {
	t.Helper()
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, landscape)
	e.Run("mkdir -p " + picturesPath + " " + path.Dir(settingsPath))
	e.configure(0)
	e.install(deb)
	return e
}

// watchInstallation keeps a Pi's last screen and its journal as evidence.
func watchInstallation(t *testing.T, pi *vpi.Pi) installation {
	e := installation{pi, t}
	t.Cleanup(func() {
		if !e.On() {
			return
		}
		journal, _ := e.Try("journalctl --no-pager --merge")
		rig.Must(t, os.WriteFile(rig.Evidence(t, "journal.log"), []byte(journal), 0o644))
		if t.Failed() {
			t.Logf("the kiosk's log:\n%s", e.log())
		}
		e.keep("last")
	})
	return e
}

// buildPackage returns the path of a package made as a release is.
func buildPackage(t *testing.T, arch, version string) string {
	t.Helper()
	dist := t.TempDir()
	rig.Run(t, "make", "deb", "ARCH="+arch, "VERSION="+version, "DIST="+dist)
	return filepath.Join(dist, fmt.Sprintf("puzzle-kiosk_%s_%s.deb", version, arch))
}

// install installs a package as the manual says, and returns what apt printed.
func (e installation) install(deb string) string {
	e.t.Helper()
	content, err := os.ReadFile(deb)
	rig.Must(e.t, err)
	e.Put("/tmp/kiosk.deb", content)
	return e.apt("install /tmp/kiosk.deb")
}

func (e installation) apt(arguments string) string {
	e.t.Helper()
	return e.Run("DEBIAN_FRONTEND=noninteractive apt-get -y -o Dpkg::Options::=--force-confold " + arguments)
}

// configure makes the player's card the only picture, and sliding the only game.
// It takes effect when the kiosk next starts.
func (e installation) configure(rotate int) {
	e.t.Helper()
	e.configureGame("slide", rotate)
}

func (e installation) configureGame(game string, rotate int) {
	e.t.Helper()
	e.Put(cardPath, rig.PNG(e.t, player.Card(threeByThree)))
	e.Put(settingsPath, fmt.Appendf(nil, `game = %q
size = "3x3"
level = "easy"
rotate = %d
idle_seconds = 3600

[buttons]
enabled = true
`, game, rotate))
}

// serveStaffPage takes effect when the kiosk next starts.
func (e installation) serveStaffPage() {
	e.t.Helper()
	e.Run(`printf '[web]\nlisten = "127.0.0.1:8080"\n' >>` + settingsPath + "; echo '" + webPassword + "' | kiosk password")
}

func (e installation) signInToPage() *webclient.Client {
	e.t.Helper()
	page := webclient.New("http://localhost:8080", func(context.Context, string, string) (net.Conn, error) { return e.Dial(8080) })
	rig.Must(e.t, page.SignIn(webPassword))
	return page
}

// visit returns a player in front of a fresh deal.
func (e installation) visit(rotate int) *player.Player {
	e.t.Helper()
	visitor := player.New(e.t, e, threeByThree, rotate)
	visitor.Start()
	return visitor
}

// fingers alternates drags and taps.
func (e installation) fingers() player.Hand {
	return player.InTurn(player.Dragging(e), player.Tapping(e))
}

// buttons slides tiles by button.
func (e installation) buttons() player.Hand {
	return func(m player.Move) { e.button(player.Arrows[m.Direction]) }
}

// buttonPins are the default ones, by key.
var buttonPins = map[string]string{"up": "GPIO5", "down": "GPIO6", "left": "GPIO13", "right": "GPIO26", player.Select: "GPIO16"}

// button presses a cheap, bouncing button.
func (e installation) button(key string) { e.Click(buttonPins[key], 4) }

// log returns what the kiosk has logged since the Pi was switched on.
func (e installation) log() string {
	e.t.Helper()
	return e.Run("journalctl --boot --output=cat --unit=" + unit)
}

// expectNoWarning lets pass only that there is no sound card.
func (e installation) expectNoWarning() {
	e.t.Helper()
	for line := range strings.Lines(e.log()) {
		if strings.Contains(line, "level=WARN") && !strings.Contains(line, "msg=sound") {
			e.t.Errorf("it said %s", line)
		}
	}
}

func (e installation) keep(name string) {
	e.t.Helper()
	rig.Keep(e.t, name, e.Screenshot())
}

func (e installation) property(unit, name string) string {
	e.t.Helper()
	return e.Run("systemctl show --value --property=" + name + " " + unit)
}

// loggedAt returns the seconds from power-on to the last line of the log that contains words.
func (e installation) loggedAt(words string) float64 {
	e.t.Helper()
	return e.number(fmt.Sprintf("journalctl --boot --output=short-monotonic --unit=%s | grep '%s' | tail -n 1 | tr -d '[ ' | cut -d] -f1", unit, words))
}

// number returns what a command prints.
func (e installation) number(command string) float64 {
	e.t.Helper()
	n, err := strconv.ParseFloat(e.Run(command), 64)
	rig.Must(e.t, err)
	return n
}

// awaitTrue waits for a command to succeed.
func (e installation) awaitTrue(command string) {
	e.t.Helper()
	rig.Await(e.t, "a command to succeed", func() error {
		_, err := e.Try(command)
		return err
	})
}

// awaitDark waits until the screen is all black, or until it is not.
func (e installation) awaitDark(want bool) {
	e.t.Helper()
	rig.Await(e.t, fmt.Sprint("darkness to be ", want), func() error {
		if e.dark() != want {
			return errors.New("it is not")
		}
		return nil
	})
}

func (e installation) dark() bool {
	shot := e.Screenshot()
	for y := range shot.Bounds().Dy() {
		for x := range shot.Bounds().Dx() {
			if r, g, b, _ := shot.At(x, y).RGBA(); r+g+b > 0 {
				return false
			}
		}
	}
	return true
}

// expect waits for a unit's properties, each given as "Name=value".
func (e installation) expect(unit string, properties ...string) {
	e.t.Helper()
	for _, property := range properties {
		name, want, _ := strings.Cut(property, "=")
		rig.Await(e.t, unit+" to have "+property, func() error {
			if got := e.property(unit, name); got != want {
				return fmt.Errorf("it is %q", got)
			}
			return nil
		})
	}
}
