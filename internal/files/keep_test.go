package files

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestKeptCopiesNeverReplaceEachOther(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.csv")
	for _, content := range []string{"first", "second"} {
		if err := errors.Join(WriteBytes(path, 0o644, []byte(content)), KeepDamaged(path)); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	kept := map[string]string{}
	for _, entry := range entries {
		if IsKeptCopy(entry.Name()) {
			data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			kept[entry.Name()] = string(data)
		}
	}
	want := map[string]string{"a.csv.damaged": "first", "a.csv.damaged-2": "second"}
	if !maps.Equal(kept, want) {
		t.Errorf("kept %q", kept)
	}
}

func TestPicturesAreNotKeptCopies(t *testing.T) {
	for _, name := range []string{"vase.damaged.jpg", "vase.original", "vase.jpg.original", "damaged"} {
		if IsKeptCopy(name) {
			t.Errorf("%q is taken for a kept copy", name)
		}
	}
}

func TestNoErrorNamesATemporaryFile(t *testing.T) {
	dir := t.TempDir()
	full := func(io.Writer) error {
		return &fs.PathError{Op: "write", Path: ".a1", Err: syscall.ENOSPC}
	}
	for want, err := range map[string]error{
		"write " + dir + "/none/a: no such file or directory": WriteBytes(dir+"/none/a", 0o644, nil),
		"write " + dir + ": file exists":                      WriteBytes(dir, 0o644, nil),
		"there is no space left":                              Write(dir+"/a", 0o644, full),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
