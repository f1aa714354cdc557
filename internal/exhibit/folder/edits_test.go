package folder_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
)

type (
	fileSet = exhibittest.Files
	cells   = exhibittest.Cells
)

// pair has two pictures, and a sheet that titles both.
func pair(t *testing.T) *exhibittest.Rig { return pairWith(t, sheetOfPair("Anchor,", "Boat,")) }

func pairWith(t *testing.T, sheet string) *exhibittest.Rig {
	s := exhibittest.New(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "captions.csv": sheet})
	s.Look()
	return s
}

func sheetOfPair(a, b string) string { return "file,title,hidden\na.png," + a + "\nb.png," + b + "\n" }

func TestASheetTakesOverOnlyWithSomethingNew(t *testing.T) {
	s := pair(t)
	s.Set("a.png", "title", "Mine")
	s.Set("a.png", "title", "Mine too")
	for _, old := range []string{"Anchor", "Mine", "Mine too", ""} {
		s.Put("captions.csv", sheetOfPair(old+",", "Ship "+old+","))
		s.Shows(strings.TrimSpace("a.png=Mine too | b.png=Ship " + old))
	}
	s.Put("captions.csv", sheetOfPair("Theirs,", "Boat,"))
	s.Shows("a.png=Theirs | b.png=Boat")
	s.Put("captions.csv", sheetOfPair("Anchor,", "Boat,")) // the edit does not come back
	s.Shows("a.png=Anchor | b.png=Boat")

	s.Set("a.png", "title", "Mine again")
	s.Put("captions.csv", sheetOfPair("Theirs,", "Boat,"))
	s.Shows("a.png=Mine again | b.png=Boat")
	s.Put("captions.csv", "file,title\nb.png,Boat\na.png,With no line end")
	s.Shows("a.png=With no line end | b.png=Boat")
}

func TestASheetThatIsCutAnywhereUndoesNothing(t *testing.T) {
	const whole = "file,hidden,title\nb.png,,Bâteau\nc.png,yes,Coupé\na.png,,\"Ancre, forgée\"\n"
	const hiddenLast = "file,title,hidden\na.png,Ancre à jas,\nc.png,Coupé,yes\n"
	for _, text := range []string{whole, hiddenLast} {
		s := exhibittest.New(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "c.png": jpg + "c", "captions.csv": text})
		s.Set("a.png", "title", "Mine")
		for end := range len(text) + 1 {
			s.Put("captions.csv", text[:end])
			l := s.Look()
			if l.Picture("a.png").Captions[""].Title != "Mine" || l.Picture("c.png").HiddenBy == exhibit.Shown {
				t.Fatalf("with %q the exhibit is %s", text[:end], exhibittest.Describe(l))
			}
		}
	}
}

func TestChangingTheCodePageOvertakesNoEdit(t *testing.T) {
	const fuji = "\x95x\x8em\x8eR" // in Shift-JIS
	s := exhibittest.New(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b", "captions.csv": sheetOfPair(fuji+",", fuji+",")})
	s.Set("a.png", "title", "Mine")
	s.Put("exhibit.toml", "captions_encoding = 'shift_jis'")
	s.Shows("a.png=Mine | b.png=富士山")
	s.Put("captions.csv", sheetOfPair(fuji+",", "Boat,"))
	s.Shows("a.png=Mine | b.png=Boat")
}

func TestEditsFollowTheBytesAndThenTheName(t *testing.T) {
	s := exhibittest.New(t, fileSet{"a.png": jpg + "a", "b.png": jpg + "b"})
	s.Set("a.png", "title", "Anchor")
	s.Set("b.png", "title", "Boat")
	s.Hide("b.png", true)
	s.Rename("a.png", "x")
	s.Rename("b.png", "a.png")
	s.Rename("x", "b.png")
	s.Shows("a.png=Boat! | b.png=Anchor")

	// rsync renames by copying first.
	s.Put("c.png", jpg+"a")
	s.Shows("a.png=Boat! | b.png=Anchor | c.png=")
	s.Must(os.Remove(s.Path("b.png")))
	s.Shows("a.png=Boat! | c.png=Anchor")

	// A better scan keeps the edits, even though the old one has a copy.
	s.Put("d.png", jpg+"a")
	s.Look()
	s.Put("c.png", jpg+"a, scanned again")
	s.Put("a.png", jpg+"b, scanned again")
	s.Shows("a.png=Boat! | c.png=Anchor | d.png=")
	if doubt := s.Look().Picture("c.png").Doubt.String(); !strings.Contains(doubt, "has been replaced") {
		t.Errorf("staff are told %q", doubt)
	}
	s.Change("c.png", (*catalogue.Draft).Confirm)
	if doubt := s.Look().Picture("c.png").Doubt; !doubt.IsZero() {
		t.Errorf("staff are still told %q", doubt)
	}

	s.Rename("a.png", "old.png")
	s.Put("a.png", jpg+"b, once more")
	s.Shows("a.png=! | c.png=Anchor | d.png= | old.png=Boat!")
}

func TestAnEditChangesNoFileOfTheCurators(t *testing.T) {
	content := fileSet{"a.png": jpg + "a", "b.png": jpg + "b"}
	s := exhibittest.New(t, content)
	s.Set("a.png", "crop", "left")
	s.Move("b.png", 0)
	s.Holds(content)
	s.Put("captions.xlsx", exhibittest.Workbook(t, cells{"file", "title"}, cells{"a.png", "Anchor"}))
	s.Shows("b.png= | a.png=Anchor")
	if crop := s.Look().Picture("a.png").Crop; crop != exhibit.Left {
		t.Errorf("the crop is %v", crop)
	}
}

func TestTheOrderIsOneField(t *testing.T) {
	numbered := func(names ...string) string {
		text := "file,order\n"
		for i, name := range names {
			text += fmt.Sprintf("%s,%d\n", name, i+1)
		}
		return text
	}
	s := exhibittest.New(t, fileSet{"x/a": jpg + "a", "x/b": jpg + "b", "x/c": jpg + "c", "captions.csv": numbered("b", "a", "c")})
	s.Move("x/c", 0)
	s.Put("captions.csv", numbered("b", "a", "c")+"\n")
	s.Shows("x/c= | x/b= | x/a=")

	s.Put("x/d", jpg+"d")
	s.Put("x/e", jpg+"e")
	s.Put("captions.csv", numbered("b", "d", "a", "c"))
	s.Shows("x/c= | x/b= | x/d= | x/a= | x/e=")
	s.Rename("x", "y")
	s.Shows("y/c= | y/b= | y/d= | y/a= | y/e=")
	s.Rename("y", "x")
	s.Look()

	s.Put("captions.csv", numbered("a", "b", "c", "d"))
	s.Shows("x/a= | x/b= | x/c= | x/d= | x/e=")
}

func TestEditsCanBeHandedBack(t *testing.T) {
	s := pair(t)
	title := exhibit.Field{Name: exhibit.FieldTitle}
	s.Set("a.png", "title", "Mine")
	s.Set("a.png", "credit", "Me")
	s.Set("b.png", "title", "Mine too")
	s.Hide("b.png", true)
	s.Move("b.png", 0)
	l := s.Look()
	want := map[exhibit.Field]exhibit.Origin{title: {Kind: exhibit.FromStaff, Unedited: "Anchor"}, {Name: exhibit.FieldCredit}: {Kind: exhibit.FromStaff}}
	if got := l.Origins(l.Picture("a.png")); !maps.Equal(got, want) {
		t.Errorf("the origins are %v", got)
	}

	s.Change("a.png", func(d *catalogue.Draft, p *catalogue.Picture) { d.HandBack(p, title) })
	s.Shows("b.png=Mine too! | a.png=Anchor")
	l = s.Look()
	if got := l.Origins(l.Picture("a.png")); got[title] != (exhibit.Origin{Kind: exhibit.FromSheet, Sheet: "captions.csv"}) || len(got) != 2 {
		t.Errorf("the origins are %v", got)
	}
	s.Change("a.png", func(d *catalogue.Draft, _ *catalogue.Picture) { d.HandBackAll() })
	s.Shows("a.png=Anchor | b.png=Boat!")
}

func TestASheetFromBeforeTheLastUndoesNoEdit(t *testing.T) {
	s := pair(t)
	s.Put("captions.csv", "file,title\na.png,Iron anchor\nb.png,Boat\n")
	s.Set("a.png", "title", "Mine")
	s.Put("captions.csv", sheetOfPair("Anchor,", "Boat,"))
	s.Shows("a.png=Mine | b.png=Boat")
}

func TestAPictureThatReturnsAfterANamesakeHasItsRow(t *testing.T) {
	s := pair(t)
	s.Remove("a.png")
	s.Remove(s.Upload("a.png", jpg+"other"))
	s.Put("a.png", jpg+"a")
	s.Shows("a.png=Anchor | b.png=Boat")
}

func TestACellThatStaysIsNotMadeNewByManyChangesToAnother(t *testing.T) {
	s := pairWith(t, "file,title,credit\na.png,Anchor,\n")
	s.Set("a.png", "title", "Mine")
	for i := range 210 {
		s.Put("captions.csv", fmt.Sprintf("file,title,credit\na.png,Anchor,Smith %d\n", i))
		s.Look()
	}
	s.Shows("a.png=Mine | b.png=")
	if kept := len(s.Look().Catalogue.Histories.Of("a.png")); kept > 201 {
		t.Errorf("%d cells are remembered", kept)
	}
}

func TestAnEditGivesWhatReadingAgainWould(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	s := pairWith(t, "file,title,credit\na.png,Anchor,Smith\nb.png,Boat,\nc.png,Cove,Jones\n")
	s.Put("c.png", jpg+"a") // a copy
	labels := func(l *folder.Listing) (all []string) {
		for _, p := range l.Pictures {
			all = append(all, fmt.Sprint(p.Name, p.Captions, p.Crop, p.HiddenBy, p.Source, p.Doubt))
		}
		return all
	}
	for i := range 100 {
		pictures := s.Look().Pictures
		switch name := pictures[rng.IntN(len(pictures))].Name; rng.IntN(6) {
		case 0:
			s.Hide(name, rng.IntN(2) == 0)
		case 1:
			s.Move(name, rng.IntN(3))
		case 2:
			s.Change(name, func(d *catalogue.Draft, p *catalogue.Picture) { d.HandBack(p, exhibit.Field{Name: exhibit.FieldTitle}) })
		case 3:
			s.Remove(name)
			s.Put(name, fmt.Sprint(jpg, i))
			s.Look()
		default:
			s.Set(name, "title", fmt.Sprint("Title ", i))
		}
		if edited, read := labels(s.Listing()), labels(s.Read()); !slices.Equal(edited, read) {
			t.Fatalf("after step %d it is %q, and read again %q", i, edited, read)
		}
	}
}
