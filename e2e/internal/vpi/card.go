package vpi

import (
	"os"
	"strings"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
)

// CardSize is the size in bytes of the card that BootImage writes to.
const CardSize = 8 << 30

// CardHostname is the name that BootImage asks cloud-init to give the machine.
const CardHostname = "foyer"

// StandIn returns the path of a stand-in for Raspberry Pi OS Lite's compressed image.
func StandIn(t testing.TB, suite string) string {
	t.Helper()
	return rig.Run(t, "e2e/internal/vpi/mkraspios", suite)
}

// BootImage writes a compressed image that was made from StandIn to a card, and switches on.
// The card gains only an SSH key and CardHostname, on its boot partition. There is no Touch until InstallTouchscreen.
func BootImage(t testing.TB, compressed string, hardware Hardware) *Pi {
	t.Helper()
	p := assemble(t)
	p.image = p.dir
	p.written = true
	rig.Run(t, "sh", "-c", `xz --decompress --stdout --threads=0 "$0" >"$1"`, compressed, p.file("card"))
	rig.Must(t, os.Truncate(p.file("card"), CardSize))

	rig.Run(t, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", p.file("key"))
	p.copyBootFile(p.file("key.pub"), "::authorized_keys")
	rig.Must(t, os.WriteFile(p.file("user-data"), []byte("#cloud-config\nhostname: "+CardHostname+"\n"), 0o600))
	p.copyBootFile(p.file("user-data"), "::user-data")
	p.copyBootFile("::kernel8.img", p.file("vmlinuz"))
	p.copyBootFile("::initramfs8", p.file("initrd"))
	p.PowerOn(hardware)
	return p
}

// copyBootFile copies to or from the boot partition, whose names start with "::". It returns what is copied to "-".
func (p *Pi) copyBootFile(from, to string) string {
	p.t.Helper()
	return rig.Run(p.t, "mcopy", "-o", "-i", p.file("card")+"@@8M", from, to)
}

// cardCommandLine reads cmdline.txt, and names the serial port in it as a Pi's firmware does.
func (p *Pi) cardCommandLine() string {
	p.t.Helper()
	return strings.ReplaceAll(p.copyBootFile("::cmdline.txt", "-"), "serial0", "ttyAMA0")
}
