package folder_test

import (
	"encoding/json"
	"testing"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
)

// ranHere leaves what release 0.2.0 would have, with some names hidden.
func ranHere(s *exhibittest.Rig, hidden ...string) {
	record, err := json.Marshal(map[string]any{"version": 1, "folders": map[string][]string{s.Dir(): hidden}})
	s.Must(err)
	s.Put("../hidden.json", string(record))
}

func TestWhatAnEarlierReleasesCSVHidesIsStaffs(t *testing.T) {
	for _, evidence := range []string{"../hidden.json", "../cache/pictures-v1/a.jpg", ".previous"} {
		s := exhibittest.New(t, fileSet{"a.png": jpg, "copy.png": jpg, "b.png": jpg + "b", "captions.csv": sheetOfPair("Anchor,yes", "Boat,")})
		s.Put(evidence, `{"version": 1}`)
		const want = "a.png=Anchor! | b.png=Boat | copy.png="
		if checked := exhibittest.Describe(exhibittest.In(t, s.Data).Read()); checked != want {
			t.Errorf("with %s, before the migration the exhibit is %s", evidence, checked)
		}
		_, wrecks := s.CutPower(func() { s.Look() })
		for _, after := range append(wrecks, s) {
			after.Shows(want)
			after.Put("captions.csv", sheetOfPair("Anchor,", "Boat,"))
			after.Shows(want)
			after.Hide("a.png", false)
			after.Shows("a.png=Anchor | b.png=Boat | copy.png=") // so it is not migrated twice
		}
	}
}

func TestWhatWasHiddenStaysSoIfItsSheetCannotBeReadAtTheUpgrade(t *testing.T) {
	for about, sheets := range map[string]fileSet{
		"not text":             {"captions.csv": "PK\x03\x04"},
		"no header":            {"captions.csv": "a.png,yes"},
		"emptied":              {"captions.csv": ""},
		"a key that fits none": {"captions.csv": "Accession,hidden\n7.1,yes"},
		"damaged edits":        {"captions.xlsx": exhibittest.Workbook(t, cells{"file"}, cells{"a"}), catalogue.WorkbookEditsName: "{"},
		"half a workbook":      {"captions.xlsx": "PK\x03\x04"},
		"another program's":    {"captions.numbers": "PK\x03\x04"},
	} {
		t.Run(about, func(t *testing.T) {
			s := exhibittest.New(t, sheets)
			s.Put("a.png", jpg+"a")
			s.Put("b.png", jpg+"b")
			ranHere(s, "a.png")
			s.Shows("a.png=! | b.png=")
		})
	}
}

func TestAWorkbooksEditsAreTakenInOnce(t *testing.T) {
	const edits = `{"version": 1, "deleted": ["gone.png"], "pictures": {
		"a.png": [{"column": "title", "was": "Anchor", "text": "Mine"}, {"column": "hidden", "was": "", "text": "yes"},
			{"column": "whole_credit", "was": "Anon | A gift", "text": "Dutch"}],
		"b.png": [{"column": "title", "was": "Since changed", "text": "Overtaken"}, {"column": "hidden", "was": "yes", "text": ""},
			{"column": "order", "was": "", "text": "1"}],
		"vase.png": [{"column": "file", "was": "vase", "text": "vase.png"}],
		"away.png": [{"column": "title", "was": "", "text": "Back"}, {"column": "hidden", "was": "", "text": "yes"}]}}`
	s := exhibittest.New(t, fileSet{
		"a.png": jpg + "a", "b.png": jpg + "b", "vase.png": jpg + "v", "vase.jpg": jpg + "w", catalogue.WorkbookEditsName: edits,
		"captions.xlsx": exhibittest.Workbook(t,
			cells{"file", "title", "artist", "credit", "hidden"},
			cells{"a.png", "Anchor", "Anon", "A gift"}, cells{"b.png", "Boat", nil, nil, "yes"}, cells{"vase", "Ming"}, cells{"gone.png", "Deleted"}),
	})
	s.Shows("b.png=Boat | a.png=Mine! | vase.jpg=Vase | vase.png=Ming")
	s.HasNoProblems()
	if credit := s.Look().Picture("a.png").Captions[""].Credit; credit != "Dutch" {
		t.Errorf("the credit is %q", credit)
	}
	s.Set("a.png", "title", "Later")
	s.Put("away.png", jpg+"away")
	s.Put("gone.png", jpg+"another")
	s.Shows("b.png=Boat | a.png=Later! | vase.jpg=Vase | vase.png=Ming | away.png=Back! | gone.png=Gone")
}

func TestEditsThatTheReleaseIgnoredAreNotTakenIn(t *testing.T) {
	const edits = `{"version": 1, "pictures": {
		"a.png": [{"column": "hidden", "was": "yes", "text": ""}, {"column": "whole_credit", "was": "Smith", "text": "Stale"}]}}`
	for about, c := range map[string]struct {
		sheets       fileSet
		want, credit string
	}{
		"a CSV is read instead": {fileSet{"captions.csv": "file,title,artist,hidden\na.png,Anchor,Smith,yes\n"}, "a.png=Anchor!", "Smith"},
		"the credit has grown": {
			fileSet{"captions.xlsx": exhibittest.Workbook(t, cells{"file", "title", "artist", "date"}, cells{"a.png", "Anchor", "Smith", "1901"})},
			"a.png=Anchor", "Smith, 1901",
		},
	} {
		t.Run(about, func(t *testing.T) {
			s := exhibittest.New(t, c.sheets)
			s.Put("a.png", jpg)
			s.Put(catalogue.WorkbookEditsName, edits)
			s.Shows(c.want)
			if credit := s.Look().Picture("a.png").Captions[""].Credit; credit != c.credit {
				t.Errorf("the credit is %q", credit)
			}
		})
	}
}
