package picture

import (
	"fmt"
	"image"
	"strings"

	"puzzlekiosk/internal/exhibit"
)

// bundledPrefix marks the key of a picture that is built into the program.
const bundledPrefix = "bundled:"

// Bundled returns the pictures that play when the folder has none.
func Bundled() []exhibit.Picture {
	picture := func(name string, width int, credit string, spots ...exhibit.Spot) exhibit.Picture {
		p := exhibit.Picture{
			Name: name, Key: bundledPrefix + name, Size: image.Pt(width, 1080),
			Captions: map[string]exhibit.Caption{"": {Credit: credit}}, Message: strings.TrimSuffix(name, ".jpg"),
		}
		for i, spot := range spots {
			p.Details = append(p.Details, exhibit.Detail{Spot: spot, Message: fmt.Sprint(p.Message, "_", i+1)})
		}
		return p
	}
	at := func(x, y exhibit.Percent) exhibit.Spot { return exhibit.Spot{X: x, Y: y} }
	return []exhibit.Picture{
		picture("cat.jpg", 1080, "Toyah · public domain", at(57, 47), at(24, 69)),
		picture("bee.jpg", 1367, "John Severns · public domain", at(40, 31), at(23, 43)),
		picture("dandelions.jpg", 1920, "Clemens Engelhardt · CC0", at(30, 35), at(29.5, 80)),
		picture("mountains.jpg", 1440, "Aitzol Berasategi · CC BY 4.0", at(58, 33)),
		picture("map.jpg", 2160, "G. van Schagen · public domain", at(13, 32), at(89, 63), at(68, 89)),
		picture("earth.jpg", 2160, "NASA · public domain", at(53, 37), at(62, 94)),
	}
}
