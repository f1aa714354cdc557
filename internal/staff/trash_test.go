package staff_test

import (
	"bytes"
	"errors"
	"image/jpeg"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

func TestUndeletingKeepsThePlace(t *testing.T) {
	for _, c := range []struct{ about, sheet, moved, want string }{
		{"by name", "", "", "a b c d e"},
		{"by number", "file,order\ne,10\nd,20\nc,30\nb,40\na,50\n", "", "e d c b a"},
		{"by name, then numbered", "", "e", "e b a d c"},
		{"numbered again", "file,order\ne,10\nd,20\nc,30\nb,40\na,50\n", "a", "a d e b c"},
	} {
		k := kioskWith(t, c.sheet, "a", "b", "c", "d", "e")
		tickets, err := k.Exhibit.Delete(t.Context(), "d", "gone", "b")
		must(t, err)
		if c.moved != "" {
			must(t, k.Exhibit.Move(t.Context(), c.moved, 0))
		}
		names, err := k.Exhibit.Undelete(t.Context(), append(tickets, "000000009-GONE")...)
		must(t, err)
		if got := strings.Join(k.Names(), " "); got != c.want || !slices.Equal(names, []string{"d", "b"}) {
			t.Errorf("%s: brought back %q into %s, want %s", c.about, names, got, c.want)
		}
		if _, err := k.Exhibit.Undelete(t.Context(), tickets...); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("a second time: %v", err)
		}
	}
}

func TestTheTrashIsListedAndEmptied(t *testing.T) {
	k := kioskWith(t, "")
	k.Fill(3)
	names := k.Names()
	cachedCopies := func(e exhibit.Entry) []string {
		paths, _ := filepath.Glob(filepath.Join(k.Data, "cache", "*", e.Key+"*"))
		return paths
	}
	entries := k.Exhibit.Pictures()
	tickets, err := k.Exhibit.Delete(t.Context(), names[0], names[1])
	must(t, err)
	trash := k.Exhibit.Trash()
	if len(trash.Pictures) != 2 {
		t.Fatalf("the trash has %+v", trash)
	}
	newest, oldest := trash.Pictures[0], trash.Pictures[1]
	want := exhibit.Deleted{Ticket: tickets[1], Name: names[1], Title: "Harbour view 2", Bytes: oldest.Bytes + 1, HasPreview: true}
	if newest != want || trash.Bytes != newest.Bytes+oldest.Bytes {
		t.Errorf("the trash has %+v", trash)
	}
	preview, err := k.Exhibit.TrashPreview(newest.Ticket)
	must(t, err)
	_, err = jpeg.Decode(bytes.NewReader(preview))
	must(t, err)

	must(t, k.Exhibit.EmptyTrash(t.Context(), oldest.Ticket, "..", ""))
	must(t, k.Exhibit.EmptyTrash(t.Context()))
	if left := k.Exhibit.Trash().Pictures; len(left) != 1 || left[0] != newest {
		t.Errorf("left %+v", left)
	}
	if cachedCopies(entries[0]) != nil || cachedCopies(entries[1]) == nil || cachedCopies(entries[2]) == nil {
		t.Error("it did not free just the first picture's cached copies")
	}
	for _, ticket := range []string{oldest.Ticket, "../" + newest.Ticket} {
		if _, err := k.Exhibit.TrashPreview(ticket); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("the preview of %s: %v", ticket, err)
		}
	}
}

func TestOlderAndDamagedRecordsAreRestored(t *testing.T) {
	const trashDir = "../.pictures.exhibits-v1/.trash-v1/"
	k := kioskWith(t, "file,title,hidden\n", trashDir+"000000001-AAAA/picture", trashDir+"000000002-BBBB/picture")
	k.Put(trashDir+"000000001-AAAA/record.json", []byte(`{"name":"a.jpg","row":[{"column":"Title","text":"Loan"},{"column":"lender","text":"Ashby"}]}`))
	k.Put(trashDir+"000000002-BBBB/record.json", []byte(`{"name":"../`))
	trash := k.Exhibit.Trash().Pictures
	if len(trash) != 2 || trash[1].Title != "Loan" || trash[1].HasPreview {
		t.Fatalf("the trash has %+v", trash)
	}
	_, err := k.Exhibit.Undelete(t.Context(), trash[1].Ticket, trash[0].Ticket)
	must(t, err)
	expectLabels(t, k, "000000002-BBBB! title=BBBB | a.jpg title=Loan")
}
