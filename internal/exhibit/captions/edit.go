package captions

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// missingError is the error for a picture that is not in the exhibit. It is an fs.ErrNotExist.
type missingError string

func (e missingError) Error() string { return e.Phrase().String() }

func (e missingError) Phrase() phrase.Phrase {
	return phrase.New("there is no picture %q", suggest.Clip(string(e)))
}

func (missingError) Unwrap() error { return fs.ErrNotExist }

// Present returns those of names that are pictures, once each. It fails if there are none.
func (ed *Editor) Present(names []string) (present []string, err error) {
	seen := map[string]bool{}
	for _, name := range names {
		if ed.pictures[name] != nil && !seen[name] {
			present = append(present, name)
		}
		seen[name] = true
	}
	if len(present) == 0 {
		return nil, missingError(strings.Join(names, ", "))
	}
	return present, nil
}

// Edit lets change alter a picture's label, and sets only the cells that then differ.
func (ed *Editor) Edit(name string, change func(*Label)) error {
	p := ed.pictures[name]
	if p == nil {
		return missingError(name)
	}
	before, after := ed.label(p), ed.label(p)
	change(&after)
	if before.Captions[""].Title != "" && after.Captions[""].Title == "" {
		after.untitled = true
	}
	cells := difference(before, after)
	for i, cell := range cells {
		c := columnOf(cell.Column)
		if c.language == "" && !isLabelField(cell.Column) {
			return phrase.Errorf("%q does not end in a language's code", suggest.Clip(cell.Column))
		}
		if err := checkCell(cell.Text); err != nil {
			return phrase.Errorf("%s: %w", cell.Column, err)
		}
		if c.field == creditField && p.credits()[c.language].isJoined() {
			cells[i] = Cell{Column: column{wholeCreditField, c.language}.heading(), Text: cmp.Or(cell.Text, noCredit)}
		}
	}
	if !maps.Equal(before.Captions, after.Captions) {
		cells = append(ed.displaceMetadata(p, after), cells...)
	}
	return ed.Put(name, cells)
}

// displaceMetadata returns the cells that a row needs in order to stand in for a picture's metadata, once it has the label after.
func (ed *Editor) displaceMetadata(p *picture, after Label) (cells Row) {
	if _, source := ed.fallback(p); source != "" {
		written, _ := ed.written(p)
		cells = captionCells(written) // for the fields that are not being changed
	}
	own := after.Captions[""]
	if own.Title == titleFromName(p.Name) {
		own.Title = ""
	}
	saysNothing := onlyExtras(own) && after.texts("")[0] != noTitle
	if saysNothing && ed.options.Metadata != nil && len(ed.options.Metadata(p.Name)) > 0 {
		cells = append(cells, Cell{Column: wholeCreditField, Text: noCredit})
	}
	return cells
}

// difference returns the cells that turn one label into another.
func difference(before, after Label) (cells Row) {
	tags := slices.AppendSeq(slices.Collect(maps.Keys(before.Captions)), maps.Keys(after.Captions))
	slices.Sort(tags)
	for _, tag := range slices.Compact(tags) {
		was, is := before.texts(tag), after.texts(tag)
		for i, field := range captionFields {
			text := stripInvisible(is[i])
			if text == was[i] {
				continue
			}
			if field != linkField {
				text = captionCell(text)
			}
			cells = append(cells, Cell{Column: column{field, tag}.heading(), Text: text})
		}
	}
	if after.Crop != before.Crop {
		cells = append(cells, Cell{Column: cropField, Text: after.Crop.String()})
	}
	if after.Hidden != before.Hidden {
		cells = append(cells, hiddenCell(after.Hidden))
	}
	return cells
}

func captionCell(text string) string { return escapeFormula(escapeHTML(text)) }

// Paragraphs returns a description as it would be read back from a sheet.
func Paragraphs(text string) string { return stripInvisible(lineEnds.Replace(text)) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Line returns a title or a credit as it would be read back from a sheet.
func Line(text string) string { return oneLine(Paragraphs(text)) }

// CheckCaption says why a sheet cannot hold a text from Paragraphs or Line.
func CheckCaption(text string) error { return checkCell(captionCell(text)) }

// LanguageKey returns the key in a Label's Captions for a language's code.
func LanguageKey(code string) (string, error) {
	key := columnOf(column{titleField, code}.heading()).language
	if key == "" && code != "" {
		return "", phrase.Errorf("%q is not a language's code", suggest.Clip(code))
	}
	return key, nil
}

func hiddenCell(hidden bool) Cell {
	if hidden {
		return Cell{Column: hiddenField, Text: "yes"}
	}
	return Cell{Column: hiddenField, Text: ""}
}

// checkCell refuses a cell that would not be read back as it was written.
func checkCell(text string) error {
	if lostItsLetters(text) {
		return phrase.Errorf("it has question marks and no letters, which is what a damaged sheet has")
	}
	if err := checkText(plainText(clean(text))); err != nil {
		return err
	}
	if strings.ContainsRune(text, files.Replacement) {
		return phrase.Errorf("some of its characters are damaged; type them again")
	}
	if clean(text) == "" && text != "" {
		return phrase.Errorf("%s stands for an empty cell", text)
	}
	return nil
}

// Disambiguate writes in full each shortened file name that would also fit one of the new pictures.
func (ed *Editor) Disambiguate(newNames ...string) {
	shortest := func(name string) string { return stem(path.Base(foldName(name))) }
	clashes := map[string]bool{}
	for _, name := range newNames {
		clashes[shortest(name)] = true
	}
	for _, p := range ed.ordered() {
		if !clashes[shortest(p.Name)] {
			continue
		}
		if p.row != nil && !p.row.byKey {
			ed.nameInFull(p.row, p)
		}
		for _, r := range p.detailRows {
			ed.nameInFull(r.entry, p)
		}
	}
}

func (ed *Editor) nameInFull(e *entry, p *picture) {
	fullName := e.sheet.nameOf(p)
	if e.sheet.cell(e.cells, fileColumn) != stripInvisible(fullName) {
		ed.markChanged(e.sheet)
		e.set(Cell{Column: fileField, Text: escapeFormula(fullName)})
	}
}

// put sets cells in the row that labels a picture, adding one if need be.
func (ed *Editor) put(p *picture, cells Row) error {
	if p.row == nil {
		s := ed.sheetFor(p)
		name := s.nameOf(p)
		if !CanName(name) || !slices.Equal(s.index.find(stripInvisible(name)), []*picture{p}) {
			return phrase.Errorf("the name %q cannot be written in %s; rename the file", p.Name, FileName)
		}
		p.row = s.addRow(name)
	}
	if s := p.row.sheet; s.edits != nil && s.unreadable && slices.ContainsFunc(cells, isNotHiding) {
		return phrase.Errorf("%s cannot be read, so pictures can only be hidden or shown until it is mended", s.file)
	}
	ed.markChanged(p.row.sheet)
	for _, cell := range cells {
		p.row.set(cell)
		switch cell.meaning() {
		case orderColumn:
			p.order, _ = parseOrder(clean(cell.Text))
		case hiddenColumn:
			wasHidden := p.Hidden
			p.Hidden, _ = parseHidden(clean(cell.Text))
			if wasHidden && !p.Hidden {
				if err := ed.clearOtherHides(p); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func isNotHiding(cell Cell) bool { return columnOf(cell.Column) != hiddenColumn }

// CanName reports whether a file's name can be written in a sheet and read back.
func CanName(name string) bool { return checkCell(escapeFormula(stripInvisible(name))) == nil }

// sheetFor returns the nearest sheet above a picture that was read properly, or else the top folder's.
func (ed *Editor) sheetFor(p *picture) *sheet {
	for folder := path.Dir(p.Name); folder != "."; folder = path.Dir(folder) {
		if s := ed.sheets[folder]; s != nil && !s.misread && !s.unreadable {
			return s
		}
	}
	return ed.topSheet()
}

func (ed *Editor) topSheet() *sheet {
	if s := ed.sheets["."]; s != nil {
		return s
	}
	return ed.addSheet(FileName)
}

// markChanged marks a sheet for saving. Broken rows are not written, so what they hide moves to other rows.
func (ed *Editor) markChanged(s *sheet) {
	if s.changed {
		return
	}
	s.changed = true
	for _, e := range s.entries {
		if e.broken && (s.edits == nil || s.edits.damaged) { // a workbook keeps its rows, but not damaged edits
			ed.moveHidesToOwnRows(e)
		}
	}
}

// clearOtherHides clears the hidden cell of every other row that hides a picture.
func (ed *Editor) clearOtherHides(p *picture) error {
	for _, s := range ed.sheets {
		for _, e := range s.entries {
			switch {
			case !slices.Contains(e.hides, p):
			case s.edits == nil:
				ed.markChanged(s)
				e.set(hiddenCell(false))
				ed.moveHidesToOwnRows(e)
			case e.number > 0:
				return phrase.Errorf("row %d of %s hides it, and has a mistake; mend that row in the workbook", e.number, s.file)
			}
		}
	}
	return nil
}

// moveHidesToOwnRows marks each picture that e hides as hidden in its own row instead.
func (ed *Editor) moveHidesToOwnRows(e *entry) {
	hides := e.hides
	e.hides = nil
	for _, p := range hides {
		if p.Hidden {
			_ = ed.put(p, Row{hiddenCell(true)}) // cannot fail, since e already names the picture
		}
	}
}
