package staff

import (
	"context"
	"image"
	"reflect"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/picture"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui/text"
)

// Exhibit is the pictures, their labels and their branding. The error for a picture or a ticket that does not
// exist is an fs.ErrNotExist. A verb that is given several passes over those that have gone, and has that error only if all have.
type Exhibit struct {
	service  *Service
	queue    queue
	folder   *folder.Folder
	transfer transfer.Exhibit
	library  *picture.Library
	fonts    text.Coverage

	cacheErr error
	onShow   []exhibit.Picture // as last published; the library's calls guard it
}

func (e *Exhibit) refresh() {
	if e.service.options.ReadOnly {
		e.folder.Read()
	} else {
		_, _ = e.folder.Refresh() // Status reports a card that cannot be written
		e.folder.FillReserve()
	}
	e.library.Refresh()
}

func (e *Exhibit) sweep() {
	if !e.service.options.ReadOnly {
		e.library.Sweep(e.service.Exhibits.savedFiles)
	}
}

func (e *Exhibit) removeLeftovers(ctx context.Context) {
	_ = e.queue.run(ctx, func() error { // any that stay do no harm
		e.service.Exhibits.shelf.RemoveLeftovers()
		picture.RemoveOldCaches(e.service.Settings().Data)
		return nil
	})
}

// change is for one that adds, moves or removes files.
func (e *Exhibit) change(ctx context.Context, do func() error) error {
	return e.service.change(ctx, settings.Exhibit, do)
}

// edit is for one that is only to the catalogue.
func (e *Exhibit) edit(ctx context.Context, change func(*catalogue.Draft) error) error {
	return e.queue.run(ctx, func() error {
		err := e.folder.Edit(change)
		e.library.Relabel()
		if !e.service.IsOnShow() {
			e.service.Exhibits.onShow.catchUp()
		}
		return err
	})
}

// publish hears of each change in the library, one call at a time.
func (e *Exhibit) publish(state picture.State) {
	s := e.service
	s.exhibitLog.logNew(s.log, s.exhibitProblems(state))
	if len(state.OnShow) == 0 || reflect.DeepEqual(state.OnShow, e.onShow) {
		return
	}
	e.onShow = state.OnShow
	if s.options.OnPictures != nil {
		s.options.OnPictures(state.OnShow)
	}
}

// Pictures returns every file of the exhibit, in its order. The caller must not change them.
func (e *Exhibit) Pictures() []exhibit.Entry { return e.library.State().Entries }

// FirstOnShow returns the first picture that visitors see.
func (e *Exhibit) FirstOnShow() exhibit.Picture {
	if onShow := e.library.State().OnShow; len(onShow) > 0 {
		return onShow[0]
	}
	return picture.Bundled()[0]
}

// Preview renders a view of a picture.
func (e *Exhibit) Preview(ctx context.Context, v exhibit.View) (image.Image, error) {
	return e.library.Preview(ctx, v)
}

// Library returns what prepares the pictures and renders them for the screen.
func (e *Exhibit) Library() *picture.Library { return e.library }
