package catalogue

import (
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// Hiding belongs to a picture's bytes, so it covers copies and holds in every exhibit. Showing applies to one Record.

// Hidden is the bytes that have been hidden. None ever leaves it.
type Hidden map[exhibit.Sum]HiddenBytes

// HiddenBytes counts the times that some bytes were hidden, so that a later time overrules an earlier showing.
type HiddenBytes struct {
	Size  int64 `json:"size"`
	Times int   `json:"times"`
	// LastByStaff is which of the Times was the last by staff, or 0.
	LastByStaff int `json:"last_by_staff,omitempty"`
}

// With returns a new Hidden that has all of both.
func (h Hidden) With(other Hidden) Hidden {
	both := Hidden{}
	maps.Copy(both, h)
	for sum, theirs := range other {
		ours := both[sum]
		both[sum] = HiddenBytes{Size: theirs.Size, Times: max(ours.Times, theirs.Times), LastByStaff: max(ours.LastByStaff, theirs.LastByStaff)}
	}
	return both
}

// hiderAfter says who has hidden the bytes since they had been hidden so many times.
func (b HiddenBytes) hiderAfter(times int) exhibit.Hider {
	switch {
	case b.LastByStaff > times:
		return exhibit.ByStaff
	case b.Times > times:
		return exhibit.BySheet
	}
	return exhibit.Shown
}

// Hiding is one picture's.
type Hiding struct {
	By exhibit.Hider `json:"hidden_by,omitempty"`
	// Inherited is set if it is hidden only because its bytes are.
	Inherited bool `json:"inherited,omitempty"`
	// ShownAfter is how many times its bytes had been hidden when it was last shown.
	ShownAfter int `json:"shown_after,omitempty"`

	// A row hides a picture once, so that staff can show it afterwards.
	// Row is the one in the folder that did when it was last read, and LastImport is the At of the last Import that did.
	Row        RowID `json:"row,omitzero"`
	LastImport int   `json:"last_import,omitempty"`
}

// RowID is the same for a row after its sheet has been saved again.
type RowID struct {
	Sheet string `json:"sheet"`
	Key   string `json:"key"`
}

func (r row) id() RowID { return RowID{r.Sheet.File, r.Key} }

// hideAtLeast leaves what staff have hidden theirs to show.
func (h *Hiding) hideAtLeast(by exhibit.Hider) {
	if h.By != exhibit.ByStaff {
		h.By = by
	}
}

func (c *Catalogue) hide(r *Record, by exhibit.Hider) {
	r.hideAtLeast(by)
	r.Inherited = false
	if r.Sum == "" {
		return // until its file can be read
	}
	bytes := c.Hidden[r.Sum]
	bytes.Size = r.Size
	bytes.Times++
	if by == exhibit.ByStaff {
		bytes.LastByStaff = bytes.Times
	}
	c.Hidden[r.Sum] = bytes
}

func (c *Catalogue) show(r *Record) {
	r.By = exhibit.Shown
	r.Inherited = false
	r.ShownAfter = c.Hidden[r.Sum].Times
}

func (e *Exhibit) settleHiding() {
	c := &e.Catalogue
	before := c.Hidden.With(e.inputs.Hidden)
	c.Hidden = before.With(nil)
	hiddenByRow := map[exhibit.Sum]bool{}
	for _, p := range e.Pictures {
		e.applyRowsThatHide(p)
		if p.folderHides() {
			hiddenByRow[p.record.Sum] = true
		}
		if r := p.record; r != nil && r.By != exhibit.Shown && c.Hidden[r.Sum].Times == 0 { // it has new bytes
			c.hide(r, r.By)
		}
	}

	sizes := map[int64]bool{}
	for _, bytes := range c.Hidden {
		sizes[bytes.Size] = true
	}
	for _, p := range e.Pictures {
		if sizes[p.Size] {
			e.applyHiddenBytes(p)
		}
		if r := p.record; r != nil {
			// Only staff can show a picture as part of an import.
			mayShow := !c.replacing || before[r.Sum].hiderAfter(r.ShownAfter) == exhibit.Shown
			e.applyRowsThatShow(p, mayShow, hiddenByRow[r.Sum])
			p.HiddenBy = r.By
		}
		switch {
		case p.HiddenBy != exhibit.Shown:
		case slices.Contains(c.Logos, p.Name):
			p.HiddenBy = exhibit.AsLogo
		case p.record == nil && sizes[p.Size] && p.Sum() == "": // it cannot be read, and may be a copy
			p.HiddenBy = exhibit.ByStaff
		}
	}
	c.replacing = false
}

func (r row) hidesInFolder() bool { return r.Hidden && !r.imported }

func (p *Picture) folderHides() bool { return slices.ContainsFunc(p.rows, row.hidesInFolder) }

// applyRowsThatHide counts an import as staff's doing, so that an old sheet in the folder cannot undo it.
// One that only repeats the folder's sheet, as a backup does, leaves the picture to that.
func (e *Exhibit) applyRowsThatHide(p *Picture) {
	importer := exhibit.ByStaff
	if i := slices.IndexFunc(p.rows, row.hidesInFolder); i >= 0 {
		importer = exhibit.BySheet
		if e.record(p).Row == (RowID{}) {
			e.Catalogue.hide(p.record, exhibit.BySheet)
		}
		p.record.Row = p.rows[i].id()
	}
	for _, row := range p.rows {
		if row.Hidden && row.imported && row.at > e.record(p).LastImport {
			p.record.LastImport = row.at
			e.Catalogue.hide(p.record, importer)
		}
	}
}

func (e *Exhibit) applyHiddenBytes(p *Picture) {
	bytes, listed := e.Catalogue.Hidden[p.Sum()]
	if !listed {
		return
	}
	r := e.record(p)
	if by := bytes.hiderAfter(r.ShownAfter); by != exhibit.Shown {
		r.Inherited = r.Inherited || r.By == exhibit.Shown
		r.hideAtLeast(by)
	}
}

// applyRowsThatShow lets a picture's own row show what a sheet has hidden, if that row or its sheet has changed.
// While another row hides a copy, an empty cell is not enough.
func (e *Exhibit) applyRowsThatShow(p *Picture, mayShow, copyIsHidden bool) {
	if p.folderHides() {
		return
	}
	r := p.record
	rowShows := slices.ContainsFunc(p.rows, func(row row) bool {
		hasChanged := row.isNew || row.id() == r.Row
		return row.Shows && !row.imported && hasChanged && (row.SaysShown || !copyIsHidden)
	})
	if rowShows && mayShow && r.By == exhibit.BySheet {
		e.Catalogue.show(r)
	}
	if rowShows || !e.inputs.Sheets.Incomplete {
		r.Row = RowID{}
	}
}
