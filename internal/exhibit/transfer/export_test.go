package transfer

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func newStick(t *testing.T) *os.Root {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	return root
}

// experience is all that a visitor could tell of an exhibit.
func (s *rig) experience() (all []any) {
	for _, item := range s.Look().Pictures {
		data, err := os.ReadFile(s.Path(item.Name))
		s.Must(err)
		all = append(all, string(data), item.Captions, item.Details, item.Crop, item.HiddenBy != exhibit.Shown)
	}
	logo, _ := os.ReadFile(s.Settings().LogoPath())
	language, _ := os.ReadFile(filepath.Join(s.Dir(), "languages/cy.toml"))
	return append(all, string(logo), string(language))
}

func randomExhibit(t *testing.T, r *rand.Rand) *rig {
	logo := pick(r, "logo.png", "look/our: logo?.png")
	toml := fmt.Sprintf("[look]\nlogo = %q\n", logo)
	s := rigWith(t, fileSet{logo: jpg + "logo", settings.ExhibitFile: toml, "languages/cy.toml": "cy"})
	for i := range 1 + r.IntN(9) {
		s.Put(pick(r, "", "", "", "room/", "Room/", "a:b./", "puzzle-kiosk/", savePrefix+"002/")+pick(r,
			"vase.jpg", "Vase.JPG", "vase.png", "IMG_1.jpg", "why?.jpg", "why*.jpg", `a\b.jpg`, "con.jpg", "=1+1.jpg", "-2.jpg", " pad .jpg", "dot.", "NULL.jpg",
			"the\u0301.jpg", "été.jpg", "two\nlines.jpg", "caf\xe9.jpg", "CafÃ©.jpg", "波.jpg", `"q", r;.jpg`, strings.Repeat("長", 83)+".jpg",
		), fmt.Sprint(jpg, i))
	}
	for _, item := range s.Look().Pictures {
		if !sheet.CanName(item.Name) || r.IntN(3) == 0 {
			continue
		}
		s.Set(item.Name, "crop", pick(r, "centre", "left", "right", "top", "whole", "10 5.5 60 80"))
		s.Hide(item.Name, r.IntN(3) == 0)
		language := pick(r, "", "_ja", "_zh-hant")
		s.Set(item.Name, "title"+language, pick(r, "Sea, sky", `"The Wave"`, "=SUM(A1)", "'@home", "神奈川", "The <b>bold</b> tag &amp; others", ""))
		s.Set(item.Name, "credit"+language, pick(r, "", "+44", "-"))
		s.Set(item.Name, "description"+language, pick(r, "", "One.\nTwo; three.", "See\nvase.jpg, too"))
		s.Move(item.Name, r.IntN(9))
	}
	return s
}

var forbiddenOnFAT = regexp.MustCompile(`(?i)["*:<>?\\|\x00-\x1f\x{fffd}]|[. ](/|$)|(^|/)con\.`)

func checkExport(t *testing.T, exported fileSet, pictures int) {
	t.Helper()
	seen := map[string]bool{}
	for name := range exported {
		if forbiddenOnFAT.MatchString(name) || seen[strings.ToLower(name)] {
			t.Errorf("FAT cannot hold %q", name)
		}
		seen[strings.ToLower(name)] = true
	}
	text, marked := strings.CutPrefix(exported[sheet.FileName], "\uFEFF")
	rows, err := csv.NewReader(strings.NewReader(strings.ReplaceAll(text, "\r\n", "\n"))).ReadAll()
	if !marked || err != nil || len(rows) != pictures+1 {
		t.Errorf("the sheet for %d pictures is %q: %v", pictures, text, err)
	}
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@\t\r") == 0 {
				t.Errorf("a spreadsheet would work out %q", cell)
			}
		}
	}
}

func TestExportGivesTheSameExhibit(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := randomExhibit(t, rand.New(rand.NewPCG(seed, 0)))
			want, root := s.experience(), newStick(t)
			folder, err := s.export().WriteFolder(t.Context(), root, nil)
			s.Must(err)
			checkExport(t, exhibittest.Visible(t, filepath.Join(root.Name(), folder)), len(s.Look().Pictures))
			s.Must(root.WriteFile(folder+"/statistics.csv", []byte("plays\n"), 0o644))
			var archive bytes.Buffer
			s.Must(s.export().WriteZip(t.Context(), &archive))

			byStick, byZip := rigWith(t, present), rigWith(t, nil)
			got, err := byStick.Import(t.Context(), root.FS(), Request{Mode: exhibit.Replace}, decodeAny)
			if problems := byStick.Look().Problems; err != nil || got.Others > 0 || got.Folder != folder || len(problems) > 0 {
				t.Fatalf("imported %+v, %v, %v", got, err, problems)
			}
			err = byZip.importZip(&archive, exhibit.AddWithSettings)
			s.Must(err)
			if !slices.ContainsFunc(s.Look().Pictures, func(item *catalogue.Picture) bool { return !sheet.CanName(item.Name) }) {
				_, err = s.Import(t.Context(), root.FS(), Request{Mode: exhibit.AddWithSettings}, decodeAny)
				s.Must(err)
			}
			for way, other := range map[string]*rig{"by stick": byStick, "by zip": byZip, "merged into itself": s} {
				if got := other.experience(); !reflect.DeepEqual(got, want) {
					t.Errorf("%s: %#v\nwant %#v", way, got, want)
				}
			}
		})
	}
}

func TestExportsLeaveEachOtherAlone(t *testing.T) {
	s, root := rigWith(t, fileSet{"a.jpg": jpg, "notes.txt": "private", "captions.csv": "file,=x\na.jpg,@y\n"}), newStick(t)
	outside := rigWith(t, fileSet{"crest.png": jpg + "crest"})
	outside.Put("kiosk.toml", fmt.Sprintf("look.logo = %q", filepath.Join(outside.Dir(), "crest.png")))
	s.Config = filepath.Join(outside.Dir(), "kiosk.toml")
	first, err := s.export().WriteFolder(t.Context(), root, nil)
	s.Must(err)
	saved := exhibittest.Visible(t, root.Name())
	checkExport(t, exhibittest.Visible(t, filepath.Join(root.Name(), first)), 1)
	if logo := logoFile.namedIn([]byte(saved[first+"/exhibit.toml"])); len(saved) != 6 || !strings.Contains(saved[first+"/"+leftOutFile], "notes.txt: it is not a JPEG") ||
		saved[first+"/"+logo] != jpg+"crest" || !strings.Contains(saved[first+"/kept-originals/captions.csv"], "@y") {
		t.Errorf("exported %q", saved)
	}

	s.Put("b.jpg", jpg)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Machine().Reached = func(string) {
		if got, _ := Inspect(t.Context(), root.FS(), ""); got.Folder != first {
			t.Errorf("a stick pulled now would offer %q", got.Folder)
		}
		cancel()
	}
	if _, err := s.export().WriteFolder(ctx, root, nil); !errors.Is(err, context.Canceled) || files.Exists(filepath.Join(root.Name(), unfinishedExport)) {
		t.Errorf("cancelled: %v", err)
	}
	s.Machine().Reached = func(string) {}
	second, err := s.export().WriteFolder(t.Context(), root, nil)
	s.Must(err)
	s.Must(root.RemoveAll(second))
	if second != savePrefix+"002" || !maps.Equal(exhibittest.Visible(t, root.Name()), saved) {
		t.Errorf("%s disturbed %s", second, first)
	}
	s.Machine().FreeSpace = func(string) (int64, error) { return 1, nil }
	_, err = s.export().WriteFolder(t.Context(), root, nil)
	refused(t, err, "free space on the stick")
}

func zipped(t *testing.T, fill func(add func(h zip.FileHeader, data string))) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	fill(func(h zip.FileHeader, data string) {
		h.CompressedSize64 = uint64(len(data))
		create := w.CreateHeader
		if h.UncompressedSize64 > 0 {
			create = w.CreateRaw // so that it may lie
		}
		f, err := create(&h)
		if err == nil {
			_, err = f.Write([]byte(data))
		}
		if err != nil {
			t.Fatal(err)
		}
	})
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestBadArchives(t *testing.T) {
	with := func(headers ...zip.FileHeader) []byte {
		return zipped(t, func(add func(zip.FileHeader, string)) {
			for _, h := range headers {
				add(h, jpg+strings.Repeat("x", 100))
			}
		})
	}
	var crowd []zip.FileHeader
	for i := range 200 {
		crowd = append(crowd, zip.FileHeader{Name: fmt.Sprint(i, strings.Repeat("n", 50_000))})
	}
	s := rigWith(t, present)
	for _, c := range []struct {
		archive []byte
		want    string
	}{
		{nil, "not a zip"},
		{with(zip.FileHeader{Name: "a.jpg"})[:150], "not a zip"},
		{with(), "no picture"},
		{with(zip.FileHeader{Name: "../a.jpg"}), "leads out"},
		{with(zip.FileHeader{Name: `x\..\..\a.jpg`}), "leads out"},
		{with(zip.FileHeader{Name: filepath.Dir(s.Dir()) + "/a.jpg"}), "leads out"},
		{with(zip.FileHeader{Name: strings.Repeat("a/", 99) + "a.jpg"}), "levels of folders"},
		{with(zip.FileHeader{Name: "a.jpg", Flags: 1}), "password"},
		{with(zip.FileHeader{Name: "a.jpg"}, zip.FileHeader{Name: "a.jpg"}), "duplicate"},
		{with(zip.FileHeader{Name: "a.jpg", UncompressedSize64: 30e6}, zip.FileHeader{Name: "b.jpg", UncompressedSize64: 30e6}), "unpacks to more"},
		{with(zip.FileHeader{Name: "a.jpg", UncompressedSize64: 80}), "a.jpg cannot be copied"},
		{with(zip.FileHeader{Name: "a.jpg", UncompressedSize64: 103, CRC32: 1}), "checksum"},
		{with(crowd...), "too many files"},
	} {
		err := s.importZip(bytes.NewReader(c.archive), exhibit.Replace)
		refused(t, err, c.want)
		s.Holds(present)
		s.hasBeside(0)
	}
}

func TestArchiveFromOldWindows(t *testing.T) {
	s := rigWith(t, nil)
	err := s.importZip(bytes.NewReader(zipped(t, func(add func(zip.FileHeader, string)) {
		add(zip.FileHeader{Name: "room\\caf\x82.jpg", Method: zip.Deflate}, jpg)
		link := zip.FileHeader{Name: "link.jpg"}
		link.SetMode(fs.ModeSymlink)
		add(link, jpg)
	})), exhibit.Replace)
	s.Must(err)
	s.Holds(fileSet{"room/café.jpg": jpg})
}
