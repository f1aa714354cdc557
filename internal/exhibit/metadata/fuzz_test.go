package metadata

import (
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"
)

func FuzzRecords(f *testing.F) {
	const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="` + rdf + `"><r:Description xmlns:d="` + dublinCore + `" d:rights="CC0">` +
		`<d:title><r:Alt><r:li xml:lang="fr">Vase</r:li></r:Alt></d:title></r:Description></r:RDF></x:xmpmeta>`
	const iptc = "\xff\xd8\xff\xed\x00\x26Photoshop 3.0\x008BIM\x04\x04\x00\x00\x00\x00\x00\x09\x1c\x02\x05\x00\x04Caf\xe9\x00\xff\xd9"
	for _, seed := range []string{xmp, iptc, `{"description": "A vase"}`, "\x89PNG\r\n\x1a\n" + xmp, "II*\x00\x08\x00\x00\x00", "\x00\x00\x00\x10ftypheic"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		dir := t.TempDir()
		for name, read := range map[string]func(string) ([]Record, error){"a.jpg": Embedded, "a.xmp": ReadSidecar, "a.json": ReadSidecar} {
			path := filepath.Join(dir, name)
			if err := os.WriteFile(path, data, 0o644); err != nil {
				t.Fatal(err)
			}
			records, _ := read(path)
			for _, r := range records {
				for _, text := range r.Texts {
					if all := text.Title + text.Headline + text.Creator + text.Credit + text.Rights + text.Description; !utf8.ValidString(all) {
						t.Errorf("%s says %q", name, all)
					}
				}
			}
		}
	})
}
