package transfer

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
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/settings"
)

func (s *rig) backup() *bytes.Buffer {
	s.Helper()
	var archive bytes.Buffer
	s.Must(s.export().WriteZip(s.Context(), &archive))
	return &archive
}

// restoredElsewhere restores a backup on an empty kiosk, checks that visitors would see the same, and returns that kiosk.
func (s *rig) restoredElsewhere(mode exhibit.ImportMode) *rig {
	s.Helper()
	other := rigWith(s.TB, nil)
	s.Must(other.importZip(s.backup(), mode))
	if !reflect.DeepEqual(other.experience(), s.experience()) {
		s.Errorf("restoring in mode %d gave another exhibit", mode)
	}
	return other
}

func TestABackupWithoutPicturesRestores(t *testing.T) {
	empty := rigWith(t, fileSet{settings.ExhibitFile: "look.title = 'Harbour'"})
	for mode, want := range map[exhibit.ImportMode]string{exhibit.Replace: "0 Harbour", exhibit.AddWithSettings: "2 Harbour", exhibit.Add: "2 "} {
		s := rigWith(t, present)
		s.Must(s.importZip(empty.backup(), mode))
		if got := fmt.Sprint(len(s.Look().Pictures), " ", s.Settings().Look.Title); got != want {
			t.Errorf("mode %d: got %q, want %q", mode, got, want)
		}
		_, err := s.Import(t.Context(), stick(fileSet{settings.ExhibitFile: "", "a.jpg": ""}), Request{Mode: mode}, decodeAny)
		refused(t, err, "1 file is named like one, but is damaged")
	}
}

func TestPicturesPastTheLimitAreBackedUp(t *testing.T) {
	s := rigWith(t, nil)
	s.Put("0.jpg", jpg)
	for i := 1; i < exhibit.MaxPictures+3; i++ {
		s.Must(os.Link(filepath.Join(s.Dir(), "0.jpg"), filepath.Join(s.Dir(), fmt.Sprint(i, ".jpg"))))
	}
	archive, err := s.ReceiveZip(t.Context(), s.backup())
	s.Must(err)
	defer archive.Close()
	got, err := s.Import(t.Context(), archive, Request{Mode: exhibit.AddWithSettings}, decodeAny)
	if held := len(s.whole().Pictures); err != nil || got.Pictures != exhibit.MaxPictures+3 || held != exhibit.MaxPictures+3 {
		t.Errorf("the backup has %d pictures, and the kiosk then %d: %v", got.Pictures, held, err)
	}
}

// wordy fills a folder with pictures, and a sheet that has texts of about 18 KB for each.
func (s *rig) wordy(folder string, pictures int, letters string) {
	const languages = 9
	rows := "file,hidden,description,description_ja,description_zh,description_es,description_fr,description_de,description_ar,description_it,description_nl\n"
	for i := range pictures {
		s.Put(filepath.Join(folder, fmt.Sprint(i, ".jpg")), fmt.Sprint(jpg, folder, i))
		rows += fmt.Sprintf("%d.jpg,%t%s\n", i, i%7 == 0, strings.Repeat(","+strings.Repeat(letters, exhibit.MaxCaption), languages))
	}
	s.Put(filepath.Join(folder, sheet.FileName), rows)
}

func TestSheetsTooLargeToMergeAreBackedUp(t *testing.T) {
	s := rigWith(t, nil)
	s.wordy("east", 250, "a")
	s.wordy("west", 250, "b")
	s.Move("west/3.jpg", 1)
	for _, mode := range []exhibit.ImportMode{exhibit.Replace, exhibit.Add} {
		other := s.restoredElsewhere(mode)
		if problems := other.Look().Problems; len(problems) > 0 {
			t.Errorf("mode %d: %v", mode, problems)
		}
	}
}

func TestALongSheetIsBackedUpWhole(t *testing.T) {
	s := rigWith(t, nil)
	s.wordy(".", 250, "\xe9")
	s.restoredElsewhere(exhibit.AddWithSettings)
	s.Must(s.importZip(s.backup(), exhibit.Replace))
	if listing := s.Look(); len(listing.Pictures) != 250 || len(listing.Problems) > 0 {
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
		"a wrong setting": {settings.ExhibitFile, "levle = 1"},
	} {
		t.Run(about, func(t *testing.T) {
			s := rigWith(t, fileSet{"a.jpg": jpg + "a", "room/b.jpg": jpg + "b", c.name: c.text})
			second := s.restoredElsewhere(exhibit.AddWithSettings).restoredElsewhere(exhibit.Replace)
			if got := exhibittest.Visible(t, second.Dir()); got[folder.OriginalsFolder+"/"+c.name] != c.text || len(got) != 5 {
				t.Errorf("after two backups: %q", got)
			}
		})
	}
}

func TestAPictureStaysHiddenInTheBackupOfAnUnreadableSheet(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "captions.csv": "file,hidden\na.jpg,yes\n"})
	s.Shows("a.jpg=!")
	s.Put("captions.csv", "just some words\n")
	s.restoredElsewhere(exhibit.Replace).Shows("a.jpg=!")
}

func TestARowWaitsForItsPictureAfterARestore(t *testing.T) {
	s := rigWith(t, fileSet{"room/a.jpg": jpg, "room/captions.csv": "file,title,hidden\nloan.jpg,Due,yes\n"})
	other := s.restoredElsewhere(exhibit.Replace)
	other.Put("room/loan.jpg", jpg+"loan")
	other.Shows("room/a.jpg= | room/loan.jpg=Due!")
}

func TestDeepFoldersAreBackedUp(t *testing.T) {
	deep := strings.Repeat("d/", maxDepth+3)
	rigWith(t, fileSet{deep + "a.jpg": jpg + "1", deep + "e/a.jpg": jpg + "2"}).restoredElsewhere(exhibit.Replace)
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "locked/b.jpg": jpg, "c.jpg": jpg, settings.ExhibitFile: "look.logo = 'lost.png'"})
	locked := filepath.Join(s.Dir(), "locked")
	s.Must(os.Chmod(filepath.Dir(filepath.Dir(s.Dir())), 0o755))
	s.Must(os.Chmod(filepath.Join(s.Dir(), "c.jpg"), 0))
	s.Must(os.Chmod(locked, 0))
	defer os.Chmod(locked, 0o755) //nolint:errcheck // the test's own cleaning up will complain
	if os.Geteuid() == 0 {        // root may read anything
		const nobody = 65534
		s.Must(syscall.Seteuid(nobody))
		defer func() { s.Must(syscall.Seteuid(0)) }()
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
