package rig

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Photographs returns the paths of the bundled pictures.
func Photographs(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(Root(t), "assets", "pictures", "*.jpg"))
	Must(t, err)
	return paths
}

// Exhibit returns a data folder with count photographs, captioned in a sheet and in XMP, all prepared
// for 1080p. That is slow, so the folder is kept for next time; leave its pictures as they are.
func Exhibit(t testing.TB, count int) string {
	t.Helper()
	cache, err := os.UserCacheDir()
	Must(t, err)
	data := filepath.Join(cache, "puzzle-kiosk-build", fmt.Sprint("exhibit-", count))
	captions := filepath.Join(data, "pictures", "captions.csv")
	if _, err := os.Stat(captions); err != nil {
		Must(t, os.MkdirAll(filepath.Dir(captions), 0o755))
		sheet := []byte("file,title,title_ja,title_ar,description\n")
		photographs := Photographs(t)
		for i := range count {
			photograph, err := os.ReadFile(photographs[i%len(photographs)])
			Must(t, err)
			Must(t, os.WriteFile(filepath.Join(data, "pictures", fmt.Sprint(i, ".jpg")), withCaption(photograph, i), 0o644))
			sheet = fmt.Appendf(sheet, "%d.jpg,Object %[1]d,展示品 %c %[1]d,قطعة %[1]d,It came to the museum in a crate marked %[1]d.\n", i, '一'+rune(7*i))
		}
		Must(t, os.WriteFile(captions, sheet, 0o644))
	}
	Run(t, "go", "run", "./cmd/kiosk", "check", "--config", os.DevNull, "--data", data)
	return data
}

// withCaption returns a JPEG with an XMP segment in front.
func withCaption(jpeg []byte, number int) []byte {
	const packet = "http://ns.adobe.com/xap/1.0/\x00" + `<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><Description xmlns:dc="http://purl.org/dc/elements/1.1/"
		dc:title="Object %d" dc:description="It came to the museum in a crate marked %[1]d."/></RDF>`
	segment := fmt.Appendf(nil, packet, number)
	header := binary.BigEndian.AppendUint16([]byte("\xff\xd8\xff\xe1"), uint16(2+len(segment)))
	return slices.Concat(header, segment, jpeg[2:])
}
