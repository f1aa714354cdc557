package folder_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/kiosktest/children"
)

func TestBadUploadsLeaveNothing(t *testing.T) {
	s, picture := exhibittest.New(t, nil), []byte(jpg+strings.Repeat("x", 1000))
	for _, c := range []struct {
		name string
		body io.Reader
		want string
	}{
		{"a.jpg", io.MultiReader(bytes.NewReader(picture), iotest.ErrReader(io.ErrUnexpectedEOF)), "did not arrive whole"},
		{"captions.csv", bytes.NewReader(picture), "a spreadsheet"},
		{".previous", bytes.NewReader(picture), "its name"},
		{"..", bytes.NewReader(picture), "its name"},
		{"a/", bytes.NewReader(picture), "no name"},
	} {
		_, err := s.Receive(t.Context(), c.name, c.body)
		s.Refuses(err, c.want)
	}
	temp, err := os.Create(filepath.Join(t.TempDir(), "upload"))
	s.Must(err)
	defer temp.Close()
	_, err = s.Machine().Copy(t.Context(), temp, bytes.NewReader(picture), 100)
	s.Refuses(err, "larger than the limit")

	s.Machine().FreeSpace = func(string) (int64, error) { return 64e6, nil }
	if _, err := s.Receive(t.Context(), "a.jpg", bytes.NewReader(picture)); !errors.Is(err, folder.ErrFull) {
		t.Errorf("on a full card: %v", err)
	}
	if left, _ := os.ReadDir(s.Dir()); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestMain(m *testing.M) { children.Main(m, children.Workbook) }

const jpg = exhibittest.JPEG

func TestAnUploadTakesNoOtherPicturesNameOrRow(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"vase.png": jpg, "room/cup.jpg": jpg + "c", "captions.csv": "file,title,hidden\nvase,Loan,yes\ncup.jpg,Cup,\n"})
	for i, c := range [][2]string{{"../../vase.jpg", "vase (2).jpg"}, {`C:\photos\VASE.png`, "VASE (2).png"}, {"exhibit.toml", "exhibit (2).toml"}, {"cup.jpg", "cup (2).jpg"}} {
		upload, err := s.Receive(t.Context(), c[0], strings.NewReader(fmt.Sprint(jpg, i)))
		s.Must(err)
		var announced exhibit.FileID
		got, err := s.Add(upload, func(id exhibit.FileID) { announced = id })
		if got != c[1] || err != nil || s.Look().Picture(got).ID != announced {
			t.Errorf("%s was stored as %q, %v; want %q, with the ID that was announced", c[0], got, err, c[1])
		}
	}
	s.Shows("cup (2).jpg=Cup | exhibit (2).toml=Exhibit (2).toml | room/cup.jpg=Cup | vase.png=Loan! | VASE (2).png=VASE | vase (2).jpg=Vase")
	s.HasNoProblems()
}

func TestNamesAreInTheOrderOfAFileManager(t *testing.T) {
	content := exhibittest.Files{}
	want := []string{"0.jpg", "01.jpg", "2.jpg", "10.jpg", "apple.jpg", "Étang.jpg", "vase.jpg", "Vase 2.jpg", "vase 10.jpg"}
	for _, name := range want {
		content[name] = jpg
	}
	if got := exhibittest.New(t, content).Look().Draft().Names(); !slices.Equal(got, want) {
		t.Errorf("the order is %q", got)
	}
}

func TestReadingWritesNothingButCaches(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg, "captions.csv": "file,hidden\na,yes\n", "../cache/pictures-v1/old.jpg": ""})
	if got := exhibittest.Describe(s.Read()); got != "a.jpg=!" {
		t.Errorf("the exhibit is %s", got)
	}
	want := []string{"cache/pictures-v1/old.jpg", "pictures/a.jpg", "pictures/captions.csv"}
	got := slices.DeleteFunc(folder.FilesBelow(s.Data), func(name string) bool { return path.Dir(name) == "cache" })
	if !slices.Equal(got, want) {
		t.Errorf("the data folder has %q", got)
	}
}

func TestAnEditListsNoFolderAndReadsNoSheet(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg, "captions.csv": "file,title\na,Wave\n"})
	s.Look()
	s.Put("b.jpg", jpg+"b")
	s.Put("captions.csv", "file,title\na,Sea\n")
	s.Must(s.Edit(func(d *catalogue.Draft) error {
		found, err := d.Find("a.jpg")
		d.SetHidden(found[0], true)
		return err
	}))
	if got := exhibittest.Describe(s.Listing()); got != "a.jpg=Wave!" {
		t.Errorf("the exhibit is %s", got)
	}
	s.Shows("a.jpg=Sea! | b.jpg=")
}

func TestALostCatalogueShowsNothingThatWasHidden(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg})
	s.Set("a.jpg", "title", "Mine")
	s.Hide("a.jpg", true)
	s.Must(os.Remove(s.Path(folder.CatalogueFile))) // as rsync --delete does, unless it is told not to
	s.Shows("a.jpg=Mine!")

	s.Put(folder.CatalogueFile, `{"version": 99}`)
	s = exhibittest.In(t, s.Data)
	s.Shows("a.jpg=!")
	s.Refuses(errors.Join(s.Look().Problems...), "from a later version")
	if kept, _ := os.ReadFile(s.Path(folder.CatalogueFile + ".damaged")); string(kept) != `{"version": 99}` {
		t.Errorf("what was kept is %q", kept)
	}

	s.Put("../hidden.json", "{")
	exhibittest.In(t, s.Data).Shows("a.jpg=!")
}

func TestWhatOnlyGoesWithAPictureIsNone(t *testing.T) {
	r := exhibittest.New(t, exhibittest.Files{
		"IMG_1.JPG": jpg, "raw/IMG_1.CR3": "raw", "IMG_1.MP4": "film", "IMG_1.en.opus": "voice", "#recycle/old.jpg": jpg, "captions.csv": "file,title\nIMG_1,Vase",
	})
	r.Shows("IMG_1.JPG=Vase")
	r.HasNoProblems()
}

func TestTheCodePageFollowsTheFirstLanguage(t *testing.T) {
	r := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg, "captions.csv": "file,title\na,\x95x\x8em", "exhibit.toml": `languages = ["ja", "en"]`})
	r.Shows("a.jpg=富士")
}
