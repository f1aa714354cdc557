package screens

import (
	"context"
	"image"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// picture keeps no copy of the picture's state, which someone else may be changing.
func (s *Staff) picture(name string) *screen {
	var check tileCheck
	in := s.status.Exhibit
	sc := s.liveForm(func() form {
		entry := s.status.entries[name]
		switch {
		case s.status.Exhibit != in:
			return form{title: verbatim(name), text: s.tr("Another exhibit has been put on show.")}
		case entry == nil:
			return form{title: verbatim(name), text: s.tr("It is no longer in the exhibit.")}
		case entry.Err != nil:
			return form{title: verbatim(name), text: s.language.Sentence(entry.Err)}
		}
		return s.pictureForm(entry, &check)
	})
	poll := sc.update
	sc.update = func() {
		poll()
		if entry := s.status.entries[name]; entry != nil {
			check.update(s, s.asCropped(entry))
		}
	}
	return sc
}

// hideButton says Show while the picture is hidden, or is about to be.
func (s *Staff) hideButton(entry *exhibit.Entry) (_ ui.Control, isHidden bool) {
	hidden := choice[bool]{
		scope: settings.Exhibit, id: "hidden/" + entry.Name, stored: entry.Hidden(),
		save: func(ctx context.Context, hidden bool) error {
			return s.service.Exhibit.SetHidden(ctx, hidden, entry.Name)
		},
	}
	word := phrase.New("Hide")
	if hidden.shown(s) {
		word = phrase.New("Show")
	}
	hide := s.button(word, art.Eye, func() { hidden.set(s, !hidden.shown(s)) })
	hide.ID = "Hide"
	return hide, hidden.shown(s)
}

func (s *Staff) pictureForm(entry *exhibit.Entry, check *tileCheck) form {
	title := verbatim(titleOf(entry))
	hide, isHidden := s.hideButton(entry)
	if isHidden {
		title = phrase.New("Hidden: %s", titleOf(entry))
	}
	f := form{title: title, tools: []ui.Control{s.cropButton(entry)}, next: &hide}
	if entry.Key == "" {
		f.text = s.tr("Being prepared")
		return f
	}

	picture := s.asCropped(entry)
	tiles := check.tilesOf(s, picture)
	warnings := tiles.Warnings()
	for _, err := range s.status.warningsFor[entry.Name] {
		warnings = append(warnings, phrase.Of(err))
	}
	f.figure = func(page *ui.Page, r image.Rectangle) {
		s.addWarnings(page, &r, warnings)
		addPreview(page, r, picture, tiles)
	}
	return f
}

// asCropped has the crop that was last asked for, which may not have been saved yet.
func (s *Staff) asCropped(entry *exhibit.Entry) exhibit.Picture {
	picture := entry.Picture
	picture.Crop = s.cropChoice(entry).shown(s)
	return picture
}

func (s *Staff) cropChoice(entry *exhibit.Entry) choice[exhibit.Crop] {
	return choice[exhibit.Crop]{
		scope: settings.Exhibit, id: "crop/" + entry.Name, stored: entry.Crop,
		save: func(ctx context.Context, crop exhibit.Crop) error {
			change := staff.FieldChange{Field: exhibit.Field{Name: exhibit.FieldCrop}, Now: crop.String()}
			return s.service.Exhibit.SavePicture(ctx, staff.Subject{Name: entry.Name, File: entry.File}, change)
		},
	}
}

var cropWords = map[exhibit.Crop]phrase.Phrase{
	exhibit.Unset:  phrase.New("Crop: automatic"),
	exhibit.Centre: phrase.New("Crop: centre"),
	exhibit.Left:   phrase.New("Crop: left"),
	exhibit.Right:  phrase.New("Crop: right"),
	exhibit.Top:    phrase.New("Crop: top"),
	exhibit.Bottom: phrase.New("Crop: bottom"),
	exhibit.Whole:  phrase.New("Crop: whole"),
}

// cropButton goes round the crops that have names, and back to any rectangle that the picture had.
func (s *Staff) cropButton(entry *exhibit.Entry) ui.Control {
	crop := s.cropChoice(entry)
	word, named := cropWords[crop.shown(s)]
	if !named {
		word = phrase.New("Crop: your own")
	}
	button := s.button(word, art.Crop, func() {
		now := crop.shown(s)
		first, last := exhibit.EndCrops(entry.Size)
		round := []exhibit.Crop{exhibit.Unset, first, last, exhibit.Whole, exhibit.Centre}
		if own, ok := s.service.Exhibit.LastRectangle(entry.Name); ok {
			round = append(round, own)
		}
		crop.set(s, round[(slices.Index(round, now)+1)%len(round)])
	})
	button.ID = "Crop"
	return button
}

// addWarnings takes a part of r for some warnings or, if they do not fit there, for a control that opens them.
func (s *Staff) addWarnings(page *ui.Page, r *image.Rectangle, warnings []phrase.Phrase) {
	if len(warnings) == 0 {
		return
	}
	var lines []ui.Line
	for _, warning := range warnings {
		lines = append(lines, ui.Line{Text: s.language.Sentence(warning), Style: ui.Style{Ems: 1, Firm: true, Lines: 30, Ink: page.Ink}, Above: page.Gap})
	}
	beside := r.Dx() > r.Dy()
	room := image.Pt(r.Dx(), r.Dy()*2/5)
	if beside {
		room = image.Pt(r.Dx()*2/5, r.Dy())
	}
	take := func(height int) image.Rectangle {
		if beside {
			return ui.Centred(ui.CutRight(r, room.X, page.Em), image.Pt(room.X, height))
		}
		return ui.CutBottom(r, height, page.Em)
	}
	iconSide := page.Ems(1.5)
	if forWords := room.Sub(image.Pt(iconSide+page.Gap, 0)); page.Fits(forWords, lines...) {
		at := take(max(iconSide, page.Height(forWords, lines...)))
		left := ui.CutLeft(&at, iconSide, page.Gap)
		page.Symbol(art.Warning, ui.CutTop(&left, iconSide, 0), page.Accent)
		page.Column(at, lines...)
		return
	}
	page.Add(s.link(phrase.New("Warnings"), art.Warning, func() *screen { return s.warningsScreen(warnings) }), take(page.Control))
}

func (s *Staff) warningsScreen(warnings []phrase.Phrase) *screen {
	return formScreen(func() form {
		var sentences []string
		for _, warning := range warnings {
			sentences = append(sentences, s.language.Sentence(warning))
		}
		return form{title: phrase.New("Warnings"), text: strings.Join(sentences, "\n")}
	})
}
