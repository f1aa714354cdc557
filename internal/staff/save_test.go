package staff_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/kiosktest/children"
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

// expectLabels compares each picture's name and fields, with "!" after a hidden one.
func expectLabels(t *testing.T, k *stafftest.Kiosk, want string) {
	t.Helper()
	var all []string
	for _, e := range k.Exhibit.Pictures() {
		var fields []string
		for field, value := range e.Captions.Values() {
			fields = append(fields, field.String()+"="+value)
		}
		if e.Crop != exhibit.Unset {
			fields = append(fields, "crop="+e.Crop.String())
		}
		slices.Sort(fields)
		name := e.Name
		if e.Hidden() {
			name += "!"
		}
		all = append(all, strings.Join(append([]string{name}, fields...), " "))
	}
	if got := strings.Join(all, " | "); got != want {
		t.Errorf("the exhibit is\n%s\nwant\n%s", got, want)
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
	must(t, k.Exhibit.SavePicture(t.Context(), staff.Subject{Name: "a.jpg"}, []staff.FieldChange{
		changed(exhibit.FieldTitle, "Old", "New"),
		changed(exhibit.FieldCredit, "Café", " Cafe\u0301 "),
		changed(exhibit.FieldDescription, "One\nTwo", "One\r\nTwo\r\n"),
		changed(exhibit.FieldCrop, "", " "),
		changed(staff.FieldPlace, "7", "２"),
		{Field: exhibit.Field{Name: staff.FieldHidden}, Now: "true"},
		translated("pt-BR", changed(exhibit.FieldTitle, "", "Novo")),
	}...))
	expectLabels(t, k, "b.jpg | a.jpg! credit=Theirs crop=left description=Theirs too title=New title_pt-br=Novo")
}

func TestARefusedFormNamesEveryFieldAndSavesNone(t *testing.T) {
	const sheet = "file,title,credit,crop\na.jpg,Theirs,Old,left\n"
	k := kioskWith(t, sheet, "a.jpg", "b.jpg")
	refusals := map[string]staff.FieldChange{
		"somebody else has changed it meanwhile, to “Theirs”": changed(exhibit.FieldTitle, "Old", "Mine"),
		"somebody else has changed it meanwhile, to “left”":   changed(exhibit.FieldCrop, "", "10 10 50 50"),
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
	refused, _ := errors.AsType[staff.FieldErrors](k.Exhibit.SavePicture(t.Context(), staff.Subject{Name: "a.jpg"}, changes...))
	if len(refused) != len(refusals) {
		t.Fatalf("refused: %v", refused)
	}
	for want, c := range refusals {
		if got := refused[c.Field].Error(); got != want {
			t.Errorf("%v: %s, want %s", c.Field, got, want)
		}
	}
	expectLabels(t, k, "a.jpg credit=Old crop=left title=Theirs | b.jpg")

	clash, _ := errors.AsType[*staff.Clash](refused[exhibit.Field{Name: exhibit.FieldTitle}])
	must(t, k.Exhibit.SavePicture(t.Context(), staff.Subject{Name: "a.jpg"}, changed(exhibit.FieldTitle, clash.Stored, "Mine"), changed(exhibit.FieldCrop, "top", "left")))
	expectLabels(t, k, "a.jpg credit=Old crop=left title=Mine | b.jpg")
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
		{"vase.jpg", "Vase", "captions.xlsx", []byte(exhibittest.Workbook(t, exhibittest.Cells{"file", "title"}, exhibittest.Cells{"b.jpg", "Another's"}))},
	} {
		t.Run(c.title+" with "+c.file, func(t *testing.T) {
			k := kioskWith(t, "", c.picture)
			k.Put(c.file, c.content)
			k.Refresh()
			expectTitle := func(k *stafftest.Kiosk, want string) {
				t.Helper()
				if got := k.Exhibit.Pictures()[0].Captions[""].Title; got != want {
					t.Errorf("the title is %q, want %q", got, want)
				}
			}
			must(t, k.Exhibit.SavePicture(t.Context(), staff.Subject{Name: c.picture}, changed(exhibit.FieldTitle, c.title, "")))
			must(t, k.Exhibit.SavePicture(t.Context(), staff.Subject{Name: c.picture}, changed(exhibit.FieldCredit, "", "Anon")))
			expectTitle(k, "")

			other := kioskWith(t, "")
			restoreBackup(t, k, other)
			expectTitle(other, "")

			must(t, k.Exhibit.SavePicture(t.Context(), staff.Subject{Name: c.picture}, changed(exhibit.FieldTitle, "", c.title)))
			expectTitle(k, c.title)
		})
	}
}

func restoreBackup(t *testing.T, from, to *stafftest.Kiosk) {
	t.Helper()
	var backup bytes.Buffer
	must(t, from.Exhibit.Export(t.Context(), &backup))
	importZip(t, to, &backup, exhibit.Replace)
}

func importZip(t *testing.T, k *stafftest.Kiosk, zip io.Reader, mode exhibit.ImportMode) {
	t.Helper()
	archive, err := k.Exhibit.ReceiveZip(t.Context(), zip)
	must(t, err)
	defer archive.Close()
	_, err = k.Exhibit.Import(t.Context(), archive, staff.ImportRequest{Mode: mode})
	must(t, err)
}

func TestSeveralAreHiddenAtOnce(t *testing.T) {
	k := kioskWith(t, "file,hidden\n", "a.jpg", "b.jpg", "c.jpg")
	must(t, k.Exhibit.SetHidden(t.Context(), true, "c.jpg", "gone.jpg", "a.jpg", "c.jpg"))
	expectLabels(t, k, "a.jpg! | b.jpg | c.jpg!")
	if err := k.Exhibit.SetHidden(t.Context(), false, "gone.jpg", "lost.jpg"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with none there: %v", err)
	}
}

func TestARefusedUploadDoesNotNameItsTemporaryFile(t *testing.T) {
	k := kioskWith(t, "")
	for _, content := range []string{"", "not a picture", "II*\x00damaged", "\x89PNG\r\n\x1a\ndamaged", string(stafftest.JPEG(40, 40)[:200])} {
		_, err := k.Exhibit.AddPicture(t.Context(), "a.jpg", strings.NewReader(content), staff.SkipDuplicates)
		if err == nil || strings.Contains(err.Error(), ".writing-") {
			t.Errorf("%.10q: %v", content, err)
		}
	}
}

func TestADuplicateIsNotAddedAsNew(t *testing.T) {
	k := kioskWith(t, "", "room/a.jpg")
	same, other := append(stafftest.JPEG(40, 40), "room/a.jpg"...), append(stafftest.JPEG(40, 40), "room/b.jpg"...)
	_, err := k.Exhibit.AddPicture(t.Context(), "again.jpg", bytes.NewReader(same), staff.SkipDuplicates)
	if duplicate, ok := errors.AsType[*staff.Duplicate](err); !ok || duplicate.Name != "room/a.jpg" {
		t.Errorf("got %v", err)
	}
	_, err = k.Exhibit.AddPicture(t.Context(), "other.jpg", bytes.NewReader(other), staff.SkipDuplicates)
	must(t, err)
	_, err = k.Exhibit.AddPicture(t.Context(), "forced.jpg", bytes.NewReader(same), staff.KeepDuplicates)
	must(t, err)
	if got := k.Names(); !slices.Equal(got, []string{"forced.jpg", "other.jpg", "room/a.jpg"}) {
		t.Errorf("the exhibit has %q", got)
	}
}

func TestAFormIsNotSavedOntoAnotherPictureOfItsName(t *testing.T) {
	k := kioskWith(t, "", "image.jpg")
	opened := staff.Subject{Name: "image.jpg", File: k.Exhibit.Pictures()[0].File}
	_, err := k.Exhibit.Delete(t.Context(), "image.jpg")
	must(t, err)
	_, err = k.Exhibit.AddPicture(t.Context(), "image.jpg", bytes.NewReader(stafftest.JPEG(50, 50)), staff.SkipDuplicates)
	must(t, err)
	if err := k.Exhibit.SavePicture(t.Context(), opened, changed(exhibit.FieldTitle, "", "The old one")); !errors.Is(err, staff.ErrAnotherPicture) {
		t.Errorf("got %v", err)
	}
	expectLabels(t, k, "image.jpg")
}

func TestMain(m *testing.M) { children.Main(m, children.Workbook, children.Decoder) }
