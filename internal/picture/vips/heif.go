package vips

import (
	"io"
	"slices"
)

// versionSize is the length of the version and flags that some boxes begin with.
const versionSize = 4

// checkHEIF refuses a half-copied HEIC or AVIF, which libvips would fill in, and mends what libheif would reject.
func (s *source) checkHEIF(data *io.SectionReader) error {
	top := boxes(data, 0)
	if !heifComplete(top) {
		return incomplete(s.format)
	}
	meta := boxes(findBox(top, "meta").body, versionSize)
	references := referencesIn(meta)
	s.signal = heifSignal(meta, references)

	// A gain map belongs to two pictures. Before 1.18.2, libheif takes that for damage.
	// Only a picture's list of tiles is needed here, so other such references become padding.
	var patches []patch
	for _, r := range references {
		if r.name != "dimg" && r.targets > 1 {
			patches = append(patches, patch{r.nameAt, "free"})
		}
	}
	if len(patches) == 0 {
		return nil
	}
	return s.mend(data, patches...)
}

func heifComplete(top []box) bool {
	found := false
	for _, b := range top {
		switch {
		case b.cut:
			return found && b.name != "mdat" && b.name != "meta" // some phones add a trailer of their own
		case b.name == "mdat" && endsInZeros(b.body):
			return false
		case b.name == "mdat":
			found = true
		}
	}
	return true
}

// itemID names one of the pictures, tiles or blocks of metadata in a file.
type itemID int64

// idSize is the length of the item IDs in a box, which its version decides.
func idSize(b box) int {
	if numberAt(b.body, 0, 1) == 0 {
		return 2
	}
	return 4
}

// reference links an item to others. Its box's name says how.
type reference struct {
	box
	item, firstTarget itemID
	targets           int64
}

func referencesIn(meta []box) []reference {
	list := findBox(meta, "iref")
	size := idSize(list)
	var all []reference
	for _, b := range boxes(list.body, versionSize) {
		all = append(all, reference{
			box:         b,
			item:        itemID(numberAt(b.body, 0, size)),
			targets:     numberAt(b.body, int64(size), 2),
			firstTarget: itemID(numberAt(b.body, int64(size)+2, size)),
		})
	}
	return all
}

// heifSignal is that of the main picture, or else of its tiles. A phone's file also has an HDR item, which is not read.
func heifSignal(meta []box, references []reference) signal {
	primary := findBox(meta, "pitm")
	items := []itemID{itemID(numberAt(primary.body, versionSize, idSize(primary)))}
	for _, r := range references {
		if r.name == "dimg" && r.item == items[0] {
			items = append(items, r.firstTarget)
			break
		}
	}
	for _, item := range items {
		for _, b := range propertiesOf(meta, item) {
			if b.name == "colr" && string(bytesAt(b.body, 0, 4)) == "nclx" {
				return signal{primaries(numberAt(b.body, 4, 2)), transfer(numberAt(b.body, 6, 2))}
			}
		}
	}
	return signal{}
}

func propertiesOf(meta []box, item itemID) []box {
	parts := boxes(findBox(meta, "iprp").body, 0)
	indexes := propertyIndexes(findBox(parts, "ipma"), item)
	var found []box
	for i, b := range boxes(findBox(parts, "ipco").body, 0) {
		if slices.Contains(indexes, i+1) {
			found = append(found, b)
		}
	}
	return found
}

// propertyIndexes looks an item up in the table of which items have which properties.
func propertyIndexes(table box, item itemID) []int {
	idLength := idSize(table)
	indexLength := 1 + int(numberAt(table.body, 3, 1)&1)
	mask := int64(1)<<(8*indexLength-1) - 1 // the top bit marks a property as essential
	at := int64(versionSize + 4)
	for range min(numberAt(table.body, versionSize, 4), maxBoxes) {
		id := itemID(numberAt(table.body, at, idLength))
		count := numberAt(table.body, at+int64(idLength), 1)
		at += int64(idLength) + 1
		if id == item {
			var indexes []int
			for i := range count {
				indexes = append(indexes, int(numberAt(table.body, at+i*int64(indexLength), indexLength)&mask))
			}
			return indexes
		}
		at += count * int64(indexLength)
	}
	return nil
}
