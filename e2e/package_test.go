//go:build vm

package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/puzzle"
)

func TestPiStopsUpgradesAndRemoves(t *testing.T) {
	older, newer := buildPackage(t, "arm64", "1.0"), buildPackage(t, "arm64", "1.1")
	e := newInstallation(t, landscape)
	e.install(older)
	// Only settings that survive keep the picture upside down.
	const rotate = 180
	e.configure(rotate)
	e.Run("systemctl restart " + unit)
	awaitWins(t, e.log, "slide", e.visit(rotate).Win(e.buttons())) // the new gpio group works with no reboot
	e.Put(dataPath+"/machine.toml", []byte("brightness = 40\n"))
	expectDataKept := func() {
		t.Helper()
		e.expectOutput("stats", e.Run("kiosk stats --csv"), ",card.png,slide,easy,3x3,en,", ",won")
		e.Run("kiosk check | grep 'brightness.*40.*machine.toml'")
	}

	t.Log("the watchdog is fed while nobody plays")
	for range 2 {
		fed := e.property(unit, "WatchdogTimestampMonotonic")
		rig.Await(t, "the watchdog to be fed", func() error {
			if e.property(unit, "WatchdogTimestampMonotonic") == fed {
				return errors.New("it has not been")
			}
			return nil
		})
	}
	e.expect(unit, "NRestarts=0")

	t.Log("an upgrade restarts the kiosk, with its settings, pictures and statistics")
	e.install(newer)
	if got := e.Run("/proc/" + e.property(unit, "MainPID") + "/exe --version"); !strings.Contains(got, "1.1") {
		t.Errorf("after the upgrade, the running kiosk is %q", got)
	}
	e.visit(rotate).Step(e.fingers())
	expectDataKept()

	t.Log("SIGTERM ends it cleanly")
	e.Run("systemctl stop " + unit)
	const exited = "ExecMainCode=1" // CLD_EXITED, and not killed by the signal
	e.expect(unit, "ActiveState=inactive", "Result=success", exited, "ExecMainStatus=0")
	e.Run("systemctl start " + unit)

	t.Log("removing it gives the console back")
	e.apt("remove puzzle-kiosk")
	e.expect(unit, "ActiveState=inactive")
	e.expect(getty, "ActiveState=active")

	t.Log("installing it again picks up where it left off")
	e.install(newer)
	e.visit(rotate).Step(e.fingers())
	expectDataKept()

	t.Log("a purge takes the settings and keeps the pictures")
	e.apt("purge puzzle-kiosk")
	e.Run("test -s " + cardPath + " && ! test -e " + settingsPath)
	if left := e.Run("find /etc -name 'puzzle-kiosk*'"); left != "" {
		t.Errorf("the purge left %s", left)
	}
}

func TestPiIsInstalledFromItsOwnConsole(t *testing.T) {
	deb, err := os.ReadFile(buildPackage(t, "arm64", "1.0"))
	rig.Must(t, err)
	e := newInstallation(t, landscape)
	e.Put("/root/kiosk.deb", deb)
	e.Put("/root/.profile", []byte("apt-get install -y ./kiosk.deb; echo status $?\n"))
	e.Run("mkdir /run/systemd/system/" + getty + ".d")
	e.Put("/run/systemd/system/"+getty+".d/autologin.conf", []byte("[Service]\nExecStart=\nExecStart=agetty --autologin root %I linux\n"))
	e.Run("systemctl daemon-reload && systemctl restart " + getty)

	e.awaitTrue("grep 'status [0-9]' /dev/vcs1 || ! cat /dev/vcs1")
	e.expectOutput("the console", e.Run("cat /dev/vcs1"), "sudo reboot", "status 0")
	e.expect(unit, "ActiveState=inactive", "UnitFileState=enabled")

	t.Log("after the restart that it asks for, the kiosk has the console")
	e.configure(0)
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(landscape)
	e.visit(0).Step(e.fingers())
	e.expect(getty, "ActiveState=inactive")
}

func TestPiLeavesADesktopAlone(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, landscape)
	// All that the package can see of a desktop is its display manager's unit.
	e.Put("/etc/systemd/system/desktop.service", []byte(`[Service]
ExecStart=sleep infinity
[Install]
Alias=display-manager.service
`))
	e.Run("systemctl enable --now desktop.service && systemctl set-default graphical.target")

	said := e.install(deb)
	e.expect(unit, "ActiveState=inactive", "UnitFileState=disabled")
	e.expect("desktop.service", "ActiveState=active")

	t.Log("following its advice makes the machine a kiosk")
	for line := range strings.Lines(said) {
		if command, ok := strings.CutPrefix(strings.TrimSpace(line), "sudo systemctl "); ok {
			e.Run("systemctl " + command)
		}
	}
	e.configure(0)
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(landscape)
	e.visit(0).Step(e.fingers())
	e.expect("desktop.service", "ActiveState=inactive")
}

// The 32-bit build has no virtual Pi of its own, so it runs under qemu-user.
func TestPiSolvesOn32Bits(t *testing.T) {
	unpacked := t.TempDir()
	rig.Run(t, "dpkg-deb", "--extract", buildPackage(t, "armhf", "1.0"), unpacked)
	const farthest = "8 6 7/2 5 4/3 0 1"
	answer := rig.Run(t, "qemu-arm-static", "-L", rig.Run(t, "systemd/sysroot", "armhf"),
		filepath.Join(unpacked, "usr/bin/kiosk"), "solve", farthest)

	board, err := puzzle.ParseBoard(farthest)
	rig.Must(t, err)
	directions := map[rune]puzzle.Direction{'U': puzzle.Up, 'D': puzzle.Down, 'L': puzzle.Left, 'R': puzzle.Right}
	count, moves, _ := strings.Cut(answer, " ")
	for _, letter := range moves {
		board, _ = board.Move(directions[letter])
	}
	if count != "31" || len(moves) != 31 || !board.IsSolved() {
		t.Errorf("it answered %q, which leaves %v; want 31 moves that solve it", answer, board)
	}
}

func TestPiKeepsTimeOn32Bits(t *testing.T) {
	said := rig.Run(t, "env", "GOARCH=arm", "GOARM=7", "CGO_ENABLED=0",
		"go", "test", "-count=1", "-v", "-exec=qemu-arm-static", "-run=^TestUptime", "./internal/visit")
	if !strings.Contains(said, "--- PASS: TestUptime") {
		t.Error(said)
	}
}
