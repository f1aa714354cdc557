package e2e

import (
	"bytes"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/kiosktest/xvfb"
)

// BenchmarkBesideFifteen measures the kiosk and Simon Tatham's Fifteen from outside, by watching the X server's frame buffer.
func BenchmarkBesideFifteen(b *testing.B) {
	data, pictures := b.TempDir(), b.TempDir()
	rig.Run(b, "cp", "assets/pictures/cat.jpg", pictures)
	exhibit := []string{program(b), "--config", os.DevNull, "--data", data, "--pictures", pictures}
	rig.Run(b, exhibit[0], append(exhibit[1:], "check")...)
	for b.Loop() {
		ours := measureFromOutside(b, append(exhibit, "--window", "800x480", "--game", "slide", "--level", "hard")...)
		reportAgainst(b, ours, measureFromOutside(b, "/usr/games/sgt-fifteen", "3x3"))
	}
}

// figures are by their units.
type figures map[string]float64

func reportAgainst(b *testing.B, ours, theirs figures) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range ours {
		b.ReportMetric(value, unit)
		b.ReportMetric(value/theirs[unit], unit+"-ratio")
	}
}

func measureFromOutside(b *testing.B, command ...string) figures {
	dir := b.TempDir()
	screen := xvfb.Start(b, image.Pt(800, 480), "-fbdir", dir, "-nocursor")
	pixels := mapFile(b, filepath.Join(dir, "Xvfb_screen0"))
	var cmd *exec.Cmd
	end := func() {
		if cmd != nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		}
	}
	defer end()

	var launches, keys []float64
	for range 15 {
		end()
		time.Sleep(time.Second / 2)
		cmd = exec.Command(command[0], command[1:]...)
		cmd.Env = append(os.Environ(), "DISPLAY="+screen.Display, "NO_AT_BRIDGE=1")
		launches = append(launches, untilChange(pixels, func() { rig.Must(b, cmd.Start()) })...)
	}
	time.Sleep(2 * time.Second)
	screen.FocusTop()
	screen.Key("right") // which leaves the invitation
	time.Sleep(2 * time.Second)
	for i := range 40 {
		keys = append(keys, untilChange(pixels, func() { screen.Strike([]string{"right", "left"}[i%2]) })...)
		time.Sleep(time.Second / 2)
	}
	if len(launches) < 15 || len(keys) < 20 {
		b.Fatalf("%s: only %d launches and %d keys changed the screen", command[0], len(launches), len(keys))
	}
	return figures{"launch-ms": median(launches), "key-ms": median(keys), "MB-PSS": proportionalMB(b, cmd.Process.Pid)}
}

func mapFile(b *testing.B, path string) []byte {
	file, err := os.Open(path)
	rig.Must(b, err)
	defer file.Close()
	info, err := file.Stat()
	rig.Must(b, err)
	mapped, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	rig.Must(b, err)
	b.Cleanup(func() { _ = unix.Munmap(mapped) })
	return mapped
}

// untilChange returns the milliseconds from an act until some pixel changes, or nothing if none does within a second.
func untilChange(pixels []byte, act func()) []float64 {
	before := slices.Clone(pixels)
	start := time.Now()
	for act(); time.Since(start) < time.Second; {
		if !bytes.Equal(before, pixels) {
			return []float64{time.Since(start).Seconds() * 1000}
		}
		_ = unix.Nanosleep(&unix.Timespec{Nsec: 100_000}, nil) // time.Sleep would take a millisecond
	}
	return nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
