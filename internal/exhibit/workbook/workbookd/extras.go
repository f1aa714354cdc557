package main

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"puzzlekiosk/internal/exhibit/workbook"
)

// The library gives a worksheet's merges and links only by loading it whole, does not tell an empty formula
// from one with no saved value, and stops at a mistake in the XML without a word. So each is read once more here.

// layout finds a workbook's worksheets.
type layout struct {
	parts      fs.FS
	targets    map[string]string
	Worksheets []struct {
		Name string `xml:"name,attr"`
		ID   string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
	Calculation struct {
		// IsPending is set by programs that save 0 for every formula.
		IsPending bool `xml:"fullCalcOnLoad,attr"`
	} `xml:"calcPr"`
}

func readLayout(parts fs.FS) (*layout, error) {
	const part = "xl/workbook.xml"
	l := &layout{parts: parts}
	l.targets = l.relations(part)
	return l, l.decode(part, func(d *xml.Decoder) error { return d.Decode(l) })
}

func (l *layout) decode(part string, read func(*xml.Decoder) error) error {
	file, err := l.parts.Open(part)
	if err != nil {
		return err
	}
	defer file.Close()
	decoder := xml.NewDecoder(file)
	decoder.CharsetReader = charset.NewReaderLabel
	return read(decoder)
}

// relations returns the parts and addresses that a part refers to, by their IDs.
func (l *layout) relations(part string) map[string]string {
	var list struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	_ = l.decode(path.Join(path.Dir(part), "_rels", path.Base(part)+".rels"), func(d *xml.Decoder) error { return d.Decode(&list) }) // it may have none
	targets := map[string]string{}
	for _, r := range list.All {
		targets[r.ID] = r.Target
	}
	return targets
}

// extras are what the library leaves out of a worksheet's rows. Rows are numbered from 1, and columns from 0.
type extras struct {
	unsaved map[int][]int
	links   map[int]map[int]string
	// merges has the last row of each merged cell, by its first and its column.
	merges map[int]map[int]int
	// spanning has the merged cells that reach the present row, by column.
	spanning map[int]merged
}

type merged struct {
	text   string
	bottom int
}

func (l *layout) extrasOf(name string) (*extras, error) {
	var part string
	for _, w := range l.Worksheets {
		if w.Name == name {
			part = path.Join("xl", strings.TrimPrefix(l.targets[w.ID], "/xl/"))
		}
	}
	s := scan{
		extras:    extras{map[int][]int{}, map[int]map[int]string{}, map[int]map[int]int{}, map[int]merged{}},
		addresses: l.relations(part), isPending: l.Calculation.IsPending,
	}
	return &s.extras, l.decode(part, s.read)
}

// scan is a worksheet's XML while it is read.
type scan struct {
	extras
	addresses map[string]string
	isPending bool

	row, column int
	// These are of the present cell.
	kind, formula, value string
	hasFormula, hasValue bool
}

func (s *scan) read(decoder *xml.Decoder) error {
	var inside string
	for {
		token, err := decoder.Token()
		if err != nil {
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			inside = token.Name.Local
			s.start(token)
		case xml.CharData:
			if inside == "f" {
				s.formula += string(token)
			} else if inside == "v" && s.hasFormula {
				s.value += string(token)
			}
		case xml.EndElement:
			inside = ""
			if token.Name.Local == "c" && s.hasFormula {
				s.endFormula()
			}
		}
	}
}

func (s *scan) start(e xml.StartElement) {
	attribute := func(name string) string {
		for _, a := range e.Attr {
			if a.Name.Local == name {
				return a.Value
			}
		}
		return ""
	}
	switch e.Name.Local {
	case "row":
		number, _ := strconv.Atoi(attribute("r"))
		s.row = cmp.Or(number, s.row+1)
		s.column = -1
	case "c":
		s.column++
		if column, _, err := excelize.CellNameToCoordinates(attribute("r")); err == nil {
			s.column = column - 1
		}
		s.kind, s.formula, s.value = attribute("t"), "", ""
		s.hasFormula, s.hasValue = false, false
	case "f":
		s.hasFormula = true
	case "v":
		s.hasValue = true
	case "mergeCell":
		if column, top, bottom := rowsOf(attribute("ref")); bottom > top {
			put(s.merges, top, column, bottom)
		}
	case "hyperlink":
		address := s.addresses[attribute("id")]
		if column, top, _ := rowsOf(attribute("ref")); address != "" {
			put(s.links, top, column, strings.TrimSuffix(address+"#"+attribute("location"), "#"))
		}
	}
}

var linkFormula = regexp.MustCompile(`^(?i)HYPERLINK\(\s*"([^"]+)"\s*[,)]`)

func (s *scan) endFormula() {
	isUnsaved := !s.hasValue || s.value == "" && s.kind != "str" || s.value == "0" && s.kind == "" && s.isPending
	if isUnsaved && s.column < workbook.MaxColumns {
		s.unsaved[s.row] = append(s.unsaved[s.row], s.column)
	}
	if match := linkFormula.FindStringSubmatch(s.formula); match != nil {
		put(s.links, s.row, s.column, match[1])
	}
}

// rowsOf reads a range such as B2:C5, and gives zeros for one that makes no sense.
func rowsOf(cells string) (column, top, bottom int) {
	first, last, _ := strings.Cut(cells, ":")
	column, top, err := excelize.CellNameToCoordinates(first)
	if err != nil || column > workbook.MaxColumns {
		return 0, 0, 0
	}
	_, bottom, _ = excelize.CellNameToCoordinates(last)
	return column - 1, top, bottom
}

func put[T any](grid map[int]map[int]T, row, column int, value T) {
	if grid[row] == nil {
		grid[row] = map[int]T{}
	}
	grid[row][column] = value
}

// addTo must be given the rows in order.
func (x *extras) addTo(row *workbook.Row) {
	cell := func(column int) *string {
		row.Cells = append(row.Cells, make([]string, max(0, column+1-len(row.Cells)))...)
		return &row.Cells[column]
	}
	for _, column := range x.unsaved[row.Number] {
		*cell(column) = workbook.Unsaved
	}
	row.Links = x.links[row.Number]
	maps.DeleteFunc(x.spanning, func(_ int, m merged) bool { return m.bottom < row.Number })
	if !isBlank(row.Cells) {
		for column, m := range x.spanning {
			*cell(column) = m.text
		}
	}
	for column, bottom := range x.merges[row.Number] {
		x.spanning[column] = merged{*cell(column), bottom}
	}
}
