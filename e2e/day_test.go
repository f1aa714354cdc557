//go:build vm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"puzzlekiosk/e2e/internal/player"
	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

// The virtual Pi never has a sound card.
func TestPiNeedsNoNetworkOrClock(t *testing.T) {
	e := openExhibit(t)
	e.Run("echo 2345 | kiosk pin; echo '" + webPassword + "' | kiosk password")
	stick := e.MakeStick(vpi.FAT32, vpi.Files{"other.png": rig.PNG(t, player.Card(threeByThree))})
	e.visit(0).Step(e.fingers())
	startTime := func(what string) {
		t.Helper()
		e.awaitStart(1)
		ready := e.loggedAt("msg=ready")
		t.Logf("%s, the first frame came %.1f s after power-on and %.1f s after the service began", what, ready, ready-e.loggedAt("Starting puzzle"))
	}
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(landscape)
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	startTime("with a network")

	t.Log("no network, logins that wait for one, a staff page whose address does not exist, and a stick left in")
	e.Put("/etc/systemd/system/stuck.service", []byte(`[Unit]
Before=systemd-user-sessions.service
[Service]
Type=oneshot
ExecStart=sleep infinity
[Install]
WantedBy=multi-user.target
`))
	e.Run("systemctl enable stuck.service")
	e.Run(`printf '[web]\nlisten = "10.0.2.99:80"\n' >>` + settingsPath + "; sync")
	e.PowerOff()
	offline := landscape
	offline.Offline = true
	offline.Stick = stick.Image
	e.PowerOn(offline)
	player.New(t, e, threeByThree, 0).AwaitInvitation()
	e.Connect()
	startTime("with none")
	e.expect("stuck.service", "ActiveState=activating")
	e.Run("test -b /dev/sda1")
	visitor := e.visit(0)
	if log := e.log(); strings.Contains(log, "msg=staff ") {
		t.Errorf("the stick brought up a screen:\n%s", log)
	}

	t.Log("a leap forward does not end the visit, and after a leap back the celebration still ends")
	e.Run("date --set '+60 years'")
	visitor.Step(e.fingers())
	e.Run("date --set '-80 years'")
	visitor.Win(e.fingers())
	e.Run("journalctl --output=cat --unit=" + unit + ` | grep -E 'msg=won .* seconds=[0-9]{1,3}(\.[0-9])? '`)

	t.Log("closing hours darken the screen only once the time is known, and a touch wakes it")
	closed := "[hours]\n"
	for _, day := range []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"} {
		closed += fmt.Sprintf("%s = \"closed\"\n", day)
	}
	e.Put(picturesPath+"/exhibit.toml", []byte(closed))
	e.Key("esc")
	e.Run("sleep 15")
	if e.dark() {
		t.Error("it closed by a clock that is wrong")
	}
	e.Run("date --set '+20 years'") // to agree with the battery clock again
	e.awaitDark(true)
	e.Tap(landscape.Panel.Div(2))
	visitor.Resume()
	visitor.Step(e.fingers())
	e.expect(unit, "NRestarts=0")
}

// The kernel traces each reading of a pin.
func TestPiSleepsBetweenPresses(t *testing.T) {
	e := openExhibit(t)
	visitor := e.visit(0)
	const tracing = "/sys/kernel/tracing"
	e.Run("echo 1 >" + tracing + "/events/gpio/gpio_value/enable")
	readings := func() float64 {
		return e.number("grep -c 'gpio_value: .* get ' " + tracing + "/trace; : >" + tracing + "/trace")
	}
	for range 2 {
		visitor.Step(e.buttons())
		e.Run("sleep 2")
		pressing := readings()
		e.Run("sleep 10")
		resting := readings()
		t.Logf("the pins were read %v times for a press, and %v times in the next 10 s", pressing, resting)
		// A button that is left alone is still read once a minute.
		if pressing == 0 || resting > float64(len(buttonPins)+1) {
			t.Error("they should be read only for the press")
		}
	}
}

// The disk's own counter is read, so the file system's journal and the system's log count too.
func TestPiSparesItsCard(t *testing.T) {
	e := openExhibit(t)
	e.serveStaffPage()
	written := func() float64 { return 512 * e.number("sync; awk '{print $7}' /sys/block/vda/stat") }
	e.Run("test -d /var/log/journal; systemctl restart " + unit)
	visitor := e.visit(0)
	visitor.Win(player.Typing(e))
	visitor.Again(player.Typing(e))
	e.signInToPage()
	e.awaitTrue("ls " + closeupPath) // which is written once for each picture

	// Each play here is a visit too, and so is two saves.
	const plays, playsADay, mostADay = 10, 576, 60e6
	before := written()
	e.Run("touch /run/before")
	for n := range plays {
		e.Key("esc")
		e.Key("x")
		e.awaitTrue(fmt.Sprintf("test $(journalctl --boot --unit=%s | grep -c 'msg=left') = %d", unit, n+1))
		e.Run("sleep 1") // the log's line comes before the save
		written()        // in real life there is time for the kernel to write out each one's pages
	}
	each := (written() - before) / plays
	day := each * playsADay
	t.Logf("%.1f kB a play, which is %.1f MB for a day's %d", each/1e3, day/1e6, playsADay)
	if each == 0 || day > mostADay {
		changed := e.Run("find / -xdev -type f -newer /run/before -ls")
		t.Errorf("want more than nothing, and at most %.0f MB a day; these files changed:\n%s", mostADay/1e6, changed)
	}

	e.Key("esc")
	e.Run("sleep 20") // for what the invitation needs of the graphics driver
	before = written()
	e.Run("sleep 70") // longer than between two scans of the pictures folder
	if idle := written() - before; idle > 0 {
		t.Errorf("the invitation wrote %.0f bytes", idle)
	}
	e.visit(0).Step(e.fingers())
}
