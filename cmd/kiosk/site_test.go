package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/internal/kiosktest/rig"
)

// siteOf runs kiosk site, and returns its status and all that it printed.
func siteOf(t *testing.T, pictures, out string, flags ...string) (status int, said string) {
	t.Helper()
	var output bytes.Buffer
	args := append([]string{"site", out, "--config", os.DevNull, "--data", t.TempDir(), "--pictures", pictures}, flags...)
	return run(t.Context(), args, &call{out: &output, err: &output}), output.String()
}

// published returns the files in a folder, but for the program's.
func published(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "program-") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func endingIn(files map[string]string, ending string) (names []string) {
	for name := range files {
		if strings.HasSuffix(name, ending) {
			names = append(names, name)
		}
	}
	return names
}

func TestASiteHoldsOnlyWhatVisitorsSee(t *testing.T) {
	// An APP1 segment and a comment, each with its length.
	withMetadata := "\xff\xd8" + "\xff\xe1\x00\x0eExif\x00\x00SECRET" + "\xff\xfe\x00\x08SECRET" + bee(t)[2:]
	pictures := folder(t, map[string]string{
		"SECRET-donor.jpg": withMetadata, "loan.jpg": bee(t) + "another",
		"captions.csv": "file,title,title_de,hidden,insured for\nSECRET-donor.jpg,A bee,SECRET Biene,,SECRET sum\nloan.jpg,SECRET loan,,yes,\n",
	})
	tag := exec.Command("ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=1", "-metadata", "artist=SECRET", filepath.Join(pictures, "SECRET-donor.mp3"))
	if err := tag.Run(); err != nil {
		t.Fatal(err)
	}
	out := t.TempDir()
	if status, said := siteOf(t, pictures, out, "--languages", "en"); status != 0 {
		t.Fatal(said)
	}
	files := published(t, out)
	for name, content := range files {
		if strings.Contains(name+content, "SECRET") || strings.Contains(name+content, pictures) {
			t.Errorf("%s gives something away", name)
		}
	}
	expectAll(t, files["index.html"], "A bee")
	if len(endingIn(files, ".jpg")) != 2 || len(endingIn(files, ".mp3")) != 1 || len(endingIn(files, ".otf")) != 0 {
		t.Errorf("it has %q", endingIn(files, ""))
	}
}

func TestWritingASiteAgainRemovesOnlyItsOwnFiles(t *testing.T) {
	pictures := folder(t, map[string]string{"a.jpg": bee(t), "b.jpg": bee(t) + "another"})
	out := folder(t, map[string]string{"robots.txt": "mine"})
	siteOf(t, pictures, out)
	before := endingIn(published(t, out), ".jpg")
	for path, content := range map[string]string{filepath.Join(out, "pictures/mine.png"): "mine", filepath.Join(pictures, "captions.csv"): "file,hidden\na.jpg,\nb.jpg,yes\n"} {
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	siteOf(t, pictures, out)
	files := published(t, out)
	if after := endingIn(files, ".jpg"); len(before) != 4 || len(after) != 2 {
		t.Errorf("it had %q, and now has %q", before, after)
	}
	if files["robots.txt"] != "mine" || files["pictures/mine.png"] != "mine" {
		t.Errorf("only %q are left", endingIn(files, ""))
	}
}

func TestASiteThatCannotBeReplacedKeepsNoHiddenPicture(t *testing.T) {
	pictures := folder(t, map[string]string{"a.jpg": bee(t), "b.jpg": bee(t) + "another"})
	out := folder(t, map[string]string{"robots.txt": "mine"})
	siteOf(t, pictures, out, "--languages", "en")
	broken := t.TempDir()
	rig.Must(t, os.Symlink("/bin/false", filepath.Join(broken, "hb-subset")))
	t.Setenv("PATH", broken+":"+os.Getenv("PATH"))

	status, said := siteOf(t, pictures, out, "--languages", "ja")
	if files := published(t, out); status != 1 || len(endingIn(files, ".jpg")) != 4 {
		t.Errorf("with nothing hidden, it has %q after status %d: %s", endingIn(files, ""), status, said)
	}

	rig.Must(t, os.WriteFile(filepath.Join(pictures, "captions.csv"), []byte("file,hidden\na.jpg,\nb.jpg,yes\n"), 0o644))
	_, said = siteOf(t, pictures, out, "--languages", "ja")
	expectAll(t, said, "a font cannot be made ready", "the earlier site is removed")
	if files := published(t, out); len(files) != 2 || files["robots.txt"] != "mine" {
		t.Errorf("it has %q besides its ledger", endingIn(files, ""))
	}
}

func TestASiteIsRefusedWhereItWouldDoHarm(t *testing.T) {
	pictures, home := folder(t, map[string]string{"a.jpg": bee(t)}), folder(t, map[string]string{"index.html": "mine"})
	for out, want := range map[string]string{home: "index.html is there already", pictures: "in the folder of pictures", filepath.Join(pictures, "site"): "in the folder of pictures"} {
		status, said := siteOf(t, pictures, out)
		if status != 1 || !strings.Contains(said, want) {
			t.Errorf("%s: status %d: %s", out, status, said)
		}
	}
	if files := published(t, home); len(files) != 1 || files["index.html"] != "mine" {
		t.Errorf("the folder now has %q", endingIn(files, ""))
	}
}

func TestASiteHasTheDetailForACrop(t *testing.T) {
	var long bytes.Buffer
	if err := png.Encode(&long, image.NewGray(image.Rect(0, 0, 16000, 1200))); err != nil {
		t.Fatal(err)
	}
	for _, crop := range []string{"", "right", "10 0 10 100"} {
		pictures, out := folder(t, map[string]string{"long.png": long.String(), "captions.csv": "file,crop\nlong.png," + crop}), t.TempDir()
		siteOf(t, pictures, out, "--languages", "en")
		files := published(t, out)
		names := endingIn(files, ".crop.jpg")
		if len(names) != 1 {
			t.Fatalf("%q: it has %q", crop, endingIn(files, ""))
		}
		expectAll(t, files["exhibit.json"], names[0])
		if size, err := jpeg.DecodeConfig(strings.NewReader(files[names[0]])); err != nil || size.Height != 1080 {
			t.Errorf("%q: its crop is %d high (%v)", crop, size.Height, err)
		}
	}
}
