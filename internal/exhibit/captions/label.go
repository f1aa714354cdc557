package captions

import (
	"cmp"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
)

// noTitle is the title cell of a picture that is to have none, whatever its name or its metadata says.
const noTitle = "(none)"

// Label returns a picture's label as it was read.
func (ed *Editor) Label(name string) (Label, error) {
	p := ed.pictures[name]
	if p == nil {
		return Label{}, missingError(name)
	}
	return ed.label(p), nil
}

// label returns what visitors see of a picture. It shares nothing with the Editor.
func (ed *Editor) label(p *picture) Label {
	l := p.Label
	l.Captions, l.Source = ed.written(p)
	l.Details = p.details()
	own := l.Captions[""]
	switch own.Title {
	case noTitle:
		own.Title = ""
		l.untitled = true
	case "":
		own.Title = titleFromName(p.Name)
		switch {
		case own.Title != "" && l.Source == "":
			l.Source = "the file's name"
		case own.Title != "":
			l.Source += ", and the file's name for the title"
		}
	}
	l.Captions[""] = own
	return l
}

// written returns the captions that somebody wrote for a picture, and where. A row that
// has a caption of its own wins whole. One with only a crop, say, leaves the metadata in force.
func (ed *Editor) written(p *picture) (captions map[string]exhibit.Caption, source string) {
	captions = p.fromSheet()
	if len(captions) > 0 {
		source = p.row.sheet.file
	}
	fallback, found := ed.fallback(p)
	if found == "" {
		return captions, source
	}
	also := ""
	for language, caption := range captions {
		if onlyExtras(caption) {
			caption = caption.Or(fallback[language])
			also = cmp.Or(also, ", and "+source)
		} else {
			also = ", and " + source + " for translations"
		}
		fallback[language] = caption
	}
	return fallback, string(found) + also
}

func onlyExtras(c exhibit.Caption) bool {
	return c.Title == "" && c.Credit == "" && c.Description == ""
}

func (p *picture) fromSheet() map[string]exhibit.Caption {
	captions := map[string]exhibit.Caption{}
	for _, t := range p.texts {
		caption := captions[t.language]
		switch t.field {
		case titleField:
			caption.Title = t.text
		case descriptionField:
			caption.Description = t.text
		case whereField:
			caption.Where = t.text
		case linkField:
			caption.Link = t.text
		case altField:
			caption.Alt = t.text
		default:
			if caption.Credit == "" {
				caption.Credit = p.credit(t.language)
			}
		}
		captions[t.language] = caption
	}
	return captions
}

// fallback returns the captions in a picture's metadata, with no source unless they are in force.
func (ed *Editor) fallback(p *picture) (map[string]exhibit.Caption, metadata.Source) {
	if ed.options.Metadata == nil || p.hasOwnCaption() {
		return nil, ""
	}
	return fromMetadata(p.Name, ed.options.Metadata(p.Name))
}

func (p *picture) hasOwnCaption() bool {
	return slices.ContainsFunc(p.texts, func(t captionText) bool { return t.language == "" && !slices.Contains(extraFields, t.field) })
}

// texts returns what the cells of one language say, in the order of captionFields.
func (l Label) texts(language string) [6]string {
	c := l.Captions[language]
	if language == "" && c.Title == "" && l.untitled {
		c.Title = noTitle
	}
	return [...]string{c.Title, c.Credit, c.Description, c.Where, c.Link, c.Alt}
}

// captionCells returns the cells that say all of some captions.
func captionCells(captions map[string]exhibit.Caption) Row {
	return difference(Label{}, Label{Captions: captions})
}
