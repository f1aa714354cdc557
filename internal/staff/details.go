package staff

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/words/phrase"
)

// DetailID finds a detail again after someone else has moved it, or has reworded it.
type DetailID struct {
	Spot exhibit.Spot
	// Words is a digest of its texts, or "" to go by the Spot alone.
	Words string
}

// IDOf returns a detail's.
func IDOf(d exhibit.Detail) DetailID {
	texts, _ := json.Marshal(d.Captions.Values()) // a map of texts cannot fail
	return DetailID{d.Spot, fmt.Sprintf("%08x", crc32.ChecksumIEEE(texts))}
}

// In returns the index of the detail that is most like it, or -1.
func (id DetailID) In(details []exhibit.Detail) int {
	for _, isIt := range []func(exhibit.Detail) bool{
		func(d exhibit.Detail) bool { return IDOf(d) == id },
		func(d exhibit.Detail) bool { return IDOf(d).Words == id.Words },
		func(d exhibit.Detail) bool { return d.Spot == id.Spot },
	} {
		if i := slices.IndexFunc(details, isIt); i >= 0 {
			return i
		}
	}
	return -1
}

// ErrNoDetail is the error for one that somebody else has changed too much, or deleted.
var ErrNoDetail = phrase.Errorf("someone else has changed or deleted this detail")

var detailsField = exhibit.Field{Name: exhibit.FieldDetails}

// SaveDetail is SavePicture for the form of a detail, or with nil for a new one.
func (e *Exhibit) SaveDetail(ctx context.Context, subject Subject, id *DetailID, changes []FieldChange) error {
	return e.editPicture(ctx, subject, func(d *catalogue.Draft, p *catalogue.Picture) error {
		details := slices.Clone(p.Details)
		i := len(details)
		if id == nil {
			details = append(details, exhibit.Detail{Spot: exhibit.Spot{X: 50, Y: 50}})
		} else {
			i = id.In(details)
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
		if other := (DetailID{Spot: spot}).In(p.Details); other >= 0 && other != i {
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

// DeleteDetail removes one, unless someone else has reworded it.
func (e *Exhibit) DeleteDetail(ctx context.Context, subject Subject, id DetailID) error {
	return e.editPicture(ctx, subject, func(d *catalogue.Draft, p *catalogue.Picture) error {
		i := id.In(p.Details)
		if i < 0 || id.Words != "" && IDOf(p.Details[i]).Words != id.Words {
			return ErrNoDetail
		}
		d.Set(p, detailsField, exhibit.EncodeDetails(slices.Delete(slices.Clone(p.Details), i, i+1)))
		return nil
	})
}
