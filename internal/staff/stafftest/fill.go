package stafftest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture"
)

// Fill gives an empty exhibit a number of captioned, ordered and prepared pictures, from harbour-view-00001.jpg on.
// The first is titled "Harbour view 1". Only it is decoded, and the others share its cached copies.
func (k *Kiosk) Fill(pictures int) {
	k.tb.Helper()
	photo := JPEG(800, 600)
	k.Put(name(1), photo)
	k.PrepareAll()
	cache, err := picture.OpenCache(k.Data)
	k.must(err)
	firstID := k.idOf(name(1))
	copies, err := filepath.Glob(filepath.Join(cache.Dir(), firstID+"*"))
	k.must(err)
	for n := 2; n <= pictures; n++ {
		k.Put(name(n), fmt.Append(photo, n)) // so that it is no duplicate
		id := k.idOf(name(n))
		for _, path := range copies {
			k.must(os.Link(path, strings.Replace(path, firstID, id, 1)))
		}
	}
	k.Describe(pictures)
}

func name(n int) string { return fmt.Sprintf("harbour-view-%05d.jpg", n) }

// Describe gives the sheet of a filled Kiosk so many rows, whether or not they have pictures.
func (k *Kiosk) Describe(rows int) {
	k.tb.Helper()
	sheet := []byte("file,title,credit,description,crop,order,hidden,title_ja\n")
	const description = "Fishing boats lie at the quay, under a low sky. The painter came back to this view for thirty years, in every kind of weather."
	for n := 1; n <= rows; n++ {
		sheet = fmt.Appendf(sheet, "%s,Harbour view %d,\"Musée du Port, %d\",%q,,%[2]d,,港の眺め %[2]d\n", name(n), n, 1800+n%200, description)
	}
	k.Put("captions.csv", sheet)
	k.Refresh()
}

func (k *Kiosk) idOf(name string) string {
	k.tb.Helper()
	path := filepath.Join(files.Resolve(k.PicturesDir), name)
	info, err := os.Stat(path)
	k.must(err)
	return string(exhibit.Identify(path, info))
}
