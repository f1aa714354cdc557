package folder_test

import (
	"os"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
)

func TestASheetShowsOnlyWhatASheetHid(t *testing.T) {
	s := pair(t)
	s.Hide("b.png", true)
	s.Put("captions.csv", sheetOfPair("Anchor,yes", "Boat,yes"))
	s.Shows("a.png=Anchor! | b.png=Boat!")
	for _, silent := range []string{"", "PK\x03\x04", "file,title\na.png,Anchor\n", "file,title,hidden\nb.png,Boat,\n", "file,title,hidden\na.png,\"Anchor,\n"} {
		s.Put("captions.csv", silent)
		if a := s.Look().Picture("a.png"); a.HiddenBy != exhibit.BySheet || !strings.Contains(a.Doubt.String(), "none has shown it") {
			t.Errorf("with %q it is hidden by %q, and staff are told %q", silent, a.HiddenBy, a.Doubt)
		}
	}
	s.Put("captions.csv", sheetOfPair("Anchor,", "Boat,no"))
	s.Shows("a.png=Anchor | b.png=Boat!")
}

func TestStaffCanShowWhatASheetHidUntilItHidesItAgain(t *testing.T) {
	s := pair(t)
	s.Put("captions.csv", sheetOfPair("Anchor,yes", "Boat,"))
	s.Hide("a.png", false)
	s.Put("captions.csv", sheetOfPair("Anchor,yes", "Ship,"))
	s.Shows("a.png=Anchor | b.png=Ship")
	s.Put("captions.csv", sheetOfPair("Anchor,", "Ship,"))
	s.Look()
	s.Put("captions.csv", sheetOfPair("Anchor,yes", "Ship,"))
	s.Shows("a.png=Anchor! | b.png=Ship")
}

func TestHidingCoversCopiesAndShowingDoesNot(t *testing.T) {
	s := exhibittest.New(t, fileSet{"a.png": jpg, "b.png": jpg})
	s.Hide("a.png", true)
	s.Shows("a.png=! | b.png=!")
	if doubt := s.Look().Picture("b.png").Doubt.String(); !strings.Contains(doubt, "the same picture") {
		t.Errorf("staff are told %q", doubt)
	}
	s.Hide("b.png", false)
	s.Shows("a.png=! | b.png=")
	s.Hide("a.png", true)
	s.Shows("a.png=! | b.png=!")

	_, err := s.Machine().EmptyTrash(s.Remove("a.png", "b.png")...)
	s.Must(err)
	s.Upload("c.png", jpg)
	s.Shows("c.png=!")
}

func TestAWorkbookThatWasPassedOverShowsNothing(t *testing.T) {
	s := exhibittest.New(t, fileSet{"a.png": jpg + "a", "captions.xlsx": exhibittest.Workbook(t, cells{"file", "title", "hidden"}, cells{"a.png", "Anchor", ""})})
	s.Look()
	s.Put("captions.csv", "file,title,hidden\na.png,Anchor,yes\n")
	s.Shows("a.png=Anchor!")
	s.Must(os.Remove(s.Path("captions.csv")))
	s.Shows("a.png=Anchor!")
}

func TestAnUnchangedSheetDoesNotShowWhatAnotherHid(t *testing.T) {
	s := exhibittest.New(t, fileSet{"hall/a.png": jpg + "a", "hall/captions.csv": "file,title,hidden\na.png,Anchor,\n", "captions.csv": "file,hidden\nhall/a.png,yes\n"})
	s.Shows("hall/a.png=Anchor!")
	s.Put("captions.csv", "file,hidden\nhall/a.p")
	s.Shows("hall/a.png=Anchor!")
}

func TestAHiddenPictureIsNotShownByTheRowOfItsNewName(t *testing.T) {
	s := exhibittest.New(t, fileSet{"1.png": jpg + "a", "2.png": jpg + "loan", "captions.csv": "file,title,hidden\n1.png,Anchor,\n2.png,Loan,yes\n"})
	s.Look()
	s.Must(os.Remove(s.Path("1.png")))
	s.Look()
	s.Rename("2.png", "1.png")
	s.Shows("1.png=Anchor!")
}

func TestFilesThatAreBeingWrittenAreNotCopiesOfEachOther(t *testing.T) {
	s := pair(t)
	s.Hide("a.png", true)
	s.Put("a.png", "") // being overwritten in place
	s.Look()
	s.Put("a.png", jpg+"a")
	s.Look()
	s.Put("b.png", "") // likewise, any time later
	s.Look()
	s.Put("b.png", jpg+"bb")
	s.Shows("a.png=Anchor! | b.png=Boat")
}

func TestOnlyNoShowsTheCopyOfAPictureThatARowHides(t *testing.T) {
	s := pairWith(t, "file,title,hidden\na.png,Anchor,yes\nb.png,Boat,\n")
	s.Put("z.png", jpg+"a")
	s.Shows("a.png=Anchor! | b.png=Boat | z.png=!")
	s.Put("captions.csv", "file,title,hidden\na.png,Anchor,yes\nb.png,Boat,\nz.png,Copy,\n")
	s.Shows("a.png=Anchor! | b.png=Boat | z.png=Copy!")
	s.Put("captions.csv", "file,title,hidden\na.png,Anchor,yes\nb.png,Boat,\nz.png,Copy,no\n")
	s.Shows("a.png=Anchor! | b.png=Boat | z.png=Copy")
}

func TestAHiddenPicturesOldNameStaysHiddenUntilItIsShown(t *testing.T) {
	s := pair(t)
	s.Hide("a.png", true)
	s.Set("a.png", "title", "Mine")
	s.Rename("a.png", "old.png")
	s.Look()
	s.Put("a.png", jpg+"better")
	s.Shows("a.png=Anchor! | b.png=Boat | old.png=Mine!")

	s.Rename("old.png", "older.png")
	s.Hide("older.png", false)
	s.Put("old.png", jpg+"another")
	s.Shows("a.png=Anchor! | b.png=Boat | old.png=Old | older.png=Mine")
}
