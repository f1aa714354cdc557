package captions

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
)

// missingError is the error for a picture that is not in the exhibit. It is an fs.ErrNotExist.
type missingError string

func (e missingError) Error() string {
	return fmt.Sprintf("there is no picture %q", suggest.Clip(string(e)))
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

// Edit lets change alter a picture's label, and sets only the cells that then differ.
func (b *Book) Edit(name string, change func(*Label)) error {
	p := b.pictures[name]
	if p == nil {
		return missingError(name)
	}
	before, after := p.label(), p.label()
	change(&after)
	if after.Crop > exhibit.Whole {
		return fmt.Errorf("there is no crop number %d", after.Crop)
	}
	cells := difference(before, after)
	for _, cell := range cells {
		if c, _ := parseColumn(columnName(cell.Column)); c.field == "" || c.language == "" && cell.Column != c.field {
			return fmt.Errorf("%q does not end in a language's code", suggest.Clip(cell.Column))
		}
		if err := checkCell(cell.Text); err != nil {
			return fmt.Errorf("%s: %w", cell.Column, err)
		}
	}
	return b.Put(name, cells)
}

// difference returns the cells that turn one label into another.
func difference(before, after Label) (cells Row) {
	tags := slices.AppendSeq(slices.Collect(maps.Keys(before.Captions)), maps.Keys(after.Captions))
	slices.Sort(tags)
	for _, tag := range slices.Compact(tags) {
		was, is := texts(before.Captions[tag]), texts(after.Captions[tag])
		for i, field := range translatable {
			if text := tidy(is[i]); text != was[i] {
				cells = append(cells, Cell{strings.TrimSuffix(field+"_"+tag, "_"), asCell(text)})
			}
		}
	}
	if after.Crop != before.Crop {
		cells = append(cells, Cell{"crop", after.Crop.String()})
	}
	if after.Hidden != before.Hidden {
		cells = append(cells, hiddenCell(after.Hidden))
	}
	return cells
}

// texts is in the order of translatable.
func texts(c exhibit.Caption) [3]string { return [...]string{c.Title, c.Credit, c.Description} }

func hiddenCell(hidden bool) Cell {
	if hidden {
		return Cell{"hidden", "yes"}
	}
	return Cell{"hidden", ""}
}

// checkCell refuses a tidy cell that would not be read back.
func checkCell(text string) error {
	if err := checkText(clean(text)); err != nil {
		return err
	}
	if decoded, err := files.DecodeText([]byte(`"` + text)); err != nil || decoded.Garbled != nil {
		return errors.New("some of its letters are garbled; type them again")
	}
	if clean(text) == "" && text != "" {
		return fmt.Errorf("%s stands for an empty cell", text)
	}
	return nil
}

// Move gives a picture a place in the order, or the nearest that there is, and numbers them all from 1.
func (b *Book) Move(name string, to int) error {
	moved := b.pictures[name]
	if moved == nil {
		return missingError(name)
	}
	order := b.ordered()
	from, to := slices.Index(order, moved), max(0, min(to, len(order)-1))
	if from == to {
		return nil
	}
	for i, p := range slices.Insert(slices.Delete(order, from, from+1), to, moved) {
		if p.order == float64(i+1) {
			continue
		}
		// Another picture that no row can name only stays at the end.
		if err := b.put(p, Row{orderCell(i)}); err != nil && p == moved {
			return err
		}
	}
	return nil
}

func orderCell(place int) Cell { return Cell{"order", strconv.Itoa(place + 1)} }

// Expect prepares for new pictures. A row may give only part of a name, and if
// a newcomer would fit that too, the name is now written in full.
func (b *Book) Expect(names ...string) {
	loosest := func(name string) string { return stem(path.Base(foldName(name))) }
	coming := map[string]bool{}
	for _, name := range names {
		coming[loosest(name)] = true
	}
	for _, p := range b.ordered() {
		if e := p.row; e != nil && coming[loosest(p.Name)] {
			if name := e.sheet.nameOf(p); e.sheet.cell(e.cells, fileColumn) != tidy(name) {
				b.touch(e.sheet)
				e.set(Cell{"file", asCell(name)})
			}
		}
	}
}

// put sets cells in the row that labels a picture, adding one if need be.
func (b *Book) put(p *picture, cells Row) error {
	if p.row == nil {
		s := b.sheetFor(p)
		name := s.nameOf(p)
		if !CanName(name) || !slices.Equal(s.index.find(tidy(name)), []*picture{p}) {
			return fmt.Errorf("the name %q cannot be written in %s; rename the file", p.Name, FileName)
		}
		p.row = s.addRow(name)
	}
	b.touch(p.row.sheet)
	for _, cell := range cells {
		p.row.set(cell)
		if columnName(cell.Column) != hiddenColumn.field {
			continue
		}
		was := p.Hidden
		if p.Hidden, _ = parseHidden(clean(cell.Text)); was && !p.Hidden {
			b.reveal(p)
		}
	}
	return nil
}

// CanName reports whether a file's name is still itself when read from a sheet.
func CanName(name string) bool { return checkCell(asCell(tidy(name))) == nil }

// sheetFor returns the nearest sound sheet above a picture, or else the top folder's.
func (b *Book) sheetFor(p *picture) *sheet {
	for folder := path.Dir(p.Name); folder != "."; folder = path.Dir(folder) {
		if s := b.sheets[folder]; s != nil && !s.misread {
			return s
		}
	}
	return b.top()
}

func (b *Book) top() *sheet {
	if s := b.sheets["."]; s != nil {
		return s
	}
	return b.addSheet(FileName)
}

// touch marks a sheet for saving. Its broken rows will live on only in the copy that is kept aside.
func (b *Book) touch(s *sheet) {
	if s.changed {
		return
	}
	s.changed = true
	for _, e := range s.entries {
		if e.broken {
			b.release(e)
		}
	}
}

// reveal stops other rows than its own from hiding a picture.
func (b *Book) reveal(p *picture) {
	for _, s := range b.sheets {
		for _, e := range s.entries {
			if slices.Contains(e.hides, p) {
				b.touch(s)
				e.set(hiddenCell(false))
				b.release(e)
			}
		}
	}
}

// release leaves the hiding that a stray row did to the pictures' own rows.
func (b *Book) release(e *entry) {
	hides := e.hides
	e.hides = nil
	for _, p := range hides {
		if p.Hidden {
			_ = b.put(p, Row{hiddenCell(true)}) // a row has named it, so one can
		}
	}
}
