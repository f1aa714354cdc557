package folder

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
)

func xmp(properties string) string {
	return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
		`<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">` + properties + `</rdf:Description></rdf:RDF></x:xmpmeta>`
}

func xmpTitle(title string) string {
	return xmp(`<dc:title><rdf:Alt><rdf:li xml:lang="x-default">` + title + `</rdf:li></rdf:Alt></dc:title>`)
}

var wave = xmp(`<dc:title><rdf:Alt><rdf:li xml:lang="x-default">Wave</rdf:li><rdf:li xml:lang="ja-JP">波</rdf:li></rdf:Alt></dc:title>
	<dc:creator><rdf:Seq><rdf:li>Hokusai</rdf:li></rdf:Seq></dc:creator>
	<dc:rights><rdf:Alt><rdf:li xml:lang="x-default">Public domain</rdf:li></rdf:Alt></dc:rights>
	<dc:description><rdf:Alt><rdf:li xml:lang="x-default">Boats &amp; Fuji.</rdf:li></rdf:Alt></dc:description>`)

func uint16BE(n int) string { return string(binary.BigEndian.AppendUint16(nil, uint16(n))) }
func uint32BE(n int) string { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }

func jpegWith(marker, segment string) string {
	return "\xff\xd8" + marker + uint16BE(len(segment)+2) + segment + "\xff\xda\x00\x02\xff\xd9"
}

func jpegWithXMP(packet string) string {
	return jpegWith("\xff\xe1", "http://ns.adobe.com/xap/1.0/\x00"+packet)
}

// jpegWithIPTC takes datasets by their numbers in the application record.
func jpegWithIPTC(datasets map[byte]string) string {
	record := ""
	for _, number := range slices.Sorted(maps.Keys(datasets)) {
		record += "\x1c\x02" + string([]byte{number}) + uint16BE(len(datasets[number])) + datasets[number]
	}
	return jpegWith("\xff\xed", "Photoshop 3.0\x008BIM\x04\x04\x00\x00"+uint32BE(len(record))+record+strings.Repeat("\x00", len(record)%2))
}

func tiffWithXMP(packet string) string {
	const tag, bytesType, packetAt = 700, 1, 26
	return "MM\x00*" + uint32BE(8) + uint16BE(1) + uint16BE(tag) + uint16BE(bytesType) + uint32BE(len(packet)) + uint32BE(packetAt) + uint32BE(0) + packet
}

func pngWithXMP(packet string) string {
	chunk := func(kind, data string) string {
		return uint32BE(len(data)) + kind + data + uint32BE(int(crc32.ChecksumIEEE([]byte(kind+data))))
	}
	return "\x89PNG\r\n\x1a\n" + chunk("IHDR", strings.Repeat("\x01", 13)) + chunk("iTXt", "XML:com.adobe.xmp\x00\x00\x00\x00\x00"+packet) + chunk("IEND", "")
}

func TestCaptionsFromMetadata(t *testing.T) {
	whole := exhibit.Caption{Title: "Wave", Credit: "Hokusai. Public domain", Description: "Boats & Fuji."}
	const takeout = `{"title": "IMG_1.jpg", "description": "At the harbour", "photoTakenTime": {"timestamp": "1"}}`
	for about, c := range map[string]struct {
		files  fileSet
		want   exhibit.Caption
		source string
	}{
		"XMP in a JPEG": {fileSet{"IMG_1.jpg": jpegWithXMP(wave)}, whole, "embedded XMP"},
		"XMP in a TIFF": {fileSet{"IMG_1.tif": tiffWithXMP(wave)}, whole, "embedded XMP"},
		"XMP in a PNG":  {fileSet{"IMG_1.png": pngWithXMP(wave)}, whole, "embedded XMP"},
		"IPTC in UTF-8 that does not say so": {
			fileSet{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "Café", 80: "Müller", 120: "A terrace."})},
			exhibit.Caption{Title: "Café", Credit: "Müller", Description: "A terrace."}, "embedded IPTC",
		},
		"IPTC in Latin-1":     {fileSet{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "Caf\xe9"})}, exhibit.Caption{Title: "Café"}, "embedded IPTC"},
		"Lightroom's sidecar": {fileSet{"IMG_1.jpg": jpg, "IMG_1.XMP": wave}, whole, "an XMP sidecar"},
		"darktable's sidecar": {fileSet{"IMG_1.jpg": jpegWithXMP(xmpTitle("Older")), "IMG_1.jpg.xmp": wave}, whole, "an XMP sidecar"},
		"Takeout":             {fileSet{"IMG_1.jpg": jpg, "IMG_1.jpg.json": takeout, "metadata.json": "{}"}, exhibit.Caption{Description: "At the harbour"}, "a Google Takeout sidecar"},
		"Takeout's second copy": {
			fileSet{"IMG_1(1).jpg": jpg, "IMG_1.jpg.supplemental-metadata(1).json": takeout},
			exhibit.Caption{Description: "At the harbour"}, "a Google Takeout sidecar",
		},
		"a camera's boilerplate":   {fileSet{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "IMG_1.JPG", 120: "OLYMPUS DIGITAL CAMERA   "})}, exhibit.Caption{}, ""},
		"a title like boilerplate": {fileSet{"IMG_1.jpg": jpegWithXMP(xmpTitle("Man with a Digital Camera"))}, exhibit.Caption{Title: "Man with a Digital Camera"}, "embedded XMP"},
		"boilerplate and a name":   {fileSet{"Harbour.jpg": jpegWithXMP(xmpTitle("SONY DSC"))}, exhibit.Caption{Title: "Harbour"}, "the file's name"},
		"a sheet":                  {fileSet{"IMG_1.jpg": jpegWithXMP(wave), "captions.csv": "file,title\nIMG_1,Sea"}, exhibit.Caption{Title: "Sea"}, "captions.csv"},
		"a row with only a crop":   {fileSet{"IMG_1.jpg": jpegWithXMP(wave), "captions.csv": "file,crop\nIMG_1,left"}, whole, "embedded XMP"},
	} {
		listing := rigWith(t, c.files).List()
		if len(listing.Pictures) != 1 || listing.Problems != nil {
			t.Errorf("%s: %+v", about, listing)
		} else if got := listing.Pictures[0]; got.Captions[""] != c.want || got.Source != c.source {
			t.Errorf("%s: %+v from %q", about, got.Captions[""], got.Source)
		}
	}
}

func TestADamagedSidecarIsNamed(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "a.xmp": wave[:200]})
	refused(t, errors.Join(s.List().Problems...), "a.xmp cannot be read as the sidecar of a.jpg")
}

func TestEditingOneFieldKeepsTheRestOfTheMetadata(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpegWithXMP(wave)})
	s.must(s.Edit("a.jpg", func(l *captions.Label) {
		caption := l.Captions[""]
		caption.Description = ""
		l.Captions[""] = caption
	}))
	want := map[string]exhibit.Caption{"": {Title: "Wave", Credit: "Hokusai. Public domain"}, "ja": {Title: "波"}}
	if got := s.List().Pictures[0].Captions; !maps.Equal(got, want) {
		t.Errorf("the captions are %+v", got)
	}
}

func TestACaptionFromMetadataCanBeCleared(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpegWithXMP(xmpTitle("Wrong"))})
	s.must(s.Edit("a.jpg", func(l *captions.Label) { l.Captions[""] = exhibit.Caption{} }))
	s.shows("a.jpg=")
}

func TestASpreadsheetThatCannotBeReadIsImportedAndReported(t *testing.T) {
	for mode, want := range map[exhibit.ImportMode]string{exhibit.Merge: "captions-unread-1.ods", exhibit.Replace: "in .ods form"} {
		s := rigWith(t, fileSet{"a.jpg": jpg, "captions.csv": "file\na"})
		s.load(mode, fileSet{"b.jpg": jpg, "captions.ods": "PK"})
		refused(t, errors.Join(s.List().Problems...), want)
	}
}

func TestMetadataIsReadOnceForEachVersionOfAFile(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpegWithXMP(xmpTitle("One"))})
	s.must(os.MkdirAll(s.cacheDir, 0o755))
	s.shows("a.jpg=One")
	path := filepath.Join(s.dir, "a.jpg")
	info, err := os.Stat(path)
	s.must(err)
	s.put("a.jpg", []byte(jpegWithXMP(xmpTitle("Two"))))
	s.must(os.Chtimes(path, time.Time{}, info.ModTime())) // so that it seems the same
	s = rigAt(t, s.dir, s.cacheDir)
	s.shows("a.jpg=One")
	s.must(os.Chtimes(path, time.Time{}, info.ModTime().Add(time.Second)))
	s.shows("a.jpg=Two")
}

func TestSidecarsFollowTheirPictures(t *testing.T) {
	offer := fileSet{"a.jpg": jpg + "theirs", "a.xmp": xmpTitle("Theirs"), "stray.json": "{}"}
	s := rigWith(t, fileSet{"a.jpg": jpg, "a.xmp": xmpTitle("Ours")})
	s.load(exhibit.Merge, offer)
	s.shows("a.jpg=Ours | a (2).jpg=Theirs")

	var backup bytes.Buffer
	s.must(s.export().WriteZip(t.Context(), &backup))
	other := newRig(t)
	s.must(other.importZip(&backup, exhibit.Replace))
	other.shows("a.jpg=Ours | a (2).jpg=Theirs")

	s.load(exhibit.Replace, offer)
	s.holds(fileSet{"a.jpg": offer["a.jpg"], "a.xmp": offer["a.xmp"]})
	_, err := s.Delete(nil, "a.jpg")
	s.must(err)
	upload, err := s.Receive(t.Context(), "a.jpg", strings.NewReader(jpg))
	s.must(err)
	_, err = s.Add(upload, func(FileID) {})
	s.must(err)
	s.shows("a (2).jpg=")
}

func TestHiddenPicturesAreRememberedAcrossARestart(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "b.jpg": jpg, "captions.csv": "file,hidden\na,yes"})
	s.shows("a.jpg=! | b.jpg=")
	s.must(os.RemoveAll(s.dir)) // as in the middle of a copy
	s.shows("")
	s.put("a.jpg", []byte(jpg))
	s.shows("a.jpg=")
	for name, data := range (fileSet{"a.jpg": jpg, "b.jpg": jpg, "captions.csv": "PK\x03\x04"}) {
		s.put(name, []byte(data))
	}
	s = rigAt(t, s.dir, s.cacheDir)
	s.shows("a.jpg=! | b.jpg=")
	s.load(exhibit.Merge, fileSet{"c.jpg": jpg + "c", "captions.csv": "file,title\nc,Sea"})
	s.shows("a.jpg=! | b.jpg= | c.jpg=Sea")
	s.put("captions.csv", []byte("file,hidden\na,no"))
	s.shows("a.jpg= | b.jpg= | c.jpg=")
}
