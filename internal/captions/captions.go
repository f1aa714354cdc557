// Package captions reads what a curator says about the pictures: captions.csv,
// as spreadsheets and editors really save it, and failing that the files' names.
package captions

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// FileName is the name of the sheet that labels the folder it is in.
const FileName = "captions.csv"

// The limits of one sheet.
const (
	maxBytes    = 8 << 20
	maxRows     = 20_000
	maxColumns  = 1000
	maxCell     = 2000 // characters
	maxProblems = 100
)

// Label is what the exhibit says about one picture file.
type Label struct {
	// Name is the picture's path, exactly as given to Read.
	Name string
	// Captions are by lower-case language tag, such as "ja" or "pt-br", with "" for
	// the curator's own columns. A translation has only the cells that were filled in.
	Captions map[string]exhibit.Caption
	Crop     exhibit.Crop
	Hidden   bool
}

// Problem is something wrong in a sheet. It costs a cell, a row, or if Line is 0, the sheet.
type Problem struct { //nolint:errname // collected in lists for a curator, never returned as a failure
	// File is the sheet's slash-separated path below the pictures folder.
	File string
	Line int
	Err  error
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %v", p.File, p.Err)
	}
	return fmt.Sprintf("%s, line %d: %v", p.File, p.Line, p.Err)
}

func (p Problem) Unwrap() error { return p.Err }

// picture is a Label in the making.
type picture struct {
	Label
	order   float64
	sortKey string
	// The row that labelled it, if any.
	sheet string
	line  int
}

// Read labels the pictures in dir, whose names are slash-separated paths below it.
// Whatever is wrong, it returns one Label for each name, in the order of the exhibit.
func Read(dir string, names []string) ([]Label, []Problem) {
	pictures := make([]*picture, len(names))
	below := map[string][]*picture{".": nil}
	for i, name := range names {
		pictures[i] = &picture{Label: Label{Name: name, Captions: map[string]exhibit.Caption{}}, order: unordered, sortKey: naturalKey(name)}
		for folder := name; folder != path.Dir(folder); {
			folder = path.Dir(folder)
			below[folder] = append(below[folder], pictures[i])
		}
	}

	var problems []Problem
	for _, folder := range innermostFirst(below) {
		file, passedOver := findSheet(dir, folder)
		problems = append(problems, passedOver...)
		if file != "" {
			s := sheet{file: file, index: newIndex(filepath.Base(filepath.Join(dir, folder)), folder, below[folder])}
			problems = append(problems, s.read(filepath.Join(dir, file))...)
		}
	}

	slices.SortFunc(pictures, func(a, b *picture) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.sortKey, b.sortKey), cmp.Compare(a.Name, b.Name))
	})
	labels := make([]Label, len(pictures))
	for i, p := range pictures {
		own := p.Captions[""]
		if own.Title == "" {
			own.Title = titleFromName(p.Name)
		}
		p.Captions[""] = own
		labels[i] = p.Label
	}
	return labels, problems
}

// innermostFirst lists folders so that the sheet nearest to a picture is the first to label it.
func innermostFirst(below map[string][]*picture) []string {
	var folders []string
	for folder := range below {
		if folder != "." {
			folders = append(folders, folder)
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	return append(folders, ".")
}
