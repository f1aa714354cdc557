package shelf_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

const jpg = exhibittest.JPEG

type fileSet = exhibittest.Files

func titled(title string) string { return fmt.Sprintf("[look]\ntitle = %q\n", title) }

var summer = fileSet{"a.jpg": jpg + "a", "b.jpg": jpg + "bb", "captions.csv": "file,title\na.jpg,Anchor\nb.jpg,Boat\n", "exhibit.toml": titled("Summer")}

// withCopy has Summer on show, and a copy of it called Schools.
func withCopy(t *testing.T) *exhibittest.Rig {
	s := exhibittest.New(t, summer)
	s.Restart()
	_, err := s.Shelf.Copy(s.Named("Summer").ID, "Schools")
	s.Must(err)
	return s
}

func TestACopySharesPicturesAndHasItsOwnSheets(t *testing.T) {
	s := withCopy(t)
	schools := s.Named("Schools")
	for name, isShared := range map[string]bool{"a.jpg": true, "captions.csv": false, "exhibit.toml": false} {
		own, err := os.Stat(s.Path(name))
		s.Must(err)
		copied, err := os.Stat(filepath.Join(schools.Dir, name))
		s.Must(err)
		if isReadOnly := own.Mode()&0o222 == 0; os.SameFile(own, copied) != isShared || isReadOnly != isShared {
			t.Errorf("%s has the mode %v, and is one file: %v", name, own.Mode(), os.SameFile(own, copied))
		}
	}

	id := s.Look().Picture("a.jpg").ID
	s.Must(os.WriteFile(s.Path("captions.csv"), []byte("file,title\na.jpg,Kedge\n"), 0o644))
	s.Set("b.jpg", "title", "Mine")
	s.Show("Schools")
	s.Shows("a.jpg=Anchor | b.jpg=Boat")
	if s.Look().Picture("a.jpg").ID != id || !s.Shelf.FileIDs(s.Named("Summer"))[id] {
		t.Error("a shared picture has two IDs, and so would be prepared twice")
	}
	s.Show("Summer")
	s.Shows("a.jpg=Kedge | b.jpg=Mine")
}

func TestASavedExhibitNamesTheFilesThatChangedUnderIt(t *testing.T) {
	s := withCopy(t)
	s.Put("b.jpg", jpg+"replaced, as rsync does")
	s.Must(os.Chmod(s.Path("a.jpg"), 0o644))
	s.Must(os.WriteFile(s.Path("a.jpg"), []byte(jpg+"written over"), 0o644))
	shelf.Stamp(s.Named("Schools").Dir)
	if changed := s.Named("Schools").Changed(); !slices.Equal(changed, []string{"a.jpg"}) {
		t.Errorf("it names %q", changed)
	}
	s.Show("Schools")
	if changed := slices.Concat(s.Named("Schools").Changed(), s.Named("Summer").Changed()); len(changed) > 0 {
		t.Errorf("afterwards they name %q", changed)
	}
}

func TestNames(t *testing.T) {
	s := withCopy(t)
	_, err := s.Shelf.Copy(s.Named("Schools").ID, "")
	s.Must(err)
	s.Put("exhibit.toml", titled("Another title"))
	s.Keeps("Summer | Schools | Schools (2)")
	s.Refuses(s.Shelf.Rename(s.Named("Summer").ID, " SCHOOLS "), "another exhibit is called")
	s.Refuses(s.Shelf.Rename(s.Named("Summer").ID, "\n"), "needs a name")
	s.Must(s.Shelf.Rename(s.Named("Schools (2)").ID, "Late\nevening / <b>"))
	s.Keeps("Summer | Late evening / <b> | Schools")

	// A folder that is copied by hand, or has lost its record, is still an exhibit.
	schools := s.Named("Schools").Dir
	s.Must(os.CopyFS(schools+"x", os.DirFS(schools)))
	s.Put(".exhibit.json", "{")
	s.Keeps("Another title | Late evening / <b> | Schools | Schools (2)")
	s.Show("Schools (2)")
	s.Keeps("Schools (2) | Another title | Late evening / <b> | Schools")
}

func TestAnUntitledExhibitTakesTheTitleThatItIsGiven(t *testing.T) {
	s := exhibittest.New(t, nil)
	s.Restart()
	s.Keeps("Untitled")
	s.Put("exhibit.toml", titled("Birds"))
	s.Keeps("Birds")
}

func TestHidingAndTheTrashAreTheKiosks(t *testing.T) {
	s := withCopy(t)
	s.Hide("a.jpg", true)
	tickets := s.Remove("b.jpg")
	s.Show("Schools")
	s.Shows("a.jpg=Anchor! | b.jpg=Boat")
	if trash := s.Trash(); len(trash.Pictures) != 1 || trash.Bytes != 0 {
		t.Errorf("the trash, whose picture this exhibit shares, is %+v", trash)
	}
	s.Hide("a.jpg", false)
	s.Show("Summer")
	s.BringBack(tickets...)
	s.Shows("a.jpg=Anchor! | b.jpg=Boat")
	s.Show("Schools")
	s.Shows("a.jpg=Anchor | b.jpg=Boat")
}

func TestDeletingNamesWhatIsNowhereElse(t *testing.T) {
	s := withCopy(t)
	lost := func() shelf.Unique {
		u, err := s.Shelf.OnlyIn(s.Named("Summer").ID)
		s.Must(err)
		return u
	}
	s.Move("b.jpg", 0)
	if u := lost(); !u.Order || len(u.Sentences(3)) != 1 {
		t.Errorf("with another order: %+v", u)
	}
	s.Put("c.jpg", jpg+"ccc")
	s.Put("c.en.mp3", "a recording")
	s.Put("again.jpg", jpg+"bb")
	s.Put("exhibit.toml", titled("High summer"))
	s.Set("a.jpg", "credit", "Smith")
	want := shelf.Unique{Pictures: []string{"c.jpg"}, Labels: []string{"Anchor", "Again"}, Files: []string{"c.en.mp3"}, Settings: true}
	if got := lost(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}

	s.Refuses(s.Shelf.Delete(s.Named("Summer").ID), "is on show")
	s.Show("Schools")
	_, wrecks := s.CutPower(func() { s.Must(s.Shelf.Delete(s.Named("Summer").ID)) })
	for _, after := range append(wrecks, s) {
		after.Restart()
		after.Keeps("Schools")
		after.Shows("a.jpg=Anchor | b.jpg=Boat")
		if left, _ := files.Names(after.Machine().ShelfDir()); len(left) > 0 {
			t.Errorf("%q are left", left)
		}
	}
}

func TestAPowerCutDuringASwitchLeavesBothWhole(t *testing.T) {
	s := withCopy(t)
	s.Set("a.jpg", "title", "Mine")
	s.Hide("b.jpg", true)
	_, wrecks := s.CutPower(func() {
		s.Show("Schools")
		s.Show("Summer")
	})
	for _, after := range wrecks {
		after.Restart()
		after.Show("Schools")
		after.Shows("a.jpg=Anchor | b.jpg=Boat!")
		after.Show("Summer")
		after.Shows("a.jpg=Mine | b.jpg=Boat!")
		after.Keeps("Summer | Schools")
	}
	if len(wrecks) < 2 {
		t.Errorf("the power was cut %d times", len(wrecks))
	}
}

func TestDates(t *testing.T) {
	for about, c := range map[string]struct {
		dates map[string]shelf.Dates
		// days are "date=exhibit on show", or "date>exhibit" where staff put one on.
		days string
	}{
		"a season with a school day in it": {
			map[string]shelf.Dates{"B": {From: "2027-06-01", Until: "2027-08-31"}, "C": {From: "2027-07-03", Until: "2027-07-03"}},
			"05-31=A 06-01=B 07-03=C 07-04=B 08-31=B 09-01=A",
		},
		"the kiosk was off as both began": {
			map[string]shelf.Dates{"B": {From: "2027-06-01", Until: "2027-08-31"}, "C": {From: "2027-07-03", Until: "2027-07-03"}},
			"07-03=C 07-04=B",
		},
		"it was off throughout":   {map[string]shelf.Dates{"B": {From: "2027-06-01", Until: "2027-06-02"}}, "06-03=A"},
		"staff show another":      {map[string]shelf.Dates{"B": {From: "2027-06-01"}}, "06-01=B 06-02>C 06-03=C"},
		"staff show an ended one": {map[string]shelf.Dates{"B": {Until: "2027-06-01"}}, "06-02>B 06-03=B"},
		"a preview does not come back early": {
			map[string]shelf.Dates{"B": {Until: "2027-06-01"}, "C": {From: "2027-12-01"}},
			"05-01>C 05-01>B 06-02=A 12-01=C",
		},
		"nothing has been on show before": {map[string]shelf.Dates{"A": {Until: "2027-06-01"}}, "06-01=A 06-02=none"},
	} {
		t.Run(about, func(t *testing.T) {
			s := exhibittest.New(t, fileSet{"exhibit.toml": titled("A")})
			s.Restart()
			for _, name := range []string{"B", "C"} {
				_, err := s.Shelf.Copy(s.Named("A").ID, name)
				s.Must(err)
			}
			for name, dates := range c.dates {
				s.Must(s.Shelf.SetDates(s.Named(name).ID, dates))
			}
			if _, due := s.Shelf.List().Due(""); due {
				t.Error("a change is due with no known time")
			}
			for day := range strings.FieldsSeq(c.days) {
				today, want := settings.Date("2027-"+day[:5]), day[6:]
				s.Shelf.Today = func() settings.Date { return today }
				if day[5] == '>' {
					s.Show(want)
				}
				next, due := s.Shelf.List().Due(today)
				if due && next == "" && want == "none" {
					return
				}
				if due {
					s.Must(s.Shelf.Show(next))
				}
				if _, isStillDue := s.Shelf.List().Due(today); isStillDue || s.Shelf.List()[0].Name != want {
					t.Fatalf("on %s %s is on show, and another is due: %v", day, s.Shelf.List()[0].Name, isStillDue)
				}
			}
		})
	}
}

func TestWhatAnEarlierReleaseKeptBecomesASavedExhibit(t *testing.T) {
	for pointer, c := range map[string]struct{ folder, name string }{
		".previous": {".pictures.import-v1-ABC", "Summer, before an import"},
		".next-v1":  {".pictures.import-v1-ABC", "Summer, before Undo"},
		".none":     {".pictures.import-v1-undone", "Summer, before Undo"},
	} {
		t.Run(pointer, func(t *testing.T) {
			s := exhibittest.New(t, summer)
			kept := "../" + c.folder + "/"
			s.Put(pointer, c.folder)
			s.Put("../.pictures.import-v1-LEFTOVER/half.jpg", jpg)
			s.Put(kept+"c.jpg", jpg+"c")
			s.Put(kept+"d.jpg", jpg+"d")
			s.Put(kept+"captions.csv", "file,title,hidden\nc.jpg,Cup,yes\n")
			s.Must(os.Link(s.Path("exhibit.toml"), s.Path(kept+"exhibit.toml")))
			for _, bin := range []string{".trash-v1/000000001-AAAA/", kept + ".trash-v1/000000001-AAAA/", kept + ".trash-v1/000000002-BBBB/"} {
				s.Put(bin+"picture", jpg+"deleted")
				s.Put(bin+"record.json", `{"name": "gone.jpg"}`)
			}

			_, wrecks := s.CutPower(s.Restart)
			for _, after := range append(wrecks, s) {
				after.Restart()
				after.Keeps("Summer | " + c.name)
				if beside, _ := filepath.Glob(filepath.Join(after.Data, ".pictures.import*")); len(beside) > 0 || len(after.Trash().Pictures) != 2 {
					t.Errorf("%q are left, and the trash is %+v", beside, after.Trash())
				}
				after.Must(os.WriteFile(after.Path("exhibit.toml"), nil, 0o644))
				if err := after.Undo(); (err == nil) != (pointer == ".previous") {
					t.Errorf("undoing gives %v", err)
				}
				after.Show(c.name)
				after.Put("captions.csv", "file,title,hidden\nc.jpg,Cup,\n") // staff may have hidden it
				after.Shows("c.jpg=Cup! | d.jpg=")
				if title := after.Settings().Look.Title; title != "Summer" {
					t.Errorf("its title is %q", title)
				}
			}
		})
	}
}
