package staff_test

import (
	"errors"
	"strings"
	"testing"

	"puzzlekiosk/internal/staff"
)

func TestAcceptDoesNoMoreThanTheReviewShowed(t *testing.T) {
	k := kioskWith(t, "", "a.jpg")
	all := k.Exhibits
	id, err := k.Exhibit.OfferSheet(t.Context(), "new.csv", strings.NewReader("file,title\na,From the sheet\n"))
	if err != nil {
		t.Fatal(err)
	}
	_, revision, _ := all.Review(t.Context(), id)
	k.Edit("a.jpg", "title", "A colleague's")
	if _, err := all.Accept(t.Context(), id, revision); !errors.Is(err, staff.ErrRevised) {
		t.Fatalf("got %v", err)
	}
	_, revision, _ = all.Review(t.Context(), id)
	if _, err := all.Accept(t.Context(), id, revision); err != nil {
		t.Error(err)
	}
}
