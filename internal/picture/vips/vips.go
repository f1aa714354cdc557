// Package vips is decoderd's work: it takes a curator's picture through libvips, and makes good what that gets wrong.
// It is for one goroutine at a time.
package vips

import (
	"errors"
	"fmt"

	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips/libvips"
)

// maxAspect limits the whole of a picture to this many times the side asked for.
const maxAspect = 6

// Do returns an error only if the process should not go on, as when memory has run out.
func Do(job decoder.Job) (result decoder.Result, err error) {
	switch job.Kind {
	case decoder.KindPicture:
		result.Picture, err = decodePicture(job)
	case decoder.KindLogo:
		result.Whole, err = decodeLogo(job)
	case decoder.KindPart:
		result.Whole, err = decodePart(job)
	case decoder.KindTiles:
		result.IsHDR, err = writeTiles(job)
	default:
		err = fmt.Errorf("no job is called %q", job.Kind)
	}
	if refusal, ok := errors.AsType[*decoder.Refusal](err); ok {
		return decoder.Result{Refusal: refusal}, nil
	}
	return result, err
}

func decodePicture(job decoder.Job) (p decoder.Picture, err error) {
	s, err := open(job, job.Side)
	if err != nil {
		return p, err
	}
	defer s.close()
	squares, err := s.squares(job.Side)
	defer closeAll(squares)
	if err != nil {
		return p, err
	}
	whole, err := s.shrink(job.Side)
	if err != nil {
		return p, err
	}
	defer whole.Close()
	// The squares get the tones and the ground of the whole, so that they match it.
	finish, err := s.finishFor(whole)
	if err != nil {
		return p, err
	}
	p.Squares = make([]decoder.Copy, len(squares))
	for i, square := range squares {
		if p.Squares[i], err = finish.jpeg(square); err != nil {
			return p, err
		}
	}
	p.Whole, p.Small, err = finish.jpegAndSmall(whole)
	return p, err
}

func decodeLogo(job decoder.Job) (decoder.Copy, error) {
	s, err := open(job, job.Side)
	if err != nil {
		return decoder.Copy{}, err
	}
	defer s.close()
	whole, err := s.shrink(job.Side)
	if err != nil {
		return decoder.Copy{}, err
	}
	defer whole.Close()
	finish, err := s.finishFor(whole)
	if err != nil {
		return decoder.Copy{}, err
	}
	return finish.png(whole)
}

// finishOfWhole reads a job's file afresh, with so many pixels across it.
func finishOfWhole(job decoder.Job, side int) (finish, error) {
	s, err := open(job, side)
	if err != nil {
		return finish{}, err
	}
	defer s.close()
	whole, err := s.shrink(side)
	if err != nil {
		return finish{}, err
	}
	defer whole.Close()
	return s.finishFor(whole)
}

func closeAll(images []libvips.Image) {
	for _, m := range images {
		m.Close()
	}
}
