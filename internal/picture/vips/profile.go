package vips

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"strings"
)

// profileHeadSize is the length of an ICC profile's header.
const profileHeadSize = 128

// profileSuits reports whether the present file's profile, of so many bytes, is whole and is for its kind of pixels.
// Given any other, libvips may refuse the picture or turn it grey. A scan that was made grey often keeps its RGB profile.
func (s *source) profileSuits(ctx context.Context, size int) (bool, error) {
	head, err := s.profileHead(ctx)
	if err != nil || len(head) < profileHeadSize {
		return false, err
	}
	wanted := "RGB "
	switch {
	case strings.HasPrefix(string(s.space), "lab"):
		return false, nil // its numbers are colours already
	case s.space == spaceCMYK:
		wanted = "CMYK"
	case s.bands < 3:
		wanted = "GRAY"
	}
	whole := int64(binary.BigEndian.Uint32(head)) <= int64(size) && string(head[36:40]) == "acsp"
	return whole && string(head[16:20]) == wanted, nil
}

// profileHead returns at least the header of the profile, if it has one.
func (s *source) profileHead(ctx context.Context) ([]byte, error) {
	if s.loader == loaderJPEG { // most photographs, which are spared a child
		return jpegProfileHead(s.file), nil
	}
	var out strings.Builder
	err := s.run(ctx, headerTime, command{program: "vipsheader", args: []string{"-f", "icc-profile-data", s.input()}}, &out)
	if err != nil {
		return nil, err
	}
	profile, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(out.String())) // too short, if it fails
	return profile, nil
}
