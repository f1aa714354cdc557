package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"image/png"
	"io"
	"os"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/raster"
)

// prepareSide is the largest square that prepare writes.
const prepareSide = 1080

func prepare(ctx context.Context, c *call) error {
	in, out := c.args[0], c.args[1]
	source, _ := os.Stat(in)
	target, _ := os.Stat(out)
	if source != nil && target != nil && os.SameFile(source, target) {
		return errors.New("IN and OUT are the same file, and an original is never changed")
	}
	decoders := decoder.NewPool(1)
	defer decoders.Rest()
	picture, err := decoders.Decode(ctx, in, prepareSide)
	if err != nil {
		return fmt.Errorf("%s: %w", in, err)
	}
	pixels, err := jpeg.Decode(bytes.NewReader(picture.Sharpest().Data))
	if err != nil {
		return err
	}
	square := raster.Scale(pixels, exhibit.Centre, exhibit.Centre.Shape(pixels.Bounds().Size()))
	encode := func(w io.Writer) error { return png.Encode(w, square) }
	if target != nil && !target.Mode().IsRegular() { // such as /dev/stdout, which must not be replaced
		err = writeInto(out, encode)
	} else {
		err = files.Write(out, 0o644, encode)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", out, err)
	}
	return nil
}

func writeInto(path string, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f), f.Close())
}
