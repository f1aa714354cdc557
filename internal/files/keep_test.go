package files

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestKeptCopiesNeverReplaceEachOther(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.csv")
	for _, content := range []string{"first", "second"} {
		if err := errors.Join(WriteBytes(path, 0o644, []byte(content)), KeepOriginal(path, path), KeepDamaged(path)); err != nil {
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
	want := map[string]string{"a.csv.original": "first", "a.csv.damaged": "first", "a.csv.original-2": "second", "a.csv.damaged-2": "second"}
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
