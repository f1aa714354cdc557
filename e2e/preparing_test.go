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

// BenchmarkPreparing compares preparing some pictures with one run of vipsthumbnail that makes JPEGs of the same size from them.
func BenchmarkPreparing(b *testing.B) {
	b.Run("twenty photographs", func(b *testing.B) { measurePreparing(b, 20, grainyPhoto(b, "4160", "3120"), "1440") })
	b.Run("200 small pictures", func(b *testing.B) { measurePreparing(b, 200, grainyPhoto(b, "640", "480"), "640") })
}

func measurePreparing(b *testing.B, count int, photo []byte, width string) {
	binary, pictures := program(b), b.TempDir()
	var paths []string
	for i := range count {
		paths = append(paths, filepath.Join(pictures, fmt.Sprint(i, ".jpg")))
		rig.Must(b, os.WriteFile(paths[i], photo, 0o644))
	}
	ours, theirs := figures{}, figures{}
	for b.Loop() {
		ours.addCost(b, binary, "check", "--config", os.DevNull, "--data", b.TempDir(), "--pictures", pictures)
		theirs.addCost(b, "vipsthumbnail", append(paths, "--size", width, "--output", filepath.Join(b.TempDir(), "%s.jpg[Q=93]"))...)
	}
	for unit := range ours {
		ours[unit] /= float64(b.N)
		theirs[unit] /= float64(b.N)
	}
	reportAgainst(b, ours, theirs)
}

// grainyPhoto returns a JPEG that is as hard to decode as a camera's. With 13 megapixels it is about 4.6 MB.
func grainyPhoto(b *testing.B, width, height string) []byte {
	dir := b.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	rig.Run(b, "vips", "thumbnail", "assets/pictures/mountains.jpg", in("smooth.v"), width, "--height", height, "--size", "force")
	rig.Run(b, "vips", "gaussnoise", in("grain.v"), width, height, "--mean", "0", "--sigma", "5")
	rig.Run(b, "vips", "add", in("smooth.v"), in("grain.v"), in("photo.jpg[Q=92]"))
	photo, err := os.ReadFile(in("photo.jpg"))
	rig.Must(b, err)
	return photo
}

// addCost adds the time that a command takes, with its children.
func (f figures) addCost(b *testing.B, program string, args ...string) {
	cmd := exec.Command(program, args...)
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, out)
	}
	f["clock-s"] += time.Since(start).Seconds()
	f["cpu-s"] += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}
