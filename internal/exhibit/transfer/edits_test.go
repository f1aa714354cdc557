package transfer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
)

const pairSheet = "file,title\na.png,Anchor\nb.png,Boat\n"

// An upset is something that is done to an exhibit of a.png and b.png. It is given the act of hiding and retitling a.png, to do at some point.
type upset struct {
	do   func(s *rig, edit func())
	want string
}

func upsets(t *testing.T) map[string]upset {
	const (
		olderCopy = "file,title\na.png,Anchor\nb.png,Ship\n"
		same      = "a.png=Mine! | b.png=Boat"
		newB      = "a.png=Mine! | b.png=Ship"
		noB       = "a.png=Mine! | b.png="
	)
	after := func(want string, do func(*rig)) upset {
		return upset{func(s *rig, edit func()) {
			edit()
			do(s)
		}, want}
	}
	fromWorkbook := func(want string, do func(*rig)) upset {
		return upset{func(s *rig, edit func()) {
			s.Must(os.Remove(s.Path("captions.csv")))
			s.Put("captions.xlsx", exhibittest.Workbook(t, exhibittest.Cells{"file", "title"}, exhibittest.Cells{"a.png", "Anchor"}, exhibittest.Cells{"b.png", "Boat"}))
			edit()
			do(s)
		}, want}
	}
	undoing := func(mode exhibit.ImportMode, editFirst bool) upset {
		return upset{func(s *rig, edit func()) {
			if editFirst {
				edit()
			}
			s.load(mode, fileSet{"a.png": jpg + "a", "c.png": jpg + "c"})
			if !editFirst {
				edit()
			}
			s.Must(s.Undo())
		}, same}
	}
	return map[string]upset{
		"an older copy is saved over it": after(newB, func(s *rig) { s.Must(os.WriteFile(s.Path("captions.csv"), []byte(olderCopy), 0o644)) }),
		"an older copy is rsynced": after(newB, func(s *rig) {
			for name, data := range (fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "captions.csv": olderCopy}) {
				s.Put(name, data)
			}
		}),
		"an older copy is added": after(newB, func(s *rig) {
			s.load(exhibit.Add, fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "captions.csv": olderCopy})
		}),
		"an older copy is added alone": after(newB, func(s *rig) { s.load(exhibit.Add, fileSet{"captions.csv": olderCopy}) }),
		"a workbook is replaced by a CSV": fromWorkbook(newB, func(s *rig) {
			s.Must(os.Remove(s.Path("captions.xlsx")))
			s.Put("captions.csv", olderCopy)
		}),
		"a workbook gets a CSV beside it": fromWorkbook(newB, func(s *rig) { s.Put("captions.csv", olderCopy) }),
		"the sheet is deleted":            after(noB, func(s *rig) { s.Must(os.Remove(s.Path("captions.csv"))) }),
		"the sheet is renamed":            after("a.png=Mine! | b.png= | captions.csv.bak=Captions.csv.bak", func(s *rig) { s.Rename("captions.csv", "captions.csv.bak") }),
		"the sheet is cut off":            after(noB, func(s *rig) { s.Put("captions.csv", "file,title\na.png,Anc") }),
		"the file is renamed":             after("b.png=Boat | z.png=Mine!", func(s *rig) { s.Rename("a.png", "z.png") }),
		"its folder is renamed": {func(s *rig, edit func()) {
			edit()
			s.Rename("a.png", "hall/a.png")
			s.Look()
			s.Rename("hall", "loft")
		}, "b.png=Boat | loft/a.png=Mine!"},
		"it is copied":                     after(same+" | z.png=!", func(s *rig) { s.Put("z.png", jpg+"a") }),
		"a later import is undone":         undoing(exhibit.Replace, true),
		"an earlier import is undone":      undoing(exhibit.Add, false),
		"an earlier replacement is undone": undoing(exhibit.Replace, false),
		"an earlier backup is added": {func(s *rig, edit func()) {
			backup := s.backup()
			edit()
			s.Must(s.importZip(backup, exhibit.AddWithSettings))
		}, same},
	}
}

func TestAHiddenAndRetitledPictureStaysSo(t *testing.T) {
	for about, u := range upsets(t) {
		t.Run(about, func(t *testing.T) {
			s := rigWith(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "captions.csv": pairSheet})
			u.do(s, func() {
				s.Hide("a.png", true)
				s.Set("a.png", "title", "Mine")
			})
			s.Shows(u.want)

			pictures := s.Look().Pictures
			mine := pictures[slices.IndexFunc(pictures, func(p *catalogue.Picture) bool { return p.Captions[""].Title == "Mine" })]
			s.BringBack(s.Remove(mine.Name)...)
			s.Shows(u.want)
		})
	}
}

func TestOnlyHidingOutlastsAReplacement(t *testing.T) {
	source := fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "c.png": jpg + "c", "captions.csv": "file,title,hidden\na.png,Anchor,\nb.png,Boat,\nc.png,Cup,\n"}
	s := rigWith(t, source)
	s.Put("captions.csv", "file,hidden\nb.png,yes\n")
	s.Set("a.png", "title", "Mine")
	s.Hide("a.png", true)
	s.Hide("c.png", true)
	s.Hide("c.png", false)
	s.load(exhibit.Replace, source)
	s.Shows("a.png=Anchor! | b.png=Boat! | c.png=Cup")

	s.Must(s.StartFresh())
	s.load(exhibit.Add, fileSet{"x.png": jpg + "a", "y.png": jpg + "b", "captions.csv": "file,hidden\nx.png,no\ny.png,no\n"})
	s.Shows("x.png=! | y.png=!")
}

func TestAnImportedSheetLabelsAndHidesPicturesThatComeLater(t *testing.T) {
	s := rigWith(t, fileSet{"a.png": jpg + "a", "captions.csv": "file,title,hidden\na.png,Anchor,\n"})
	s.load(exhibit.Add, fileSet{"captions.csv": "file,title,hidden\na.png,Grapnel,yes\nlater.png,Loan,yes\n"})
	s.Put("later.png", jpg+"l")
	s.Shows("a.png=Grapnel! | later.png=Loan!")
	s.Put("captions.csv", "file,title,hidden\na.png,Kedge,\n")
	s.Hide("later.png", false)
	s.Shows("a.png=Kedge! | later.png=Loan")
}

func TestAnImportThatIsSupersededIsNotKept(t *testing.T) {
	s := rigWith(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b"})
	for _, c := range []struct {
		sheet string
		kept  int
	}{
		{"file,title\na.png,One\n", 1},
		{"file,title\nb.png,Two\n", 2},
		{"file,title\nlater.png,Waits\n", 3},
		{"file,credit\na.png,X\nb.png,Y\n", 4},
		{"file,title,credit\na.png,Anchor,\nb.png,Boat,\n", 2},
	} {
		s.load(exhibit.Add, fileSet{"captions.csv": c.sheet})
		if stored := folder.FilesBelow(filepath.Dir(folder.ImportDir(s.Dir(), 0))); len(stored) != c.kept {
			t.Errorf("after %q there are %q", c.sheet, stored)
		}
	}
	s.Put("later.png", jpg)
	s.Shows("a.png=Anchor | b.png=Boat | later.png=Waits")
}

func TestAnOldBackupDoesNotUndoTheOrder(t *testing.T) {
	s := rigWith(t, fileSet{"a": jpg + "a", "b": jpg + "b", "c": jpg + "c"})
	first := s.backup()
	s.Move("c", 0)
	second := s.backup()
	s.Move("b", 0)
	s.Must(s.importZip(first, exhibit.Add))
	s.Must(s.importZip(second, exhibit.Add))
	s.Shows("b= | c= | a=")
}

func TestACopyOfAPicturesFolderIsImportedWithItsEdits(t *testing.T) {
	from := rigWith(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "captions.csv": pairSheet})
	from.load(exhibit.Add, fileSet{"c.png": jpg + "c", "captions.csv": "file,title\nc.png,Cup\n"})
	from.Set("a.png", "title", "Mine")
	from.Hide("a.png", true)
	from.Move("c.png", 0)
	for _, mode := range []exhibit.ImportMode{exhibit.Add, exhibit.Replace} {
		s := rigWith(t, nil)
		_, err := s.Import(t.Context(), os.DirFS(from.Dir()), Request{Mode: mode}, decodeAny)
		s.Must(err)
		s.Shows("c.png=Cup | a.png=Mine! | b.png=Boat")
		s.HasNoProblems()
	}
}

func pairWith(t *testing.T, sheet string) *rig {
	s := rigWith(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "bb", "captions.csv": sheet})
	s.Look()
	return s
}

func TestABackupFromBeforeTheLastSheetUndoesNoEdit(t *testing.T) {
	s := pairWith(t, pairSheet)
	backup := s.backup()
	s.Put("captions.csv", "file,title\na.png,Iron anchor\nb.png,Boat\n")
	s.Set("a.png", "title", "Mine")
	s.Must(s.importZip(backup, exhibit.Add))
	s.Shows("a.png=Mine | b.png=Boat")
}

func TestUndoKeepsANameHiddenThatHadAnotherScan(t *testing.T) {
	s := pairWith(t, pairSheet)
	s.load(exhibit.Replace, fileSet{"a.png": jpg + "better", "b.png": jpg + "bb", "captions.csv": pairSheet})
	s.Hide("a.png", true)
	s.Must(s.Undo())
	s.Shows("a.png=Anchor! | b.png=Boat")
}

func TestABackupsEarlierScanOfAHiddenPictureIsHidden(t *testing.T) {
	s := pairWith(t, pairSheet)
	backup := s.backup()
	s.Put("a.png", jpg+"better")
	s.Hide("a.png", true)
	s.Must(s.importZip(backup, exhibit.Add))
	s.Shows("a.png=Anchor! | b.png=Boat | a (2).png=Anchor!")
}

func TestASheetAloneGivesTheOrder(t *testing.T) {
	s := pairWith(t, pairSheet)
	s.load(exhibit.Add, fileSet{"captions.csv": "file,order\na.png,2\nb.png,1\n"})
	s.Shows("b.png=Boat | a.png=Anchor")
}

func TestASheetWithoutNumbersKeepsTheOrder(t *testing.T) {
	s := rigWith(t, nil)
	s.load(exhibit.Add, fileSet{"a.png": jpg + "a", "b.png": jpg + "bb", "captions.csv": "file,title,order\na.png,Anchor,2\nb.png,Boat,1\n"})
	s.Shows("b.png=Boat | a.png=Anchor")
	s.load(exhibit.Add, fileSet{"captions.csv": "file,title\na.png,Anchor\nb.png,Ship\n"})
	s.Shows("b.png=Ship | a.png=Anchor")
}

func TestAnImportDoesNotLabelAnotherPictureOfTheSameName(t *testing.T) {
	s := rigWith(t, nil)
	s.load(exhibit.Add, fileSet{"01.png": jpg + "wave", "captions.csv": "file,title,credit\n01.png,Wave,Hokusai\n"})
	s.Must(os.Remove(s.Path("01.png")))
	s.Look()
	s.Put("01.png", jpg+"sunflowers")
	s.Put("captions.csv", "file,title\n01.png,Sunflowers\n")
	if p := s.Look().Pictures[0]; p.Captions[""].Credit != "" {
		t.Errorf("the label is %v", p.Captions)
	}
}

func TestAnImportedCellOutlastsSavingTheFoldersSheet(t *testing.T) {
	s := pairWith(t, pairSheet)
	s.load(exhibit.Add, fileSet{"captions.csv": "file,title\na.png,Grapnel\n"})
	s.Put("captions.csv", "file,title\na.png,Anchor\nb.png,Ship\n")
	s.Shows("a.png=Grapnel | b.png=Ship")
}

func TestASheetShowsWhatItHidAfterABackupIsAdded(t *testing.T) {
	s := pairWith(t, "file,title,hidden\na.png,Anchor,yes\nb.png,Boat,\n")
	s.Must(s.importZip(s.backup(), exhibit.Add))
	s.Put("captions.csv", "file,title,hidden\na.png,Anchor,no\nb.png,Boat,\n")
	s.Shows("a.png=Anchor | b.png=Boat")
}

func TestABackupFromBeforeAnySheetUndoesNoEdit(t *testing.T) {
	s := rigWith(t, fileSet{"anchor.png": jpg})
	backup := s.backup()
	s.Put("captions.csv", "file,title\nanchor.png,Iron anchor\n")
	s.Set("anchor.png", "title", "Mine")
	s.Must(s.importZip(backup, exhibit.Add))
	s.Shows("anchor.png=Mine")
}

func TestABackupKeepsACopyOnShowThatStaffShowed(t *testing.T) {
	s := rigWith(t, fileSet{"a.png": jpg, "b.png": jpg})
	s.Hide("a.png", true)
	s.Hide("b.png", false)
	s.restoredElsewhere(exhibit.Replace).Shows("a.png=! | b.png=")
}

func TestALaterExportOfACollectionTakesThePlaceOfTheLast(t *testing.T) {
	s := rigWith(t, fileSet{"a.png": jpg})
	for first := range 3 {
		text := "file,title\na.png,Anchor\n"
		for i := range 20 {
			text += fmt.Sprintf("%d.png,Object\n", first+i)
		}
		s.load(exhibit.Add, fileSet{"captions.csv": text})
	}
	if kept := len(s.Look().Catalogue.Imports); kept != 1 {
		t.Errorf("%d imports are kept", kept)
	}
}
