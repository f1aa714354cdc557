package catalogue

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
)

var (
	titleField = exhibit.Field{Name: exhibit.FieldTitle}
	cropField  = exhibit.Field{Name: exhibit.FieldCrop}
)

// cells is what the sheets say of a picture: for each field, the row that decides it, even with an empty cell.
type cells map[exhibit.Field]row

// cellsOf lets the newest cell decide. Saving a sheet again does not make its cells newer.
func (e *Exhibit) cellsOf(p *Picture) cells {
	history := e.Catalogue.Histories.Of(p.Name)
	decided := cells{}
	for _, row := range p.rows {
		for _, field := range row.Fields {
			rival, hasRival := decided[field]
			isNewest := !hasRival || history.rank(row, field) > history.rank(rival, field)
			if isNewest && !e.isLeftOver(p, row, field) {
				decided[field] = row
			}
		}
	}
	return decided
}

func (c cells) values() exhibit.Values {
	values := make(exhibit.Values, len(c))
	for field, row := range c {
		values.Set(field, row.Values[field])
	}
	return values
}

// isLeftOver reports whether a cell is still what it was for another picture, which has been deleted.
func (e *Exhibit) isLeftOver(p *Picture, row row, field exhibit.Field) bool {
	for _, r := range e.predecessors(p) {
		isSameRow := files.FoldName(r.Name) == files.FoldName(p.Name) || slices.Contains(r.Deleted.Keys, row.Key)
		cameLater := row.imported && row.at > r.Deleted.At
		saidIt := func(then exhibit.Values) bool { return then[field] == row.Values[field] }
		if isSameRow && !cameLater && slices.ContainsFunc(r.Deleted.Values, saidIt) {
			return true
		}
	}
	return false
}

// predecessors returns the deleted pictures whose rows might fit another.
func (e *Exhibit) predecessors(p *Picture) []*Record {
	if len(e.deleted) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.deleted[sheet.BaseStem(p.Name)]), p.hasBytesOf)
}

// sheetName is how staff know the sheet that a row is in.
func (r row) sheetName() string {
	if r.imported {
		return r.Sheet.File + " (imported)"
	}
	return r.Sheet.File
}

// label returns a picture's values with staff's edits, and where its captions come from.
func (e *Exhibit) label(p *Picture) (exhibit.Values, string) {
	values, source := e.unedited(p)
	if p.record == nil {
		return values, source
	}
	captionIsEdited := false
	for field, edit := range p.record.Edits {
		if edit.Value != nil {
			values.Set(field, *edit.Value)
			captionIsEdited = captionIsEdited || isCaption(field)
		}
	}
	switch {
	case captionIsEdited && source == "":
		source = "staff"
	case captionIsEdited:
		source = "staff, and " + source
	}
	return values, source
}

func (e *Exhibit) unedited(p *Picture) (exhibit.Values, string) {
	decided := e.cellsOf(p)
	var newest row
	for field, row := range decided {
		if isCaption(field) && row.Values[field] != "" && row.at > newest.at {
			newest = row
		}
	}
	if newest.Row == nil {
		return describe(*p.File, decided.values(), "")
	}
	return describe(*p.File, decided.values(), newest.sheetName())
}

func isCaption(field exhibit.Field) bool { return slices.Contains(exhibit.CaptionFields, field.Name) }

// describe completes the values from some sheet with a picture's metadata and its name.
func describe(file File, values exhibit.Values, source string) (exhibit.Values, string) {
	if !hasCaption(values, "") {
		source = addMetadata(file, values, source)
	}
	if values[titleField] == "" {
		values.Set(titleField, metadata.TitleFromName(file.Name))
		switch {
		case values[titleField] != "" && source == "":
			source = "the file's name"
		case values[titleField] != "":
			source += ", and the file's name for the title"
		}
	}
	for field, value := range values {
		values.Set(field, sheet.Meaning(field, value))
	}
	return values, source
}

// hasCaption is true of a row that wins whole over the metadata in a language. One with only a crop, say, leaves that in force.
func hasCaption(values exhibit.Values, language string) bool {
	has := func(name exhibit.FieldName) bool { return values[exhibit.Field{Name: name, Language: language}] != "" }
	return has(exhibit.FieldTitle) || has(exhibit.FieldCredit) || has(exhibit.FieldDescription)
}

// addMetadata returns the source of the values that it leaves.
func addMetadata(file File, values exhibit.Values, sheetName string) (source string) {
	embedded, found := file.Metadata()
	if found == "" {
		return sheetName
	}
	fromSheet := maps.Clone(values)
	for field, value := range embedded.Values() {
		if !hasCaption(fromSheet, field.Language) {
			values[field] = value
		}
	}
	for field := range fromSheet {
		if hasCaption(fromSheet, field.Language) {
			return string(found) + ", and " + sheetName + " for translations"
		}
	}
	if sheetName != "" {
		return string(found) + ", and " + sheetName
	}
	return string(found)
}

// yieldEdits lets a sheet whose bytes have changed take over each edited field of which it says something new.
// known is the picture's History before that sheet was read.
func (e *Exhibit) yieldEdits(p *Picture, known History) {
	if p.record == nil || !p.record.isEdited() {
		return
	}
	for field, row := range e.cellsOf(p) {
		edit := p.record.Edits[field]
		isNewCell := row.isNew && known.rank(row, field) < 0
		if isNewCell && edit.Value != nil && edit.isNews(field, row) && !p.repeatsItsOwn(field, row) {
			p.record.handBack(field)
		}
	}
}

// repeatsItsOwn reports whether an imported cell has what the picture has with no sheet, as a backup from that time does.
func (p *Picture) repeatsItsOwn(field exhibit.Field, row row) bool {
	own, _ := describe(*p.File, exhibit.Values{}, "")
	return row.imported && own[field] == sheet.Meaning(field, row.Values[field])
}

// isNews reports whether a row has a value that the field has never had. If the row may be cut off, part of an old value is no news.
func (edit Edit) isNews(field exhibit.Field, row row) bool {
	if row.Values[field] == "" {
		return false
	}
	value := sheet.Meaning(field, row.Values[field])
	matches := func(had string) bool { return had == value }
	if row.MayBeCut && value != "" {
		if row.Sheet.UsedCodePage { // which is how half a character of UTF-8 is read
			value = strings.TrimRightFunc(value, func(r rune) bool { return r > unicode.MaxASCII })
		}
		matches = func(had string) bool { return strings.Contains(had, value) }
	}
	return !matches(*edit.Value) && !slices.ContainsFunc(edit.Past, matches)
}

// Values returns a picture's label as it is resolved.
func (e *Exhibit) Values(p *Picture) exhibit.Values {
	values, _ := e.label(p)
	return values
}

// Export returns what a sheet must say to give a picture its label, whatever its metadata and its name.
func (e *Exhibit) Export(p *Picture) sheet.Record {
	values := e.Values(p)
	if values[titleField] == "" && p.Source != "" {
		values[titleField] = sheet.None
	}
	isHidden := p.HiddenBy != exhibit.Shown
	wasHidden := p.record != nil && p.record.ShownAfter > 0
	return sheet.Record{Values: values, Order: sheet.Unordered, Hidden: isHidden, SaysShown: wasHidden && !isHidden}
}

// CreditParts returns those that a picture's credit is made of, or nil if they are not known.
func (e *Exhibit) CreditParts(p *Picture) *exhibit.Credit {
	for _, row := range p.rows {
		if row.Credit != nil && row.Credit.String() == p.Captions[""].Credit {
			return row.Credit
		}
	}
	return nil
}

// Origins says where each of a picture's fields comes from. It leaves out those of which nothing is said.
func (e *Exhibit) Origins(p *Picture) map[exhibit.Field]exhibit.Origin {
	origins := map[exhibit.Field]exhibit.Origin{}
	unedited, _ := e.unedited(p)
	decided := e.cellsOf(p)
	for field := range unedited {
		if field == cropField {
			continue
		}
		origins[field] = exhibit.Origin{Kind: exhibit.FromName}
		if embedded, _ := p.Metadata(); !hasCaption(decided.values(), "") && embedded.Values()[field] != "" {
			origins[field] = exhibit.Origin{Kind: exhibit.FromMetadata}
		}
	}
	for _, row := range slices.Backward(p.rows) {
		for field, value := range row.Values {
			if e.isLeftOver(p, row, field) && origins[field].Kind != exhibit.FromSheet {
				origins[field] = exhibit.Origin{Kind: exhibit.LeftOver, Unedited: sheet.Meaning(field, value)}
			} else if decided[field] == row {
				origins[field] = exhibit.Origin{Kind: exhibit.FromSheet, Sheet: row.Sheet.File, Imported: row.imported}
			}
		}
	}
	if p.record != nil {
		for field, edit := range p.record.Edits {
			if edit.Value != nil {
				origins[field] = exhibit.Origin{Kind: exhibit.FromStaff, Unedited: unedited[field]}
			}
		}
	}
	return origins
}

// LastRectangle returns its crop if that is by numbers, or else the latest such that staff have replaced.
func (p *Picture) LastRectangle() (exhibit.Crop, bool) {
	if p.Crop.IsRectangle() || p.record == nil {
		return p.Crop, p.Crop.IsRectangle()
	}
	for _, past := range slices.Backward(p.record.Edits[cropField].Past) {
		if crop, _ := exhibit.ParseCrop(past); crop.IsRectangle() {
			return crop, true
		}
	}
	return exhibit.Unset, false
}
