package pictures

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

type fileSet = map[string]string

// jpg begins as a JPEG does, which is all that imports and exports look at.
const jpg = "\xff\xd8\xff"

func stick(content fileSet) fstest.MapFS {
	src := fstest.MapFS{}
	for name, data := range content {
		src[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return src
}

func siteWith(t testing.TB, content fileSet) *site {
	s := newSite(t)
	for name, data := range content {
		s.put(name, []byte(data))
	}
	return s
}

func (s *site) load(mode Mode, content fileSet) {
	s.Helper()
	_, err := s.Import(s.Context(), stick(content), mode, nil)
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

func (s *site) holds(want fileSet) {
	s.Helper()
	if got := visible(s, s.dir); !maps.Equal(got, want) {
		s.Errorf("the folder holds %q\nwant %q", got, want)
	}
}

// shows compares the survey as "name=title", with "!" after a hidden one.
func (s *site) shows(want string) {
	s.Helper()
	var got []string
	for _, item := range s.Survey().Items {
		got = append(got, item.Name+"="+item.Captions[""].Title+map[bool]string{true: "!"}[item.Hidden])
	}
	if got := strings.Join(got, " | "); got != want {
		s.Errorf("the exhibit is %s\nwant %s", got, want)
	}
}

func (s *site) hasBeside(want int) {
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
func (s *site) cutPower(do func()) (steps []string, wrecks []*site) {
	s.reached = func(step string) {
		data := s.TempDir()
		s.must(exec.Command("cp", "-a", filepath.Dir(s.dir)+"/.", data).Run())
		steps, wrecks = append(steps, step), append(wrecks, siteAt(s.TB, filepath.Join(data, "pictures"), s.cache))
	}
	do()
	s.reached = func(string) {}
	return steps, wrecks
}
