package catalogue

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
	"sync"

	"puzzlekiosk/internal/exhibit"
)

// History has a digest of each cell that sheets have had for one picture, in the order that they were first read.
// It tells a cell that says something new from one in an old copy of a sheet.
type History []uint32

const maxHistory = 200

// Histories never changes. It is most of a large exhibit's Catalogue and no edit alters it, so it is encoded only once.
type Histories struct {
	byName  map[string]History
	encoded func() ([]byte, error)
}

func newHistories(byName map[string]History) Histories {
	return Histories{byName, sync.OnceValues(func() ([]byte, error) { return json.Marshal(byName) })}
}

// Of returns that of a picture.
func (h Histories) Of(name string) History { return h.byName[name] }

// IsZero leaves it out of the JSON.
func (h Histories) IsZero() bool { return len(h.byName) == 0 }

// MarshalJSON gives an object with the pictures' names for keys.
func (h Histories) MarshalJSON() ([]byte, error) { return h.encoded() }

// UnmarshalJSON reverses MarshalJSON.
func (h *Histories) UnmarshalJSON(data []byte) error {
	var byName map[string]History
	err := json.Unmarshal(data, &byName)
	*h = newHistories(byName)
	return err
}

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

// updateHistories adds the cells of some pictures. It keeps the Histories of the pictures that are there,
// and of those that have a Record.
func (e *Exhibit) updateHistories(changed []*Picture) {
	before := e.Catalogue.Histories.byName
	updates := map[string]History{}
	for _, p := range changed {
		if history := before[p.Name].with(p.rows); !slices.Equal(history, before[p.Name]) {
			updates[p.Name] = history
		}
	}
	hasRecord := map[string]bool{}
	for _, r := range e.Catalogue.Records {
		hasRecord[r.Name] = true
	}
	var gone []string
	for name := range before {
		if e.byName[name] == nil && !hasRecord[name] {
			gone = append(gone, name)
		}
	}
	if len(updates)+len(gone) == 0 {
		return
	}
	after := maps.Collect(maps.All(before))
	maps.Copy(after, updates)
	for _, name := range gone {
		delete(after, name)
	}
	e.Catalogue.Histories = newHistories(after)
}
