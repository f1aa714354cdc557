package folder

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
)

type fileSet = map[string]string

// jpg begins as a JPEG does, which is all that imports and exports look at.
const jpg = "\xff\xd8\xff"

// decodeAny takes every file for a picture.
func decodeAny(context.Context, string) error { return nil }

func stick(content fileSet) fstest.MapFS {
	src := fstest.MapFS{}
	for name, data := range content {
		src[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return src
}

func rigWith(t testing.TB, content fileSet) *rig {
	s := newRig(t)
	for name, data := range content {
		s.put(name, []byte(data))
	}
	return s
}

func (s *rig) load(mode exhibit.ImportMode, content fileSet) {
	s.Helper()
	_, err := s.Import(s.Context(), stick(content), mode, decodeAny, nil)
	s.must(err)
}

// visible returns the files in dir that are not hidden.
func visible(t testing.TB, dir string) fileSet {
	t.Helper()
	found := fileSet{}
	if err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if name, _ := filepath.Rel(dir, path); err == nil && !entry.IsDir() && name[0] != '.' {
			var data []byte
			data, err = os.ReadFile(path)
			found[name] = string(data)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return found
}

func (s *rig) holds(want fileSet) {
	s.Helper()
	if got := visible(s, s.dir); !maps.Equal(got, want) {
		s.Errorf("the folder holds %q\nwant %q", got, want)
	}
}

// shows compares the survey as "name=title", with "!" after a hidden one.
func (s *rig) shows(want string) {
	s.Helper()
	var got []string
	for _, item := range s.List().Pictures {
		got = append(got, item.Name+"="+item.Captions[""].Title+map[bool]string{true: "!"}[item.Hidden])
	}
	if got := strings.Join(got, " | "); got != want {
		s.Errorf("the exhibit is %s\nwant %s", got, want)
	}
}

func (s *rig) hasBeside(want int) {
	s.Helper()
	if got, _ := filepath.Glob(filepath.Join(filepath.Dir(s.dir), ".*")); len(got) != want {
		s.Errorf("beside the folder are %q, want %d", got, want)
	}
}

func refused(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// cutPower returns what the disk would hold if the program stopped dead at each step of do.
func (s *rig) cutPower(do func()) (steps []string, wrecks []*rig) {
	s.reached = func(step string) {
		data := s.TempDir()
		s.must(exec.Command("cp", "-a", filepath.Dir(s.dir)+"/.", data).Run())
		steps, wrecks = append(steps, step), append(wrecks, rigAt(s.TB, filepath.Join(data, "pictures"), s.cacheDir))
	}
	do()
	s.reached = func(string) {}
	return steps, wrecks
}

// rig is a pictures folder whose settings are read afresh at each use.
type rig struct {
	testing.TB
	*Folder
	config string // the path of kiosk.toml, if there is one
}

func newRig(t testing.TB) *rig {
	data := t.TempDir()
	return rigAt(t, filepath.Join(data, "pictures"), filepath.Join(data, "cache"))
}

func rigAt(t testing.TB, dir, cacheDir string) *rig {
	s := &rig{TB: t, config: os.DevNull}
	s.Folder = New(dir, cacheDir, func() settings.Settings {
		store, err := settings.Open(s.config, []settings.Value{{Key: "pictures", Text: dir}}, filepath.Dir(dir))
		s.must(err)
		return store.Current()
	})
	return s
}

func (s *rig) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *rig) put(name string, data []byte) {
	s.Helper()
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, data, 0o644))
}

func (s *rig) importZip(r io.Reader, mode exhibit.ImportMode) error {
	archive, err := s.ReceiveZip(s.Context(), r)
	if err != nil {
		return err
	}
	defer archive.Close()
	_, err = s.ImportZip(s.Context(), archive, mode, decodeAny)
	return err
}

func (s *rig) export() *Export {
	s.Helper()
	export, err := s.PlanExport()
	s.must(err)
	return export
}
