package transfer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
)

var (
	present = fileSet{"a.jpg": jpg + "a", "room/b.jpg": jpg + "b", "captions.csv": "file,title\na.jpg,Old\n"}
	offered = fileSet{"a.jpg": jpg + "A", "room/b.jpg": jpg + "b", "c.jpg": jpg + "c", "captions.csv": "file,title\nb.jpg,New\n"}
	modes   = []exhibit.ImportMode{exhibit.AddWithSettings, exhibit.Replace, exhibit.Add}
)

func TestInspect(t *testing.T) {
	for _, c := range []struct {
		src  fileSet
		want exhibit.Contents
	}{
		{fileSet{}, exhibit.Contents{Folder: "."}},
		{
			fileSet{"DCIM/1": jpg, "fake.jpg": "text", "cv.pdf": "%PDF", "._1.jpg": jpg, ".Trashes/2.jpg": jpg, "Captions.CSV": "x", "statistics.csv": "x", "list.xlsx": ""},
			exhibit.Contents{Pictures: 1, Others: 2, Damaged: 1, Bytes: 4, Captions: true, Folder: ".", Names: []string{"DCIM/1"}},
		},
		{
			fileSet{"holiday.jpg": jpg, "Puzzle-Kiosk/a.jpg": jpg, "Puzzle-Kiosk/l.jpg": jpg, "Puzzle-Kiosk/exhibit.toml": `look.logo="l.jpg"`, "Puzzle-Kiosk/languages/cy.toml": "x"},
			exhibit.Contents{Pictures: 1, Bytes: 24, Settings: true, Folder: "Puzzle-Kiosk", Names: []string{"a.jpg"}},
		},
		{
			fileSet{"puzzle-kiosk/a.jpg": jpg, savePrefix + "999/b.jpg": jpg, savePrefix + "1000/c.jpg": jpg, unfinishedExport + "/d.jpg": jpg},
			exhibit.Contents{Pictures: 1, Bytes: 3, Folder: savePrefix + "1000", Names: []string{"c.jpg"}},
		},
		{
			fileSet{"Spring/a.jpg": jpg, "Spring/exhibit.toml": "", "__MACOSX/a": ""},
			exhibit.Contents{Pictures: 1, Bytes: 3, Settings: true, Folder: "Spring", Names: []string{"a.jpg"}},
		},
	} {
		if got, err := Inspect(t.Context(), stick(c.src), ""); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%q\n got %+v, %v\nwant %+v", c.src, got, err, c.want)
		}
	}
	crowd := fileSet{}
	for i := range exhibit.MaxPictures + 1 {
		crowd[fmt.Sprint(i)] = jpg
	}
	_, err := Inspect(t.Context(), stick(crowd), "")
	refused(t, err, "at most 10000 pictures")
}

func TestLinksAndPipesAreNotFollowed(t *testing.T) {
	s, src, outside := rigWith(t, nil), rigWith(t, fileSet{"a.jpg": jpg}), rigWith(t, fileSet{"secret.jpg": jpg})
	for name, target := range (fileSet{"b.jpg": outside.Dir() + "/secret.jpg", "puzzle-kiosk": outside.Dir(), "captions.csv": "a.jpg", "loop": "."}) {
		s.Must(os.Symlink(target, filepath.Join(src.Dir(), name)))
	}
	s.Must(syscall.Mkfifo(filepath.Join(src.Dir(), "pipe.jpg"), 0o644))
	got, err := s.Import(t.Context(), os.DirFS(src.Dir()), Request{Mode: exhibit.Replace}, decodeAny)
	if err != nil || got.Others != 5 {
		t.Errorf("imported %+v, %v", got, err)
	}
	s.Holds(fileSet{"a.jpg": jpg})
}

func TestReplaceAndUndo(t *testing.T) {
	s := rigWith(t, present)
	refused(t, s.Undo(), "no import")
	var told [][2]int64
	tell := func(done, total int64) { told = append(told, [2]int64{done, total}) }
	got, err := s.Import(t.Context(), stick(offered), Request{Mode: exhibit.Replace, Progress: tell}, decodeAny)
	s.Must(err)
	if want := [][2]int64{{0, got.Bytes}, {got.Bytes, got.Bytes}}; !slices.Equal(told, want) {
		t.Errorf("progress was %v, want %v", told, want)
	}
	s.Holds(offered)
	s.load(exhibit.Replace, fileSet{"z.jpg": jpg})
	s.hasBeside(2)
	s.Must(s.Undo())
	s.Holds(offered)
	refused(t, s.Undo(), "no import") // it would go further back
}

func TestMerge(t *testing.T) {
	s := rigWith(t, fileSet{
		"a.jpg": jpg + "a", "b.jpg": jpg + "b", "c.jpg": jpg + "c", "d.jpg": jpg + "d", "room": jpg + "r", "notes.txt": "mine",
		"captions.csv": "file,title,hidden,lender\na.jpg,Mine,,\nb.jpg,Old,yes,Ashby\nc,Short name,,\nd.jpg,Old,,\nlater.jpg,Old,,\n",
	})
	for range 2 { // the second time changes nothing
		s.load(exhibit.AddWithSettings, fileSet{
			"a.jpg": jpg + "A", "b.jpg": jpg + "b", "c.png": jpg + "C", "room/e.jpg": jpg + "e",
			"captions.csv":      "file;title;case\na.jpg;Theirs;4\nb.jpg;New;\nd.jpg;Row alone;\nlater.jpg;Later;\n",
			"room/captions.csv": "file,title\ne,Inner\n",
		})
		s.Shows("a.jpg=Mine | b.jpg=New! | c.jpg=Short name | d.jpg=Row alone | notes.txt=Notes.txt | room=Room | a (2).jpg=Theirs | c (2).png= | room (2)/e.jpg=Inner")
	}
	got := exhibittest.Visible(t, s.Dir())
	if got["a.jpg"] != jpg+"a" || got["a (2).jpg"] != jpg+"A" {
		t.Errorf("a picture was lost: %q", got)
	}
	s.Put("later.jpg", jpg+"l")
	if later := s.Look().Picture("later.jpg").Captions[""].Title; later != "Later" {
		t.Errorf("a picture that comes later has the title %q", later)
	}
}

func TestSettingsAndLogo(t *testing.T) {
	const mine, theirs = `look.logo = "logo.png"`, `look.logo = "a.jpg"`
	before := fileSet{"a.jpg": jpg + "a", "logo.png": jpg + "L", "exhibit.toml": mine, "languages/cy.toml": "cy"}

	s := rigWith(t, before)
	if problems := s.Look().Problems; len(problems) > 0 {
		t.Errorf("problems: %v", problems)
	}
	s.load(exhibit.Replace, fileSet{"logo.png": jpg + "puzzle", "captions.csv": "file,title\nlogo.png,Namesake\n"})
	s.Shows("logo.png=Namesake")
	if got := exhibittest.Visible(t, s.Dir()); got[s.Settings().Look.Logo] != jpg+"L" || got["languages/cy.toml"] != "cy" {
		t.Errorf("the look was not kept: %q", got)
	}

	other := fileSet{"a.jpg": jpg + "their logo", "b.jpg": jpg, "exhibit.toml": theirs}
	s.load(exhibit.Replace, other)
	s.Holds(other)

	s = rigWith(t, before)
	s.load(exhibit.AddWithSettings, other)
	s.Shows("a.jpg= | b.jpg=")
	if got := exhibittest.Visible(t, s.Dir()); got["a.jpg"] != jpg+"a" || got[logoFile.namedIn([]byte(got["exhibit.toml"]))] != jpg+"their logo" {
		t.Errorf("after a merge: %q", got)
	}
}

// The cache knows a picture by its ID.
func TestKeptPicturesKeepTheirIDs(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg + "a"})
	want := s.Look().Pictures[0].ID
	same := func(after string) {
		if s.Look().Pictures[0].ID != want {
			t.Errorf("it has another ID after %s", after)
		}
	}
	s.load(exhibit.AddWithSettings, fileSet{"b.jpg": jpg})
	same("a merge")
	s.load(exhibit.Replace, fileSet{"a.jpg": jpg + "a"})
	same("a replacement")
	path, copied := filepath.Join(s.Dir(), "a.jpg"), filepath.Join(s.Dir(), "copy")
	s.Must(errors.Join(exec.Command("cp", "-p", path, copied).Run(), os.Rename(copied, path)))
	same("a copy in place of a link")
}

// pulledStick is a stick that is pulled out after so many opens and reads.
type pulledStick struct {
	fs   fs.FS
	left int
	pull func() error
}

func (l *pulledStick) use() error {
	l.left--
	if l.left < 0 {
		return l.pull()
	}
	return nil
}

func (l *pulledStick) Open(name string) (fs.File, error) {
	if err := l.use(); err != nil {
		return nil, err
	}
	f, err := l.fs.Open(name)
	if _, folder := f.(fs.ReadDirFile); folder || err != nil {
		return f, err
	}
	return pulledFile{f, l}, nil
}

type pulledFile struct {
	fs.File
	stick *pulledStick
}

func (f pulledFile) Read(p []byte) (int, error) {
	if err := f.stick.use(); err != nil {
		return 0, err
	}
	return f.File.Read(p)
}

func TestPulledOrCancelledAtAnyMoment(t *testing.T) {
	for _, mode := range modes {
		for _, cause := range []error{syscall.EIO, context.Canceled} {
			s := rigWith(t, present)
			for uses := 0; ; uses++ {
				if uses > 1000 {
					t.Fatal("the import never ends")
				}
				ctx, cancel := context.WithCancel(t.Context())
				src := &pulledStick{stick(offered), uses, func() error {
					if errors.Is(cause, context.Canceled) {
						cancel()
						return nil
					}
					return cause
				}}
				_, err := s.Import(ctx, src, Request{Mode: mode}, decodeAny)
				cancel()
				if src.left >= 0 {
					s.Must(err)
					break
				}
				if !errors.Is(err, cause) {
					t.Fatalf("stopped by %v after %d uses: %v", cause, uses, err)
				}
				s.Holds(present)
				s.hasBeside(0)
			}
		}
	}
}

func TestPowerCutAtEachStep(t *testing.T) {
	for _, mode := range modes {
		s := rigWith(t, fileSet{"first.jpg": jpg})
		s.load(exhibit.Replace, present)
		steps, wrecks := s.cutPower(func() { s.load(mode, offered) })
		exchange := slices.Index(steps, "exchanged")
		if steps[0] != "fetched" || exchange < 0 || !slices.Contains(steps[:exchange], "synced") {
			t.Fatalf("the steps were %q", steps)
		}
		for i, wreck := range wrecks {
			now, before := present, fileSet{"first.jpg": jpg}
			if i >= exchange {
				now, before = exhibittest.Visible(t, s.Dir()), present
			}
			wreck.Put(".writing-1", "")
			wreck.Restart()
			wreck.Holds(now)
			wreck.hasBeside(len(wreck.Shelf.List()) - 1)
			if files.Exists(filepath.Join(wreck.Dir(), ".writing-1")) {
				t.Error("an unfinished file was left")
			}
			wreck.Must(wreck.Undo())
			wreck.Holds(before)
		}
	}
}

func TestImportsThatCannotStart(t *testing.T) {
	s := rigWith(t, present)
	if _, err := s.Import(t.Context(), stick(fileSet{"captions.csv": "file\n", "a.jpg": "text"}), Request{Mode: exhibit.Replace}, decodeAny); !errors.Is(err, ErrNoPictures) {
		t.Errorf("with no picture: %v", err)
	}
	s.Machine().FreeSpace = func(string) (int64, error) { return 64e6 + 2, nil }
	if _, err := s.Import(t.Context(), stick(offered), Request{Mode: exhibit.AddWithSettings}, decodeAny); !errors.Is(err, folder.ErrFull) {
		t.Errorf("on a full card: %v", err)
	}
	s.Holds(present)
	s.hasBeside(0)

	inside := folder.NewMachine(s.Data, s.Data, s.Data).Open(s.Data, s.Settings)
	_, err := For(inside, shelf.New(inside)).Import(t.Context(), stick(offered), Request{Mode: exhibit.Replace}, decodeAny)
	refused(t, err, "data folder lies inside")
}

func TestParentThatCannotBeWritten(t *testing.T) {
	s := rigWith(t, present)
	parent := filepath.Dir(s.Dir())
	s.Must(errors.Join(os.Chmod(filepath.Dir(parent), 0o755), os.Chmod(parent, 0o555)))
	defer os.Chmod(parent, 0o755) //nolint:errcheck // the test's own cleaning up will complain
	if os.Geteuid() == 0 {        // root may write anywhere
		const nobody = 65534
		s.Must(syscall.Seteuid(nobody))
		defer func() { s.Must(syscall.Seteuid(0)) }()
	}
	_, err := s.Import(t.Context(), stick(offered), Request{Mode: exhibit.AddWithSettings}, decodeAny)
	refused(t, err, parent+" cannot be written")
}

func TestAnUploadOutlastsAnImportAndItsUndoing(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg})
	var uploads []folder.Upload
	for _, name := range []string{"x.jpg", "y.jpg", "z.jpg"} {
		upload, err := s.Receive(t.Context(), name, strings.NewReader(jpg))
		s.Must(err)
		uploads = append(uploads, upload)
	}
	add := func(i int) error {
		_, err := s.Add(uploads[i], func(exhibit.FileID) {})
		return err
	}
	s.load(exhibit.Replace, fileSet{"b.jpg": jpg})
	s.Must(add(0))
	s.Shows("b.jpg= | x.jpg=")
	s.Must(s.Undo())
	s.Must(add(1))
	s.Shows("a.jpg= | y.jpg=")
	s.Must(os.RemoveAll(s.Dir()))
	s.Refuses(add(2), "send it again")
}

func TestASpreadsheetThatCannotBeReadIsImportedAndReported(t *testing.T) {
	for mode, want := range map[exhibit.ImportMode]string{exhibit.Add: "in the last import, captions.ods", exhibit.Replace: "in .ods form"} {
		s := rigWith(t, fileSet{"a.jpg": jpg, "captions.csv": "file\na"})
		s.load(mode, fileSet{"b.jpg": jpg, "captions.ods": "PK"})
		s.Refuses(errors.Join(s.Look().Problems...), want)
	}
}

func TestSidecarsFollowTheirPictures(t *testing.T) {
	sidecar := func(title string) string {
		return `<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><Description xmlns:dc="http://purl.org/dc/elements/1.1/" dc:title="` + title + `"/></RDF>`
	}
	offer := fileSet{"a.jpg": jpg + "theirs", "a.xmp": sidecar("Theirs"), "stray.json": "{}"}
	s := rigWith(t, fileSet{"a.jpg": jpg, "a.xmp": sidecar("Ours")})
	s.load(exhibit.Add, offer)
	s.Shows("a.jpg=Ours | a (2).jpg=Theirs")
	s.restoredElsewhere(exhibit.Replace)

	s.load(exhibit.Replace, offer)
	s.Holds(fileSet{"a.jpg": offer["a.jpg"], "a.xmp": offer["a.xmp"]})
	s.Remove("a.jpg")
	s.Upload("a.jpg", jpg)
	s.Shows("a (2).jpg=")
}
