// Package manifest is what a site tells the browser of an exhibit.
package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"image"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
	"puzzlekiosk/internal/words/visitor"
)

// Manifest names files by their paths in the site.
type Manifest struct {
	// Config.Logo is a file.
	Config visit.Config
	// Titles are the exhibit's, in each language on offer.
	Titles   map[string]string
	Pictures []Picture
	Messages []visitor.Messages
	// Fonts has the file that stands for each of the system's that is needed. BrandingFont is a file, or "".
	Fonts        map[text.FontFile]string
	BrandingFont string
	// Panel is the kiosk's. It is zero where the device's own is to be used.
	Panel ui.Panel
}

// Picture has a Name that comes from NameFor, and Recordings that are files.
type Picture struct {
	exhibit.Picture
	SmallSize image.Point
	// CropFile is the part that is played, in more detail than WholeFile. It is "" if there is none.
	SmallFile, WholeFile, CropFile string
}

// NameFor lets an address name a picture by its file, without the site making any such name public.
func NameFor(file string) string { return Digest(norm.NFC.String(file)) }

// Digest returns a short name that changes when a text does.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Source returns the smallest file that has the detail for a view, and the crop that is still to be taken from that.
func (p Picture) Source(v exhibit.View) (file string, crop exhibit.Crop) {
	size := v.Size
	if v.Within {
		size = exhibit.Fit(p.Size, size)
	}
	switch {
	case v.Crop.Part(image.Rectangle{Max: p.SmallSize}, size).Dx() >= size.X:
		return p.SmallFile, v.Crop
	case p.CropFile != "" && v.Crop == p.Crop && !v.Within:
		return p.CropFile, exhibit.Whole
	}
	return p.WholeFile, v.Crop
}
