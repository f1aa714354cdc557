// Package rig has what every end-to-end test needs: waiting for a condition,
// running the repository's own tools, and keeping screenshots and logs.
package rig

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Patience bounds every wait. It is far beyond what a busy emulator needs,
// because it only decides how soon a failing test gives up.
const Patience = 4 * time.Minute

// Await polls check until it returns nil, and otherwise fails the test with
// check's last error.
func Await(t testing.TB, what string, check func() error) {
	t.Helper()
	start := time.Now()
	for err := check(); err != nil; err = check() {
		waited := time.Since(start)
		if waited > Patience {
			t.Fatalf("gave up waiting for %s: %v", what, err)
		}
		// Short waits end promptly, and long ones leave the processor to the kiosk.
		time.Sleep(min(max(waited/4, 20*time.Millisecond), time.Second))
	}
}

// Must fails the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Root returns the top folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	Must(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the working folder")
	return ""
}

// Run runs a command in the repository's top folder, and returns its standard
// output, trimmed.
func Run(t testing.TB, name string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = Root(t)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Evidence returns the path of a file that outlives the test, for a person to
// look at.
func Evidence(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(Root(t), "shots", "e2e", t.Name())
	Must(t, os.MkdirAll(dir, 0o755))
	return filepath.Join(dir, name)
}

// Keep saves a screenshot as evidence.
func Keep(t testing.TB, name string, shot image.Image) {
	t.Helper()
	Must(t, os.WriteFile(Evidence(t, name+".png"), PNG(t, shot), 0o644))
}

// RGBA returns a copy of a picture.
func RGBA(picture image.Image) *image.RGBA {
	copied := image.NewRGBA(picture.Bounds())
	draw.Draw(copied, copied.Rect, picture, copied.Rect.Min, draw.Src)
	return copied
}

// PNG encodes a picture.
func PNG(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	Must(t, png.Encode(&file, picture))
	return file.Bytes()
}
