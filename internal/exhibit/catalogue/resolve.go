package catalogue

import (
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/words/phrase"
)

// Inputs is all that an exhibit is made from, besides its Catalogue.
type Inputs struct {
	// Files are the pictures, in the order of their names.
	Files []File
	// Sheets are those in the folder, and Imported those of each of the Catalogue's Imports, by its At.
	Sheets   *sheet.Labels
	Imported map[int]*sheet.Labels
	// Hidden is what has been hidden on the machine, in any exhibit.
	Hidden Hidden
}

// File is a picture's. Its functions are called only where they are needed, and always give the same answer.
type File struct {
	Name     string
	ID       exhibit.FileID
	Size     int64
	Sum      func() exhibit.Sum
	Metadata func() (exhibit.Captions, metadata.Source)
}

// Exhibit is what Resolve makes. It never changes.
type Exhibit struct {
	// Pictures are in the order of the exhibit.
	Pictures []*Picture
	// Catalogue has taken in what is new in the Inputs, and is the one to store.
	Catalogue Catalogue

	inputs Inputs
	byName map[string]*Picture
	// base is the order that the sheets and the names give.
	base []*Picture
	// deleted are the Records of deleted pictures, by their BaseStem.
	deleted map[string][]*Record
}

// Picture is a File with all that is said of it.
type Picture struct {
	*File
	Captions exhibit.Captions
	Crop     exhibit.Crop
	Details  []exhibit.Detail
	HiddenBy exhibit.Hider
	// Source says where the captions came from. It is empty if there are none.
	Source string
	// Doubt, unless it is zero, is something for staff to look at.
	Doubt phrase.Phrase

	record *Record // or nil
	rows   []row   // newest first
}

// row is a sheet's, with when that was read.
type row struct {
	*sheet.Row
	at       int
	imported bool
	// isNew is set if the sheet's bytes have not been resolved before.
	isNew bool
}

// Resolve puts staff's edits before the sheets, the newer cell before the
// older, the sheets before a picture's metadata, and that before its name.
//
// An earlier Exhibit, which may be nil, makes no difference to the result. It only saves time and memory.
func Resolve(in Inputs, stored Catalogue, earlier *Exhibit) *Exhibit {
	if earlier == nil {
		earlier = &Exhibit{}
	}
	e := &Exhibit{Catalogue: stored.clone(), inputs: in, byName: make(map[string]*Picture, len(in.Files))}
	leaving := map[string]bool{}
	for _, move := range stored.Moves {
		leaving[move.From] = true
	}
	e.Pictures = make([]*Picture, 0, len(in.Files))
	for i := range in.Files {
		if file := &in.Files[i]; !leaving[file.Name] {
			p := &Picture{File: file}
			e.Pictures = append(e.Pictures, p)
			e.byName[p.Name] = p
		}
	}

	e.attachRows()
	e.attachRecords()
	e.settleHiding()
	changed := slices.DeleteFunc(slices.Clone(e.Pictures), func(p *Picture) bool { return e.keepLabel(p, earlier) })
	e.updateHistories(changed)
	for _, p := range changed {
		e.yieldEdits(p, stored.Histories.Of(p.Name))
		values, source := e.label(p)
		p.Captions = values.Captions()
		if was := earlier.byName[p.Name]; was != nil && maps.Equal(was.Captions, p.Captions) {
			p.Captions = was.Captions // which the screens may still hold
		}
		p.Crop = values.Crop()
		p.Details = values.Details()
		p.Source = source
		p.Doubt = p.doubt()
	}
	e.arrange()
	return e
}

// Resolve applies another Catalogue to the same Inputs.
func (e *Exhibit) Resolve(c Catalogue) *Exhibit { return Resolve(e.inputs, c, e) }

// keepLabel gives a picture its earlier label, if nothing that decides it can have changed.
func (e *Exhibit) keepLabel(p *Picture, earlier *Exhibit) (kept bool) {
	was := earlier.byName[p.Name]
	if was == nil || was.File != p.File || was.record != nil || p.record != nil || len(e.predecessors(p))+len(earlier.predecessors(was)) > 0 {
		return false
	}
	isSame := func(a, b row) bool { return a.Row == b.Row && a.at == b.at }
	if !slices.EqualFunc(p.rows, was.rows, isSame) || !slices.Equal(e.Catalogue.Histories.Of(p.Name), earlier.Catalogue.Histories.Of(p.Name)) {
		return false
	}
	p.Captions, p.Crop, p.Details, p.Source = was.Captions, was.Crop, was.Details, was.Source
	return true
}

// Picture returns nil if there is none of that name.
func (e *Exhibit) Picture(name string) *Picture { return e.byName[name] }

// attachRows gives each picture its rows, and notes which sheets have been read.
func (e *Exhibit) attachRows() {
	c := &e.Catalogue
	lastResolved := c.Clock
	inFolder := e.inputs.Sheets
	for _, i := range c.Imports {
		c.Clock = max(c.Clock, i.At)
	}
	for _, s := range slices.Concat(inFolder.PassedOver, inFolder.Sheets) {
		if s.Unreadable {
			continue // so that it is not new if it comes back as it was
		}
		seen, ok := c.seen(s)
		if !ok {
			seen = SeenSheet{Sum: s.Sum, At: c.tick()}
		}
		c.Sheets[s.File] = seen
	}

	for _, p := range e.Pictures {
		for _, i := range c.Imports {
			// Another file under its name, with a row of its own, is another picture.
			if size, came := i.Sizes[p.Name]; came && size != p.Size && len(inFolder.Rows[p.Name]) > 0 {
				continue
			}
			for _, r := range e.inputs.Imported[i.At].Rows[p.Name] {
				p.rows = append(p.rows, row{Row: r, at: i.At, imported: true, isNew: i.At > lastResolved})
			}
		}
		for _, r := range inFolder.Rows[p.Name] {
			at := c.Sheets[r.Sheet.File].At
			p.rows = append(p.rows, row{Row: r, at: at, isNew: at > lastResolved})
		}
		slices.SortStableFunc(p.rows, func(a, b row) int { return b.at - a.at })
	}
}

func (p *Picture) doubt() phrase.Phrase {
	r := p.record
	hasNoReason := p.HiddenBy != exhibit.Shown && !slices.ContainsFunc(p.rows, func(r row) bool { return r.Hidden })
	switch {
	case r == nil:
	case hasNoReason && r.Replaced != "":
		return phrase.New("it is hidden because it has taken the name of a hidden picture; show it if visitors may see it")
	case hasNoReason && r.Inherited:
		return phrase.New("it is hidden because the same picture has been hidden on this kiosk; show it if visitors may see it")
	case hasNoReason && p.HiddenBy == exhibit.BySheet:
		return phrase.New("a sheet hid it, and none has shown it since; show it if visitors may see it")
	case r.Replaced != "" && r.isEdited():
		return phrase.New("its file has been replaced; check that its caption, crop and details still fit, and save it")
	}
	return phrase.Phrase{}
}
