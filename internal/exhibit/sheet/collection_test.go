package sheet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/sheet"
)

// collection is an export in which every third object may not be shown. Its rows have about so many bytes.
func collection(rows, rowBytes int) string {
	var text strings.Builder
	text.WriteString("Object Number,Year,Title,Provenance,Public\r\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d.%d,1975,Café %d,\"Bought,\r\n%s\",%v\r\n", 1900+i%100, i, i, strings.Repeat("long ago ", rowBytes/9), i%3 > 0)
	}
	return text.String()
}

func TestOnlyTheRowsThatNamePicturesAreKeptOfACollection(t *testing.T) {
	dir := exhibittest.New(t, fileSet{sheet.FileName: collection(30_000, 300)}).Dir()
	set := loader.Load(dir, []string{sheet.FileName})
	o := sheet.Options{Cache: sheet.Cache(t.TempDir()), Expected: []string{"1901.25001.jpg"}}
	labels, problems, notes := resolve(t, set, o, "1975.jpg", "1997.29997_side.jpg", "1999.29999.jpg")
	expect(t, labels, problems, "|Café 29997/1975!|Café 29999/1975")
	if said := fmt.Sprint(notes); !strings.Contains(said, "29998 rows name no picture") {
		t.Errorf("the notes are %s", said)
	}

	// Only a picture that was not expected needs the file again.
	if err := os.Remove(filepath.Join(dir, sheet.FileName)); err != nil {
		t.Fatal(err)
	}
	labels, problems, _ = resolve(t, set, o, "1901.25001.jpg", "1999.29999.jpg")
	expect(t, labels, problems, "Café 25001/1975|Café 29999/1975")
	labels, problems, _ = resolve(t, set, o, "1902.25002.jpg")
	expect(t, labels, problems, "", "no such file")
}

func TestACollectionWithAFileColumnHasNoMistakes(t *testing.T) {
	for _, rows := range []int{500, 25_000} {
		var text strings.Builder
		for i := range rows {
			fmt.Fprintf(&text, "%d.jpg,T%d\n", rows-i, rows-i)
		}
		labels, problems := read(t, fileSet{sheet.FileName: "file,title\n" + text.String()}, "1.jpg")
		expect(t, labels, problems, "T1")
	}
}

func TestASheetPastItsLimitIsNotRead(t *testing.T) {
	for name, size := range map[string]int64{sheet.FileName: 1<<30 + 1, workbookName: 100<<20 + 1} {
		r := exhibittest.New(t, fileSet{name: "file,title\n"})
		r.Must(os.Truncate(r.Path(name), size))
		labels, problems, _ := resolve(t, loader.Load(r.Dir(), []string{name}), sheet.Options{}, "a.jpg")
		expect(t, labels, problems, "", "larger than the limit")
	}
}

// BenchmarkCollection reads as much as the Metropolitan Museum's public export has.
func BenchmarkCollection(b *testing.B) {
	text := collection(480_000, 580)
	set := loader.Load(exhibittest.New(b, fileSet{sheet.FileName: text}).Dir(), []string{sheet.FileName})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if labels, _, _ := resolve(b, set, sheet.Options{}, "1999.479999.jpg"); labels[0].Source != sheet.FileName {
			b.Fatalf("got %+v", labels)
		}
	}
}
