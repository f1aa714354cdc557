package folder

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
)

func TestAdd(t *testing.T) {
	s := rigWith(t, fileSet{"vase.png": jpg, "captions.csv": "file,title,hidden\nvase,Loan,yes\n"})
	var announced []FileID
	for name, want := range (fileSet{"../../vase.jpg": "vase.jpg", `C:\photos\VASE.png`: "VASE (2).png", "exhibit.toml": "exhibit (2).toml"}) {
		upload, err := s.Receive(t.Context(), name, strings.NewReader(jpg))
		s.must(err)
		got, err := s.Add(upload, func(id FileID) { announced = append(announced, id) })
		if got != want || err != nil {
			t.Errorf("%s was stored as %q, %v; want %q", name, got, err, want)
		}
	}
	s.shows("exhibit (2).toml=Exhibit (2).toml | vase.jpg=Vase | vase.png=Loan! | VASE (2).png=VASE")
	for _, p := range s.List().Pictures {
		if p.Name != "vase.png" && !slices.Contains(announced, p.File.ID) {
			t.Errorf("%s has another ID than was announced", p.Name)
		}
	}
}

func TestAnUploadOutlastsAnImportAndItsUndoing(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg})
	var uploads []Upload
	for _, name := range []string{"x.jpg", "y.jpg", "z.jpg"} {
		upload, err := s.Receive(t.Context(), name, strings.NewReader(jpg))
		s.must(err)
		uploads = append(uploads, upload)
	}
	add := func(i int) error {
		_, err := s.Add(uploads[i], func(FileID) {})
		return err
	}
	s.load(exhibit.Replace, fileSet{"b.jpg": jpg})
	s.must(add(0))
	s.shows("b.jpg= | x.jpg=")
	s.must(s.Undo(""))
	s.must(add(1))
	s.shows("a.jpg= | y.jpg=")
	s.must(os.RemoveAll(s.Dir()))
	refused(t, add(2), "send it again")
}

func TestBadUploadsLeaveNothing(t *testing.T) {
	s, picture := newRig(t), []byte(jpg+strings.Repeat("x", 1000))
	for _, c := range []struct {
		name string
		body io.Reader
		want string
	}{
		{"a.jpg", io.MultiReader(bytes.NewReader(picture), iotest.ErrReader(io.ErrUnexpectedEOF)), "did not arrive whole"},
		{"captions.csv", bytes.NewReader(picture), "its name"},
		{".previous", bytes.NewReader(picture), "its name"},
		{"..", bytes.NewReader(picture), "its name"},
		{"a/", bytes.NewReader(picture), "no name"},
	} {
		_, err := s.Receive(t.Context(), c.name, c.body)
		refused(t, err, c.want)
	}
	temp, err := os.Create(filepath.Join(t.TempDir(), "upload"))
	s.must(err)
	defer temp.Close()
	_, err = s.receive(t.Context(), temp, bytes.NewReader(picture), 100)
	refused(t, err, "larger than the limit")

	s.free = func(string) (int64, error) { return reserve, nil }
	if _, err := s.Receive(t.Context(), "a.jpg", bytes.NewReader(picture)); !errors.Is(err, ErrFull) {
		t.Errorf("on a full card: %v", err)
	}
	if left, _ := os.ReadDir(s.dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestDeleteAndUndelete(t *testing.T) {
	s := rigWith(t, fileSet{
		"a.jpg": jpg + "a", "room/a.jpg": jpg, "statistics.csv": "",
		"captions.csv": "file,title,hidden,lender\na.jpg,Loan,yes,Ashby\n",
	})
	var ticket string
	_, wrecks := s.cutPower(func() { ticket = s.delete("a.jpg")[0] })
	s.shows("room/a.jpg=")
	if problems := s.List().Problems; len(problems) > 0 {
		t.Errorf("problems: %v", problems)
	}
	wrecks[0].must(os.RemoveAll(filepath.Join(wrecks[0].dir, "room")))
	wrecks[0].must(wrecks[0].undelete(ticket))
	wrecks[0].shows("a.jpg=Loan!")

	s.load(exhibit.Merge, fileSet{"a.jpg": jpg + "another"})
	s.must(s.undelete(ticket))
	s.shows("a (2).jpg=Loan! | room/a.jpg= | a.jpg=")
	if got := visible(t, s.dir); got["a (2).jpg"] != jpg+"a" || !strings.Contains(got["captions.csv"], "Ashby") {
		t.Errorf("brought back %q", got)
	}

	_, outside := s.Delete(nil, "../pictures/a.jpg")
	_, sheet := s.Delete(nil, "captions.csv")
	for _, err := range []error{outside, sheet, s.undelete(ticket), s.undelete(".."), s.Move("none", 0), s.Edit("none", func(*captions.Label) {})} {
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v for what does not exist", err)
		}
	}
}

func (s *rig) delete(names ...string) []string {
	s.Helper()
	tickets, err := s.Delete(nil, names...)
	s.must(err)
	return tickets
}

func (s *rig) undelete(tickets ...string) error {
	_, err := s.Undelete(tickets...)
	return err
}

func TestTrashIsBounded(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "b.jpg": jpg, "c.jpg": jpg})
	old := s.newTickets(MaxTrashPictures)
	for _, ticket := range old {
		s.put(filepath.Join(trashFolder, ticket, trashPicture), []byte(jpg))
	}
	s.delete("a.jpg")
	if kept := s.tickets(); len(kept) != MaxTrashPictures || slices.Contains(kept, old[0]) {
		t.Errorf("%d are kept, or the oldest is", len(kept))
	}
	for _, name := range []string{"b.jpg", "c.jpg"} {
		s.must(os.Truncate(filepath.Join(s.dir, name), MaxTrashBytes+1))
	}
	huge := s.delete("b.jpg", "c.jpg")
	if kept := s.tickets(); len(kept) != 2 || s.undelete(huge...) != nil {
		t.Errorf("kept %q, want only the latest deletion", kept)
	}
}
