package transfer

import (
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
)

func TestMain(m *testing.M) { exhibittest.Main(m) }

type fileSet = exhibittest.Files

const jpg = exhibittest.JPEG

// rig is a pictures folder and its transfers.
type rig struct {
	*exhibittest.Rig
	Exhibit
}

func rigOf(r *exhibittest.Rig) *rig { return &rig{r, For(r.Folder)} }

func rigWith(t testing.TB, content fileSet) *rig { return rigOf(exhibittest.New(t, content)) }

// decodeAny takes every file for a picture.
func decodeAny(context.Context, string) error { return nil }

func stick(content fileSet) fstest.MapFS {
	src := fstest.MapFS{}
	for name, data := range content {
		src[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return src
}

func (s *rig) load(mode exhibit.ImportMode, content fileSet) {
	s.Helper()
	_, err := s.Import(s.Context(), stick(content), mode, decodeAny, nil)
	s.Must(err)
}

func (s *rig) importZip(r io.Reader, mode exhibit.ImportMode) error {
	archive, err := s.ReceiveZip(s.Context(), r)
	if err != nil {
		return err
	}
	defer archive.Close()
	_, err = s.Import(s.Context(), archive, mode, decodeAny, nil)
	return err
}

func (s *rig) export() *Export {
	s.Helper()
	export, err := s.PlanExport()
	s.Must(err)
	return export
}

func (s *rig) hasBeside(want int) {
	s.Helper()
	if got, _ := filepath.Glob(filepath.Join(s.Data, ".pictures*")); len(got) != want {
		s.Errorf("beside the folder are %q, want %d", got, want)
	}
}

func (s *rig) cutPower(do func()) (steps []string, wrecks []*rig) {
	steps, folders := s.CutPower(do)
	for _, r := range folders {
		wrecks = append(wrecks, rigOf(r))
	}
	return steps, wrecks
}

// restart does what a kiosk does when it starts.
func (s *rig) restart() {
	s.Must(s.Create())
	s.Folder.RemoveLeftovers()
	s.RemoveLeftovers()
}

func refused(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
