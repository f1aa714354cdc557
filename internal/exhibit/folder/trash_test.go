package folder_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
)

func TestANewPictureTakesNothingOfADeletedOnesLabel(t *testing.T) {
	for _, c := range []struct{ deleted, row string }{{"image.jpg", "image.jpg"}, {"room/image.jpg", "image"}} {
		s := exhibittest.New(t, fileSet{
			c.deleted:      jpg + "old",
			"captions.csv": "file,title,credit\n" + c.row + ",Anchor,A gift\n", "details.csv": "file,x,y,title\n" + c.row + ",1,2,Fluke\n",
		})
		s.Set(c.deleted, "description", "Mine")
		tickets := s.Remove(c.deleted)
		s.HasNoProblems()
		s.Upload("image.jpg", jpg+"new")
		if p := s.Look().Picture("image.jpg"); p.Captions[""] != (exhibit.Caption{}) || p.Details != nil {
			t.Errorf("after %s, it has %+v and %v", c.deleted, p.Captions, p.Details)
		}
		s.Put("captions.csv", "file,title,credit\n"+c.row+",Boat,A gift\n")
		if got := s.Look().Picture("image.jpg").Captions[""]; got != (exhibit.Caption{Title: "Boat"}) {
			t.Errorf("after %s and a new title, it has %+v", c.deleted, got)
		}

		names, err := s.Undelete(tickets...)
		s.Must(err)
		if p := s.Look().Picture(names[0]); p.Captions[""] != (exhibit.Caption{Title: "Anchor", Credit: "A gift", Description: "Mine"}) || len(p.Details) != 1 {
			t.Errorf("%s came back with %+v and %v", names[0], p.Captions, p.Details)
		}
		s.Change("image.jpg", func(d *catalogue.Draft, p *catalogue.Picture) {
			d.HandBack(p, exhibit.Field{Name: exhibit.FieldCredit})
		})
		if got := s.Look().Picture("image.jpg").Captions[""].Credit; got != "A gift" {
			t.Errorf("once handed back, its credit is %q", got)
		}
	}
}

func TestDeletingOnePictureOfAnObjectLeavesTheOthersTheirRow(t *testing.T) {
	s := exhibittest.New(t, fileSet{"A.13.jpg": jpg + "1", "A.13.tif": jpg + "2", "captions.csv": "Accession,title\nA.13,Loan\n"})
	s.Remove("A.13.tif")
	s.Shows("A.13.jpg=Loan")
}

func TestAnUndeletedPictureFollowsItsRowAndKeepsItsPlace(t *testing.T) {
	s := pair(t)
	s.Put("c.png", jpg+"c")
	s.Move("c.png", 1)
	tickets := s.Remove("c.png", "a.png")
	s.Put("captions.csv", sheetOfPair("Grapnel,", "Boat,"))
	s.BringBack(tickets...)
	s.Shows("a.png=Grapnel | c.png= | b.png=Boat")

	_, outside := s.Delete(nil, "../pictures/a.png")
	_, sheet := s.Delete(nil, "captions.csv")
	_, twice := s.Undelete(tickets...)
	_, parent := s.Undelete("..")
	for _, err := range []error{outside, sheet, twice, parent} {
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v for what does not exist", err)
		}
	}
}

func TestAPowerCutLeavesABatchDoneOrNotDone(t *testing.T) {
	const there, gone = "a.png=Anchor! | b.png=Boat", ""
	s := pair(t)
	s.Put("b.en.mp3", "story")
	s.Hide("a.png", true)
	var tickets []string
	steps, wrecks := s.CutPower(func() {
		tickets = s.Remove("a.png", "b.png")
		s.BringBack(tickets...)
	})
	outcomes := map[string]bool{}
	for i, wreck := range wrecks {
		if checked := exhibittest.Describe(wreck.Read()); strings.Contains(checked+" ", "Anchor ") {
			t.Errorf("before a restart after %q, the exhibit is %s", steps[i], checked)
		}
		wreck.RemoveLeftovers()
		got, inTrash := exhibittest.Describe(wreck.Look()), len(wreck.Trash().Pictures)
		outcomes[got] = true
		if (got != there || inTrash != 0) && (got != gone || inTrash != 2) {
			t.Errorf("after a power cut at %q the exhibit is %q, with %d in the trash", steps[i], got, inTrash)
		}
		wreck.HasNoProblems()
		if got == gone {
			wreck.BringBack(tickets...)
		}
		wreck.Shows(there)
		if bins := folder.FilesBelow(wreck.Path(folder.TrashFolder)); len(bins) > 0 || len(wreck.Look().Recordings) != 1 {
			t.Errorf("after a power cut at %q the trash has %q, or the recording is lost", steps[i], bins)
		}
	}
	if len(outcomes) != 2 {
		t.Errorf("the power cuts gave only %v", outcomes)
	}
}

func TestADeletionThatCannotBeFinishedIsUndone(t *testing.T) {
	s := pair(t)
	s.Machine().Reached = func(step string) {
		if bins, _ := filepath.Glob(s.Machine().TrashDir() + "/000000002-*"); step == "file moved" && len(bins) == 1 {
			s.Must(errors.Join(os.RemoveAll(bins[0]), os.WriteFile(bins[0], nil, 0o644)))
		}
	}
	_, err := s.Delete(nil, "a.png", "b.png")
	s.Refuses(err, "nothing was deleted")
	s.Shows("a.png=Anchor | b.png=Boat")
}

func TestNothingLeavesTheTrashUntilStaffSaySo(t *testing.T) {
	const old = 1001
	s := pair(t)
	for i := range old {
		s.Put(fmt.Sprintf("%s/%09d-OLD/picture", folder.TrashFolder, i+1), jpg)
	}
	s.Must(os.Truncate(s.Path(folder.TrashFolder+"/000000001-OLD/picture"), 3e9))
	s.Restart()
	s.Remove("a.png")
	if kept := len(s.Trash().Pictures); kept != old+1 {
		t.Errorf("%d are kept", kept)
	}
	s.Machine().FreeSpace = func(string) (int64, error) { return 0, nil }
	_, err := s.Receive(t.Context(), "c.png", strings.NewReader(jpg))
	s.Refuses(err, "emptying Recently deleted would free 3.0 GB")
}
