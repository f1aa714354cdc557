package transfer

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// zipOf stores names as they are, with no mark that they are UTF-8.
func zipOf(t testing.TB, content fileSet, extra map[string][]byte) io.Reader {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, data := range content {
		file, err := w.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: true, Extra: extra[name]})
		if err == nil {
			_, err = io.WriteString(file, data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return &archive
}

func TestZipNamesInACodePage(t *testing.T) {
	const noh = "\x94\\\x96\xca.jpg" // 能面 in shift_jis, which has the byte of a backslash
	unicodePath := binary.LittleEndian.AppendUint32([]byte("\x75\x70\x0f\x00\x01"), crc32.ChecksumIEEE([]byte(noh)))
	for about, c := range map[string]struct {
		kiosks, own, stored, name string
		extra                     []byte
	}{
		"Western Europe":         {stored: "B\x9br.jpg", name: "Bør.jpg"},
		"the kiosk's setting":    {kiosks: czech, stored: "\xacas.jpg", name: "Čas.jpg"},
		"the archive's setting":  {kiosks: czech, own: japanese, stored: noh, name: "能面.jpg"},
		"a Mac's unmarked UTF-8": {kiosks: japanese, stored: "Bør.jpg", name: "Bør.jpg"},
		"a second name":          {stored: noh, name: "能面.jpg", extra: append(unicodePath, "能面.jpg"...)},
	} {
		t.Run(about, func(t *testing.T) {
			s := rigWith(t, fileSet{settings.ExhibitFile: c.kiosks})
			content := fileSet{c.stored: jpg, "captions.csv": "file,title,hidden\n" + c.name + ",Loan,yes"}
			if c.own != "" {
				content[settings.ExhibitFile] = c.own
			}
			s.Must(s.importZip(zipOf(t, content, map[string][]byte{c.stored: c.extra}), exhibit.AddWithSettings))
			s.Shows(c.name + "=Loan!")
		})
	}
}

func TestAZipInTheWrongCodePageIsNotImported(t *testing.T) {
	before := fileSet{"a.jpg": jpg}
	s := rigWith(t, before)
	err := s.importZip(zipOf(t, fileSet{fuji + ".jpg": jpg, "captions.csv": "file,hidden\n富士山.jpg,yes"}, nil), exhibit.Replace)
	refused(t, err, `1 row with no picture, such as "富士山.jpg"`)
	refused(t, err, "Letters in older files")
	s.Holds(before)

	s.Put("captions.csv", "file,hidden\n富士山.jpg,yes")
	refused(t, s.importZip(zipOf(t, fileSet{fuji + ".jpg": jpg}, nil), exhibit.AddWithSettings), "Letters in older files")
}

func FuzzArchive(f *testing.F) {
	seed, _ := io.ReadAll(zipOf(f, fileSet{"hall\\Caf\x82.jpg": "a", "captions.csv": "b"}, map[string][]byte{"captions.csv": []byte("up\x06\x00\x01\x00\x00\x00\x00c")}))
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		archive, err := openArchive(bytes.NewReader(data), int64(len(data)), files.Windows1252)
		if err != nil {
			return
		}
		for _, entry := range archive.FS.(*zip.Reader).File {
			if !filepath.IsLocal(entry.Name) || !utf8.ValidString(entry.Name) {
				t.Errorf("it has a file called %q", entry.Name)
			}
		}
	})
}
