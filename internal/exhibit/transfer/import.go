package transfer

import (
	"cmp"
	"context"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/shelf"
	"puzzlekiosk/internal/files"
)

// Request says what to import, and how.
type Request struct {
	Mode exhibit.ImportMode
	// Folder is that of one of the source's Choices, or "" for the first.
	Folder string
	// Name is for an exhibit that is made. With none, it takes its title.
	Name string
	// Progress may be nil.
	Progress exhibit.Progress
}

// markImported also stores the catalogue.
func markImported(next *folder.Folder) error {
	return next.Edit(func(d *catalogue.Draft) error {
		d.MarkImported()
		return nil
	})
}

// Decisions are what staff have changed in a Review.
type Decisions struct {
	Choices sheet.Choices
	// CodePage is nil unless they have chosen one.
	CodePage *files.CodePage
	// Taken are those of the Repeats that are to be used after all.
	Taken []CellID
}

// Result is what an import did.
type Result struct {
	Review
	// Exhibit is the one that has it.
	Exhibit shelf.ID
}

// Review says what Accept would do. It changes nothing.
func (x Exhibit) Review(o *Offer, d Decisions) (Review, error) {
	defer x.shelf.RemoveStaging()
	a := x.newAssembly(o, d)
	next, err := a.assemble()
	if err != nil {
		return Review{}, err
	}
	return a.review(next.Listing()), nil
}

// Accept imports an Offer. Until it returns nil no exhibit is touched. An import that would change nothing, as a second try does, leaves Undo as it was.
func (x Exhibit) Accept(ctx context.Context, o *Offer, d Decisions) (result Result, err error) {
	defer x.shelf.RemoveStaging()
	a := x.newAssembly(o, d)
	next, err := a.assemble()
	if err != nil {
		return Result{}, err
	}
	result.Review = a.review(next.Listing())
	x.machine.Reached("assembled")
	if err := cmp.Or(result.Obstacle, context.Cause(ctx)); err != nil {
		return Result{}, err
	}
	result.Exhibit, err = a.install(next.Dir())
	return result, err
}

func (a *assembly) install(next string) (shelf.ID, error) {
	record := shelf.Record{OwnName: a.Request.Name}
	if a.Request.Mode == exhibit.New {
		return a.shelf.Add(next, record)
	}
	present, err := a.shelf.List().In(a.folder)
	switch {
	case err != nil:
		return "", err
	case len(a.decisions.Choices) == 0 && a.decisions.CodePage == nil && a.shelf.Same(next, present.Dir):
		return present.ID, nil
	case a.Request.Mode.Adds():
		return present.ID, a.shelf.Revise(a.folder, next)
	}
	record.Dates.Until = present.Dates.Until // a loan that has only been corrected must still leave
	err = a.shelf.Replace(next, record)
	return a.shelf.List()[0].ID, err
}
