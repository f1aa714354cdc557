package staff

import (
	"context"
	"crypto/rand"
	"io"
	"io/fs"
	"maps"
	"sync"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

type (
	// Review is what an import does.
	Review = transfer.Review
	// CellID is one field of one picture.
	CellID = transfer.CellID
)

// OfferID names an import that waits for staff to review it.
type OfferID string

// ErrNoOffer is the error for one that has been accepted or discarded.
var ErrNoOffer = phrase.Errorf("that import is no longer waiting; if its changes are not in the exhibit, send it again")

// offerLasts is how long one waits after it was last looked at.
const offerLasts = time.Hour

// offer is an import that waits, with what staff have decided so far.
type offer struct {
	// mu is held while it is used.
	mu sync.Mutex
	// Offer is nil once it has been accepted or discarded.
	*transfer.Offer
	exhibit   ExhibitID
	decisions transfer.Decisions
	// revision counts the changes to the decisions, and to what they would do.
	revision int
	// effect and sheets are as they were last reviewed.
	effect   exhibit.Sum
	sheets   []*sheet.Sheet
	lastUsed time.Time
}

// Offer copies the exhibit in a folder to the card, for staff to review.
func (e *Exhibit) Offer(ctx context.Context, src fs.FS, request ImportRequest) (OfferID, error) {
	e = e.target(request.Mode)
	var fetched *transfer.Offer
	err := e.queue.run(ctx, func() (err error) {
		fetched, err = e.transfer.Fetch(ctx, src, request, e.decode)
		return err
	})
	return e.keepOffer(fetched, err)
}

// OfferSheet is Offer for a sheet of any name that comes alone.
func (e *Exhibit) OfferSheet(ctx context.Context, name string, r io.Reader) (OfferID, error) {
	if e.queue.readOnly {
		return "", ErrReadOnly
	}
	return e.keepOffer(e.transfer.ReceiveSheet(ctx, name, r))
}

// OfferOwnSheets lets staff review those that the exhibit has.
func (e *Exhibit) OfferOwnSheets() (OfferID, error) { return e.keepOffer(e.transfer.OfferOwnSheets()) }

func (e *Exhibit) keepOffer(fetched *transfer.Offer, err error) (OfferID, error) {
	if err != nil {
		return "", err
	}
	all := e.service.Exhibits
	entry, _ := all.List().In(e.folder) // if it has gone, so does using the offer
	id := OfferID(rand.Text())
	all.mu.Lock()
	defer all.mu.Unlock()
	all.offers[id] = &offer{Offer: fetched, exhibit: entry.ID, lastUsed: time.Now()}
	return id, nil
}

func (all *Exhibits) useOffer(id OfferID, use func(*offer) error) error {
	all.mu.Lock()
	o := all.offers[id]
	all.mu.Unlock()
	if o == nil {
		return ErrNoOffer
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.Offer == nil {
		return ErrNoOffer
	}
	o.lastUsed = time.Now()
	return use(o)
}

// inOffersExhibit calls use in the one that an offer is for.
func (all *Exhibits) inOffersExhibit(ctx context.Context, o *offer, use func(context.Context, *Exhibit) error) error {
	if o.Request.Mode == exhibit.Replace {
		return use(ctx, all.onShow.Exhibit)
	}
	in, ctx, leave, err := all.Enter(ctx, o.exhibit)
	if err != nil {
		return err
	}
	defer leave()
	return use(ctx, in.Exhibit)
}

// Review says what accepting an offer would do now. Its revision changes whenever that does.
func (all *Exhibits) Review(ctx context.Context, id OfferID) (review Review, revision int, err error) {
	err = all.useOffer(id, func(o *offer) error {
		return all.inOffersExhibit(ctx, o, func(ctx context.Context, e *Exhibit) error {
			return e.queue.run(ctx, func() error {
				review, err = o.review(e)
				revision = o.revision
				return err
			})
		})
	})
	return review, revision, err
}

func (o *offer) review(in *Exhibit) (Review, error) {
	review, err := in.transfer.Review(o.Offer, o.decisions)
	if err != nil {
		return review, err
	}
	if o.effect != "" && o.effect != review.Effect() {
		o.revision++
	}
	o.effect = review.Effect()
	o.sheets = review.Sheets
	return review, nil
}

// Choose gives a Role to the column with a heading, or with "" to none, in one of the Sheets of an offer's Review.
func (all *Exhibits) Choose(id OfferID, sheetAt int, role sheet.Role, heading string) error {
	return all.useOffer(id, func(o *offer) error {
		if sheetAt < 0 || sheetAt >= len(o.sheets) {
			return ErrNoOffer
		}
		choice := sheet.Choice{Columns: map[sheet.Role]string{role: heading}}
		for _, column := range o.sheets[sheetAt].Columns {
			choice.Headings = append(choice.Headings, column.Heading)
		}
		o.decisions.Choices = o.decisions.Choices.With(choice)
		o.revision++
		return nil
	})
}

// ChooseCodePage is for those of an offer's sheets that are not Unicode.
func (all *Exhibits) ChooseCodePage(id OfferID, name string) error {
	codePage, err := files.ParseCodePage(name)
	if err != nil {
		return err
	}
	return all.useOffer(id, func(o *offer) error {
		o.decisions.CodePage = &codePage
		o.revision++
		return nil
	})
}

// ErrRevised is Accept's error for an offer that is no longer as it was reviewed.
var ErrRevised = phrase.Errorf("the exhibit or the choices have changed; look at the result once more")

// Accept imports an offer as it was at a revision, with some of its Repeats. If it fails, nothing has changed.
func (all *Exhibits) Accept(ctx context.Context, id OfferID, revision int, taken ...CellID) (_ ImportResult, err error) {
	var result transfer.Result
	err = all.useOffer(id, func(o *offer) error {
		decisions := o.decisions
		decisions.Taken = taken
		return all.inOffersExhibit(ctx, o, func(ctx context.Context, e *Exhibit) error {
			return e.change(ctx, func() error {
				if o.effect != "" { // a colleague may have changed the exhibit since
					if _, err := o.review(e); err != nil {
						return err
					}
				}
				if revision != o.revision {
					return ErrRevised
				}
				if result, err = e.transfer.Accept(ctx, o.Offer, decisions); err == nil {
					o.discard()
				}
				return err
			})
		})
	})
	if err != nil {
		return ImportResult{}, err
	}
	return all.completed(ctx, result), nil
}

// AcceptUnseen is Accept where nobody is there to review an offer, or to try again.
func (all *Exhibits) AcceptUnseen(ctx context.Context, id OfferID) (ImportResult, error) {
	defer all.Discard(id)
	return all.Accept(ctx, id, 0)
}

// Discard frees an offer's room, if it is still waiting.
func (all *Exhibits) Discard(id OfferID) {
	_ = all.useOffer(id, func(o *offer) error {
		o.discard()
		return nil
	})
}

func (o *offer) discard() {
	o.Discard()
	o.Offer = nil
}

// forgetOffers discards those that nobody has used for so long.
func (all *Exhibits) forgetOffers(unusedFor time.Duration) {
	all.mu.Lock()
	defer all.mu.Unlock()
	maps.DeleteFunc(all.offers, func(_ OfferID, o *offer) bool {
		if !o.mu.TryLock() {
			return false
		}
		defer o.mu.Unlock()
		if o.Offer != nil && time.Since(o.lastUsed) >= unusedFor {
			o.discard()
		}
		return o.Offer == nil
	})
}
