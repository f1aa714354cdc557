package vips

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"puzzlekiosk/internal/exhibit/filetype"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips/libvips"
)

// finish makes files of a picture that has been shrunk, and of parts of it.
type finish struct {
	format filetype.Type
	// tone is nil for a picture that is opaque and not HDR, whose pixels need never leave libvips.
	tone   func(image.Image) image.Image
	ground color.Color
}

func (s *source) needsFinish(m libvips.Image) bool { return s.signal.isHDR() || m.HasAlpha() }

func (s *source) finishFor(whole libvips.Image) (finish, error) {
	f := finish{format: s.format, ground: color.White}
	if !s.needsFinish(whole) {
		return f, nil
	}
	pixels, err := f.pixels(whole)
	if err != nil {
		return f, err
	}
	f.tone = s.signal.toneMapFor(pixels)
	f.ground = groundFor(f.tone(pixels))
	return f, nil
}

// pixels goes through a PNG, since libvips can make one of any kind of samples.
func (f finish) pixels(m libvips.Image) (image.Image, error) {
	data, err := m.Encode(toPNG)
	if err != nil {
		return nil, explain(f.format, err)
	}
	pixels, err := png.Decode(bytes.NewReader(data))
	return pixels, explain(f.format, err)
}

// opaque returns a picture as it is to be seen.
func (f finish) opaque(m libvips.Image) (libvips.Image, error) {
	if f.tone == nil {
		if colourSpace(m.Interpretation()) == spaceCMYK {
			return m.Apply("colourspace", "space=srgb")
		}
		return m.InMemory()
	}
	pixels, err := f.pixels(m)
	if err != nil {
		return libvips.Image{}, err
	}
	flat := flatten(f.tone(pixels), f.ground)
	withAlpha, err := libvips.FromRGBA(flat.Pix, flat.Rect.Size())
	if err != nil {
		return libvips.Image{}, err
	}
	return chain(withAlpha, step{"extract_band", []string{"band=0", "n=3"}}, step{"copy", []string{"interpretation=srgb"}})
}

func (f finish) jpeg(m libvips.Image) (decoder.Copy, error) {
	opaque, err := f.opaque(m)
	if err != nil {
		return decoder.Copy{}, explain(f.format, err)
	}
	defer opaque.Close()
	return f.encode(opaque, toJPEG)
}

func (f finish) jpegAndSmall(m libvips.Image) (full, small decoder.Copy, err error) {
	opaque, err := f.opaque(m)
	if err != nil {
		return full, small, explain(f.format, err)
	}
	defer opaque.Close()
	full, err = f.encode(opaque, toJPEG)
	if err != nil || shortSide(full.Size) <= decoder.SmallSide {
		return full, full, err
	}
	shrunk, err := opaque.Apply("resize", fmt.Sprint("scale=", decoder.SmallSide/float64(shortSide(full.Size))), "kernel=cubic")
	if err != nil {
		return full, small, explain(f.format, err)
	}
	defer shrunk.Close()
	small, err = f.encode(shrunk, toJPEG)
	return full, small, err
}

// png has no ground behind it.
func (f finish) png(m libvips.Image) (decoder.Copy, error) {
	if f.tone == nil {
		return f.encode(m, toPNG)
	}
	pixels, err := f.pixels(m)
	if err != nil {
		return decoder.Copy{}, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, flatten(f.tone(pixels), color.Transparent))
	return decoder.Copy{Data: file.Bytes(), Size: sizeOf(m)}, err
}

func (f finish) encode(m libvips.Image, form string) (decoder.Copy, error) {
	data, err := m.Encode(form)
	return decoder.Copy{Data: data, Size: sizeOf(m)}, explain(f.format, err)
}
