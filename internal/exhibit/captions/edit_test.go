package captions

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

func titled(tag, title string) func(*Label) {
	return func(l *Label) {
		c := l.Captions[tag]
		c.Title = title
		l.Captions[tag] = c
	}
}

func shown(l *Label) { l.Hidden = false }

func edit(t *testing.T, dir string, names []string, name string, change func(*Label)) {
	t.Helper()
	ed := Open(dir, names, Options{})
	if err := errors.Join(ed.Edit(name, change), ed.Save()); err != nil {
		t.Fatal(err)
	}
}

// saved returns the files in dir, without the byte-order marks and carriage returns of a written sheet.
func saved(t *testing.T, dir string) fileSet {
	t.Helper()
	found := fileSet{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			found[name] = strings.NewReplacer("\uFEFF", "", "\r\n", "\n").Replace(string(data))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEditWritesOnlyWhatChanged(t *testing.T) {
	const usual = "file,title,credit,description,crop,order,hidden\n"
	const unread = "captions-unread-1.csv"
	names := []string{"a.jpg", "b.jpg", "b.png", "room/c.jpg"}
	for _, c := range []struct {
		about, name   string
		change        func(*Label)
		before, after fileSet
	}{
		{"no sheet", "a.jpg", titled("", "=1+1"), nil, fileSet{FileName: usual + "a.jpg,'=1+1,,,,,\n"}},
		{"no change", "a.jpg", shown, nil, fileSet{}},
		{
			"what is not understood stays", "a.jpg", titled("ja", "波"),
			fileSet{FileName: "Spring loans\nFilename;Insured;Crop\n# to do\nA;-5;middle\ngone.jpg;\"1;2\"\n"},
			fileSet{FileName: "Spring loans\nFilename;Insured;Crop;title_ja\n# to do\nA;-5;middle;波\ngone.jpg;\"1;2\"\n"},
		},
		{
			"a column under another spelling", "a.jpg", titled("zh", "新"),
			fileSet{"Captions.tsv": "file\tTitle (zh-CN)\na.jpg\t旧\n"}, fileSet{"Captions.tsv": "file\tTitle (zh-CN)\na.jpg\t新\n"},
		},
		{
			"the nearest sheet labels it", "room/c.jpg", titled("", "New"),
			fileSet{FileName: "file,title\nc.jpg,Outer\n", "room/captions.csv": "file,title\nc.jpg,Inner\n"},
			fileSet{FileName: "file,title\nc.jpg,Outer\n", "room/captions.csv": "file,title\nc.jpg,New\n"},
		},
		{
			"the outer sheet labels it", "room/c.jpg", titled("", "New"),
			fileSet{FileName: "file,title\nc.jpg,Outer\n", "room/captions.csv": "file,title\n"},
			fileSet{FileName: "file,title\nc.jpg,New\n", "room/captions.csv": "file,title\n"},
		},
		{
			"Windows-1252", "b.jpg", titled("", "波"),
			fileSet{FileName: "file,title\na.jpg,Caf\xe9\n"},
			fileSet{FileName: "file,title\na.jpg,Café\nb.jpg,波\n", "captions.csv.original": "file,title\na.jpg,Caf\xe9\n"},
		},
		{
			"bytes that Windows-1252 lacks", "b.jpg", titled("", "New"),
			fileSet{FileName: "file,title\na.jpg,\x90\xc2\n"},
			fileSet{FileName: "file,title\na.jpg,\nb.jpg,New\n", "captions.csv.original": "file,title\na.jpg,\x90\xc2\n"},
		},
		{
			"a renamed spreadsheet", "a.jpg", titled("", "New"),
			fileSet{FileName: "PK\x03\x04", unread: "older"},
			fileSet{FileName: usual + "a.jpg,New,,,,,\n", unread: "older", "captions-unread-2.csv": "PK\x03\x04"},
		},
		{
			"no file column", "a.jpg", titled("", "New"),
			fileSet{FileName: "name,title\nz.jpg,Old\n"}, fileSet{FileName: usual + "a.jpg,New,,,,,\n", unread: "name,title\nz.jpg,Old\n"},
		},
		{
			"damaged cells", "b.jpg", titled("", "New"),
			fileSet{FileName: "file,title,credit\na.jpg,Caf\uFFFD,Kept\n"},
			fileSet{FileName: "file,title,credit\na.jpg,,Kept\nb.jpg,New,\n", unread: "file,title,credit\na.jpg,Caf\uFFFD,Kept\n"},
		},
		{
			"a broken row that hides", "b.jpg", titled("", "New"),
			fileSet{FileName: "file,title,hidden\na.jpg,Sea, sky,yes\n"},
			fileSet{FileName: "file,title,hidden\nb.jpg,New,\na.jpg,,yes\n", unread: "file,title,hidden\na.jpg,Sea, sky,yes\n"},
		},
		{
			"shown although a second row hides it", "a.jpg", shown,
			fileSet{FileName: "file,hidden\na.jpg,\nA.JPG,yes\n"}, fileSet{FileName: "file,hidden\na.jpg,\nA.JPG,\n"},
		},
		{
			"shown alone although one row hides two", "b.jpg", shown,
			fileSet{FileName: "file,hidden\nb,yes\n"}, fileSet{FileName: "file,hidden\nb,\nb.jpg,\nb.png,yes\n"},
		},
	} {
		t.Run(c.about, func(t *testing.T) {
			dir := write(t, c.before)
			edit(t, dir, names, c.name, c.change)
			if got := saved(t, dir); !reflect.DeepEqual(got, c.after) {
				t.Errorf("saved %q\nwant  %q", got, c.after)
			}
		})
	}
}

func TestBadEditsAreRefused(t *testing.T) {
	dir := write(t, nil)
	for want, change := range map[string]func(*Label){
		"the limit is 2000": titled("", strings.Repeat("a", maxCell+1)),
		"language's code":   titled("klingon!", "a"),
		"damaged":           titled("", "Caf\uFFFD"),
		"an empty cell":     titled("", "NULL"),
	} {
		ed := Open(dir, []string{"a.jpg"}, Options{})
		if err := errors.Join(ed.Edit("a.jpg", change), ed.Save()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := Open(dir, nil, Options{}).Edit("a.jpg", shown); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("editing no picture: %v", err)
	}
	if got := saved(t, dir); len(got) > 0 {
		t.Errorf("saved %q", got)
	}
}

func TestEditsAndMovesAreReadBack(t *testing.T) {
	names := []string{"a.jpg", "a.png", "=b.jpg", "#c, d.jpg", "room/a.jpg", "room/e.jpg"}
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 0))
		dir := write(t, fileSet{
			FileName:            pick(r, "", "file;notes\n=b;x\n", "file\ttitle\ne\tOld\n", "PK\x03\x04"),
			"room/captions.csv": pick(r, "", "file,title\na,Inner\n", "file,hidden\ne.jpg,\"x\n"),
		})
		want, _, _ := Read(dir, names, Options{})
		for range 8 {
			ed := Open(dir, names, Options{})
			i := r.IntN(len(names))
			to := r.IntN(len(names))
			l := want[i]
			l.Captions[pick(r, "", "ja", "pt-br")] = exhibit.Caption{
				Title:       pick(r, "", "=", "'=", "-", "@", "'") + randomText(r, " "),
				Description: randomText(r, " ", "\n") + pick(r, "", "\na.jpg, see also", "\ne; too"),
			}
			l.Crop = randomCrop(r)
			l.Hidden = r.IntN(2) == 0
			if err := errors.Join(ed.Edit(l.Name, func(old *Label) { *old = l }), ed.Move(l.Name, to), ed.Save()); err != nil {
				t.Fatal(err)
			}
			want = slices.Insert(slices.Delete(want, i, i+1), to, l)
			got, _, _ := Read(dir, names, Options{})
			for i := range want {
				want[i].Source = got[i].Source
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: read %+v\nwant %+v\nfrom %q", seed, got, want, saved(t, dir))
			}
		}
	}
}
