package staff

import (
	"context"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
)

// Origins says where each of a picture's fields comes from.
func (e *Exhibit) Origins(name string) map[exhibit.Field]exhibit.Origin {
	l := e.folder.Listing()
	if p := l.Picture(name); p != nil {
		return l.Origins(p)
	}
	return nil
}

// LastRectangle returns the latest crop by numbers that a picture has had. It never waits.
func (e *Exhibit) LastRectangle(name string) (exhibit.Crop, bool) {
	if p := e.folder.Listing().Picture(name); p != nil {
		return p.LastRectangle()
	}
	return exhibit.Unset, false
}

// Edited counts the pictures that have a field of staff's, and reports whether the order is theirs.
func (e *Exhibit) Edited() (pictures int, order bool) { return e.folder.Listing().Edited() }

// HandBackAll drops staff's edits of every picture, and their order. What is hidden stays so.
func (e *Exhibit) HandBackAll(ctx context.Context) error {
	return e.edit(ctx, func(d *catalogue.Draft) error {
		d.HandBackAll()
		return nil
	})
}
