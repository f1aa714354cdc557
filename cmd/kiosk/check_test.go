package main

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/kiosktest/children"
)

func TestMain(m *testing.M) { children.Main(m, children.Decoder, children.Browser) }

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func bee(t *testing.T) string {
	t.Helper()
	data, err := assets.Pictures.ReadFile("pictures/bee.jpg")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func expectAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestCheckPassesAGoodExhibit(t *testing.T) {
	dir := folder(t, map[string]string{"bee.jpg": bee(t), "captions.csv": "file,title,credit,title_ja\nbee,A bee,A museum,ミツバチ\n"})
	status, stdout, stderr := runCommand(t, "", "check", "--pictures", dir, "--rotate", "90")
	if status != 0 || stderr != "" {
		t.Errorf("status %d: %s", status, stderr)
	}
	expectAll(t, stdout, "rotate = 90", "the command line", "title: A bee", "credit: A museum", "title_ja: ミツバチ", "Pictures to play: 1. Problems: 0.")
}

func TestCheckNotesASheetThatIsNotUnicode(t *testing.T) {
	dir := folder(t, map[string]string{
		"bee.jpg": bee(t), "captions.csv": "file,title\nbee,\x95x\x8em\x8eR\n", "exhibit.toml": `captions_encoding = "shift_jis"`,
	})
	status, stdout, stderr := runCommand(t, "", "check", "--pictures", dir)
	if status != 0 || stderr != "" {
		t.Errorf("status %d: %s", status, stderr)
	}
	expectAll(t, stdout, "title: 富士山", "Note: captions.csv is not Unicode, so it was read as shift_jis", "Problems: 0.")
}

func TestCheckNamesEachProblem(t *testing.T) {
	dir := folder(t, map[string]string{"half.jpg": bee(t)[:50_000], "captions.csv": "file,title\nlost.jpg,Lost\n"})
	config := filepath.Join(folder(t, map[string]string{"k.toml": "rotate = 90\nlevle = \"easy\"\n"}), "k.toml")
	status, stdout, stderr := runCommand(t, "", "check", "--pictures", dir, "--config", config)
	if status != 1 {
		t.Errorf("status %d", status)
	}
	expectAll(t, stdout, "rotate = 90", "left out: this JPEG file is damaged", "Problems: 3.")
	expectAll(t, stderr, `k.toml, line 2: there is no setting "levle"; did you mean "level"?`, "half.jpg: ", "captions.csv, row 2")
	if status, _, stderr := runCommand(t, "", "check", "--pictures", dir+"/absent"); status != 1 || !strings.Contains(stderr, "cannot be found") {
		t.Errorf("a missing folder: status %d, %s", status, stderr)
	}
}

func TestPrepare(t *testing.T) {
	t.Chdir(folder(t, map[string]string{"bee.jpg": bee(t), "notes.jpg": "words"}))
	for _, args := range [][]string{{"notes.jpg", "out.png"}, {"bee.jpg", "./bee.jpg"}, {"bee.jpg", "no/out.png"}} {
		if status, _, stderr := runCommand(t, "", "prepare", args[0], args[1]); status != 1 || stderr == "" {
			t.Errorf("prepare %q: status %d, %q", args, status, stderr)
		}
	}
	if status, _, stderr := runCommand(t, "", "prepare", "bee.jpg", "out.png"); status != 0 {
		t.Fatal(stderr)
	}
	out, err := os.Open("out.png")
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	if header, err := png.DecodeConfig(out); err != nil || header.Width != 1080 || header.Height != 1080 {
		t.Errorf("wrote %+v, %v", header, err)
	}
}
