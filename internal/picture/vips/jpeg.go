package vips

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/filetype"
)

const endMarker = "\xff\xd9"

// The markers of a JPEG that matter here.
const (
	markerBaseline    = 0xc0
	markerExtended    = 0xc1
	markerProgressive = 0xc2
	markerRestart     = 0xd0 // the first of eight
	markerEnd         = 0xd9
	markerScan        = 0xda
)

// checkJPEG refuses a half-copied file, and mends one that lacks only its end marker.
func (s *source) checkJPEG(data *io.SectionReader) error {
	if endsWith(data, endMarker) {
		return nil
	}
	var scans jpegScans
	for marker, segment := range jpegSegments(data) {
		switch marker {
		case markerEnd:
			return nil // other data follows it
		case markerBaseline, markerExtended, markerProgressive:
			scans.addFrame(segment, marker == markerProgressive)
		case markerScan:
			scans.addScan(segment)
		}
	}
	// libjpeg would accept both of these: zeros are valid data, and a progressive picture may stop after any scan.
	if endsInZeros(data) || !scans.complete() {
		return incomplete(filetype.JPEG)
	}
	s.strict = true // only libjpeg can tell whether the last scan is whole, and it only warns
	return s.mend(data, patch{data.Size(), endMarker})
}

// jpegSegments yields each marker, with its segment, as far as the end marker.
// It does not look inside segments, which may hold a thumbnail's own markers.
func jpegSegments(file io.ReaderAt) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		r := bufio.NewReader(io.NewSectionReader(file, 0, exhibit.MaxFileBytes))
		for {
			marker, err := nextMarker(r)
			if err != nil {
				return
			}
			if marker == markerEnd {
				yield(marker, nil)
				return
			}
			var length uint16 // which counts its own two bytes
			if err := binary.Read(r, binary.BigEndian, &length); err != nil {
				return
			}
			segment := make([]byte, max(2, length)-2)
			if _, err := io.ReadFull(r, segment); err != nil || !yield(marker, segment) {
				return
			}
		}
	}
}

// nextMarker returns the next marker that is the end, or that begins a segment.
func nextMarker(r *bufio.Reader) (byte, error) {
	for {
		if _, err := r.ReadSlice(0xff); errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		next, err := r.Peek(1)
		if err != nil {
			return 0, err
		}
		if next[0] >= markerBaseline && next[0] < markerRestart || next[0] >= markerEnd && next[0] != 0xff {
			return r.ReadByte()
		}
	}
}

// jpegScans is how much of a picture its scans have begun to deliver.
type jpegScans struct {
	progressive bool
	// finished has, for each component, a bit for each of the 64 coefficients that a scan gives in full.
	// It is empty for arithmetic coding, where libjpeg cannot tell that a scan stops early.
	finished map[byte]uint64
}

func (j *jpegScans) addFrame(segment []byte, progressive bool) {
	const firstComponent, componentSize = 6, 3
	j.progressive = progressive
	j.finished = map[byte]uint64{}
	for at := firstComponent; at < len(segment); at += componentSize {
		j.finished[segment[at]] = 0
	}
}

func (j *jpegScans) addScan(segment []byte) {
	const firstComponent, componentSize, tailSize = 1, 2, 3
	if len(segment) < firstComponent+tailSize || j.finished == nil {
		return
	}
	tail := len(segment) - tailSize
	coefficients := uint64(math.MaxUint64)
	if j.progressive {
		first, last := segment[tail], segment[tail+1]
		bitsToCome := segment[tail+2] & 0x0f
		if bitsToCome > 0 {
			return
		}
		coefficients = uint64(1)<<(last+1) - uint64(1)<<first
	}
	for at := firstComponent; at < tail; at += componentSize {
		j.finished[segment[at]] |= coefficients
	}
}

func (j *jpegScans) complete() bool {
	for _, coefficients := range j.finished {
		if coefficients != math.MaxUint64 {
			return false
		}
	}
	return len(j.finished) > 0
}
