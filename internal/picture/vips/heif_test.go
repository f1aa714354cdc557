package vips

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
	"testing"
)

var version = make([]byte, versionSize)

func boxed(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(8+len(body))), []byte(name), body)
}

func reader(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func bodyOf(b box) []byte { return bytesAt(b.body, 0, int(b.body.Size())) }

// withMeta changes the bodies of the boxes in a file's meta box, or adds them. The new meta box
// goes last, and the old one becomes padding, so that the offsets of the pixels stay true.
func withMeta(data []byte, changes map[string]func(old box) []byte) []byte {
	meta := findBox(boxes(reader(data), 0), "meta")
	children := boxes(meta.body, versionSize)
	body := slices.Clone(version)
	for _, b := range children {
		if changes[b.name] == nil {
			body = append(body, boxed(b.name, bodyOf(b))...)
		}
	}
	for name, change := range changes {
		body = append(body, boxed(name, change(findBox(children, name)))...)
	}
	changed := slices.Concat(data, boxed("meta", body))
	copy(changed[meta.nameAt:], "free")
	return changed
}

// withSignal gives every item of a HEIC or AVIF the signal in the place of any that it had.
func withSignal(data []byte, s signal) []byte {
	const bt601, fullRange = 6, 0x80 // as libvips encodes
	colour := boxed("colr", []byte{'n', 'c', 'l', 'x', 0, byte(s.primaries), 0, byte(s.transfer), 0, bt601, fullRange})
	return withMeta(data, map[string]func(box) []byte{"iprp": func(old box) []byte {
		parts := boxes(old.body, 0)
		var properties [][]byte
		for _, b := range boxes(findBox(parts, "ipco").body, 0) {
			if b.name == "colr" {
				b.name = "free"
			}
			properties = append(properties, boxed(b.name, bodyOf(b)))
		}
		properties = append(properties, colour)
		table := bodyOf(findBox(parts, "ipma"))
		longer := slices.Clone(table[:8])
		for rest := table[8:]; len(rest) > 0; rest = rest[3+rest[2]:] {
			longer = slices.Concat(longer, rest[:2], []byte{rest[2] + 1}, rest[3:3+rest[2]], []byte{byte(len(properties))})
		}
		return slices.Concat(boxed("ipco", properties...), boxed("ipma", longer))
	}})
}

// libvips stores transparency as an auxiliary picture, as a phone does its gain map.
func TestAnAuxiliaryPictureMayBelongToTwo(t *testing.T) {
	m := card(quarters)
	m.Pix[3] = 0
	phone := withMeta(converted(t, m, ".heic[Q=90]", "copy"), map[string]func(box) []byte{"iref": func(old box) []byte {
		list := slices.Clone(version)
		for _, b := range boxes(old.body, versionSize) {
			body := bodyOf(b)
			if b.name == "auxl" {
				body[3] = 2
				body = append(body, 0, 99)
			}
			list = append(list, boxed(b.name, body)...)
		}
		return list
	}})
	if !bytes.Contains(phone, []byte("\x00\x00\x00\x10auxl")) {
		t.Fatal("the file has no reference with two targets")
	}
	path := saved(t, "IMG_0001.HEIC", phone)
	expectCard(t, path, wide, quarters, 3)
	if now, _ := os.ReadFile(path); !bytes.Equal(now, phone) {
		t.Error("the original was changed")
	}
}

func TestTheSignalIsThatOfTheMainPicture(t *testing.T) {
	// Item 1 is a grid of the tile 2, which is sRGB. Item 3 is PQ.
	properties := boxed("iprp",
		boxed("ipco", boxed("colr", []byte("nclx\x00\x09\x00\x10")), boxed("colr", []byte("nclx\x00\x01\x00\x0d"))),
		boxed("ipma", version, []byte{0, 0, 0, 3, 0, 1, 0, 0, 2, 1, 0x82, 0, 3, 1, 0x81}))
	tiles := boxed("iref", version, boxed("dimg", []byte{0, 1, 0, 1, 0, 2}))
	for primary, want := range map[byte]signal{1: {primariesSRGB, 13}, 3: {9, transferPQ}, 4: {}} {
		meta := boxes(reader(slices.Concat(boxed("pitm", version, []byte{0, primary}), tiles, properties)), 0)
		if got := heifSignal(meta, referencesIn(meta)); got != want {
			t.Errorf("item %d has the signal %v, want %v", primary, got, want)
		}
	}
}
