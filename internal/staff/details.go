package staff

import (
	"context"
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/words/phrase"
)

// A detail is known by its spot, which stays the same when others are added or deleted.

// ErrNoDetail is the error for one that somebody else has moved or deleted.
var ErrNoDetail = phrase.Errorf("someone else has moved or deleted this detail")

// SaveDetail is SavePicture for the form of the detail at a spot, or with nil for a new one.
func (s *Service) SaveDetail(ctx context.Context, name string, at *exhibit.Spot, changes []FieldChange) error {
	return s.changeCaptions(ctx, func(editor *captions.Editor) error {
		label, err := editor.Label(name)
		if err != nil {
			return err
		}
		detail, i := exhibit.Detail{Spot: exhibit.Spot{X: 50, Y: 50}, Captions: exhibit.Captions{}}, len(label.Details)
		if at != nil {
			if i = indexOfDetail(label.Details, *at); i < 0 {
				return ErrNoDetail
			}
			detail.Spot = *at
			maps.Copy(detail.Captions, label.Details[i].Captions)
		}
		if err := applyAll(changes, func(c FieldChange) error { return applyToDetail(&detail, c) }); err != nil {
			return err
		}
		if other := indexOfDetail(label.Details, detail.Spot); other >= 0 && other != i {
			return FieldErrors{{Name: FieldY}: phrase.Errorf("another detail is at just this point")}
		}
		return editor.SetDetail(name, i, detail)
	})
}

func applyToDetail(d *exhibit.Detail, c FieldChange) error {
	switch c.Name {
	case FieldTitle, FieldDescription:
		return applyCaption(d.Captions, c)
	case FieldX:
		return merge(&d.X, c, exhibit.ParsePercent)
	case FieldY:
		return merge(&d.Y, c, exhibit.ParsePercent)
	}
	return errNoField
}

// DeleteDetail removes the detail at a spot, if it is still there.
func (s *Service) DeleteDetail(ctx context.Context, name string, at exhibit.Spot) error {
	return s.changeCaptions(ctx, func(editor *captions.Editor) error {
		label, err := editor.Label(name)
		if i := indexOfDetail(label.Details, at); i >= 0 {
			editor.DeleteDetail(name, i)
		}
		return err
	})
}

func indexOfDetail(details []exhibit.Detail, at exhibit.Spot) int {
	return slices.IndexFunc(details, func(d exhibit.Detail) bool { return d.Spot == at })
}
