// Package machine reads what Linux knows about the computer that the kiosk
// runs on, and sets its backlight. Whatever the machine lacks reads as zero.
package machine

import (
	"cmp"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/sysfile"
)

// Status is the machine's health, as staff see it.
type Status struct {
	Addresses []netip.Addr // the best for a phone first
	Celsius   float64      // 0 if unknown
	// UnderVoltage means nothing unless KnowsVoltage: only a Pi measures it.
	UnderVoltage, KnowsVoltage bool
	// VoltageDips is how often the running kiosk has seen the voltage too low, since power-on.
	VoltageDips int64
	Free, Total uint64 // bytes, where the data folder is
	// Volatile is for a data folder in memory or under an overlay, which forgets at power-off.
	Volatile bool
	// ScreenUsesGPIO is for a DPI panel, beside which no button can be wired to the pins.
	ScreenUsesGPIO bool
	// SoundOutputs has the one that is used by default first.
	SoundOutputs []alsa.Output
}

// Read takes the machine's status now.
func Read(dataDir string) Status {
	s := readSensors(os.DirFS("/"))
	s.ScreenUsesGPIO = drm.UsesGPIO(os.DirFS("/"))
	s.SoundOutputs = alsa.Outputs(os.DirFS("/"))
	s.Addresses = forPhones(links())
	var disk unix.Statfs_t
	if unix.Statfs(dataDir, &disk) == nil {
		s.Free = disk.Bavail * uint64(disk.Bsize)
		s.Total = disk.Blocks * uint64(disk.Bsize)
		s.Volatile = disk.Type == unix.OVERLAYFS_SUPER_MAGIC || disk.Type == unix.TMPFS_MAGIC
	}
	return s
}

// BootID is different after each power-on.
func BootID() string { return sysfile.Text(os.DirFS("/"), "proc/sys/kernel/random/boot_id") }

// Uptime is the time since power-on, whatever has been done to the clock.
func Uptime() time.Duration {
	var since unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &since) // every kernel that Go supports has it
	return time.Duration(since.Nano())
}

// Memory returns this process's proportional set size, which shares out the libraries that others use too.
func Memory() (bytes int64) {
	self, err := procfs.Self()
	if err != nil {
		return 0
	}
	memory, _ := self.ProcSMapsRollup()
	return int64(memory.Pss)
}

func readSensors(root fs.FS) (s Status) {
	if milli, ok := sysfile.Number(root, "sys/class/thermal/thermal_zone0/temp"); ok {
		s.Celsius = float64(milli) / 1000
	}
	alarm, measured := sysfile.Number(root, voltageAlarm(root))
	s.KnowsVoltage = measured
	s.UnderVoltage = alarm != 0
	s.VoltageDips, _ = sysfile.Number(root, dipsFile)
	return s
}

// A link is one address of a network interface.
type link struct {
	name    string
	address netip.Addr
}

func links() (all []link) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		if each.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				all = append(all, link{each.Name, prefix.Addr()})
			}
		}
	}
	return all
}

// rank is lower the likelier a phone in the same room is to reach the link.
func (l link) rank() int {
	rank := 4 // a tunnel, or a bridge to containers
	switch {
	case strings.HasPrefix(l.name, "wl"):
		rank = 0
	case strings.HasPrefix(l.name, "eth"), strings.HasPrefix(l.name, "en"):
		rank = 1
	}
	if l.address.Is6() {
		rank += 2
	}
	return rank
}

func forPhones(links []link) (addresses []netip.Addr) {
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.rank(), b.rank()) })
	for _, l := range links {
		if l.address.IsGlobalUnicast() { // which includes private addresses
			addresses = append(addresses, l.address)
		}
	}
	return addresses
}
