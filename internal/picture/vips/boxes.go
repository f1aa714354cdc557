package vips

import "io"

// box is the unit that HEIC, AVIF, JPEG 2000 and JPEG XL files are built of.
type box struct {
	name string
	// nameAt is where the name is in the file.
	nameAt int64
	body   *io.SectionReader
	// cut is set if its length is not what its parent has room for. It is then the last.
	cut bool
}

// maxBoxes bounds the work on a file that is nothing but boxes.
const maxBoxes = 10_000

// boxes lists the boxes in a file, or in a box's body, from an offset.
func boxes(data *io.SectionReader, offset int64) []box {
	file, start, _ := data.Outer()
	var all []box
	for offset+8 <= data.Size() && len(all) < maxBoxes {
		room := data.Size() - offset
		length := numberAt(data, offset, 4)
		head := int64(8)
		switch length {
		case 0:
			length = room
		case 1:
			length = numberAt(data, offset+8, 8)
			head = 16
		}
		cut := length < head || length > room
		if cut {
			length = room
		}
		all = append(all, box{
			name:   string(bytesAt(data, offset+4, 4)),
			nameAt: start + offset + 4,
			body:   io.NewSectionReader(file, start+offset+head, max(0, length-head)),
			cut:    cut,
		})
		offset += length
	}
	return all
}

// findBox returns the first box with a name, or else an empty one.
func findBox(all []box, name string) box {
	for _, b := range all {
		if b.name == name {
			return b
		}
	}
	return box{body: io.NewSectionReader(nil, 0, 0)}
}
