package transfer

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

func titled(title string, content fileSet) fileSet {
	content = maps.Clone(content)
	content["exhibit.toml"] = fmt.Sprintf("[look]\ntitle = %q\n", title)
	return content
}

func TestThreeReplacementsLeaveTheFirstExhibitWhole(t *testing.T) {
	first := titled("First", present)
	s := rigWith(t, first)
	s.Restart()
	s.Set("a.jpg", "title", "Mine")
	s.load(exhibit.Replace, titled("Second", offered))
	s.load(exhibit.Replace, titled("Second", fileSet{"x.jpg": jpg + "x"}))
	s.load(exhibit.Replace, titled("Fourth", fileSet{"y.jpg": jpg + "y"}))
	s.Keeps("Fourth | First | Second | Second (2)")
	s.Show("First")
	s.Holds(first)
	s.Shows("a.jpg=Mine | room/b.jpg=")
}

func TestASecondTryChangesNothing(t *testing.T) {
	for _, mode := range modes {
		s := rigWith(t, present)
		s.load(mode, offered)
		s.load(mode, offered)
		s.hasBeside(1)
		s.Must(s.Undo())
		s.Holds(present)
	}
}

func TestAddingKeepsTheExhibitsNameAndAnAutomaticCopy(t *testing.T) {
	s := rigWith(t, titled("Port", fileSet{"a.jpg": jpg + "a"}))
	s.Restart()
	id := s.Named("Port").ID
	s.load(exhibit.Add, fileSet{"b.jpg": jpg + "b"})
	s.Keeps("Port | Port, before an import*")

	// The first copy has nothing of its own, and the second has a title.
	s.Set("a.jpg", "title", "Mine")
	s.load(exhibit.Add, fileSet{"captions.csv": "file,title\na.jpg,Theirs\n"})
	s.Keeps("Port | Port, before an import* | Port, before an import (2)*")
	s.load(exhibit.Add, fileSet{"c.jpg": jpg + "c"})
	s.load(exhibit.Add, fileSet{"d.jpg": jpg + "d"})
	s.Keeps("Port | Port, before an import* | Port, before an import (2)* | Port, before an import (4)*")

	s.Upload("e.jpg", jpg+"e")
	_, wrecks := s.cutPower(func() { s.Must(s.Undo()) })
	for _, after := range append(wrecks, s) {
		after.Restart()
		if err := after.Undo(); err != nil && !errors.Is(err, shelf.ErrNoUndo) {
			t.Error(err)
		}
		after.Shows("a.jpg=Theirs | b.jpg= | c.jpg=")
		if onShow := after.Shelf.List()[0]; onShow.ID != id || onShow.Name != "Port" {
			t.Errorf("on show is %+v", onShow)
		}
		after.Show("Port, before Undo")
		after.Shows("a.jpg=Theirs | b.jpg= | c.jpg= | d.jpg= | e.jpg=")
	}
}

func TestTheBlankExhibitOfANewKioskStaysOutOfTheWay(t *testing.T) {
	s := rigWith(t, nil)
	s.Restart()
	s.load(exhibit.Replace, titled("First", present))
	s.Keeps("First | Untitled*")
	s.load(exhibit.Replace, titled("Second", offered))
	s.Keeps("Second | First")
}

func TestANewExhibitLeavesTheOneOnShowAndSharesItsPictures(t *testing.T) {
	s := rigWith(t, titled("First", present))
	s.load(exhibit.New, titled("Next", offered))
	s.Keeps("First | Next")
	s.Holds(titled("First", present))
	if !files.SameBytes(s.Path("room/b.jpg"), filepath.Join(s.Named("Next").Dir, "room/b.jpg")) || s.Look().Contents.Files["room/b.jpg"].ID != s.Shelf.Stage(s.Named("Next").Dir, nil).Walk().Files["room/b.jpg"].ID {
		t.Error("the picture that both have is there twice")
	}
}

func TestAFullCardSaysWhatCouldGo(t *testing.T) {
	s := rigWith(t, titled("First", present))
	s.load(exhibit.Replace, titled("Second", offered))
	s.Remove("c.jpg")
	s.Machine().FreeSpace = func(string) (int64, error) { return 1000, nil }
	s.Machine().Reached = func(step string) { t.Errorf("it got as far as %q", step) }
	_, err := s.Import(t.Context(), stick(fileSet{"z.jpg": jpg}), Request{}, decodeAny)
	refused(t, err, "emptying Recently deleted would free")
	refused(t, err, "could be deleted: “First” (")
}

func TestAStickOffersItsSavesAndTheFilesBesideThem(t *testing.T) {
	content := fileSet{savePrefix + "001/a.jpg": jpg, savePrefix + "001/exhibit.toml": "look.title = 'Birds'", savePrefix + "002/b.jpg": jpg, "cv.pdf": "%PDF"}
	want := []Choice{{Folder: savePrefix + "002", Number: 2}, {Folder: savePrefix + "001", Number: 1, Title: "Birds"}}
	if got, err := Choices(t.Context(), stick(content)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	content["new/c.jpg"] = jpg
	got, err := Choices(t.Context(), stick(content))
	if err != nil || !slices.Equal(got, append(want, Choice{Folder: "."})) {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i, want := range []string{"b.jpg=", "a.jpg=", "new/c.jpg="} {
		s := rigWith(t, nil)
		_, err := s.Import(t.Context(), stick(content), Request{Folder: got[i].Folder}, decodeAny)
		s.Must(err)
		s.Shows(want)
	}
}

func TestAPowerCutDoesNotForgetWhatComesBackAfterALoan(t *testing.T) {
	s := rigWith(t, titled("Port", present))
	s.Restart()
	s.load(exhibit.New, titled("Loan", offered))
	s.Must(s.Shelf.SetDates(s.Named("Loan").ID, shelf.Dates{From: "2027-03-04", Until: "2027-03-05"}))
	today := func() settings.Date { return "2027-03-04" }
	s.Shelf.Today = today
	steps, wrecks := s.cutPower(func() { s.Show("Loan") })
	for i, w := range wrecks {
		w.Restart()
		w.Shelf.Today = today
		if next, due := w.Shelf.List().Due(today()); due {
			w.Must(w.Shelf.Show(next))
		}
		if next, _ := w.Shelf.List().Due("2027-03-06"); next != w.Named("Port").ID {
			t.Errorf("cut at %q: after the loan comes %q", steps[i], next)
		}
	}
}
