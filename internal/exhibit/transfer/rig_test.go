package transfer

import (
	"context"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/kiosktest/children"
)

func TestMain(m *testing.M) { children.Main(m, children.Workbook) }

type fileSet = exhibittest.Files

const jpg = exhibittest.JPEG

// rig is a pictures folder and its transfers.
type rig struct {
	*exhibittest.Rig
	Exhibit
}

func rigOf(r *exhibittest.Rig) *rig { return &rig{r, For(r.Folder, r.Shelf)} }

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
	_, err := s.Import(s.Context(), stick(content), Request{Mode: mode}, decodeAny)
	s.Must(err)
}

func (s *rig) importZip(r io.Reader, mode exhibit.ImportMode) error {
	archive, err := s.ReceiveZip(s.Context(), r)
	if err != nil {
		return err
	}
	defer archive.Close()
	_, err = s.Import(s.Context(), archive, Request{Mode: mode}, decodeAny)
	return err
}

func (s *rig) export() *Export {
	s.Helper()
	export, err := s.PlanExport()
	s.Must(err)
	return export
}

// hasBeside counts the folders on the shelf, be they exhibits or leftovers.
func (s *rig) hasBeside(want int) {
	s.Helper()
	got, _ := files.Names(s.Machine().ShelfDir())
	if got = slices.DeleteFunc(got, func(name string) bool { return name == folder.TrashFolder }); len(got) != want {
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

func refused(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

// Import accepts a source unseen.
func (x Exhibit) Import(ctx context.Context, src fs.FS, request Request, decode Decoder) (Result, error) {
	offer, err := x.Fetch(ctx, src, request, decode)
	if err != nil {
		return Result{}, err
	}
	defer offer.Discard()
	return x.Accept(ctx, offer, Decisions{})
}
