// Package vips decodes a curator's picture with libvips, in a child process:
// Go cannot recover from running out of memory, but it can outlive a child.
package vips

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"os"
	"strconv"
	"syscall"
)

// Decode returns the picture in a file: upright, in sRGB, on white, and shrunk
// until its short side is at most side. The error reads well after the file's name.
func Decode(ctx context.Context, path string, side int) (*image.RGBA, error) {
	return DecodeOn(ctx, path, side, color.White)
}

// DecodeOn is Decode with another colour behind the picture, which may be transparent.
func DecodeOn(ctx context.Context, path string, side int, ground color.Color) (*image.RGBA, error) {
	// Opening a pipe would otherwise wait for ever.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	format, err := inspect(file)
	if err != nil {
		return nil, err
	}
	c := child{file: file, format: format, memory: max(minMemoryCap, min(availableMemory(), maxMemoryCap))}
	h, err := c.header(ctx)
	if err != nil {
		return nil, err
	}
	if err := h.admit(format, min(availableMemory(), maxMemoryCap)); err != nil {
		return nil, err
	}
	encoded, err := c.run(ctx, decodeTime, "vips", h.thumbnailArgs(side)...)
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		return nil, damaged(format, err.Error())
	}
	flat := image.NewRGBA(decoded.Bounds())
	draw.Draw(flat, flat.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, decoded, image.Point{}, draw.Over)
	return flat, nil
}

// inspect does the checks that need no decoder.
func inspect(file *os.File) (format, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return "", unreadable(err)
	case info.Mode().Type()&fs.ModeType != 0:
		return "", &Refusal{Reason: "it is not an ordinary file", Remedy: "put the picture itself here"}
	case info.Size() == 0:
		return "", &Refusal{Reason: "it is empty", Remedy: "copy it again"}
	case info.Size() > MaxBytes:
		return "", &Refusal{Reason: fmt.Sprintf("it is %d MB, and the limit is %d MB", info.Size()/1e6, int(MaxBytes/1e6)), Remedy: saveSmaller}
	}
	format, err := sniff(file)
	if err == nil && !format.complete(file, info.Size()) {
		err = damaged(format, "it stops before its end")
	}
	return format, err
}

// A panorama is kept to this many times the side asked for.
const maxAspect = 6

func (h header) thumbnailArgs(side int) []string {
	long, short := float64(max(h.width, h.height)), float64(min(h.width, h.height))
	// A square box does not depend on which way up the picture is.
	box := min(int(math.Ceil(long*float64(side)/short)), maxAspect*side)
	if short*float64(box) < long {
		box = int(math.Ceil(long / short)) // no side may vanish
	}
	args := []string{
		"thumbnail", inputPath, ".png[compression=1,strip]", strconv.Itoa(box), "--height", strconv.Itoa(box),
		"--size", "down", "--fail-on", "error",
	}
	switch {
	case !h.profiled:
		return args // exporting would shift its colours
	case h.interpretation == "cmyk":
		// Only on this route does thumbnail honour a CMYK file's own profile.
		return append(args, "--export-profile", "srgb", "--linear")
	case h.interpretation == "srgb" || h.interpretation == "rgb16":
		return append(args, "--export-profile", "srgb", "--import-profile", "srgb") // in case its own is unusable
	default:
		return append(args, "--export-profile", "srgb")
	}
}
