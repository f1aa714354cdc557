package screens

import (
	"context"
	"image"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// picture keeps no copy of the picture's state, which someone else may be changing.
func (s *Staff) picture(name string) *screen {
	return s.liveForm(func() form {
		entry := s.status.entries[name]
		switch {
		case entry == nil:
			return form{title: verbatim(name), text: s.tr("It is no longer in the exhibit.")}
		case entry.Err != nil:
			return form{title: verbatim(name), text: s.language.Sentence(entry.Err)}
		}
		hidden := choice[bool]{
			scope: settings.Exhibit, id: "hidden/" + name, stored: entry.Hidden,
			save: func(ctx context.Context, hidden bool) error { return s.service.SetHidden(ctx, name, hidden) },
		}
		title, word := verbatim(titleOf(entry)), phrase.New("Hide")
		if hidden.shown(s) {
			title, word = phrase.New("Hidden: %s", titleOf(entry)), phrase.New("Show")
		}
		hide := s.button(word, art.Eye, func() { hidden.set(s, !hidden.shown(s)) })
		hide.ID = "Hide"

		picture := entry.Picture
		picture.Crop = s.cropChoice(entry).shown(s)
		warnings := s.status.warningsFor[name]
		return form{
			title: title, tools: []ui.Control{s.cropButton(entry)}, next: &hide,
			figure: func(page *ui.Page, r image.Rectangle) {
				s.addWarnings(page, &r, warnings)
				addPreview(page, r, picture, puzzle.Size{Cols: 3, Rows: 3})
			},
		}
	})
}

func (s *Staff) cropChoice(entry *exhibit.Entry) choice[exhibit.Crop] {
	return choice[exhibit.Crop]{
		scope: settings.Exhibit, id: "crop/" + entry.Name, stored: entry.Crop,
		save: func(ctx context.Context, crop exhibit.Crop) error { return s.service.SetCrop(ctx, entry.Name, crop) },
	}
}

var cropWords = map[exhibit.Crop]phrase.Phrase{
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
		if now.IsRectangle() {
			s.ownCrops[entry.Name] = now
		}
		first, last := exhibit.EndCrops(entry.Size)
		round := []exhibit.Crop{exhibit.Centre, first, last, exhibit.Whole}
		if own, ok := s.ownCrops[entry.Name]; ok {
			round = append(round, own)
		}
		crop.set(s, round[(slices.Index(round, now)+1)%len(round)])
	})
	button.ID = "Crop"
	return button
}

// addWarnings takes a part of r for some warnings or, if they do not fit there, for a control that opens them.
func (s *Staff) addWarnings(page *ui.Page, r *image.Rectangle, warnings []error) {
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

func (s *Staff) warningsScreen(warnings []error) *screen {
	return formScreen(func() form {
		var sentences []string
		for _, warning := range warnings {
			sentences = append(sentences, s.language.Sentence(warning))
		}
		return form{title: phrase.New("Warnings"), text: strings.Join(sentences, "\n")}
	})
}

// addPreview shows a whole picture dimmed, and over it the part that becomes the puzzle, cut into a board's tiles.
func addPreview(page *ui.Page, r image.Rectangle, p exhibit.Picture, board puzzle.Size) {
	if p.Key == "" {
		return
	}
	line := 2 * page.Line
	r = r.Inset(line)
	whole := page.Drawable(ui.Centred(r, exhibit.Fit(p.Size, r.Size())))
	page.Picture(page.Views.Get(exhibit.View{Key: p.Key, Crop: exhibit.Whole, Size: whole.Size()}).Image, whole, 0)
	page.Panel(whole, 0, ui.Fade(page.Ground, .65))

	// Flipping twice finds the part where it is in the picture, which is never mirrored.
	part := page.Flip(p.Crop.Part(page.Flip(whole), p.Crop.Shape(p.Size)))
	tile := image.Pt(max(1, part.Dx()/board.Cols), max(1, part.Dy()/board.Rows))
	part = ui.Centred(part, image.Pt(tile.X*board.Cols, tile.Y*board.Rows))
	page.Panel(part, 0, page.Ground)
	page.Picture(page.Views.Get(exhibit.View{Key: p.Key, Crop: p.Crop, Size: part.Size(), Grid: board, Seam: 2}).Image, part, 0)
	page.Frame(part.Inset(-line), line, line, page.Accent)
}
