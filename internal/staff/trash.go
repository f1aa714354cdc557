package staff

import (
	"context"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
)

// The oldest pictures leave the trash when either limit is passed, but never those of the latest deletion.
const (
	MaxTrashPictures = folder.MaxTrashPictures
	MaxTrashBytes    = folder.MaxTrashBytes
)

// Delete moves pictures and their captions to the trash, in one write, and returns the tickets for Undelete.
func (s *Service) Delete(ctx context.Context, names ...string) (tickets []string, err error) {
	err = s.withdraw(ctx, names, func() error {
		tickets, err = s.folder.Delete(s.library.SmallCopies(), names...)
		return err
	})
	return tickets, err
}

// Undelete brings back pictures with their captions and places, and returns the names that they got.
func (s *Service) Undelete(ctx context.Context, tickets ...string) (names []string, err error) {
	err = s.change(ctx, func() error {
		names, err = s.folder.Undelete(tickets...)
		return err
	})
	return names, err
}

// Trash lists the pictures that can be brought back.
func (s *Service) Trash() exhibit.Trash { return s.folder.Trash() }

// TrashPreview returns a small JPEG of a deleted picture that HasPreview.
func (s *Service) TrashPreview(ticket string) ([]byte, error) { return s.folder.TrashPreview(ticket) }

// EmptyTrash removes just these pictures for good, with their cached copies. It is no error if they have gone already.
func (s *Service) EmptyTrash(ctx context.Context, tickets ...string) error {
	return s.change(ctx, func() error {
		removed, err := s.folder.EmptyTrash(tickets...)
		s.library.Forget(removed)
		s.folder.FillReserve()
		return err
	})
}
