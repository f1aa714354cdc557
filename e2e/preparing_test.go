package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"puzzlekiosk/internal/kiosktest/rig"
)

// BenchmarkPreparing compares preparing twenty 13-megapixel photographs with
// one run of vipsthumbnail that makes JPEGs of the same size from them.
func BenchmarkPreparing(b *testing.B) {
	binary := program(b)
	pictures := b.TempDir()
	photo := grainyPhoto(b)
	var paths []string
	for i := range 20 {
		paths = append(paths, filepath.Join(pictures, fmt.Sprint(i, ".jpg")))
		rig.Must(b, os.WriteFile(paths[i], photo, 0o644))
	}

	var ours, theirs cost
	for b.Loop() {
		ours.add(b, binary, "check", "--config", os.DevNull, "--data", b.TempDir(), "--pictures", pictures)
		theirs.add(b, "vipsthumbnail", append(paths, "--size", "1440", "--output", filepath.Join(b.TempDir(), "%s.jpg[Q=93]"))...)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.clock.Seconds()/float64(b.N), "s")
	b.ReportMetric(ours.clock.Seconds()/theirs.clock.Seconds(), "clock-ratio")
	b.ReportMetric(ours.processor.Seconds()/theirs.processor.Seconds(), "processor-ratio")
}

// grainyPhoto returns a JPEG that is as hard to decode as a camera's, of about 4.6 MB.
func grainyPhoto(b *testing.B) []byte {
	dir := b.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	rig.Run(b, "vips", "thumbnail", "assets/pictures/mountains.jpg", in("smooth.v"), "4160", "--height", "3120", "--size", "force")
	rig.Run(b, "vips", "gaussnoise", in("grain.v"), "4160", "3120", "--mean", "0", "--sigma", "5")
	rig.Run(b, "vips", "add", in("smooth.v"), in("grain.v"), in("photo.jpg[Q=92]"))
	photo, err := os.ReadFile(in("photo.jpg"))
	rig.Must(b, err)
	return photo
}

// cost is the time that some commands took, with their children.
type cost struct{ clock, processor time.Duration }

func (c *cost) add(b *testing.B, program string, args ...string) {
	cmd := exec.Command(program, args...)
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, out)
	}
	c.clock += time.Since(start)
	c.processor += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}
