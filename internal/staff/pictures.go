package staff

import (
	"cmp"
	"context"
	"image"
	"io"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/library"
)

// The error for a picture or a ticket that does not exist is an fs.ErrNotExist.

// Pictures returns every file of the exhibit, in its order. The caller must not change them.
func (s *Service) Pictures() []exhibit.Entry { return s.library.Survey().Entries }

// Preview renders a view of a picture.
func (s *Service) Preview(ctx context.Context, v exhibit.View) (image.Image, error) {
	return s.library.Preview(ctx, v)
}

// SetScreenSide gives the short side of the screen, which pictures are prepared for. It never waits.
func (s *Service) SetScreenSide(side int) { s.library.SetSide(side) }

// NewPainter returns what renders the screens' views.
func (s *Service) NewPainter() *library.Painter { return s.library.NewPainter() }

// AddPicture stores one picture, if it really decodes, and returns the name that
// it got. It never overwrites. The error reads well after the file's name.
func (s *Service) AddPicture(ctx context.Context, name string, r io.Reader) (stored string, err error) {
	// Receiving and decoding are slow, and change nothing, so they hold up no other change.
	upload, err := s.folder.Receive(ctx, name, r)
	if err != nil {
		return "", err
	}
	defer upload.Discard()
	decoded, err := s.library.Decode(ctx, upload.Path())
	if err != nil {
		return "", cmp.Or(upload.Check(), err)
	}
	err = s.change(ctx, func() error {
		stored, err = s.folder.Add(upload, decoded.CacheAs)
		return err
	})
	return stored, err
}

// SetHidden hides a picture from visitors, or shows it.
func (s *Service) SetHidden(ctx context.Context, name string, hidden bool) error {
	return s.edit(ctx, name, func(l *captions.Label) { l.Hidden = hidden })
}

// SetCrop says which part of a picture becomes the puzzle.
func (s *Service) SetCrop(ctx context.Context, name string, crop exhibit.Crop) error {
	return s.edit(ctx, name, func(l *captions.Label) { l.Crop = crop })
}

// EditCaptions lets edit change a picture's captions as they are stored now. Only what it changes is saved.
func (s *Service) EditCaptions(ctx context.Context, name string, edit func(byLanguage map[string]exhibit.Caption)) error {
	return s.edit(ctx, name, func(l *captions.Label) { edit(l.Captions) })
}

func (s *Service) edit(ctx context.Context, name string, edit func(*captions.Label)) error {
	return s.change(ctx, func() error { return s.folder.Edit(name, edit) })
}

// Move takes a picture to an index in Pictures, or the nearest that there is.
func (s *Service) Move(ctx context.Context, name string, to int) error {
	return s.change(ctx, func() error { return s.folder.Move(name, to) })
}

// MoveBy takes a picture later in Pictures, or earlier if places is negative, as far as the end.
func (s *Service) MoveBy(ctx context.Context, name string, places int) error {
	return s.change(ctx, func() error {
		from := slices.IndexFunc(s.Pictures(), func(e exhibit.Entry) bool { return e.Name == name })
		return s.folder.Move(name, from+places)
	})
}

// Delete moves a picture and its captions to the trash, and returns the ticket for Undelete.
func (s *Service) Delete(ctx context.Context, name string) (ticket string, err error) {
	err = s.change(ctx, func() error {
		ticket, err = s.folder.Delete(name)
		return err
	})
	return ticket, err
}

// Undelete brings back a picture and its captions.
func (s *Service) Undelete(ctx context.Context, ticket string) error {
	return s.change(ctx, func() error { return s.folder.Undelete(ticket) })
}
