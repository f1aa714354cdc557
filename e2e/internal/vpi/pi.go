// Package vpi runs a virtual Raspberry Pi: arm64 Debian under QEMU, with a real
// kernel, udev and systemd, 416 MB, a KMS screen, a ten-finger touchscreen, GPIO
// lines, a USB keyboard and a socket for sticks. It has no route to the outside.
//
// Every method fails the test on any error. The processor is emulated, so wait
// for what you expect to see, and never time anything.
package vpi

import (
	"bytes"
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
	"time"

	"golang.org/x/crypto/ssh"

	"puzzlekiosk/internal/kiosktest/rig"
)

// memory, in MiB, leaves the kernel a MemTotal of about 416 MB, which is what a Zero 2 W has after its GPU's share.
const memory = "448"

var machine = []string{"-M", "virt", "-accel", "tcg", "-cpu", "cortex-a53", "-smp", "2", "-m", memory, "-display", "none"}

// Hardware is what is plugged into a Pi when it is switched on.
type Hardware struct {
	// Panel is the screen's size in pixels; zero means no screen.
	Panel image.Point
	// FlatBattery starts the clock in the year 2000, so the time is not known.
	FlatBattery bool
	// SecondCard adds another graphics card, with a screen of the same size.
	SecondCard bool
	// SecondSocket gives the one card a second connector instead. It is unplugged unless CommandLine forces it on.
	SecondSocket bool
	// SoundCards adds a Loudspeaker and a Headset.
	SoundCards bool
	// Stick is the image of a USB stick that has been left in.
	Stick string
	// Offline leaves the network cable out until Connect. Until then there is no shell and no Touch.
	Offline bool
	// CommandLine is added to the kernel's, as in a card's cmdline.txt.
	CommandLine string
}

// A Pi is one machine with one memory card, which lasts until the test ends.
type Pi struct {
	t     testing.TB
	image string // the folder with its kernel, initrd and SSH key
	dir   string // the card, and the emulator's sockets
	boots int
	plugs int // of sticks

	written  bool // the card is a whole image, with a boot partition
	mirrored bool // the touchscreen

	// Set while the power is on.
	hardware Hardware
	address  string // of its SSH server
	screen   int    // the one that Screenshot looks at
	qemu     *exec.Cmd
	sockets  []net.Conn
	monitor  *monitor
	gpio     *gpioDriver
	ssh      *ssh.Client
	stick    string        // QEMU's name for the one that is plugged in
	halted   chan struct{} // closed when QEMU has exited
}

// Boot switches on a Pi with a fresh card of a Debian release, such as
// "bookworm". The first use of a release builds its image, which is slow.
func Boot(t testing.TB, suite string, hardware Hardware) *Pi {
	t.Helper()
	return boot(t, rig.Run(t, "e2e/internal/vpi/mkimage", suite), hardware)
}

// BootWith is Boot with a card that has further Debian packages, such as those that the kiosk only recommends.
func BootWith(t testing.TB, suite string, hardware Hardware, packages ...string) *Pi {
	t.Helper()
	base := rig.Run(t, "e2e/internal/vpi/mkimage", suite)
	return boot(t, rig.Run(t, "e2e/internal/vpi/addpackages", append([]string{base}, packages...)...), hardware)
}

// BootBare is Boot with a card that has none of the package's dependencies,
// beyond what it needs to boot.
func BootBare(t testing.TB, suite string, hardware Hardware) *Pi {
	t.Helper()
	return boot(t, rig.Run(t, "e2e/internal/vpi/mkimage", suite, "bare"), hardware)
}

func boot(t testing.TB, image string, hardware Hardware) *Pi {
	t.Helper()
	p := assemble(t)
	p.image = image
	rig.Run(t, "qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", filepath.Join(p.image, "disk.img"), p.file("card"))
	p.PowerOn(hardware)
	p.InstallTouchscreen()
	return p
}

// assemble returns a Pi that has no card yet.
func assemble(t testing.TB) *Pi {
	t.Helper()
	p := &Pi{t: t}

	// The path of t.TempDir can be too long for a socket.
	var err error
	p.dir, err = os.MkdirTemp("", "vpi")
	rig.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(p.dir) })
	t.Cleanup(p.PowerOff)

	p.clearScratchDisk()
	p.makeDeviceTree()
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
	p.address = p.freeAddress()
	p.screen = 0
	p.boots++
	messages, err := os.Create(rig.Evidence(p.t, "qemu.log"))
	rig.Must(p.t, err)
	defer messages.Close()

	qemu := exec.Command("qemu-system-aarch64", p.arguments()...)
	qemu.Stderr = messages
	qemu.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // even if the test is killed
	rig.Must(p.t, qemu.Start())
	halted := make(chan struct{})
	go func() {
		_ = qemu.Wait()
		close(halted)
	}()
	p.qemu = qemu
	p.halted = halted

	// The processor is held until the GPIO lines are high: no button is pressed at boot.
	p.monitor = openMonitor(p.t, p.dial("monitor"))
	p.gpio = openGPIODriver(p.t, p.dial("qtest"), p.monitor)
	if hardware.Stick != "" {
		p.PlugStick(hardware.Stick)
	}
	p.monitor.call("set_link", arguments{"name": "net", "up": false}, nil)
	p.monitor.call("cont", nil, nil)
	if !hardware.Offline {
		p.Connect()
	}
}

// Connect plugs in the network cable, and returns once the Pi answers.
func (p *Pi) Connect() {
	p.t.Helper()
	p.monitor.call("set_link", arguments{"name": "net", "up": true}, nil)
	p.logIn(p.address)
}

func (p *Pi) arguments() []string {
	format := "qcow2"
	commandLine := "root=/dev/vda rootfstype=ext4 console=ttyAMA0 quiet"
	if p.written {
		format = "raw"
		commandLine = p.cardCommandLine()
	}
	args := slices.Concat(machine, []string{
		"-S", "-no-reboot",
		"-dtb", p.file("board.dtb"),
		"-kernel", filepath.Join(p.image, "vmlinuz"),
		"-initrd", filepath.Join(p.image, "initrd"),
		// On a busy host, udev can take longer to find the network than systemd usually waits.
		"-append", commandLine + " net.ifnames=0 " +
			"modules_load=virtio_net systemd.default_timeout_start_sec=300 systemd.default_device_timeout_sec=300 " + p.hardware.CommandLine,
		"-drive", "if=none,id=card,format=" + format + ",file=" + p.file("card"),
		"-device", "virtio-blk-pci,drive=card",
		"-drive", "if=none,id=scratch,format=raw,file.locking=off,file.filename=" + p.file("scratch"), // mkntfs takes the lock
		"-device", "virtio-blk-pci,drive=scratch,serial=scratch",
		"-device", "virtio-rng-pci",
		"-device", "qemu-xhci",
		"-device", "usb-kbd",
		"-netdev", "user,id=net,restrict=on,hostfwd=tcp:" + p.address + "-:22",
		"-device", "virtio-net-pci,netdev=net,romfile=",
		"-qmp", "unix:" + p.file("monitor") + ",server=on,wait=off",
		"-qtest", "unix:" + p.file("qtest") + ",server=on,wait=off",
		"-qtest-log", "none",
		"-serial", "file:" + p.console(),
	})
	if panel := p.hardware.Panel; panel != (image.Point{}) {
		card := fmt.Sprintf("virtio-gpu-pci,xres=%d,yres=%d,romfile=,id=screen", panel.X, panel.Y)
		if p.hardware.SecondSocket {
			card = strings.Replace(card, ",", ",max_outputs=2,", 1)
		}
		args = append(args, "-device", card+"0")
		if p.hardware.SecondCard {
			args = append(args, "-device", card+"1")
		}
	}
	if p.hardware.SoundCards {
		args = append(args, p.soundArguments()...)
	}
	if p.hardware.FlatBattery {
		args = append(args, "-rtc", "base=2000-01-01")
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

// PowerOff cuts the power: whatever the Pi had not synced is lost.
func (p *Pi) PowerOff() {
	if p.qemu == nil {
		return
	}
	_ = p.qemu.Process.Kill()
	<-p.halted
	for _, socket := range p.sockets {
		_ = socket.Close()
	}
	p.qemu = nil
	p.sockets = nil
	p.monitor = nil
	p.gpio = nil
	p.ssh = nil
	p.stick = ""
}

// CutPowerAfter cuts the power after a delay, whatever the test is doing. The test must still call PowerOff.
func (p *Pi) CutPowerAfter(delay time.Duration) {
	qemu := p.qemu.Process
	time.AfterFunc(delay, func() { _ = qemu.Kill() })
}

// AwaitHalt waits for the Pi to shut down, and reports whether it asked to restart.
// It stays off either way.
func (p *Pi) AwaitHalt() (restarting bool) {
	p.t.Helper()
	select {
	case <-p.halted:
	case <-time.After(rig.Patience):
		p.t.Fatal("gave up waiting for the Pi to shut down")
	}
	p.PowerOff()
	console, err := os.ReadFile(p.console())
	rig.Must(p.t, err)
	restarting = bytes.Contains(console, []byte("reboot: Restarting system"))
	if !restarting && !bytes.Contains(console, []byte("reboot: Power down")) {
		p.t.Fatalf("the Pi stopped without shutting down; see %s", p.console())
	}
	return restarting
}

func (p *Pi) console() string { return rig.Evidence(p.t, fmt.Sprintf("console-%d.log", p.boots)) }

// On reports whether the Pi has booted and still has power.
func (p *Pi) On() bool { return p.ssh != nil }

// LookAt chooses the graphics card, or with SecondSocket the connector, whose screen Screenshot returns, from 0.
func (p *Pi) LookAt(card int) { p.screen = card }

// Screenshot returns what the panel shows.
func (p *Pi) Screenshot() image.Image {
	p.t.Helper()
	card, head := p.screen, 0
	if p.hardware.SecondSocket {
		card, head = 0, p.screen
	}
	p.monitor.call("screendump", arguments{"filename": p.file("screen.png"), "format": "png", "device": fmt.Sprint("screen", card), "head": head}, nil)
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
	rig.Must(p.t, p.TryKey(chord))
}

// TryKey is Key, but returns the error, for when the power may be cut.
func (p *Pi) TryKey(chord string) error {
	var keys []arguments
	for key := range strings.SplitSeq(chord, "-") {
		keys = append(keys, arguments{"type": "qcode", "data": key})
	}
	return p.monitor.try("send-key", arguments{"keys": keys}, nil)
}
