package staff_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func workbook(t *testing.T, title, hidden string) []byte {
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"file", "title", "hidden"}))
	must(t, book.SetSheetRow("Sheet1", "A2", &[]string{"a.jpg", title, hidden}))
	saved, err := book.WriteToBuffer()
	must(t, err)
	return saved.Bytes()
}

func TestAnEditThatAWorkbookOvertookDoesNotComeBack(t *testing.T) {
	r := run(t, map[string][]byte{"a.jpg": stafftest.JPEG(40, 40), "captions.xlsx": workbook(t, "Loan", "yes")})
	must(t, r.SetHidden(t.Context(), "a.jpg", false))
	r.Put("captions.xlsx", workbook(t, "Loan", "no"))
	ticks := time.Tick(10 * time.Millisecond)
	await(t, "the edit to be dropped", ticks, func(time.Time) bool {
		edits, err := os.ReadFile(filepath.Join(r.Settings().Pictures, captions.EditsName))
		return err == nil && !bytes.Contains(edits, []byte("a.jpg"))
	})
	r.Put("captions.xlsx", workbook(t, "Loan", "yes"))
	r.Refresh()
	if !r.Pictures()[0].Hidden {
		t.Error("the workbook hides it again, but it is on show")
	}
}

func TestAnUndeletedPictureFollowsTheWorkbook(t *testing.T) {
	k := stafftest.New(t, "", staff.Options{})
	k.Put("a.jpg", stafftest.JPEG(40, 40))
	k.Put("captions.xlsx", workbook(t, "Old", "no"))
	must(t, k.Exhibit.SetCrop(t.Context(), "a.jpg", exhibit.Whole))
	tickets, err := k.Exhibit.Delete(t.Context(), "a.jpg")
	must(t, err)
	if problems := k.Status().Problems; problems != nil {
		t.Errorf("after deleting: %v", problems)
	}
	k.Put("captions.xlsx", workbook(t, "New", "yes"))
	_, err = k.Exhibit.Undelete(t.Context(), tickets...)
	must(t, err)
	if got := k.Exhibit.Pictures()[0]; !got.Hidden || got.Captions[""].Title != "New" || got.Crop != exhibit.Whole {
		t.Errorf("the picture is %+v", got)
	}
}
