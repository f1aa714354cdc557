package staff

import (
	"cmp"
	"context"
	"image"
	"io"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// The error for a picture or a ticket that does not exist is an fs.ErrNotExist.
// A verb that is given several passes over those that have gone, and has that error only if all have.

// Pictures returns every file of the exhibit, in its order. The caller must not change them.
func (s *Service) Pictures() []exhibit.Entry { return s.library.Survey().Entries }

// Preview renders a view of a picture.
func (s *Service) Preview(ctx context.Context, v exhibit.View) (image.Image, error) {
	return s.library.Preview(ctx, v)
}

// SetScreenSide gives the short side of the screen, which pictures are prepared for. It never waits.
func (s *Service) SetScreenSide(side int) { s.library.SetSide(side) }

// NewPainter returns what renders the screens' views.
func (s *Service) NewPainter() *picture.Painter { return s.library.NewPainter() }

// OpenCloseup is the library's. It returns when there is nothing better to come, or ctx ends.
func (s *Service) OpenCloseup(ctx context.Context, picture exhibit.Picture, ready func(exhibit.Closeup)) {
	s.library.OpenCloseup(ctx, picture, ready)
}

// AddPicture stores one picture, if it really decodes, and returns the name that
// it got. It never overwrites one. A recording goes to the picture that it is named after. The error reads well after the file's name.
func (s *Service) AddPicture(ctx context.Context, name string, r io.Reader) (stored string, err error) {
	return s.addPicture(ctx, name, r, func(folder.Upload) error { return nil })
}

// Duplicate is the error for a picture that the exhibit has already.
type Duplicate struct { //nolint:errname // it is an outcome that staff are shown, more than a failure
	// Name is that of the file with the same bytes.
	Name string
}

func (d *Duplicate) Error() string { return d.Phrase().String() }

// Phrase implements phrase.Phraser.
func (d *Duplicate) Phrase() phrase.Phrase { return phrase.New("it is already here, as %s", d.Name) }

// AddNewPicture is AddPicture, but the error is a *Duplicate if a file of the exhibit has the same bytes.
func (s *Service) AddNewPicture(ctx context.Context, name string, r io.Reader) (stored string, err error) {
	return s.addPicture(ctx, name, r, func(upload folder.Upload) error {
		if twin := s.folder.Twin(upload); twin != "" {
			return &Duplicate{Name: twin}
		}
		return nil
	})
}

// addPicture calls check before decoding, and again when no other change can come between.
func (s *Service) addPicture(ctx context.Context, name string, r io.Reader, check func(folder.Upload) error) (stored string, err error) {
	if folder.IsRecording(name) {
		return s.addRecording(ctx, name, r)
	}
	// Receiving and decoding are slow, and change nothing, so they hold up no other change.
	upload, err := s.folder.Receive(ctx, name, r)
	if err != nil {
		return "", err
	}
	defer upload.Discard()
	if err := check(upload); err != nil {
		return "", err
	}
	decoded, err := s.library.Decode(ctx, upload.Path())
	if err != nil {
		return "", cmp.Or(upload.Check(), err)
	}
	err = s.change(ctx, func() error {
		if err := check(upload); err != nil {
			return err
		}
		stored, err = s.folder.Add(upload, decoded.CacheAs)
		return err
	})
	return stored, err
}

// SetHidden hides a picture from visitors, or shows it.
func (s *Service) SetHidden(ctx context.Context, name string, hidden bool) error {
	return s.SetAllHidden(ctx, []string{name}, hidden)
}

// SetAllHidden is SetHidden for several pictures, in one write.
func (s *Service) SetAllHidden(ctx context.Context, names []string, hidden bool) error {
	setAll := func(editor *captions.Editor) error {
		present, err := editor.Present(names)
		if err != nil {
			return err
		}
		for _, name := range present {
			if err := editor.Edit(name, func(l *captions.Label) { l.Hidden = hidden }); err != nil {
				return err
			}
		}
		return nil
	}
	if !hidden {
		return s.changeCaptions(ctx, setAll)
	}
	return s.withdraw(ctx, names, func() error { return s.folder.Change(setAll) })
}

// withdraw makes a change that takes pictures off show. On a full card with no reserve, their cached copies make room for it.
func (s *Service) withdraw(ctx context.Context, names []string, do func() error) error {
	return s.change(ctx, func() error {
		if err := do(); !files.IsFull(err) {
			return err
		}
		s.library.Evict(names)
		return do()
	})
}

// SetCrop says which part of a picture becomes the puzzle.
func (s *Service) SetCrop(ctx context.Context, name string, crop exhibit.Crop) error {
	return s.changeCaptions(ctx, func(editor *captions.Editor) error {
		return editor.Edit(name, func(l *captions.Label) { l.Crop = crop })
	})
}

func (s *Service) changeCaptions(ctx context.Context, change func(*captions.Editor) error) error {
	return s.inOrder(ctx, settings.Exhibit, func() error {
		s.reloadSettings() // a file may have been edited a moment ago
		return s.library.ChangeCaptions(change)
	})
}

// Move takes a picture to an index in Pictures, or the nearest that there is.
func (s *Service) Move(ctx context.Context, name string, to int) error {
	return s.changeCaptions(ctx, func(editor *captions.Editor) error { return editor.Move(name, to) })
}

// MoveBy takes a picture later in Pictures, or earlier if places is negative, as far as the end.
func (s *Service) MoveBy(ctx context.Context, name string, places int) error {
	return s.changeCaptions(ctx, func(editor *captions.Editor) error { return editor.Move(name, editor.IndexOf(name)+places) })
}
