//go:build vm

package e2e

import (
	"errors"
	"flag"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/e2e/internal/vpi"
	"puzzlekiosk/internal/kiosktest/rig"
)

var givenCard = flag.String("card", "", "a card image that was made from the stand-in, to boot rather than making one")

// From Raspberry Pi OS Lite's image to the on-screen set-up, with no terminal and no network.
func TestPiBootsFromTheCardImage(t *testing.T) {
	card := *givenCard
	if card == "" {
		card = makeCard(t)
	}
	expectNothingShared(t, card)
	unplugged := landscape
	unplugged.Offline = true
	e := watchInstallation(t, vpi.BootImage(t, card, unplugged))
	t.Cleanup(func() {
		if !e.On() {
			e.Connect() // for the journal
		}
	})
	staff := &staffUser{installation: e}

	t.Log("only the splash shows before the invitation, which offers the set-up")
	e.watchSplash()
	e.awaitQuietly(func(shot image.Image) bool { return len(findControls(shot, []color.RGBA{surface})) == 1 })
	e.keep("invitation")
	e.Connect()
	running := e.property(unit, "MainPID")
	e.awaitTrue("! systemctl list-jobs | grep -e rpi-resize -e userconfig -e getty")
	if text := e.Run("cat /sys/class/tty/tty0/active; tr -d ' ' </dev/vcs1"); text != "tty1" {
		t.Errorf("the console and its text are %q", text)
	}
	e.expect("userconfig.service", "LoadState=masked")
	e.InstallTouchscreen()
	e.awaitTrue("ls -l /proc/" + running + "/fd | grep -w $(basename /sys/devices/virtual/input/*/event*)")
	staff.find(1, surface)
	staff.use(0)
	staff.see("Calibration 1", 1)

	t.Log("it fills the card, and has its own identity and no password")
	if size := e.number("df --block-size=1 --output=size / | tail -n 1"); size < 0.85*vpi.CardSize {
		t.Errorf("the root file system has %.0f bytes of the card's %d", size, vpi.CardSize)
	}
	e.Run("grep -Ex '[0-9a-f]{32}' /etc/machine-id && test -s /etc/ssh/ssh_host_ed25519_key")
	if logins := e.Run("passwd --status --all | awk '$2 != \"L\"'"); logins != "" {
		t.Errorf("these accounts are not locked:\n%s", logins)
	}

	t.Log("it has what the package recommends, and nothing is left from making it")
	e.Run("for each in nmcli wpa_supplicant dnsmasq iw nft cec-ctl; do command -v $each || exit; done")
	e.Run("grep -x update_initramfs=yes /etc/initramfs-tools/update-initramfs.conf && ! test -s /boot/initrd.img-*")
	e.Run("! test -e /usr/sbin/policy-rc.d && ! test -e /etc/resolv.conf.kept")

	t.Log("making the first user starts a login on the kiosk's console, which is skipped")
	skipped := e.property(getty, "ConditionTimestampMonotonic")
	for _, name := range []string{"anna", "ben"} {
		e.Put("/boot/firmware/userconf.txt", []byte(name+":$6$salt$hash\n"))
		e.Run("systemctl start puzzle-kiosk-first-user && passwd --status " + name + " | grep ' P '")
	}
	e.awaitTrue("test $(systemctl show --value --property=ConditionTimestampMonotonic " + getty + ") != " + skipped)
	e.expect(getty, "ActiveState=inactive")
	e.expect(unit, "ActiveState=active", "NRestarts=0", "MainPID="+running)

	if *suite != "bookworm" {
		t.Log("cloud-init has applied Imager's settings, without waiting for a network")
		e.expect("cloud-final.service", "ActiveState=active")
		e.expect("systemd-networkd-wait-online.service", "ActiveState=inactive")
		e.Run("grep -x " + vpi.CardHostname + " /etc/hostname")
	}
	e.logStart("first")

	t.Log("at a later start, the kiosk waits neither for cloud-init nor for the network")
	e.Run("sync")
	e.PowerOff()
	e.PowerOn(unplugged)
	e.watchSplash()
	e.Connect()
	e.awaitLog("msg=ready")
	e.logStart("later")
	e.expect("cloud-init-network.service", "ActiveState=inactive")
	waitedFor := e.Run("systemctl list-dependencies --after --all --plain " + unit + " | tr -d ' ' | sort -u")
	if regexp.MustCompile(`(?m)^(NetworkManager|ssh|systemd-user-sessions)\.service$`).MatchString(waitedFor) {
		t.Errorf("it waits for\n%s", waitedFor)
	}
}

// logStart waits for the system to finish starting, and logs what came before the first frame.
func (e installation) logStart(which string) {
	e.t.Helper()
	e.awaitTrue("systemd-analyze time")
	ready := e.loggedAt("msg=ready")
	e.t.Logf("at the %s start, the first frame came %.1f s after power-on and %.1f s after the service began", which, ready, ready-e.loggedAt("Starting puzzle"))
	e.t.Log(e.Run("systemd-analyze time; systemd-analyze critical-chain " + unit + "; systemd-analyze blame | head -n 15"))
}

// makeCard returns the path of a card image that is made from the stand-in, as a release is.
func makeCard(t *testing.T) string {
	t.Helper()
	input := vpi.StandIn(t, *suite)
	before := rig.Run(t, "sha256sum", input)
	dist := t.TempDir()
	rig.Run(t, "env", "XZ_OPT=-0", "make", "card", "IMAGE="+input, "VERSION=1.0", "DIST="+dist)
	if rig.Run(t, "sha256sum", input) != before {
		t.Error("the input was changed")
	}
	name := filepath.Join(dist, "puzzle-kiosk_1.0_"+*suite+"_arm64")
	manifest, err := os.ReadFile(name + ".rpi-imager-manifest")
	rig.Must(t, err)
	readManifest(t, string(manifest), name+".img.xz")
	return name + ".img.xz"
}

// expectNothingShared looks in an image for what each card must make for itself.
func expectNothingShared(t *testing.T, card string) {
	t.Helper()
	dir := t.TempDir()
	rig.Run(t, "sh", "-c", `xz --decompress --stdout --threads=0 "$0" >"$1"/card.img`, card, dir)
	defer os.Remove(filepath.Join(dir, "card.img"))
	read := func(request string) string {
		return shell(t, dir, "debugfs -R '"+request+"' card.img?offset=$((520 << 20))")
	}
	if id := read("cat /etc/machine-id"); id != "uninitialized" {
		t.Errorf("the image's machine ID is %q", id)
	}
	private := regexp.MustCompile(`ssh_host_|machine-id|secret|random-seed|\.json`)
	for _, folder := range []string{"/etc/ssh", "/var/lib/dbus", "/var/lib/systemd", "/var/lib/NetworkManager", dataPath} {
		if names := read("ls " + folder); names == "" || private.MatchString(names) {
			t.Errorf("the image's %s holds %q", folder, names)
		}
	}
}

// awaitQuietly waits for a screen, and fails if the console's text shows first.
func (e installation) awaitQuietly(wanted func(image.Image) bool) {
	e.t.Helper()
	defer e.keep("awaited")
	rig.Await(e.t, "the screen", func() error {
		shot := e.Screenshot()
		// Until there is a driver, QEMU shows a notice of its own at another size.
		if shot.Bounds().Size() == landscape.Panel && showsConsoleText(shot) {
			rig.Keep(e.t, "text", shot)
			e.t.Fatal("there is text on the console")
		}
		if !wanted(shot) {
			return errors.New("it shows something else")
		}
		return nil
	})
}

// isSplash goes by a corner, the middle tile and the gap.
func isSplash(shot image.Image) bool {
	pixels, size := rig.RGBA(shot), shot.Bounds().Size()
	middle, cell := size.Div(2), min(size.X, size.Y)/10
	ground, tile := color.RGBA{0x17, 0x1a, 0x20, 0xff}, color.RGBA{0x8a, 0x6c, 0x38, 0xff}
	return pixels.RGBAAt(0, 0) == ground && pixels.RGBAAt(middle.X, middle.Y) == tile && pixels.RGBAAt(middle.X+cell, middle.Y+cell) == ground
}

// watchSplash follows a boot from power-on until the kiosk has replaced the splash, and fails if the screen is black in between.
func (e installation) watchSplash() {
	e.t.Helper()
	began := time.Now()
	e.awaitQuietly(isSplash)
	e.keep("splash")
	shown := time.Since(began)
	e.awaitQuietly(func(shot image.Image) bool {
		if rig.RGBA(shot).RGBAAt(0, 0) == (color.RGBA{A: 0xff}) {
			e.t.Fatal("the screen went black after the splash")
		}
		return !isSplash(shot)
	})
	e.t.Logf("the splash showed after %.0f s, and the kiosk after %.0f s", shown.Seconds(), time.Since(began).Seconds())
}

// showsConsoleText reports whether a screen is mostly black, with some of the console's grey.
func showsConsoleText(shot image.Image) bool {
	counts := map[color.RGBA]int{}
	pixels := rig.RGBA(shot)
	size := pixels.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			counts[pixels.RGBAAt(x, y)]++
		}
	}
	return counts[color.RGBA{0, 0, 0, 0xff}] > size.X*size.Y/2 && counts[color.RGBA{0xaa, 0xaa, 0xaa, 0xff}] > 0
}

// bareRoot returns the path of a copy of the virtual Pi's file system, which is root.img in a folder of its own.
func bareRoot(t *testing.T) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "root.img")
	rig.Run(t, "cp", "--sparse=always", filepath.Join(rig.Run(t, "e2e/internal/vpi/mkimage", *suite, "bare"), "disk.img"), root)
	return root
}

func TestPiImageKeepsItsPreloadOutOfTheBuild(t *testing.T) {
	root := bareRoot(t)
	dir := filepath.Dir(root)
	const preload = "/usr/lib/arm-linux-gnueabihf/libarmmem-${PLATFORM}.so"
	writeTree(t, dir, tree{"preload": preload, "script": "test ! -e /etc/ld.so.preload"})
	shell(t, dir, "debugfs -w -R 'write preload /etc/ld.so.preload' root.img")

	rig.Run(t, "systemd/card/in-root", root, filepath.Join(dir, "script"))
	expectEqual(t, "the image's own", shell(t, dir, "debugfs -R 'cat /etc/ld.so.preload' root.img 2>/dev/null"), preload)
}

func TestPiImageIsReleasedAfterAFailure(t *testing.T) {
	root := bareRoot(t)
	dir := filepath.Dir(root)
	// The process that it leaves would keep the file system busy.
	writeTree(t, dir, tree{"script": "sleep 1000 & echo inside; exit 1"})

	said, err := exec.CommandContext(t.Context(), filepath.Join(rig.Root(t), "systemd/card/in-root"), root, filepath.Join(dir, "script")).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "inside") {
		t.Fatalf("it ended with %v after:\n%s", err, said)
	}
	rig.Await(t, "the image to be released", func() error {
		if left := shell(t, dir, `losetup --associated root.img; grep -F "$PWD" /proc/mounts || true; ls`); left != "root.img\nscript" {
			return errors.New(left)
		}
		return nil
	})
}
