// Package workbook reads .xlsx files through the program workbookd. The library
// that parses them is slow to start and may need 200 MB, so the game does not link it.
package workbook

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"puzzlekiosk/internal/child"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of a workbook's file, and of what is read from each worksheet.
const (
	MaxBytes   = 8 << 20
	MaxRows    = 20_100 // more than a sheet may have, so that its reader can say so
	MaxColumns = 1000
)

// Worksheet is one that is visible. Its cells are as the spreadsheet shows them.
type Worksheet struct {
	Name string
	// Rows leaves out those that are empty.
	Rows   []Row
	Merges []Merge
}

// Row is numbered from 1.
type Row struct {
	Number int
	Cells  []string
}

// Merge is a cell that spans several rows. Its column is numbered from 1.
type Merge struct {
	Column, Top, Bottom int
	Text                string
}

// Answer is what workbookd prints, as JSON.
type Answer struct {
	Worksheets []Worksheet
	// Refusal says why there are none.
	Refusal phrase.Phrase
}

// ErrMachine is wrapped by the error for a workbook that may be sound, so that it is worth trying again.
var ErrMachine = phrase.Errorf("the kiosk could not read it just now")

// Cache is a folder of Answers, by their workbooks' sums. Parsing one takes longer than all the rest of a listing.
type Cache string

// Read returns the worksheets of a workbook, which it parses only if it has not done so before.
func (c Cache) Read(data []byte, sum exhibit.Sum) ([]Worksheet, error) {
	path := filepath.Join(string(c), string(sum)+".json")
	var answer Answer
	text, _ := os.ReadFile(path)
	if json.Unmarshal(text, &answer) != nil {
		text, err := parse(data)
		if err == nil {
			err = json.Unmarshal(text, &answer)
		}
		if err != nil {
			return nil, phrase.Errorf("%w: %w", ErrMachine, err)
		}
		// Without the cache, the next listing is only slower.
		_ = os.MkdirAll(string(c), 0o755)
		_ = files.WriteBytes(path, 0o644, text)
	}
	if !answer.Refusal.IsZero() {
		return nil, answer.Refusal.Err()
	}
	return answer.Worksheets, nil
}

// Keep removes all but some workbooks from the cache.
func (c Cache) Keep(sums []exhibit.Sum) {
	names, _ := files.Names(string(c))
	for _, name := range names {
		if !slices.Contains(sums, exhibit.Sum(files.Stem(name))) {
			_ = os.Remove(filepath.Join(string(c), name)) // the next listing tries again
		}
	}
}

// These are far beyond what a workbook within its limits needs.
const (
	mostMemory = 1 << 30
	mostTime   = 2 * time.Minute
)

func parse(data []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), mostTime)
	defer cancel()
	var answer bytes.Buffer
	cmd := exec.CommandContext(ctx, program())
	cmd.Stdin = bytes.NewReader(data)
	cmd.Stdout = &answer
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	child.Limit(cmd.Process.Pid, mostMemory, mostTime)
	err := cmd.Wait()
	return answer.Bytes(), err
}

// program finds workbookd where a build or the package puts it, and otherwise leaves it to be found on the PATH.
func program() string {
	const name = "workbookd"
	self, _ := os.Executable()
	for _, dir := range []string{".", "../libexec/puzzle-kiosk"} {
		if path := filepath.Join(filepath.Dir(self), dir, name); filepath.IsAbs(path) && files.Exists(path) {
			return path
		}
	}
	return name
}
