package transfer

import (
	"path/filepath"
	"strings"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// assembly makes the next exhibit from the present one and an Offer.
// What it keeps is hard-linked, so it replaces files and never writes into them.
type assembly struct {
	Exhibit
	*Offer
	decisions Decisions
	choices   sheet.Choices
	// fetched is a folder of links to the Offer's files, and offered what that is by itself.
	fetched          string
	present, offered *folder.Listing
	current          settings.Settings

	// labels is what the Offer's sheets say in the next exhibit, and placed the names that its pictures have there.
	labels []*sheet.Labels
	placed map[string]string
	// repeats are the cells that would not be used unless they were Taken.
	repeats []Change
	// settled are those cells of a downloaded sheet that need no listing among them.
	settled map[CellID]bool
}

func (x Exhibit) newAssembly(o *Offer, d Decisions) *assembly {
	a := &assembly{Exhibit: x, Offer: o, decisions: d, current: x.folder.Settings(), present: x.whole()}
	a.choices = a.present.Catalogue.Choices
	for _, choice := range d.Choices {
		a.choices = a.choices.With(choice)
	}
	return a
}

// assemble returns the next exhibit, which lasts until RemoveStaging. The Offer stays as it is.
func (a *assembly) assemble() (next *folder.Folder, err error) {
	a.fetched, err = a.shelf.Build(func(dir string) error {
		for _, name := range folder.FilesBelow(a.waiting) {
			to := filepath.Join(dir, name)
			if loose, ok := strings.CutPrefix(name, looseFolder+"/"); ok {
				to = filepath.Join(a.importDir(dir), loose)
			}
			if err := files.Link(filepath.Join(a.waiting, name), to); err != nil {
				return phrase.Errorf("%s cannot be copied: %w", name, files.Cause(err))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	alone := catalogue.Catalogue{Clock: a.present.Catalogue.Clock}
	if a.Pictures > 0 { // or there is nothing to label, and a sheet may take long to read
		alone = a.withLooseSheets(alone)
	}
	a.readOffered(&alone)
	if a.Request.Mode.Adds() {
		next, err = a.add()
	} else {
		next, err = a.replace()
	}
	if err != nil {
		return nil, err
	}
	return next, markImported(next)
}

// importAt is the At that the Offer's sheets get.
func (a *assembly) importAt() int { return a.present.Catalogue.Clock + 1 }

func (a *assembly) importDir(dir string) string { return folder.ImportDir(dir, a.importAt()) }

// withLooseSheets completes the catalogue of the Offer by itself.
func (a *assembly) withLooseSheets(c catalogue.Catalogue) catalogue.Catalogue {
	c.Choices = a.choices
	if len(a.names(looseRole)) == 0 {
		return c
	}
	return c.WithImport(catalogue.Import{CodePage: a.codePage(), Pictures: a.ownNames()})
}

// readOffered uses the Offer's own catalogue, if it is given none.
func (a *assembly) readOffered(c *catalogue.Catalogue) {
	own := a.own
	own.Pictures = a.fetched
	own.CaptionsEncoding = new(a.codePage())
	a.offered = a.machine.WithNothingHidden().Stage(a.fetched, own, c).Read()
}

// codePage is that of the source's sheets, which is the kiosk's unless it has settings of its own.
func (a *assembly) codePage() files.CodePage {
	switch {
	case a.decisions.CodePage != nil:
		return *a.decisions.CodePage
	case a.Settings:
		return a.own.CodePage()
	}
	return a.current.CodePage()
}

// setCodePage makes the one that staff have chosen the setting of the exhibit in a folder, whose own sheets they have reviewed.
func (a *assembly) setCodePage(dir string) error {
	if a.decisions.CodePage == nil {
		return nil
	}
	return changeSettings(dir, map[string]string{"captions_encoding": a.codePage().String()})
}

// replace completes the copy of the source.
func (a *assembly) replace() (*folder.Folder, error) {
	if !a.Settings {
		if err := keepBranding(a.dir(), a.fetched, a.current); err != nil {
			return nil, err
		}
	}
	if err := a.setCodePage(a.fetched); err != nil {
		return nil, err
	}
	next := a.shelf.Stage(a.fetched, new(a.withLooseSheets(a.present.Successor(a.names(pictureRole)))))
	a.placed = a.ownNames()
	a.useOwnSheets(next.Listing())
	return next, next.Edit(func(d *catalogue.Draft) error {
		a.takeRepeats(d, next.Listing())
		return nil
	})
}

// useOwnSheets has the review show those in an exhibit's folder, and those of its last import.
func (a *assembly) useOwnSheets(l *folder.Listing) {
	a.labels = []*sheet.Labels{l.Sheets}
	if imports := l.Catalogue.Imports; len(imports) > 0 {
		a.labels = append(a.labels, l.Imported[imports[len(imports)-1].At])
	}
}
