//go:build vm

package e2e

import (
	"testing"

	"puzzlekiosk/e2e/internal/player"
)

func TestPiKeepsAKeyboardInTheGame(t *testing.T) {
	e := openExhibit(t)
	e.Run("echo 'Words on the console' >/dev/tty1; sync")
	e.PowerOff()
	e.PowerOn(landscape)
	boot := e.Run("cat /proc/sys/kernel/random/boot_id")
	tryToReachConsole := func() {
		t.Helper()
		for _, chord := range []string{"ctrl-alt-delete", "ctrl-alt-f2", "alt-f4", "alt-print-b", "ctrl-c", "ctrl-z", "power"} {
			e.Key(chord)
		}
		e.Run("echo '<0>Words from the kernel' >/dev/kmsg; echo 'Words from a program' >/dev/tty1; sleep 3")
		if got := e.Run("cat /proc/sys/kernel/random/boot_id /sys/class/tty/tty0/active; systemctl list-jobs --no-legend"); got != boot+"\ntty1" {
			t.Fatalf("the boot, the console and systemd's jobs are %q", got)
		}
	}
	visitor := e.visit(0)
	e.awaitTrue("systemd-inhibit --list | grep -q 'Puzzle Kiosk'")
	tryToReachConsole()
	visitor.Step(player.Typing(e))
	e.expect(unit, "NRestarts=0")

	t.Log("between restarts, which are slowed down here, the splash shows and the keys do nothing")
	e.Run(`cd /run/systemd/system && mkdir ` + unit + `.d && cd ` + unit + `.d && printf '[Service]\nRestartSec=1h' >slow.conf && systemctl daemon-reload`)
	e.Run("kill -KILL " + e.property(unit, "MainPID"))
	e.expect(unit, "SubState=auto-restart")
	e.awaitQuietly(isSplash)
	tryToReachConsole()
	if !isSplash(e.Screenshot()) {
		t.Fatal("the console shows")
	}
	e.Run("systemctl restart " + unit)
	e.visit(0).Step(player.Typing(e))

	t.Log("a login that something else starts is skipped")
	running := e.property(unit, "MainPID")
	e.Run("systemctl start getty@tty1")
	e.expect(getty, "ActiveState=inactive")
	e.expect(unit, "ActiveState=active", "MainPID="+running)

	t.Log("a technician gets the console back whole, and lit")
	const backlight = "/sys/class/backlight/panel"
	e.Run("mount -t tmpfs none /sys/class/backlight && mkdir " + backlight + " && cd " + backlight +
		" && echo 31 >max_brightness && echo 0 >brightness && echo 4 >bl_power")
	e.Run("systemctl stop puzzle-kiosk && systemctl start getty@tty1")
	if got := e.Run("cd " + backlight + " && grep . brightness bl_power"); got != "brightness:31\nbl_power:0" {
		t.Errorf("the backlight is left at %q", got)
	}
	e.awaitTrue("grep -q login: /dev/vcs1")
	e.Key("x")
	e.awaitTrue("grep -q 'login: x' /dev/vcs1")
	e.awaitDark(false)
	e.keep("console")
	e.Key("alt-print-s")
	e.awaitTrue("dmesg | grep -q 'Emergency Sync'")
	e.Run("systemctl start " + unit)
	e.visit(0).Step(player.Typing(e))
	e.expect(getty, "ActiveState=inactive")

	t.Log("and so does one with no network, from cmdline.txt")
	masked := landscape
	masked.CommandLine = "systemd.mask=" + unit
	e.PowerOff()
	e.PowerOn(masked)
	e.awaitTrue("grep -q login: /dev/vcs1")
	e.awaitDark(false)
	e.PowerOff()
	e.PowerOn(landscape)
	e.visit(0).Step(player.Typing(e))
}
