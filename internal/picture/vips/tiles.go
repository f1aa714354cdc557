package vips

import (
	"fmt"
	"image/color"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/picture/vips/libvips"
	"puzzlekiosk/internal/words/phrase"
)

func writeTiles(job decoder.Job) (isHDR bool, err error) {
	s, err := open(job, job.Side)
	if err != nil {
		return false, err
	}
	defer s.close()
	if s.signal.isHDR() {
		return true, nil
	}
	ground, err := s.ground(job)
	if err != nil {
		return false, err
	}
	var archive []byte
	err = s.useShrunk(job.Side, func(m libvips.Image) (err error) {
		archive, err = m.Encode(fmt.Sprintf(".szi[tile_size=%d,overlap=0,suffix=.jpg[Q=90,subsample_mode=on,background=%d]]", decoder.TileSide, ground.Y))
		return err
	})
	if err != nil {
		return false, err
	}
	if err := files.WriteBytes(string(job.Output), 0o644, archive); err != nil {
		return false, &decoder.Refusal{Reason: phrase.Of(err), Remedy: phrase.New("try again"), Temporary: true}
	}
	return false, nil
}

// ground returns what the whole picture is laid on.
func (s *source) ground(job decoder.Job) (color.Gray, error) {
	const glance = 480
	if mayHaveAlpha := s.bands%2 == 0; !mayHaveAlpha {
		return color.Gray{Y: 0xff}, nil
	}
	f, err := finishOfWhole(job, glance)
	if err != nil {
		return color.Gray{}, err
	}
	return color.GrayModel.Convert(f.ground).(color.Gray), nil
}
