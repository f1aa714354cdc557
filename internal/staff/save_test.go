package staff_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// kioskWith returns a kiosk with some pictures, and a captions.csv unless sheet is empty.
func kioskWith(t *testing.T, sheet string, names ...string) *stafftest.Kiosk {
	k := stafftest.New(t, "", staff.Options{})
	for _, name := range names {
		k.Put(name, append(stafftest.JPEG(40, 40), name...))
	}
	if sheet != "" {
		k.Put("captions.csv", []byte(sheet))
	}
	k.Refresh()
	return k
}

// sheetOf returns captions.csv without its byte-order mark and carriage returns.
func sheetOf(t *testing.T, k *stafftest.Kiosk) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(k.PicturesDir, "captions.csv"))
	must(t, err)
	return strings.NewReplacer("\uFEFF", "", "\r", "").Replace(string(data))
}

func expectSheet(t *testing.T, k *stafftest.Kiosk, want string) {
	t.Helper()
	if got := sheetOf(t, k); got != want {
		t.Errorf("the sheet is\n%s\nwant\n%s", got, want)
	}
}

func changed(name exhibit.FieldName, was, now string) staff.FieldChange {
	return staff.FieldChange{Field: exhibit.Field{Name: name}, Was: &was, Now: now}
}

func translated(language string, c staff.FieldChange) staff.FieldChange {
	c.Language = language
	return c
}

func TestAFormSavesOnlyWhatWasChangedInIt(t *testing.T) {
	k := kioskWith(t, "file,title,credit,description,crop\na.jpg,Old,Theirs,Theirs too,left\n", "a.jpg", "b.jpg")
	writes := 0
	k.OnStep(func(string) { writes++ })
	must(t, k.Exhibit.SavePicture(t.Context(), "a.jpg", []staff.FieldChange{
		changed(exhibit.FieldTitle, "Old", "New"),
		changed(exhibit.FieldCredit, "Café", " Cafe\u0301 "),
		changed(exhibit.FieldDescription, "One\nTwo", "One\r\nTwo\r\n"),
		changed(exhibit.FieldCrop, "centre", "center"),
		changed(staff.FieldPlace, "7", "２"),
		{Field: exhibit.Field{Name: staff.FieldHidden}, Now: "true"},
		translated("pt-BR", changed(exhibit.FieldTitle, "", "Novo")),
	}))
	expectSheet(t, k, "file,title,credit,description,crop,title_pt-br,hidden,order\na.jpg,New,Theirs,Theirs too,left,Novo,yes,2\nb.jpg,,,,,,,1\n")
	if writes != 1 {
		t.Errorf("it took %d writes", writes)
	}
}

func TestARefusedFormNamesEveryFieldAndSavesNone(t *testing.T) {
	const sheet = "file,title,credit,crop\na.jpg,Theirs,Old,left\n"
	k := kioskWith(t, sheet, "a.jpg", "b.jpg")
	refusals := map[string]staff.FieldChange{
		"somebody else has changed it meanwhile, to “Theirs”": changed(exhibit.FieldTitle, "Old", "Mine"),
		"somebody else has changed it meanwhile, to “left”":   changed(exhibit.FieldCrop, "centre", "10 10 50 50"),
		"somebody else has cleared it meanwhile":              translated("de", changed(exhibit.FieldTitle, "Alt", "Neu")),
		"it has 2100 characters, and the limit is 2000":       changed(exhibit.FieldDescription, "", strings.Repeat("é", 2100)),
		`"first" is not a whole number`:                       changed(staff.FieldPlace, "1", "first"),
		`"maybe" is not true or false`:                        changed(staff.FieldHidden, "false", "maybe"),
		`"klingon!" is not a language's code`:                 translated("klingon!", changed(exhibit.FieldTitle, "", "a")),
		"there is no such field":                              changed("colour", "", "red"),
	}
	changes := []staff.FieldChange{changed(exhibit.FieldCredit, "Old", "Fine")}
	for _, c := range refusals {
		changes = append(changes, c)
	}
	refused, _ := errors.AsType[staff.FieldErrors](k.Exhibit.SavePicture(t.Context(), "a.jpg", changes))
	if len(refused) != len(refusals) {
		t.Fatalf("refused: %v", refused)
	}
	for want, c := range refusals {
		if got := refused[c.Field].Error(); got != want {
			t.Errorf("%v: %s, want %s", c.Field, got, want)
		}
	}
	expectSheet(t, k, sheet)

	clash, _ := errors.AsType[*staff.Clash](refused[exhibit.Field{Name: exhibit.FieldTitle}])
	must(t, k.Exhibit.SavePicture(t.Context(), "a.jpg", []staff.FieldChange{changed(exhibit.FieldTitle, clash.Stored, "Mine"), changed(exhibit.FieldCrop, "top", "left")}))
	expectSheet(t, k, "file,title,credit,crop\na.jpg,Mine,Old,left\n")
}

func TestAClearedTitleStaysCleared(t *testing.T) {
	const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title><rdf:Alt><rdf:li xml:lang="x-default">Embedded</rdf:li></rdf:Alt></dc:title>
</rdf:Description></rdf:RDF></x:xmpmeta>`
	for _, c := range []struct {
		picture, title, file string
		content              []byte
	}{
		{"vase.jpg", "Vase", "captions.csv", []byte("file\n")},
		{"vase.jpg", "Written", "captions.csv", []byte("file,title\nvase.jpg,Written\n")},
		{"a.jpg", "Jar", "captions.csv", []byte("file,title,object name\na.jpg,,Jar\n")},
		{"a.jpg", "Embedded", "a.xmp", []byte(xmp)},
		{"vase.jpg", "Embedded", "vase.xmp", []byte(xmp)},
		{"vase.jpg", "Vase", "captions.xlsx", workbook(t, "Another's", "")},
	} {
		t.Run(c.title+" with "+c.file, func(t *testing.T) {
			k := kioskWith(t, "", c.picture)
			k.Put(c.file, c.content)
			expectTitle := func(k *stafftest.Kiosk, want string) {
				t.Helper()
				if got := k.Exhibit.Pictures()[0].Captions[""].Title; got != want {
					t.Errorf("the title is %q, want %q", got, want)
				}
			}
			must(t, k.Exhibit.SavePicture(t.Context(), c.picture, []staff.FieldChange{changed(exhibit.FieldTitle, c.title, "")}))
			must(t, k.Exhibit.SavePicture(t.Context(), c.picture, []staff.FieldChange{changed(exhibit.FieldCredit, "", "Anon")}))
			expectTitle(k, "")

			other := kioskWith(t, "")
			restoreBackup(t, k, other)
			expectTitle(other, "")

			must(t, k.Exhibit.SavePicture(t.Context(), c.picture, []staff.FieldChange{changed(exhibit.FieldTitle, "", c.title)}))
			expectTitle(k, c.title)
		})
	}
}

func restoreBackup(t *testing.T, from, to *stafftest.Kiosk) {
	t.Helper()
	var backup bytes.Buffer
	must(t, from.Backup(t.Context(), &backup))
	_, err := to.Restore(t.Context(), &backup, exhibit.Replace)
	must(t, err)
}

func TestASheetThatKeepsChangingIsLeftAlone(t *testing.T) {
	k := kioskWith(t, "file,title\n", "a.jpg")
	theirs := "file,title\na.jpg,Theirs"
	k.OnStep(func(string) {
		theirs += "!"
		k.Put("captions.csv", []byte(theirs))
	})
	if _, err := k.Exhibit.Delete(t.Context(), "a.jpg"); err != nil {
		t.Fatalf("a picture with no row needs no write: %v", err)
	}
	k.Put("a.jpg", stafftest.JPEG(40, 40))
	_, err := k.Exhibit.Delete(t.Context(), "a.jpg")
	if err == nil || !strings.Contains(err.Error(), "another program is saving it") {
		t.Errorf("got %v", err)
	}
	expectSheet(t, k, theirs)
	if names, trash := k.Names(), k.Exhibit.Trash().Pictures; len(names) != 1 || len(trash) != 1 {
		t.Errorf("the exhibit has %q, and the trash %v", names, trash)
	}
}

func TestSeveralAreHiddenAtOnce(t *testing.T) {
	k := kioskWith(t, "file,hidden\n", "a.jpg", "b.jpg", "c.jpg")
	must(t, k.Exhibit.SetAllHidden(t.Context(), []string{"c.jpg", "gone.jpg", "a.jpg", "c.jpg"}, true))
	expectSheet(t, k, "file,hidden\nc.jpg,yes\na.jpg,yes\n")
	if err := k.Exhibit.SetAllHidden(t.Context(), []string{"gone.jpg", "lost.jpg"}, false); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with none there: %v", err)
	}
}

func TestARefusedUploadDoesNotNameItsTemporaryFile(t *testing.T) {
	k := kioskWith(t, "")
	for _, content := range []string{"", "not a picture", "II*\x00damaged", "\x89PNG\r\n\x1a\ndamaged", string(stafftest.JPEG(40, 40)[:200])} {
		_, err := k.Exhibit.AddNewPicture(t.Context(), "a.jpg", strings.NewReader(content))
		if err == nil || strings.Contains(err.Error(), files.TempPrefix) {
			t.Errorf("%.10q: %v", content, err)
		}
	}
}

func TestADuplicateIsNotAddedAsNew(t *testing.T) {
	k := kioskWith(t, "", "room/a.jpg")
	same, other := append(stafftest.JPEG(40, 40), "room/a.jpg"...), append(stafftest.JPEG(40, 40), "room/b.jpg"...)
	_, err := k.Exhibit.AddNewPicture(t.Context(), "again.jpg", bytes.NewReader(same))
	if duplicate, ok := errors.AsType[*staff.Duplicate](err); !ok || duplicate.Name != "room/a.jpg" {
		t.Errorf("got %v", err)
	}
	_, err = k.Exhibit.AddNewPicture(t.Context(), "other.jpg", bytes.NewReader(other))
	must(t, err)
	_, err = k.Exhibit.AddPicture(t.Context(), "forced.jpg", bytes.NewReader(same))
	must(t, err)
	if got := k.Names(); !slices.Equal(got, []string{"forced.jpg", "other.jpg", "room/a.jpg"}) {
		t.Errorf("the exhibit has %q", got)
	}
}

func TestAPictureThatArrivesDuringASaveIsNoticed(t *testing.T) {
	r := run(t, map[string][]byte{"a.jpg": stafftest.JPEG(40, 40), "captions.csv": []byte("file\n")})
	await(t, "the first picture", r.pictures, func(p []exhibit.Picture) bool { return p[0].Name == "a.jpg" })
	r.OnStep(func(string) { r.Put("b.jpg", stafftest.JPEG(40, 40)) })
	must(t, r.SetCrop(t.Context(), "a.jpg", exhibit.Whole))
	await(t, "the second picture", r.pictures, func(p []exhibit.Picture) bool { return len(p) == 2 && p[0].Crop == exhibit.Whole })
}
