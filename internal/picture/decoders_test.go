package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestPicturesArePreparedSideBySide(t *testing.T) {
	s := newRig(t)
	s.decoders = newDecoders(3)
	// This vipsheader goes no further until three have been started.
	vipsheader, err := exec.LookPath("vipsheader")
	s.must(err)
	programs, arrivals := t.TempDir(), t.TempDir()
	script := fmt.Sprintf(`#!/bin/sh
touch %[1]s/$$
until [ $(ls %[1]s | wc -l) -ge 3 ]; do sleep 0.05; done
exec %[2]s "$@"
`, arrivals, vipsheader)
	s.must(os.WriteFile(filepath.Join(programs, "vipsheader"), []byte(script), 0o755))
	t.Setenv("PATH", programs+":"+os.Getenv("PATH"))

	for _, name := range []string{"a.jpg", "b.jpg", "c.jpg", "d.jpg"} {
		s.put(name, plain(t, 50, 50))
	}
	s.start()
	s.await("a.jpg 50x50, b.jpg 50x50, c.jpg 50x50, d.jpg 50x50")
}

func TestAPictureThatNeedsMuchMemoryWaitsToBeAlone(t *testing.T) {
	s := newRig(t)
	s.decoders = newDecoders(2)
	var large bytes.Buffer
	s.must(gif.Encode(&large, image.NewPaletted(image.Rect(0, 0, 4800, 4800), color.Palette{color.Black}), nil))
	s.must(s.decoders.busy.Acquire(t.Context(), 1))

	s.put("a.jpg", plain(t, 50, 50))
	s.start()
	s.await("a.jpg 50x50")
	s.put("b.gif", large.Bytes())
	// Nothing can be had of a semaphore while one waits for all of it.
	s.until("the large picture to wait", func() bool { return !s.decoders.busy.TryAcquire(0) })
	s.decoders.busy.Release(1)
	s.await("a.jpg 50x50, b.gif 120x120")
}
