package staff

import (
	"context"
	"maps"
	"slices"
	"sync"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/words/phrase"
)

type (
	// ExhibitID stays with an exhibit through every change.
	ExhibitID = shelf.ID
	// ExhibitEntry is an exhibit's name, dates and place.
	ExhibitEntry = shelf.Entry
	// ExhibitList starts with the one on show.
	ExhibitList = shelf.List
	// Dates are an exhibit's first and last days on show.
	Dates = shelf.Dates
	// Unique is what one exhibit has and no other does.
	Unique = shelf.Unique
)

// ErrNoExhibit is the error for one that has been deleted.
var ErrNoExhibit = shelf.ErrNoExhibit

// Exhibits is all that the kiosk has: the one on show, and those that are saved.
type Exhibits struct {
	onShow *Service
	shelf  *shelf.Shelf

	mu     sync.Mutex
	opened map[ExhibitID]*opened
	offers map[OfferID]*offer
	// dateErr is why the last change by date failed.
	dateErr error
}

func newExhibits(s *Service, f *folder.Folder) *Exhibits {
	all := &Exhibits{onShow: s, shelf: shelf.New(f), opened: map[ExhibitID]*opened{}, offers: map[OfferID]*offer{}}
	all.shelf.Today = s.Machine.Today
	all.shelf.Say = func(words any) string { return Phrases(s.settings.Current().StaffLanguage).Text(words) }
	all.shelf.BeforeMove = func(ids ...ExhibitID) {
		all.closeIf(func(o *opened) bool { return slices.Contains(ids, o.id) })
	}
	return all
}

func (all *Exhibits) adopt() {
	if err := all.shelf.Adopt(); err != nil {
		all.onShow.log.Warn("what an earlier version kept for Undo or in the trash cannot be taken in yet", "reason", err)
	}
}

// change is for one that may put another exhibit on show.
func (all *Exhibits) change(ctx context.Context, do func() error) error {
	return all.onShow.Exhibit.change(ctx, do)
}

func (all *Exhibits) queued(ctx context.Context, do func() error) error {
	return all.onShow.Exhibit.queue.run(ctx, do)
}

// List returns them all, starting with the one on show. It reads a small file for each.
func (all *Exhibits) List() ExhibitList { return all.shelf.List() }

// Show puts an exhibit on show, and returns what to tell staff. The one that leaves is saved.
func (all *Exhibits) Show(ctx context.Context, id ExhibitID) (answer []phrase.Phrase, err error) {
	var changed []string
	err = all.change(ctx, func() error {
		if e, err := all.List().Find(id); err == nil && !e.OnShow {
			changed = e.Changed()
		}
		return all.shelf.Show(id)
	})
	if err != nil {
		return nil, err
	}
	answer = []phrase.Phrase{phrase.New("“%s” is on show.", all.List()[0].Name), all.onShow.Exhibit.StillHidden(), changedWarning(changed)}
	return slices.DeleteFunc(answer, phrase.Phrase.IsZero), nil
}

// StillHidden says how many of its pictures are, or is zero.
func (e *Exhibit) StillHidden() phrase.Phrase {
	hidden := 0
	for _, entry := range e.Pictures() {
		if entry.Hidden() {
			hidden++
		}
	}
	if hidden == 0 {
		return phrase.Phrase{}
	}
	return phrase.Count(hidden, "%d picture stays hidden until you show it.", "%d pictures stay hidden until you show them.")
}

// Copy saves a second exhibit like one that is there. With no name, or one that is taken, it is numbered.
func (all *Exhibits) Copy(ctx context.Context, id ExhibitID, name string) (made ExhibitID, err error) {
	err = all.queued(ctx, func() error {
		made, err = all.shelf.Copy(id, name)
		return err
	})
	return made, err
}

// Rename fails for a name that another has.
func (all *Exhibits) Rename(ctx context.Context, id ExhibitID, name string) error {
	return all.queued(ctx, func() error { return all.shelf.Rename(id, name) })
}

// SetDates says when an exhibit comes on show and leaves it.
func (all *Exhibits) SetDates(ctx context.Context, id ExhibitID, dates Dates) error {
	return all.queued(ctx, func() error { return all.shelf.SetDates(id, dates) })
}

// CheckClock fails if there are dates to follow, and the time is not known.
func (all *Exhibits) CheckClock() error {
	if all.List().HasDates() && all.shelf.Today() == "" {
		return phrase.Errorf("no exhibit comes on show or leaves it by date until the kiosk knows the time; set its clock")
	}
	return nil
}

// FollowDates makes any change that the dates call for, unless the kiosk is in use. It reports whether it tried to.
func (all *Exhibits) FollowDates(ctx context.Context, inUse func() bool) (tried bool, err error) {
	due := func() (ExhibitID, bool) {
		list := all.List()
		if !list.HasDates() || inUse() {
			return "", false
		}
		return list.Due(all.shelf.Today())
	}
	if _, isDue := due(); !isDue {
		return false, nil
	}
	err = all.change(ctx, func() error {
		var next ExhibitID
		switch next, tried = due(); { // a visit may have begun during the wait
		case !tried:
			return nil
		case next == "":
			return all.onShow.Exhibit.transfer.StartFresh()
		}
		return all.shelf.Show(next)
	})
	all.mu.Lock()
	defer all.mu.Unlock()
	all.dateErr = err
	return tried, err
}

// overdue fails while the change that the dates call for cannot be made.
func (all *Exhibits) overdue() error {
	all.mu.Lock()
	err := all.dateErr
	all.mu.Unlock()
	if err == nil {
		return nil
	}
	if _, isDue := all.List().Due(all.shelf.Today()); !isDue {
		return nil
	}
	return phrase.Errorf("the exhibit cannot be changed by date: %w", err)
}

// OnlyIn returns what deleting an exhibit would lose.
func (all *Exhibits) OnlyIn(ctx context.Context, id ExhibitID) (unique Unique, err error) {
	err = all.queued(ctx, func() error {
		unique, err = all.shelf.OnlyIn(id)
		return err
	})
	return unique, err
}

// ErrLosesMore is Delete's error for an exhibit that has more to lose than staff were told.
var ErrLosesMore = phrase.Errorf("the exhibits have been changed meanwhile; look again at what would be lost")

// Delete removes a saved exhibit for good. agreed is the Digest of what staff were told that it would lose.
func (all *Exhibits) Delete(ctx context.Context, id ExhibitID, agreed string) error {
	return all.change(ctx, func() error {
		unique, err := all.shelf.OnlyIn(id)
		if err != nil {
			return err
		}
		if unique.Digest() != agreed {
			return ErrLosesMore
		}
		e, _ := all.List().Find(id)
		ids := all.shelf.FileIDs(e)
		defer all.forget(ids)
		return all.shelf.Delete(id)
	})
}

func (all *Exhibits) savedFiles() map[exhibit.FileID]bool {
	return all.shelf.FileIDs(all.List()[1:]...)
}

// forget removes the prepared copies of files that have gone, unless some exhibit still has them.
func (all *Exhibits) forget(gone map[exhibit.FileID]bool) {
	saved := all.savedFiles()
	maps.DeleteFunc(gone, func(id exhibit.FileID, _ bool) bool { return saved[id] })
	library := all.onShow.Exhibit.library
	library.Refresh()
	library.Forget(gone)
}
