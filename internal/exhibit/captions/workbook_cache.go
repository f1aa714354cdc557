package captions

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// cachedWorkbook is what was read from a workbook. Parsing one takes longer than all the rest of a listing.
type cachedWorkbook struct {
	Sum        [sha256.Size]byte // of the workbook
	Worksheets []table
}

// table is a worksheet's rows that are not empty, from its header down.
type table struct {
	Name  string
	Lines []int
	Cells [][]string
}

// maxCached allows for JSON's quotes and escapes.
const maxCached = 4 * maxUnpacked

// readWorksheets returns the visible worksheets that have a header. It parses the
// workbook only if cacheFile, which may be "" for none, does not have it as it is now.
func readWorksheets(file, cacheFile string) ([]worksheet, error) {
	data, err := files.Read(file, maxBytes)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(data)
	if all, ok := loadWorksheets(cacheFile, sum); ok {
		return all, nil
	}
	all, err := parseWorkbook(data)
	if err == nil && cacheFile != "" {
		_ = saveWorksheets(cacheFile, sum, all) // without it, the next listing is only slower
	}
	return all, err
}

func loadWorksheets(cacheFile string, sum [sha256.Size]byte) (all []worksheet, ok bool) {
	var cached cachedWorkbook
	data, _ := files.Read(cacheFile, maxCached)
	if json.Unmarshal(data, &cached) != nil || cached.Sum != sum {
		return nil, false
	}
	for _, t := range cached.Worksheets {
		if len(t.Lines) == 0 || len(t.Lines) != len(t.Cells) {
			return nil, false
		}
		rows := make([]row, len(t.Lines))
		for i := range rows {
			rows[i] = row{number: t.Lines[i], cells: t.Cells[i]}
		}
		all = append(all, worksheet{t.Name, asHeader(rows[0]), rows[1:]})
	}
	return all, true
}

func saveWorksheets(cacheFile string, sum [sha256.Size]byte, all []worksheet) error {
	cached := cachedWorkbook{Sum: sum}
	size := 0
	for _, w := range all {
		t := table{Name: w.name}
		for _, r := range append([]row{w.row}, w.rows...) {
			t.Lines = append(t.Lines, r.number)
			t.Cells = append(t.Cells, r.cells)
			for _, cell := range r.cells {
				size += len(cell)
			}
		}
		cached.Worksheets = append(cached.Worksheets, t)
	}
	if size > maxUnpacked {
		return phrase.Errorf("it is too large to cache")
	}
	data, err := json.Marshal(cached)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(cacheFile), 0o755); err != nil {
		return err
	}
	return files.WriteBytes(cacheFile, 0o644, data)
}

// cacheFileFor returns where a sheet is cached if it is a workbook, or "" for nowhere.
func (o Options) cacheFileFor(sheet string) string {
	if o.WorkbookCache == "" {
		return ""
	}
	return filepath.Join(o.WorkbookCache, fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(sheet))))
}
