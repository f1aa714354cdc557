package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

var (
	present = fileSet{"a.jpg": jpg + "a", "room/b.jpg": jpg + "b", "captions.csv": "file,title\na.jpg,Old\n"}
	offered = fileSet{"a.jpg": jpg + "A", "room/b.jpg": jpg + "b", "c.jpg": jpg + "c", "captions.csv": "file,title\nb.jpg,New\n"}
	modes   = []exhibit.ImportMode{exhibit.Merge, exhibit.Replace, exhibit.MergePictures}
)

func TestInspect(t *testing.T) {
	for _, c := range []struct {
		src  fileSet
		want exhibit.Contents
	}{
		{fileSet{}, exhibit.Contents{}},
		{
			fileSet{"DCIM/1": jpg, "fake.jpg": "text", "cv.pdf": "%PDF", "._1.jpg": jpg, ".Trashes/2.jpg": jpg, "Captions.CSV": "x", "statistics.csv": "x", "list.xlsx": ""},
			exhibit.Contents{Pictures: 1, Others: 3, Damaged: 1, Bytes: 4, Captions: true, Names: []string{"DCIM/1"}},
		},
		{
			fileSet{"holiday.jpg": jpg, "Puzzle-Kiosk/a.jpg": jpg, "Puzzle-Kiosk/l.jpg": jpg, "Puzzle-Kiosk/exhibit.toml": `look.logo="l.jpg"`, "Puzzle-Kiosk/languages/cy.toml": "x"},
			exhibit.Contents{Pictures: 1, Bytes: 24, Settings: true, Folder: "Puzzle-Kiosk", Names: []string{"a.jpg"}},
		},
		{
			fileSet{"puzzle-kiosk/a.jpg": jpg, exportPrefix + "999/b.jpg": jpg, exportPrefix + "1000/c.jpg": jpg, unfinishedExport + "/d.jpg": jpg},
			exhibit.Contents{Pictures: 1, Bytes: 3, Folder: exportPrefix + "1000", Names: []string{"c.jpg"}},
		},
		{
			fileSet{"Spring/a.jpg": jpg, "Spring/exhibit.toml": "", "__MACOSX/a": ""},
			exhibit.Contents{Pictures: 1, Bytes: 3, Settings: true, Folder: "Spring", Names: []string{"a.jpg"}},
		},
	} {
		if got, err := Inspect(t.Context(), stick(c.src)); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%q\n got %+v, %v\nwant %+v", c.src, got, err, c.want)
		}
	}
	crowd := fileSet{}
	for i := range MaxFiles + 1 {
		crowd[fmt.Sprint(i)] = jpg
	}
	_, err := Inspect(t.Context(), stick(crowd))
	refused(t, err, "at most 10000 pictures")
}

func TestLinksAndPipesAreNotFollowed(t *testing.T) {
	s, src, outside := newRig(t), rigWith(t, fileSet{"a.jpg": jpg}), rigWith(t, fileSet{"secret.jpg": jpg})
	for name, target := range (fileSet{"b.jpg": outside.dir + "/secret.jpg", "puzzle-kiosk": outside.dir, "captions.csv": "a.jpg", "loop": "."}) {
		s.must(os.Symlink(target, filepath.Join(src.dir, name)))
	}
	s.must(syscall.Mkfifo(filepath.Join(src.dir, "pipe.jpg"), 0o644))
	got, err := s.Import(t.Context(), os.DirFS(src.dir), exhibit.Replace, decodeAny, nil)
	if err != nil || got.Others != 5 {
		t.Errorf("imported %+v, %v", got, err)
	}
	s.holds(fileSet{"a.jpg": jpg})
}

func TestReplaceAndUndo(t *testing.T) {
	s := rigWith(t, present)
	refused(t, s.Undo(""), "no import")
	var told [][2]int64
	got, err := s.Import(t.Context(), stick(offered), exhibit.Replace, decodeAny, func(done, total int64) { told = append(told, [2]int64{done, total}) })
	s.must(err)
	if want := [][2]int64{{0, got.Bytes}, {got.Bytes, got.Bytes}}; !slices.Equal(told, want) {
		t.Errorf("progress was %v, want %v", told, want)
	}
	s.holds(offered)
	s.load(exhibit.Replace, fileSet{"z.jpg": jpg})
	s.hasBeside(1)
	s.must(s.Undo(""))
	s.holds(offered)
	if s.CanUndo() {
		t.Error("a second Undo would go further back")
	}
}

func TestMerge(t *testing.T) {
	s := rigWith(t, fileSet{
		"a.jpg": jpg + "a", "b.jpg": jpg + "b", "c.jpg": jpg + "c", "d.jpg": jpg + "d", "room": jpg + "r", "notes.txt": "mine",
		"captions.csv": "file,title,hidden,lender\na.jpg,Mine,,\nb.jpg,Old,yes,Ashby\nc,Short name,,\nd.jpg,Old,,\nlater.jpg,Old,,\n",
	})
	for range 2 { // the second time changes nothing
		s.load(exhibit.Merge, fileSet{
			"a.jpg": jpg + "A", "b.jpg": jpg + "b", "c.png": jpg + "C", "room/e.jpg": jpg + "e",
			"captions.csv":      "file;title;case\na.jpg;Theirs;4\nb.jpg;New;\nd.jpg;Row alone;\nlater.jpg;Later;\n",
			"room/captions.csv": "file,title\ne,Inner\n",
		})
		s.shows("a.jpg=Mine | b.jpg=New! | c.jpg=Short name | d.jpg=Row alone | notes.txt=Notes.txt | room=Room | a (2).jpg=Theirs | c.png= | room (2)/e.jpg=Inner")
	}
	got := visible(t, s.dir)
	if got["a.jpg"] != jpg+"a" || got["a (2).jpg"] != jpg+"A" {
		t.Errorf("a picture was lost: %q", got)
	}
	for _, row := range []string{"b.jpg,New,yes,Ashby", "a (2).jpg,Theirs,,,4", "later.jpg,Later"} {
		if strings.Count(got["captions.csv"], row) != 1 {
			t.Errorf("no row %q in %q", row, got["captions.csv"])
		}
	}
}

func TestSettingsAndLogo(t *testing.T) {
	const mine, theirs = `look.logo = "logo.png"`, `look.logo = "a.jpg"`
	before := fileSet{"a.jpg": jpg + "a", "logo.png": jpg + "L", "exhibit.toml": mine, "languages/cy.toml": "cy"}

	s := rigWith(t, before)
	if problems := s.List().Problems; len(problems) > 0 {
		t.Errorf("problems: %v", problems)
	}
	s.load(exhibit.Replace, fileSet{"logo.png": jpg + "puzzle", "captions.csv": "file,title\nlogo.png,Namesake\n"})
	s.shows("logo (2).png=Namesake")
	if got := visible(t, s.dir); got["logo.png"] != jpg+"L" || got["exhibit.toml"] != mine || got["languages/cy.toml"] != "cy" {
		t.Errorf("the look was not kept: %q", got)
	}

	other := fileSet{"a.jpg": jpg + "their logo", "b.jpg": jpg, "exhibit.toml": theirs}
	s.load(exhibit.Replace, other)
	s.holds(other)

	s = rigWith(t, before)
	s.load(exhibit.Merge, other)
	s.shows("a.jpg= | b.jpg=")
	if got := visible(t, s.dir); got["a.jpg"] != jpg+"a" || got[logoFile.namedIn([]byte(got["exhibit.toml"]))] != jpg+"their logo" {
		t.Errorf("after a merge: %q", got)
	}
}

// The cache knows a picture by its ID.
func TestKeptPicturesKeepTheirIDs(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg + "a"})
	want := s.List().Pictures[0].File.ID
	same := func(after string) {
		if s.List().Pictures[0].File.ID != want {
			t.Errorf("it has another ID after %s", after)
		}
	}
	s.load(exhibit.Merge, fileSet{"b.jpg": jpg})
	same("a merge")
	s.load(exhibit.Replace, fileSet{"a.jpg": jpg + "a"})
	same("a replacement")
	path, copied := filepath.Join(s.dir, "a.jpg"), filepath.Join(s.dir, "copy")
	s.must(errors.Join(duplicate(path, copied), os.Rename(copied, path)))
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
				_, err := s.Import(ctx, src, mode, decodeAny, nil)
				cancel()
				if src.left >= 0 {
					s.must(err)
					break
				}
				if !errors.Is(err, cause) {
					t.Fatalf("stopped by %v after %d uses: %v", cause, uses, err)
				}
				s.holds(present)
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
		if got := slices.Compact(slices.Clone(steps)); !slices.Equal(got, []string{"fetched", "assembled", "synced", "exchanged"}) {
			t.Fatalf("the steps were %q", got)
		}
		for i, wreck := range wrecks {
			now, before := present, fileSet{"first.jpg": jpg}
			if steps[i] == "exchanged" {
				now, before = visible(t, s.dir), present
			}
			wreck.put(".writing-1", nil)
			wreck.must(wreck.RemoveLeftovers())
			wreck.holds(now)
			wreck.hasBeside(1)
			if exists(filepath.Join(wreck.dir, ".writing-1")) {
				t.Error("an unfinished file was left")
			}
			wreck.must(wreck.Undo(""))
			wreck.holds(before)
		}
	}
}

func TestImportsThatCannotStart(t *testing.T) {
	s := rigWith(t, present)
	if _, err := s.Import(t.Context(), stick(fileSet{"captions.csv": "file\n", "a.jpg": "text"}), exhibit.Replace, decodeAny, nil); !errors.Is(err, ErrNoPictures) {
		t.Errorf("with no picture: %v", err)
	}
	s.free = func(string) (int64, error) { return reserve + 2, nil }
	if _, err := s.Import(t.Context(), stick(offered), exhibit.Merge, decodeAny, nil); !errors.Is(err, ErrFull) {
		t.Errorf("on a full card: %v", err)
	}
	s.holds(present)
	s.hasBeside(0)

	_, err := rigAt(t, filepath.Dir(s.dir), s.cacheDir).Import(t.Context(), stick(offered), exhibit.Replace, decodeAny, nil)
	refused(t, err, "data folder lies inside")
}

func TestParentThatCannotBeWritten(t *testing.T) {
	s := rigWith(t, present)
	parent := filepath.Dir(s.dir)
	s.must(errors.Join(os.Chmod(filepath.Dir(parent), 0o755), os.Chmod(parent, 0o555)))
	defer os.Chmod(parent, 0o755) //nolint:errcheck // the test's own cleaning up will complain
	if os.Geteuid() == 0 {        // root may write anywhere
		const nobody = 65534
		s.must(syscall.Seteuid(nobody))
		defer func() { s.must(syscall.Seteuid(0)) }()
	}
	_, err := s.Import(t.Context(), stick(offered), exhibit.Merge, decodeAny, nil)
	refused(t, err, parent+" cannot be written")
}
