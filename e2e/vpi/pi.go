// Package vpi runs a virtual Raspberry Pi: arm64 Debian under QEMU, with a real
// kernel, udev and systemd, 512 MB, a KMS screen, a ten-finger touchscreen, GPIO
// lines and a USB keyboard. It has no route to the outside.
//
// Every method fails the test on any error. The processor is emulated, so wait
// for what you expect to see, and never time anything.
package vpi

import (
	"fmt"
	"image"
	"image/png"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"puzzlekiosk/e2e/rig"
)

var machine = []string{"-M", "virt", "-accel", "tcg", "-cpu", "cortex-a53", "-smp", "2", "-m", "512", "-display", "none"}

// Hardware is what is plugged into a Pi when it is switched on.
type Hardware struct {
	// Panel is the screen's size in pixels; zero means no screen.
	Panel image.Point
}

// A Pi is one machine with one memory card, which lasts until the test ends.
type Pi struct {
	t     testing.TB
	image string // the folder that mkimage made
	dir   string // the card, and the emulator's sockets
	boots int

	// Set while the power is on.
	hardware Hardware
	qemu     *exec.Cmd
	sockets  []net.Conn
	monitor  *monitor
	header   *header
	ssh      *ssh.Client
}

// Boot switches on a Pi with a fresh card of a Debian release, such as
// "bookworm". The first use of a release builds its image, which is slow.
func Boot(t testing.TB, suite string, hardware Hardware) *Pi {
	t.Helper()
	p := &Pi{t: t, image: rig.Run(t, "e2e/vpi/mkimage", suite)}

	// The path of t.TempDir can be too long for a socket.
	var err error
	p.dir, err = os.MkdirTemp("", "vpi")
	rig.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(p.dir) })
	t.Cleanup(p.PowerOff)

	rig.Run(t, "qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", filepath.Join(p.image, "disk.img"), p.file("card"))
	p.makeDeviceTree()
	p.PowerOn(hardware)
	p.installTouchscreen()
	return p
}

func (p *Pi) file(name string) string { return filepath.Join(p.dir, name) }

// makeDeviceTree names the board's GPIO lines as a Pi does, and frees the one
// that is wired to a power key.
func (p *Pi) makeDeviceTree() {
	p.t.Helper()
	tree := p.file("board.dtb")
	rig.Run(p.t, "qemu-system-aarch64", slices.Concat(machine, []string{"-nic", "none", "-M", "dumpdtb=" + tree})...)
	rig.Run(p.t, "fdtput", "-r", tree, "/gpio-keys")
	rig.Run(p.t, "fdtput", slices.Concat([]string{"-t", "s", tree, "/pl061@9030000", "gpio-line-names"}, lines)...)
}

// PowerOn boots the card, and returns once the Pi answers.
func (p *Pi) PowerOn(hardware Hardware) {
	p.t.Helper()
	p.hardware = hardware
	p.boots++
	address := p.freeAddress()
	messages, err := os.Create(rig.Evidence(p.t, "qemu.log"))
	rig.Must(p.t, err)
	defer messages.Close()

	qemu := exec.Command("qemu-system-aarch64", p.arguments(address)...)
	qemu.Stderr = messages
	qemu.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // even if the test is killed
	rig.Must(p.t, qemu.Start())
	p.qemu = qemu

	// The processor is held until the GPIO lines are high: no button is pressed at boot.
	p.monitor = openMonitor(p.t, p.dial("monitor"))
	p.header = openHeader(p.t, p.dial("qtest"), p.monitor)
	p.monitor.call("cont", nil, nil)
	p.logIn(address)
}

func (p *Pi) arguments(sshAddress string) []string {
	args := slices.Concat(machine, []string{
		"-S", "-no-reboot",
		"-dtb", p.file("board.dtb"),
		"-kernel", filepath.Join(p.image, "vmlinuz"),
		"-initrd", filepath.Join(p.image, "initrd"),
		"-append", "root=/dev/vda rootfstype=ext4 rw console=ttyAMA0 net.ifnames=0 quiet",
		"-drive", "if=none,id=card,format=qcow2,file=" + p.file("card"),
		"-device", "virtio-blk-pci,drive=card",
		"-device", "virtio-rng-pci",
		"-device", "qemu-xhci",
		"-device", "usb-kbd",
		"-netdev", "user,id=net,restrict=on,hostfwd=tcp:" + sshAddress + "-:22",
		"-device", "virtio-net-pci,netdev=net,romfile=",
		"-qmp", "unix:" + p.file("monitor") + ",server=on,wait=off",
		"-qtest", "unix:" + p.file("qtest") + ",server=on,wait=off",
		"-qtest-log", "none",
		"-serial", "file:" + rig.Evidence(p.t, fmt.Sprintf("console-%d.log", p.boots)),
	})
	if panel := p.hardware.Panel; panel != (image.Point{}) {
		args = append(args, "-device", fmt.Sprintf("virtio-gpu-pci,xres=%d,yres=%d,romfile=", panel.X, panel.Y))
	}
	return args
}

func (p *Pi) freeAddress() string {
	p.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Must(p.t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func (p *Pi) dial(socket string) (conn net.Conn) {
	p.t.Helper()
	rig.Await(p.t, "QEMU to start (see qemu.log)", func() (err error) {
		conn, err = net.Dial("unix", p.file(socket))
		return err
	})
	p.sockets = append(p.sockets, conn)
	return conn
}

// PowerOff pulls the plug: whatever the Pi had not synced is lost.
func (p *Pi) PowerOff() {
	if p.qemu == nil {
		return
	}
	_ = p.qemu.Process.Kill()
	_ = p.qemu.Wait()
	for _, socket := range p.sockets {
		_ = socket.Close()
	}
	p.qemu, p.sockets, p.monitor, p.header, p.ssh = nil, nil, nil, nil, nil
}

// On reports whether the Pi has booted and still has power.
func (p *Pi) On() bool { return p.ssh != nil }

// Screenshot returns what the panel shows.
func (p *Pi) Screenshot() image.Image {
	p.t.Helper()
	p.monitor.call("screendump", arguments{"filename": p.file("screen.png"), "format": "png"}, nil)
	file, err := os.Open(p.file("screen.png"))
	rig.Must(p.t, err)
	defer file.Close()
	shot, err := png.Decode(file)
	rig.Must(p.t, err)
	return shot
}

// Key presses a key or a chord on the USB keyboard, by QEMU's names: "up",
// "ret", "ctrl-alt-delete".
func (p *Pi) Key(chord string) {
	p.t.Helper()
	var keys []arguments
	for key := range strings.SplitSeq(chord, "-") {
		keys = append(keys, arguments{"type": "qcode", "data": key})
	}
	p.monitor.call("send-key", arguments{"keys": keys}, nil)
}
