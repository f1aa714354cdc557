package staff

import (
	"context"

	"puzzlekiosk/internal/exhibit"
)

// Delete moves pictures and their captions to the trash, in one write, and returns the tickets for Undelete.
func (e *Exhibit) Delete(ctx context.Context, names ...string) (tickets []string, err error) {
	err = e.change(ctx, func() error {
		return e.withRoomFrom(names, func() error {
			tickets, err = e.folder.Delete(e.library.SmallCopies(), names...)
			return err
		})
	})
	return tickets, err
}

// Undelete brings back pictures with their captions and places, and returns the names that they got.
func (e *Exhibit) Undelete(ctx context.Context, tickets ...string) (names []string, err error) {
	err = e.change(ctx, func() error {
		names, err = e.folder.Undelete(tickets...)
		return err
	})
	return names, err
}

// Trash lists the pictures that can be brought back. It is the kiosk's, and the same in every exhibit.
func (e *Exhibit) Trash() exhibit.Trash { return e.folder.Machine().Trash() }

// TrashPreview returns a small JPEG of a deleted picture that HasPreview.
func (e *Exhibit) TrashPreview(ticket string) ([]byte, error) {
	return e.folder.Machine().TrashPreview(ticket)
}

// EmptyTrash removes just these pictures for good, with their cached copies. It is no error if they have gone already.
func (e *Exhibit) EmptyTrash(ctx context.Context, tickets ...string) error {
	return e.change(ctx, func() error {
		removed, err := e.folder.Machine().EmptyTrash(tickets...)
		e.service.Exhibits.forget(removed)
		return err
	})
}
