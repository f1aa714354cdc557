package transfer

import (
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
)

// sheetWriter makes sheets that say what an exhibit's pictures have, whatever its source.
type sheetWriter struct {
	listing *folder.Listing
	// places run through all the sheets, from 1.
	places map[string]int
}

func newSheetWriter(l *folder.Listing) sheetWriter {
	w := sheetWriter{l, map[string]int{}}
	for i, p := range l.Pictures {
		w.places[p.Name] = i + 1
	}
	return w
}

// write returns sheets by their files' names. names has what to call each of their pictures, by its name in the exhibit.
func (w sheetWriter) write(names map[string]string) (map[string][]byte, error) {
	var records []sheet.NamedRecord
	for _, name := range slices.SortedFunc(maps.Keys(names), func(a, b string) int { return w.places[a] - w.places[b] }) {
		record := w.listing.Export(w.listing.Picture(name))
		record.Order = float64(w.places[name])
		records = append(records, sheet.NamedRecord{Name: names[name], Record: record})
	}
	waiting := waitingIn(w.listing)
	find := sheet.Finder(".", slices.Collect(maps.Values(names)))
	for _, name := range slices.Sorted(maps.Keys(waiting)) {
		if sheet.IsFileName(name) && len(find(name)) == 0 {
			records = append(records, sheet.NamedRecord{Name: name, Record: waiting[name]})
		}
	}

	captions, err := sheet.WriteCaptions(records)
	if err != nil {
		return nil, err
	}
	sheets := map[string][]byte{sheet.FileName: captions}
	details, err := sheet.WriteDetails(records)
	if details != nil {
		sheets[sheet.DetailsName] = details
	}
	return sheets, err
}

// waitingIn returns the rows of all an exhibit's sheets that wait for a picture which staff have not deleted.
func waitingIn(l *folder.Listing) map[string]sheet.Record {
	waiting := map[string]sheet.Record{}
	for _, i := range l.Catalogue.Imports {
		maps.Copy(waiting, l.Imported[i.At].Waiting)
	}
	maps.Copy(waiting, l.Sheets.Waiting)
	findRemoved := sheet.Finder(".", l.Catalogue.Removed())
	maps.DeleteFunc(waiting, func(name string, _ sheet.Record) bool { return len(findRemoved(name)) > 0 })
	return waiting
}
