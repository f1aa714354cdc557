package folder_test

import (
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
	"puzzlekiosk/internal/exhibit/exhibittest"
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

var milkmaid = xmp(`<dc:title>Shot 4</dc:title><dc:creator>Studio</dc:creator><dc:description>Studio lights</dc:description>
	<AltTextAccessibility xmlns="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/"><rdf:Alt><rdf:li xml:lang="x-default">A woman pours milk.</rdf:li></rdf:Alt></AltTextAccessibility>
	<e:ArtworkOrObject xmlns:e="http://iptc.org/std/Iptc4xmpExt/2008-02-29/"><rdf:Bag><rdf:li><rdf:Description e:AOCircaDateCreated="about 1660">
	<e:AOTitle><rdf:Alt><rdf:li xml:lang="x-default">The Milkmaid</rdf:li></rdf:Alt></e:AOTitle><e:AOCreator><rdf:Seq><rdf:li>Vermeer</rdf:li></rdf:Seq></e:AOCreator>
	</rdf:Description></rdf:li></rdf:Bag></e:ArtworkOrObject>`)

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

func tiffWith(tag int, value string) string {
	const bytesType, valueAt = 1, 26
	return "MM\x00*" + uint32BE(8) + uint16BE(1) + uint16BE(tag) + uint16BE(bytesType) + uint32BE(len(value)) + uint32BE(valueAt) + uint32BE(0) + value
}

func tiffWithXMP(packet string) string { return tiffWith(700, packet) }

func jpegWithEXIF(tag int, value string) string {
	return jpegWith("\xff\xe1", "Exif\x00\x00"+tiffWith(tag, value))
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
		files  exhibittest.Files
		want   exhibit.Caption
		source string
	}{
		"XMP in a JPEG": {exhibittest.Files{"IMG_1.jpg": jpegWithXMP(wave)}, whole, "embedded XMP"},
		"XMP in a TIFF": {exhibittest.Files{"IMG_1.tif": tiffWithXMP(wave)}, whole, "embedded XMP"},
		"XMP in a PNG":  {exhibittest.Files{"IMG_1.png": pngWithXMP(wave)}, whole, "embedded XMP"},
		"IPTC in UTF-8 that does not say so": {
			exhibittest.Files{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "Café", 80: "Müller", 120: "A terrace."})},
			exhibit.Caption{Title: "Café", Credit: "Müller", Description: "A terrace."}, "embedded IPTC",
		},
		"IPTC in Latin-1":     {exhibittest.Files{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "Caf\xe9"})}, exhibit.Caption{Title: "Café"}, "embedded IPTC"},
		"Lightroom's sidecar": {exhibittest.Files{"IMG_1.jpg": jpg, "IMG_1.XMP": wave}, whole, "an XMP sidecar"},
		"darktable's sidecar": {exhibittest.Files{"IMG_1.jpg": jpegWithXMP(xmpTitle("Older")), "IMG_1.jpg.xmp": wave}, whole, "an XMP sidecar"},
		"Takeout":             {exhibittest.Files{"IMG_1.jpg": jpg, "IMG_1.jpg.json": takeout, "metadata.json": "{}"}, exhibit.Caption{Description: "At the harbour"}, "a Google Takeout sidecar"},
		"Takeout's second copy": {
			exhibittest.Files{"IMG_1(1).jpg": jpg, "IMG_1.jpg.supplemental-metadata(1).json": takeout},
			exhibit.Caption{Description: "At the harbour"}, "a Google Takeout sidecar",
		},
		"EXIF":                   {exhibittest.Files{"IMG_1.jpg": jpegWithEXIF(0x010e, "Caf\xe9 at night\x00")}, exhibit.Caption{Description: "Café at night"}, "embedded EXIF"},
		"Windows's title":        {exhibittest.Files{"IMG_1.jpg": jpegWithEXIF(0x9c9b, "\xe2\x6c \x00\xe9\x00\x00\x00")}, exhibit.Caption{Title: "波 é"}, "embedded EXIF"},
		"a title that is a code": {exhibittest.Files{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "AB-2019/0042", 105: "Launch"})}, exhibit.Caption{Title: "Launch"}, "embedded IPTC"},
		"an artwork": {
			exhibittest.Files{"IMG_1.jpg": jpegWithXMP(milkmaid)}, exhibit.Caption{Title: "The Milkmaid", Credit: "Vermeer, about 1660", Alt: "A woman pours milk."}, "embedded XMP",
		},
		"a camera's boilerplate":   {exhibittest.Files{"IMG_1.jpg": jpegWithIPTC(map[byte]string{5: "IMG_1.JPG", 120: "OLYMPUS DIGITAL CAMERA   "})}, exhibit.Caption{}, ""},
		"a title like boilerplate": {exhibittest.Files{"IMG_1.jpg": jpegWithXMP(xmpTitle("Man with a Digital Camera"))}, exhibit.Caption{Title: "Man with a Digital Camera"}, "embedded XMP"},
		"boilerplate and a name":   {exhibittest.Files{"Harbour.jpg": jpegWithXMP(xmpTitle("SONY DSC"))}, exhibit.Caption{Title: "Harbour"}, "the file's name"},
		"a sheet":                  {exhibittest.Files{"IMG_1.jpg": jpegWithXMP(wave), "captions.csv": "file,title\nIMG_1,Sea"}, exhibit.Caption{Title: "Sea"}, "captions.csv"},
		"a row with only a crop":   {exhibittest.Files{"IMG_1.jpg": jpegWithXMP(wave), "captions.csv": "file,crop\nIMG_1,left"}, whole, "embedded XMP"},
	} {
		listing := exhibittest.New(t, c.files).Look()
		if len(listing.Pictures) != 1 || listing.Problems != nil {
			t.Errorf("%s: %+v", about, listing)
		} else if got := listing.Pictures[0]; got.Captions[""] != c.want || got.Source != c.source {
			t.Errorf("%s: %+v from %q", about, got.Captions[""], got.Source)
		}
	}
}

func TestADamagedSidecarIsNamed(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpg, "a.xmp": wave[:200]})
	s.Refuses(errors.Join(s.Look().Problems...), "a.xmp cannot be read as the sidecar of a.jpg")
}

func TestMetadataIsReadOnceForEachVersionOfAFile(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpegWithXMP(xmpTitle("One"))})
	s.Must(os.MkdirAll(filepath.Join(s.Data, "cache"), 0o755))
	s.Shows("a.jpg=One")
	path := filepath.Join(s.Dir(), "a.jpg")
	info, err := os.Stat(path)
	s.Must(err)
	s.Put("a.jpg", jpegWithXMP(xmpTitle("Two")))
	s.Must(os.Chtimes(path, time.Time{}, info.ModTime())) // so that it seems the same
	s = exhibittest.In(t, s.Data)
	s.Shows("a.jpg=One")
	s.Must(os.Chtimes(path, time.Time{}, info.ModTime().Add(time.Second)))
	s.Shows("a.jpg=Two")
}

func TestEditingOneFieldKeepsTheRestOfTheMetadata(t *testing.T) {
	s := exhibittest.New(t, exhibittest.Files{"a.jpg": jpegWithXMP(wave), "captions.csv": "file,where\na.jpg,Room 2\n"})
	s.Set("a.jpg", "description", "")
	want := exhibit.Captions{"": {Title: "Wave", Credit: "Hokusai. Public domain", Where: "Room 2"}, "ja": {Title: "波"}}
	if got := s.Look().Pictures[0].Captions; !maps.Equal(got, want) {
		t.Errorf("the captions are %+v", got)
	}
	s.Set("a.jpg", "title", "")
	s.Shows("a.jpg=")
}
