package catalogue

import (
	"hash/crc32"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// History has a digest of each cell that sheets have had for one picture, in the order that they were first read.
// It tells a cell that says something new from one in an old copy of a sheet.
type History []uint32

const maxHistory = 200

func cellDigest(r row, field exhibit.Field) uint32 {
	return crc32.ChecksumIEEE([]byte(field.String() + "=" + r.Values[field]))
}

// rank is higher for a cell that was first read later, and -1 for one that is not there.
func (h History) rank(r row, field exhibit.Field) int { return slices.Index(h, cellDigest(r, field)) }

// with adds the new cells of some rows, which are newest first. It does not change h.
func (h History) with(rows []row) History {
	h = slices.Clip(h)
	for _, r := range slices.Backward(rows) {
		for _, field := range r.Fields {
			if h.rank(r, field) < 0 {
				h = append(h, cellDigest(r, field))
			}
		}
	}
	if len(h) > maxHistory {
		return h.trimmed(rows)
	}
	return h
}

// trimmed drops the oldest cells, but none that a row still has, as that would make it new again.
func (h History) trimmed(rows []row) History {
	inUse := map[uint32]bool{}
	for _, r := range rows {
		for _, field := range r.Fields {
			inUse[cellDigest(r, field)] = true
		}
	}
	excess := len(h) - maxHistory
	kept := slices.DeleteFunc(slices.Clone(h[:excess]), func(digest uint32) bool { return !inUse[digest] })
	return slices.Concat(kept, h[excess:])
}

// updateHistories keeps those of the pictures that are there, and of those that have a Record.
func (e *Exhibit) updateHistories() {
	before := e.Catalogue.Histories
	after := make(map[string]History, len(before))
	for _, r := range e.Catalogue.Records {
		if history, ok := before[r.Name]; ok {
			after[r.Name] = history
		}
	}
	for _, p := range e.Pictures {
		if history := before[p.Name].with(p.rows); len(history) > 0 {
			after[p.Name] = history
		}
	}
	e.Catalogue.Histories = after
}
