package folder

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
)

func (s *rig) backup() *bytes.Buffer {
	s.Helper()
	var archive bytes.Buffer
	s.must(s.export().WriteZip(s.Context(), &archive))
	return &archive
}

// restoredElsewhere restores a backup on an empty kiosk, checks that visitors would see the same, and returns that kiosk.
func (s *rig) restoredElsewhere(mode exhibit.ImportMode) *rig {
	s.Helper()
	other := newRig(s.TB)
	s.must(other.importZip(s.backup(), mode))
	if !reflect.DeepEqual(other.experience(), s.experience()) {
		s.Errorf("restoring in mode %d gave another exhibit", mode)
	}
	return other
}

func TestABackupWithoutPicturesRestores(t *testing.T) {
	empty := rigWith(t, fileSet{settingsFile: "look.title = 'Harbour'"})
	for mode, want := range map[exhibit.ImportMode]string{exhibit.Replace: "0 Harbour", exhibit.Merge: "2 Harbour", exhibit.MergePictures: "2 "} {
		s := rigWith(t, present)
		s.must(s.importZip(empty.backup(), mode))
		if got := fmt.Sprint(len(s.List().Pictures), " ", s.settings().Look.Title); got != want {
			t.Errorf("mode %d: got %q, want %q", mode, got, want)
		}
		_, err := s.Import(t.Context(), stick(fileSet{settingsFile: "", "a.jpg": ""}), mode, decodeAny, nil)
		refused(t, err, "1 file is named like one, but is damaged")
	}
}

func TestPicturesPastTheLimitAreBackedUp(t *testing.T) {
	s := newRig(t)
	s.put("0.jpg", []byte(jpg))
	for i := 1; i < MaxFiles+3; i++ {
		s.must(os.Link(filepath.Join(s.dir, "0.jpg"), filepath.Join(s.dir, fmt.Sprint(i, ".jpg"))))
	}
	archive, err := s.ReceiveZip(t.Context(), s.backup())
	s.must(err)
	defer archive.Close()
	got, err := s.ImportZip(t.Context(), archive, exhibit.Merge, decodeAny)
	if held := len(s.walkUpTo(unlimited).names); err != nil || got.Pictures != MaxFiles+3 || held != MaxFiles+3 {
		t.Errorf("the backup has %d pictures, and the kiosk then %d: %v", got.Pictures, held, err)
	}
}

// wordy fills a folder with pictures, and a sheet that has a text of about 18 KB for each.
func (s *rig) wordy(folder string, pictures int, letters string) {
	sheet := "file,hidden,description,notes\n"
	for i := range pictures {
		s.put(filepath.Join(folder, fmt.Sprint(i, ".jpg")), fmt.Append(nil, jpg, folder, i))
		sheet += fmt.Sprintf("%d.jpg,%t,About %d,%s\n", i, i%7 == 0, i, strings.Repeat(letters, 18_000/len(letters)))
	}
	s.put(filepath.Join(folder, captions.FileName), []byte(sheet))
}

func TestSheetsTooLargeToMergeAreBackedUp(t *testing.T) {
	s := newRig(t)
	s.wordy("east", 250, "a")
	s.wordy("west", 250, "b")
	s.must(s.Move("west/3.jpg", 1))
	for _, mode := range []exhibit.ImportMode{exhibit.Replace, exhibit.MergePictures} {
		other := s.restoredElsewhere(mode)
		if problems := other.List().Problems; len(problems) > 0 || !strings.Contains(visible(t, other.dir)["west/captions.csv"], "bbbb") {
			t.Errorf("mode %d: %v", mode, problems)
		}
	}
}

func TestASheetThatOutgrowsItsLimitAsUTF8IsBackedUp(t *testing.T) {
	s := newRig(t)
	s.wordy(".", 250, "\xe9")
	s.restoredElsewhere(exhibit.Merge)
	s.must(s.importZip(s.backup(), exhibit.Replace))
	if listing := s.List(); len(listing.Pictures) != 250 || len(listing.Problems) > 0 || !exists(filepath.Join(s.dir, partPrefix+"2")) {
		t.Errorf("%d pictures, and the problems %v", len(listing.Pictures), listing.Problems)
	}
}

func TestWhatCannotBeCarriedIsKeptAsItWas(t *testing.T) {
	for about, c := range map[string]struct{ name, text string }{
		"no header":       {"captions.csv", "just some words\n"},
		"an open quote":   {"room/captions.csv", "file,title\nb.jpg,\"Open\n"},
		"a second row":    {"captions.csv", "file,title\na.jpg,One\na.jpg,Two\n"},
		"a wrong cell":    {"captions.csv", "file,crop\na.jpg,sideways\n"},
		"a broken book":   {"captions.xlsx", "PK"},
		"another form":    {"captions.ods", "PK"},
		"an earlier copy": {"captions-unread-1.csv", "words"},
		"no pictures":     {"store/captions.csv", "file,title\nx.jpg,Stored\n"},
		"a wrong setting": {settingsFile, "levle = 1"},
	} {
		t.Run(about, func(t *testing.T) {
			s := rigWith(t, fileSet{"a.jpg": jpg + "a", "room/b.jpg": jpg + "b", c.name: c.text})
			second := s.restoredElsewhere(exhibit.Merge).restoredElsewhere(exhibit.Replace)
			if got := visible(t, second.dir); got[originalsFolder+"/"+c.name] != c.text || len(got) != 5 {
				t.Errorf("after two backups: %q", got)
			}
		})
	}
}

func TestAPictureStaysHiddenInTheBackupOfAnUnreadableSheet(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "captions.csv": "file,hidden\na.jpg,yes\n"})
	s.shows("a.jpg=!")
	s.put("captions.csv", []byte("just some words\n"))
	s.restoredElsewhere(exhibit.Replace).shows("a.jpg=!")
}

func TestARowWaitsForItsPictureAfterARestore(t *testing.T) {
	s := rigWith(t, fileSet{"room/a.jpg": jpg, "room/captions.csv": "file,title,hidden\nloan.jpg,Due,yes\n"})
	other := s.restoredElsewhere(exhibit.Replace)
	other.put("room/loan.jpg", []byte(jpg))
	other.shows("room/a.jpg= | room/loan.jpg=Due!")
}

func TestDeepFoldersAreBackedUp(t *testing.T) {
	deep := strings.Repeat("d/", maxDepth+3)
	rigWith(t, fileSet{deep + "a.jpg": jpg + "1", deep + "e/a.jpg": jpg + "2"}).restoredElsewhere(exhibit.Replace)
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "locked/b.jpg": jpg, "c.jpg": jpg, settingsFile: "look.logo = 'lost.png'"})
	locked := filepath.Join(s.dir, "locked")
	s.must(os.Chmod(filepath.Dir(filepath.Dir(s.dir)), 0o755))
	s.must(os.Chmod(filepath.Join(s.dir, "c.jpg"), 0))
	s.must(os.Chmod(locked, 0))
	defer os.Chmod(locked, 0o755) //nolint:errcheck // the test's own cleaning up will complain
	if os.Geteuid() == 0 {        // root may read anything
		const nobody = 65534
		s.must(syscall.Seteuid(nobody))
		defer func() { s.must(syscall.Seteuid(0)) }()
	}
	export := s.export()
	i := slices.IndexFunc(export.files, func(file exportFile) bool { return file.name == leftOutFile })
	if i < 0 || len(export.LeftOut) != 3 {
		t.Fatalf("left out: %v", export.LeftOut)
	}
	for _, name := range []string{"locked", "c.jpg", "lost.png"} {
		if note := string(export.files[i].data); !strings.Contains(note, name) {
			t.Errorf("%s is not in %q", name, note)
		}
	}
}

func TestAnExportThatCouldNotBeImportedIsRefused(t *testing.T) {
	e := &Export{}
	for i := range maxEntries / 2 {
		e.addData(fmt.Sprint(i, "/a.jpg"), nil)
	}
	refused(t, e.checkLimits(), "more than a backup could restore")
}
