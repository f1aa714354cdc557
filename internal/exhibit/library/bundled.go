package library

import (
	"image"
	"strings"

	"puzzlekiosk/internal/exhibit"
)

// bundledPrefix marks the key of a picture that is built into the program.
const bundledPrefix = "bundled:"

// Bundled returns the pictures that play when the folder has none.
func Bundled() []exhibit.Picture {
	picture := func(name string, width int, credit string) exhibit.Picture {
		return exhibit.Picture{
			Name: name, Key: bundledPrefix + name, Size: image.Pt(width, 1080),
			Captions: map[string]exhibit.Caption{"": {Credit: credit}}, Message: strings.TrimSuffix(name, ".jpg"),
		}
	}
	return []exhibit.Picture{
		picture("cat.jpg", 1080, "Toyah · public domain"),
		picture("bee.jpg", 1367, "John Severns · public domain"),
		picture("dandelions.jpg", 1920, "Clemens Engelhardt · CC0"),
		picture("mountains.jpg", 1440, "Aitzol Berasategi · CC BY 4.0"),
		picture("map.jpg", 2160, "G. van Schagen · public domain"),
		picture("earth.jpg", 2160, "NASA · public domain"),
	}
}
