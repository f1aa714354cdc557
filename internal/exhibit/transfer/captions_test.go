package transfer

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// downloaded is a sheet that a curator is editing.
type downloaded [][]string

func (s *rig) download() downloaded {
	s.Helper()
	data, err := s.Captions().CSV()
	s.Must(err)
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF")))).ReadAll()
	s.Must(err)
	return rows
}

func (d downloaded) set(row int, heading, text string) { d[row][slices.Index(d[0], heading)] = text }

func (s *rig) sendBack(d downloaded) Review {
	s.Helper()
	var text strings.Builder
	s.Must(csv.NewWriter(&text).WriteAll(d))
	return s.accept(s.send("Edited (1).csv", text.String()), Decisions{})
}

func fourPictures(t *testing.T) *rig {
	return rigWith(t, fileSet{
		"a.jpg": jpg + "a", "b.jpg": jpg + "b", "c.jpg": jpg + "c", "d.jpg": jpg + "d",
		"captions.csv": "file,title,credit,hidden\na,A,=Anon,\nb,007,,\nc,C,,yes\nd,D <b>,,\n", "details.csv": "file,x,y,title\na,1,2,Eye\nb,3,4,Ear\n",
	})
}

func TestOnlyWhatWasEditedInADownloadChanges(t *testing.T) {
	s := fourPictures(t)
	d := s.download()
	s.Set("a.jpg", "title", "A colleague's")
	s.Hide("b.jpg", true)
	s.Remove("d.jpg")
	s.Upload("e.jpg", jpg+"e")

	d.set(1, "credit", "")
	d.set(1, "link", "not an address")
	d.set(2, "title", "")
	d.set(3, "hidden", "")
	d.set(3, "order", "1")
	d.set(3, "artist", "Reed")
	d[1], d[3] = d[3], d[1] // sorting it moves no picture
	r := s.sendBack(d)
	s.Shows("c.jpg=C | a.jpg=A colleague's | b.jpg=! | e.jpg=")
	expectText(t, r.Changes, "[{{c.jpg credit}  Reed} {{a.jpg credit} =Anon } {{b.jpg title} 007 }]")
	expectText(t, r.Repeats, "[{{a.jpg title} A colleague's A} {{b.jpg hidden}  }]")
	expectText(t, []int{len(r.Problems), r.Sheets[0].Unmatched, len(s.Look().Catalogue.Imports)}, "[1 1 0]")
}

func TestACellWithAMistakeIsNotAnEmptyOne(t *testing.T) {
	s := fourPictures(t)
	d := s.download()
	d.set(1, "title", "#N/A")
	d.set(2, "order", "second")
	if r := s.sendBack(d); r.ChangesPictures() || len(r.Problems) != 2 {
		t.Errorf("got %+v", r)
	}
	s.Keeps("Untitled")
}

func TestADownloadIsAnOrdinarySheetElsewhere(t *testing.T) {
	other := rigWith(t, fileSet{"a.jpg": jpg + "a", "c.jpg": jpg + "c"})
	other.sendBack(fourPictures(t).download())
	other.Shows("a.jpg=A | c.jpg=C!")
}

func TestAWorkbookGoesOutAndComesBackWithItsDetails(t *testing.T) {
	s := fourPictures(t)
	data, err := s.Captions().Workbook(t.Context())
	s.Must(err)
	if r := s.accept(s.send("same.xlsx", string(data)), Decisions{}); r.ChangesPictures() || len(r.Problems)+len(r.Repeats) > 0 {
		t.Errorf("got %+v", r)
	}

	book, err := excelize.OpenReader(bytes.NewReader(data))
	s.Must(err)
	s.Must(errors.Join(book.SetCellStr("captions", "B5", "Dog"), book.SetCellStr("details", "D2", "Nose"), book.RemoveRow("details", 3)))
	edited, err := book.WriteToBuffer()
	s.Must(err)
	s.accept(s.send("edited.xlsx", edited.String()), Decisions{})
	s.Shows("a.jpg=A | b.jpg=007 | c.jpg=C! | d.jpg=Dog")
	l := s.Look()
	expectText(t, []any{l.Picture("a.jpg").Details[0].Captions[""].Title, len(l.Picture("b.jpg").Details)}, "[Nose 0]")
}

func TestSendingASheetAgainUndoesNobodysWork(t *testing.T) {
	s := fourPictures(t)
	d := s.download()
	d.set(1, "title", "Mine")
	d.set(1, "order", "2")
	d.set(3, "hidden", "")
	s.sendBack(d)
	s.Shows("b.jpg=007 | a.jpg=Mine | c.jpg=C | d.jpg=D <b>")
	s.Set("a.jpg", "title", "Theirs")
	s.Hide("c.jpg", true)
	d.set(4, "title", "Dog")
	expectText(t, s.sendBack(d).Repeats, "[{{a.jpg title} Theirs Mine} {{c.jpg hidden}  }]")
	s.Shows("b.jpg=007 | a.jpg=Theirs | c.jpg=C! | d.jpg=Dog")
}

func TestACreditIsEditedInItsParts(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg + "a", "b.jpg": jpg + "b", "captions.csv": "file,artist,date,credit\na,Manet,1870,A gift\nb,Reed,,\n"})
	d := s.download()
	s.Set("b.jpg", "credit", "Follower of Reed")
	d.set(1, "artist", "Monet")
	d.set(2, "date", "1901")

	var withoutDates downloaded
	for _, row := range d {
		at := slices.Index(d[0], "date")
		withoutDates = append(withoutDates, slices.Delete(slices.Clone(row), at, at+1))
	}
	if r := s.sendBack(withoutDates); r.ChangesPictures() || len(r.Problems) != 1 {
		t.Errorf("got %+v", r)
	}
	r := s.sendBack(d)
	expectText(t, r.Changes, "[{{a.jpg credit} Manet, 1870. A gift Monet, 1870. A gift}]")
	expectText(t, r.Repeats, "[{{b.jpg credit} Follower of Reed Reed, 1901}]")
}

func TestLettersThatACodePageLacksAreNoEdits(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg + "a", "b.jpg": jpg + "b", "captions.csv": "file,title\na,Wrocław (北斎)\nb,B\n"})
	d := s.download()
	d.set(1, "title", "Wroclaw (??)")
	d.set(2, "title", "Caf\xe9")
	s.sendBack(d)
	s.Shows("a.jpg=Wrocław (北斎) | b.jpg=Café")
}

func TestARowIsForThePictureThatItWasDownloadedFor(t *testing.T) {
	s := fourPictures(t)
	d := s.download()
	s.Remove("a.jpg")
	s.Upload("a.jpg", jpg+"another picture")
	s.Rename("b.jpg", "bee.jpg")
	d.set(1, "title", "For the old one")
	d.set(2, "hidden", "yes")
	if r := s.sendBack(d); r.ChangesPictures() || len(r.Problems) != 1 || len(r.Repeats) == 0 {
		t.Errorf("got %+v", r)
	}
}
