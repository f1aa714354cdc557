// Package exhibit describes an exhibit's pictures as plain data, shared by the
// code that reads them from disk and the game that shows them.
package exhibit

import (
	"image"
	"image/color"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/puzzle"
)

// Picture is a picture that is ready to play.
type Picture struct {
	// Name is its path in the pictures folder.
	Name string
	// File changes when its file does. It is empty for a bundled picture.
	File FileID
	// Key finds its pixels, and changes when they do.
	Key string
	// Size gives its proportions, upright and uncropped.
	Size       image.Point
	Crop       Crop
	Captions   Captions
	Details    []Detail
	Recordings Recordings
	// Message starts the IDs of a bundled picture's captions, which are translated with the other messages.
	Message string
}

// IsBundled reports whether it came with the kiosk.
func (p Picture) IsBundled() bool { return p.Message != "" }

// View is a picture as it is to appear on screen, to the pixel.
type View struct {
	Key  string
	Crop Crop
	Size image.Point
	// Within shows the whole picture, as large as fits within Size.
	Within bool
	// Radius rounds the corners, of each tile if there is a Grid.
	Radius int
	// Grid, unless zero, cuts the picture into tiles with Seam pixels between them.
	Grid puzzle.Size
	Seam int
}

// Rendering is a View's pixels. Image is nil if the picture could not be read.
type Rendering struct {
	View  View
	Image *scene.Image
	// Likeness is that of the tiles, if there are any.
	Likeness puzzle.Likeness
	// Darkest and Lightest are the colours of any small part of the tiles that are most so.
	Darkest, Lightest color.NRGBA
}
