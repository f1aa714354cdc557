package staff

import (
	"context"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/words/phrase"
)

// A detail is known by its spot, which stays the same when others are added or deleted.

// ErrNoDetail is the error for one that somebody else has moved or deleted.
var ErrNoDetail = phrase.Errorf("someone else has moved or deleted this detail")

var detailsField = exhibit.Field{Name: exhibit.FieldDetails}

// SaveDetail is SavePicture for the form of the detail at a spot, or with nil for a new one.
func (e *Exhibit) SaveDetail(ctx context.Context, subject Subject, at *exhibit.Spot, changes []FieldChange) error {
	return e.editPicture(ctx, subject, func(d *catalogue.Draft, p *catalogue.Picture) error {
		details := slices.Clone(p.Details)
		i := len(details)
		if at == nil {
			details = append(details, exhibit.Detail{Spot: exhibit.Spot{X: 50, Y: 50}})
		} else {
			i = indexOfDetail(details, *at)
		}
		switch {
		case i < 0:
			return ErrNoDetail
		case len(details) > exhibit.MaxDetails:
			return phrase.Errorf("%s has %d details already, which is the limit", p.Name, exhibit.MaxDetails)
		}

		spot, texts := details[i].Spot, details[i].Captions.Values()
		if err := applyAll(changes, func(c FieldChange) error { return applyToDetail(&spot, texts, c) }); err != nil {
			return err
		}
		if other := indexOfDetail(p.Details, spot); other >= 0 && other != i {
			return FieldErrors{{Name: FieldY}: phrase.Errorf("another detail is at just this point")}
		}
		if len(texts) == 0 {
			return exhibit.ErrEmptyDetail
		}
		details[i] = exhibit.Detail{Spot: spot, Captions: texts.Captions()}
		d.Set(p, detailsField, exhibit.EncodeDetails(details))
		return nil
	})
}

func applyToDetail(spot *exhibit.Spot, texts exhibit.Values, c FieldChange) error {
	switch c.Name {
	case exhibit.FieldTitle, exhibit.FieldDescription:
		_, err := applyToValues(texts, c)
		return err
	case FieldX:
		return merge(&spot.X, c, exhibit.ParsePercent)
	case FieldY:
		return merge(&spot.Y, c, exhibit.ParsePercent)
	}
	return errNoField
}

// DeleteDetail removes the detail at a spot, if it is still there.
func (e *Exhibit) DeleteDetail(ctx context.Context, subject Subject, at exhibit.Spot) error {
	return e.editPicture(ctx, subject, func(d *catalogue.Draft, p *catalogue.Picture) error {
		if i := indexOfDetail(p.Details, at); i >= 0 {
			d.Set(p, detailsField, exhibit.EncodeDetails(slices.Delete(slices.Clone(p.Details), i, i+1)))
		}
		return nil
	})
}

func indexOfDetail(details []exhibit.Detail, at exhibit.Spot) int {
	return slices.IndexFunc(details, func(d exhibit.Detail) bool { return d.Spot == at })
}
