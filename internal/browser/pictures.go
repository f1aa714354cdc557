//go:build js

package main

import (
	"image"
	"syscall/js"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/picture/raster"
)

// bitmap is a picture that the browser has decoded, and scales, many times quicker than Go would here. It is an exhibit.Closeup.
type bitmap struct{ js.Value }

func decode(file string) (bitmap, error) {
	decoded, err := await(worker.Call("decode", file))
	return bitmap{decoded}, err
}

func (b bitmap) Size() image.Point { return image.Pt(b.Get("width").Int(), b.Get("height").Int()) }

func (b bitmap) Render(part image.Rectangle, size image.Point) (*image.NRGBA, error) {
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	js.CopyBytesToGo(pixels.Pix, worker.Call("scale", b.Value, part.Min.X, part.Min.Y, part.Dx(), part.Dy(), size.X, size.Y))
	return pixels, nil
}

// render makes a view from a crop of a file.
func render(file string, crop exhibit.Crop, v exhibit.View) exhibit.Rendering {
	source, err := decode(file)
	if err != nil {
		return exhibit.Rendering{View: v}
	}
	size := v.Size
	if v.Within {
		size = exhibit.Fit(source.Size(), size)
	}
	pixels, _ := source.Render(crop.Part(image.Rectangle{Max: source.Size()}, size), size)
	return raster.Cut(pixels, v)
}
