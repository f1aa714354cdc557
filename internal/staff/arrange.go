package staff

import (
	"context"
	"slices"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/files"
)

// SetHidden hides pictures from visitors, with their copies, or shows them. It does so in one write.
func (e *Exhibit) SetHidden(ctx context.Context, hidden bool, names ...string) error {
	return e.withRoomFrom(names, func() error {
		return e.edit(ctx, func(d *catalogue.Draft) error {
			pictures, err := d.Find(names...)
			for _, p := range pictures {
				d.SetHidden(p, hidden)
			}
			return err
		})
	})
}

// withRoomFrom makes a change to some pictures. On a full card with no reserve, their cached copies make room for it.
func (e *Exhibit) withRoomFrom(names []string, change func() error) error {
	if err := change(); !files.IsFull(err) {
		return err
	}
	e.library.Evict(names)
	defer e.library.Refresh()
	return change()
}

// Move takes a picture to an index in Pictures, or the nearest that there is.
func (e *Exhibit) Move(ctx context.Context, name string, to int) error {
	return e.editPicture(ctx, Subject{Name: name}, func(d *catalogue.Draft, p *catalogue.Picture) error {
		d.Move(p, to)
		return nil
	})
}

// MoveBy takes a picture later in Pictures, or earlier if places is negative, as far as the end.
func (e *Exhibit) MoveBy(ctx context.Context, name string, places int) error {
	return e.editPicture(ctx, Subject{Name: name}, func(d *catalogue.Draft, p *catalogue.Picture) error {
		d.Move(p, slices.Index(d.Names(), name)+places)
		return nil
	})
}

// MoveFirst puts some pictures before all others, in the order that they have.
func (e *Exhibit) MoveFirst(ctx context.Context, names ...string) error {
	return e.edit(ctx, func(d *catalogue.Draft) error {
		order, isMoved := d.Names(), func(name string) bool { return slices.Contains(names, name) }
		moved := slices.DeleteFunc(slices.Clone(order), func(name string) bool { return !isMoved(name) })
		d.Arrange(append(moved, slices.DeleteFunc(slices.Clone(order), isMoved)...))
		return nil
	})
}
