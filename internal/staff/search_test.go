package staff_test

import (
	"slices"
	"testing"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func TestSearch(t *testing.T) {
	k := stafftest.New(t, "languages = ['en', 'de-AT']", staff.Options{})
	for i, name := range []string{"a.jpg", "b.jpg", "IMG_0042.jpg"} {
		k.Put(name, stafftest.JPEG(80+i, 60))
	}
	k.Put("scan.jpg", []byte("not a picture"))
	k.Put("captions.csv", []byte("file,title,credit,hidden,title_de\na.jpg,Phare d’été,Musée du Port,,Straße\nb.jpg,Ketch,Port Trust,yes,\n"))
	k.PrepareAll()
	for query, want := range map[staff.Query][]int{
		{}:                                   {1, 2, 3, 4},
		{Text: "port"}:                       {1, 2},
		{Text: " MUSEE  d'ete"}:              {1},
		{Text: "strasse"}:                    {1},
		{Text: "dete, (port)"}:               {1},
		{Text: "００４２"}:                       {3},
		{Text: "port lighthouse"}:            nil,
		{Filter: staff.Refused}:              {4},
		{Filter: staff.Untranslated}:         {2},
		{Text: "port", Filter: staff.Hidden}: {2},
	} {
		results := k.Exhibit.Search(query)
		var places []int
		for _, match := range results.Matches {
			places = append(places, match.Place)
		}
		if !slices.Equal(places, want) || results.Counts[query.Filter] != len(want) {
			t.Errorf("%+v finds %v and counts %v, want %v", query, places, results.Counts, want)
		}
	}
}
