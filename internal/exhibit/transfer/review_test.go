package transfer

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

func (s *rig) offer(mode exhibit.ImportMode, content fileSet) *Offer {
	s.Helper()
	offer, err := s.Fetch(s.Context(), stick(content), Request{Mode: mode}, decodeAny)
	s.Must(err)
	return offer
}

func (s *rig) send(name, content string) *Offer {
	s.Helper()
	offer, err := s.ReceiveSheet(s.Context(), name, strings.NewReader(content))
	s.Must(err)
	return offer
}

func (s *rig) accept(offer *Offer, d Decisions) Review {
	s.Helper()
	defer offer.Discard()
	result, err := s.Accept(s.Context(), offer, d)
	s.Must(err)
	return result.Review
}

func expectText(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestAReviewSaysWhatWouldHappenAndChangesNothing(t *testing.T) {
	before := fileSet{"a.jpg": jpg + "a", "b.jpg": jpg + "b", "captions.csv": "file,title\na,Old\nb,Loan\n"}
	s := rigWith(t, before)
	offer := s.offer(exhibit.Add, fileSet{
		"Photos/a copy.jpg": jpg + "a", "Photos/c.jpg": jpg + "c", "Photos/d.jpg": jpg + "d", "Photos/torn.jpg": "torn", "notes.pdf": "%PDF",
		"Lists/Objects 2027.csv": "file,title,hidden\na copy,New,\nb,Loan,yes\nc,Cat,\ngone,Gone,\n", "Lists/budget.csv": "Item,Cost\nPaint,40\n",
	})
	r, err := s.Review(offer, Decisions{})
	s.Must(err)
	s.Holds(before)
	s.Shows("a.jpg=Old | b.jpg=Loan")
	expectText(t, []any{r.Added, r.Hidden, r.Changes, r.Unlabelled}, "[[Photos/c.jpg Photos/d.jpg] [b.jpg] [{{a.jpg title} Old New}] [Photos/d.jpg]]")
	expectText(t, r.Problems, `[Objects 2027.csv, row 5: there is no picture "gone"]`)
	expectText(t, []any{r.Others, r.LeftOut[0], r.LeftOut[2]}, "[3 Photos/torn.jpg: it is named like a picture, but is damaged budget.csv: Objects 2027.csv is read instead]")

	s.accept(offer, Decisions{})
	s.Shows("a.jpg=New | b.jpg=Loan! | Photos/c.jpg=Cat | Photos/d.jpg=")
	if kept := fmt.Sprint(folder.FilesBelow(s.Data)); strings.Contains(kept, "budget") {
		t.Errorf("the kiosk has %s", kept)
	}
}

func TestAnExhibitIsReplacedWithASheetOfAnyName(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, fileSet{
		"x.jpg": jpg + "x", "y.jpg": jpg + "y", "README.txt": "Hello, world",
		"export.tsv": "file\ttitle\torder\nx\tEx\t2\ny\tWhy\t1\n", "points.csv": "file,x,y,title\nx,1,2,Here\n",
	})
	s.Shows("y.jpg=Why | x.jpg=Ex")
	expectText(t, len(s.Look().Picture("x.jpg").Details), "1")
	s.restoredElsewhere(exhibit.Replace)
}

func TestChosenColumnsHoldForASheetInTheFolder(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg})
	offer := s.send("spis.csv", "Plik;Nazwa\na.jpg;Wroc\xb3aw\n")
	central, _ := files.ParseCodePage("windows-1250")
	s.accept(offer, Decisions{CodePage: &central, Choices: sheet.Choices{{Headings: []string{"Plik", "Nazwa"}, Columns: map[sheet.Role]string{"title": "Nazwa"}}}})
	s.Shows("a.jpg=Wrocław")
	s.Put("captions.csv", "Plik;Nazwa\na.jpg;Kraków\n")
	s.Shows("a.jpg=Kraków")
	s.HasNoProblems()
}

func TestOlderValuesAreUsedOnlyIfTheyAreTaken(t *testing.T) {
	const old = "file,title,hidden\na,One,\nb,Two,\n"
	s := rigWith(t, fileSet{"a.jpg": jpg + "a", "b.jpg": jpg + "b", "captions.csv": old})
	s.Set("a.jpg", "title", "First")
	s.Set("b.jpg", "title", "Second")
	s.Hide("b.jpg", true)
	repeats := s.accept(s.send("old.csv", old), Decisions{}).Repeats
	expectText(t, repeats, "[{{a.jpg title} First One} {{b.jpg title} Second Two} {{b.jpg hidden}  }]")
	s.Shows("a.jpg=First | b.jpg=Second!")
	s.accept(s.send("old.csv", old), Decisions{Taken: []CellID{repeats[0].CellID, repeats[2].CellID}})
	s.Shows("a.jpg=One | b.jpg=Second")
}

func TestASheetThatCannotBeReadStopsItsImport(t *testing.T) {
	s := rigWith(t, present)
	_, err := s.Import(t.Context(), stick(fileSet{"loan.jpg": jpg + "loan", "captions.xlsx": "PK"}), Request{}, decodeAny)
	refused(t, err, "captions.xlsx: it is damaged")
	_, err = s.Accept(t.Context(), s.send("list.csv", "Shelf,Title\nB4,Wave\n"), Decisions{})
	refused(t, err, "no other column's values name the pictures")
	_, err = s.ReceiveSheet(t.Context(), "list.ods", strings.NewReader("PK"))
	refused(t, err, "only CSV files and .xlsx workbooks")
	s.Holds(present)
}

func TestArchivesFromOtherPrograms(t *testing.T) {
	pack := func(change func(*zip.Writer)) []byte {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		change(w)
		if err := errors.Join(w.AddFS(stick(fileSet{"a.jpg": jpg})), w.Close()); err != nil {
			t.Fatal(err)
		}
		return packed.Bytes()
	}
	dropbox := pack(func(w *zip.Writer) { _, _ = w.Create("/") })
	deflate64 := pack(func(w *zip.Writer) { _, _ = w.CreateRaw(&zip.FileHeader{Name: "b.jpg", Method: 9}) })

	// OneDrive's has the index's place only in a Zip64 record, whose locator counts no disks.
	plain := pack(func(*zip.Writer) {})
	endAt := len(plain) - 22
	size, offset := binary.LittleEndian.Uint32(plain[endAt+12:]), binary.LittleEndian.Uint32(plain[endAt+16:])
	oneDrive := slices.Clone(plain[:endAt])
	for _, field := range []any{
		[]byte("PK\x06\x06"), uint64(44), make([]byte, 12), []uint64{1, 1, uint64(size), uint64(offset)},
		[]byte("PK\x06\x07"), uint32(0), uint64(endAt), uint32(0),
		[]byte("PK\x05\x06"), uint32(0), bytes.Repeat([]byte{0xff}, 12), uint16(0),
	} {
		oneDrive, _ = binary.Append(oneDrive, binary.LittleEndian, field)
	}

	for _, archive := range [][]byte{dropbox, oneDrive} {
		s := rigWith(t, nil)
		s.Must(s.importZip(bytes.NewReader(archive), exhibit.Add))
		s.Shows("a.jpg=")
	}
	refused(t, rigWith(t, nil).importZip(bytes.NewReader(deflate64), exhibit.Add), "make several smaller archives")
}

func TestEverySheetThatSaysSomethingIsRead(t *testing.T) {
	s := rigWith(t, nil)
	r := s.accept(s.offer(exhibit.Add, fileSet{
		"a.jpg": jpg + "a", "b.jpg": jpg + "b", "c.jpg": jpg + "c", "manifest.csv": "Filename,Size,MD5\na.jpg,1,aa\nb.jpg,2,bb\nc.jpg,3,cc\n",
		"paintings.csv": "file,title\na.jpg,A\nc.jpg,C\n", "paintings (copy).csv": "file,title\na.jpg,Old\n", "loans.csv": "file,title,hidden\nb.jpg,B,yes\n",
	}), Decisions{})
	s.Shows("a.jpg=A | b.jpg=B! | c.jpg=C")
	expectText(t, []int{len(r.LeftOut), len(r.Problems)}, "[2 0]")
}

func TestAChoiceDoesNotSilenceAColumnThatComesLater(t *testing.T) {
	for _, chosen := range []string{"Restricted", ""} {
		s := rigWith(t, fileSet{"a.jpg": jpg + "a", "b.jpg": jpg + "b"})
		choice := sheet.Choice{Headings: []string{"file", "title", "artist", "Restricted"}, Columns: map[sheet.Role]string{"hidden": chosen}}
		s.accept(s.send("x.csv", "file,title,artist,Restricted\na,A,,\nb,B,,\n"), Decisions{Choices: sheet.Choices{choice}})
		s.Put("captions.csv", "file,title,artist,Restricted,hidden\na,A,,,\nb,B,,,yes\n")
		s.Shows("a.jpg=A | b.jpg=B!")
	}
}
