package sheet

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Cache is a folder of extracts from the sheets that are slow to read: workbooks, and CSVs of whole collections.
type Cache string

// maxCache, in bytes, is where the older ones are removed.
const maxCache = 64 << 20

// cached is an extract as it is stored.
type cached struct {
	Tables       []cachedTable
	UsedCodePage bool
	// Names are those of the pictures that its rows were chosen for, if any have been skipped.
	Names   []string
	Refusal phrase.Phrase
}

type cachedTable struct {
	Name    string
	Lines   []cachedLine // starting with the header
	Skipped int
}

type cachedLine struct {
	Number     int
	Cells      []string
	Links      map[int]string `json:",omitempty"`
	Fault      fault          `json:",omitempty"`
	Unfinished bool           `json:",omitempty"`
}

// load is false unless it has an extract with the rows for some pictures.
func (c Cache) load(key string, names []string) (stored cached, ok bool) {
	file, err := os.Open(filepath.Join(string(c), key))
	if err != nil {
		return cached{}, false
	}
	defer file.Close()
	if json.NewDecoder(file).Decode(&stored) != nil || slices.ContainsFunc(stored.Tables, func(t cachedTable) bool { return len(t.Lines) == 0 }) {
		return cached{}, false
	}
	isNew := func(name string) bool {
		_, found := slices.BinarySearch(stored.Names, name)
		return !found
	}
	hasSkipped := slices.ContainsFunc(stored.Tables, func(t cachedTable) bool { return t.Skipped > 0 })
	return stored, !hasSkipped || !slices.ContainsFunc(names, isNew)
}

// save may fail, which only makes the next reading slower.
func (c Cache) save(key string, stored cached) {
	c.prune()
	_ = files.Write(filepath.Join(string(c), key), 0o644, func(w io.Writer) error { return json.NewEncoder(w).Encode(stored) })
}

// RemoveLeftovers removes what a power cut left of a workbook that was being unpacked.
func (c Cache) RemoveLeftovers() {
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		if entry.IsDir() || files.IsUnfinished(entry.Name()) {
			_ = os.RemoveAll(filepath.Join(string(c), entry.Name())) // one that stays does no harm
		}
	}
}

func (c Cache) prune() {
	entries, _ := os.ReadDir(string(c))
	var all []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			all = append(all, info)
		}
	}
	slices.SortFunc(all, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, info := range all {
		size += info.Size()
		if size > maxCache {
			_ = os.Remove(filepath.Join(string(c), info.Name()))
		}
	}
}

func newCached(x extract, names []string, refusal error) cached {
	if refusal != nil {
		return cached{Refusal: phrase.Of(refusal)}
	}
	stored := cached{UsedCodePage: x.usedCodePage}
	for _, t := range x.tables {
		table := cachedTable{Name: t.name, Skipped: t.skipped}
		for _, l := range slices.Concat([]line{t.header}, t.rows) {
			table.Lines = append(table.Lines, cachedLine{l.number, l.cells, l.links, l.fault, l.unfinished})
		}
		if t.skipped > 0 {
			stored.Names = slices.Sorted(slices.Values(names))
		}
		stored.Tables = append(stored.Tables, table)
	}
	return stored
}

func (stored cached) extract() (extract, error) {
	if !stored.Refusal.IsZero() {
		return extract{}, stored.Refusal.Err()
	}
	x := extract{usedCodePage: stored.UsedCodePage}
	for _, t := range stored.Tables {
		var lines []line
		for _, l := range t.Lines {
			lines = append(lines, line{l.Number, l.Cells, l.Links, l.Fault, l.Unfinished})
		}
		x.tables = append(x.tables, table{t.Name, lines[0], lines[1:], t.Skipped})
	}
	return x, nil
}
