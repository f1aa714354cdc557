// Package raster works on pixels: it scales pictures, cuts them into tiles and compares those.
package raster

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/exhibit"
)

// Render crops, scales and cuts a picture. It is slow work, not for the frame loop.
func Render(picture image.Image, v exhibit.View) exhibit.Rendering {
	size := v.Size
	if v.Within {
		size = exhibit.Fit(picture.Bounds().Size(), size)
	}
	return Cut(Scale(picture, v.Crop, size), v)
}

// Cut makes a view of pixels that have been cropped and scaled for it, and which it changes.
func Cut(pixels *image.NRGBA, v exhibit.View) exhibit.Rendering {
	size := pixels.Rect.Size()
	r := exhibit.Rendering{View: v, Image: scene.NewPicture(pixels)}
	if v.Grid.Cells() == 0 {
		cutTiles(pixels, size, NewBox(size, float64(v.Radius), 0), 0)
	} else {
		pieces := glances(pixels, v.Grid)
		r.Likeness = likeness(pieces)
		r.Darkest, r.Lightest = extremes(pieces)
		cell := image.Pt(v.Size.X/v.Grid.Cols, v.Size.Y/v.Grid.Rows)
		cutTiles(pixels, cell, NewBox(cell, float64(v.Radius), float64(v.Seam)/2), 1+float64(v.Seam)/2)
	}
	return r
}

// cutTiles gives each cell of a picture the shape of a box. A bevel lit from above
// makes it look solid, and gives a dark tile an edge against a dark ground.
func cutTiles(pixels *image.NRGBA, cell image.Point, b Box, bevel float64) {
	for y := range cell.Y {
		for x := range cell.X {
			depth := b.Depth(x, y)
			if depth > bevel+.5 {
				continue
			}
			light := 0.0
			if bevel > 0 {
				facesUp := (b.Depth(x, y+1) - b.Depth(x, y-1)) / 2
				light = (1 - Cover(depth-bevel)) * (.14 + .16*facesUp)
			}
			for top := y; top < pixels.Rect.Dy(); top += cell.Y {
				for left := x; left < pixels.Rect.Dx(); left += cell.X {
					p := pixels.Pix[pixels.PixOffset(left, top):][:4]
					for i, c := range p[:3] {
						p[i] = uint8(max(0, float64(c)+light*float64(255-c)))
					}
					p[3] = uint8(Cover(depth)*float64(p[3]) + .5)
				}
			}
		}
	}
}
