//go:build vm

package e2e

import (
	"testing"
)

func TestPiDoctorFindsFaults(t *testing.T) {
	deb := buildPackage(t, "arm64", "1.0")
	e := newInstallation(t, landscape)
	e.install(deb)
	e.configure(0)
	e.Run("systemctl restart " + unit)
	visitor := e.visit(0)

	t.Log("a healthy kiosk passes, though it has no speaker, and its game goes on")
	said := e.Run("kiosk doctor")
	t.Log(said)
	e.expectOutput("doctor", said, "800x480", "vpi touchscreen", "up GPIO5", "no sound card", "reads JPEG and HEIC", "running, and starts at boot", "Failures: 0")
	visitor.Step(e.buttons())
	e.expect(unit, "NRestarts=0")

	t.Log("it finds what root could use and the service cannot")
	e.Run("chmod 600 /dev/dri/card* /dev/input/event* /dev/gpiochip0 && chown root: /var/lib/puzzle-kiosk/pictures && chmod 600 /usr/lib/*/libvips.so.*")
	e.Run("systemctl stop puzzle-kiosk-helper.socket " + unit)
	said, _ = e.Try("kiosk doctor; echo status $?")
	t.Log(said)
	e.expectOutput("doctor", said, "FAILED  display", "FAILED  touch", "FAILED  GPIO", "FAILED  libvips", "FAILED  storage", "FAILED  service", "FAILED  helper", "status 1")

	t.Log("its remedies work")
	const remedies = "udevadm trigger --action=add; chown -R puzzle-kiosk: /var/lib/puzzle-kiosk/pictures; systemctl start puzzle-kiosk"
	e.Run(remedies + "; chmod 644 /usr/lib/*/libvips.so.*") // which stands for reinstalling it
	e.expectOutput("doctor", e.Run("kiosk doctor"), "Failures: 0")
}

func TestPiRunsTheBench(t *testing.T) {
	e := openExhibit(t)
	e.Run("systemctl stop " + unit)
	const plays = "kiosk stats --csv"
	before := e.Run(plays)
	said := e.Run("kiosk bench 2>/dev/null")
	t.Log(said)
	e.expectOutput("bench", said, "800x480, KMSDRM, opengles2", "work for a frame", "dropped frames", "memory (PSS)")
	if e.Run(plays) != before {
		t.Error("its games were counted as visitors'")
	}
	e.Run("systemctl start " + unit)
}
