package screens

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// pictureList puts what is wrong first, and keeps up with pictures that are still being prepared.
func (s *Staff) pictureList() *screen {
	return s.liveForm(func() form {
		f := form{title: "Pictures", rows: s.problemRows("Needs a look", s.status.ProblemsWith(staff.TopicFolder))}
		if s.statusRead && len(s.status.Pictures) == 0 {
			f.text = "The kiosk is showing the pictures that it came with. Add your own from a USB stick or a phone."
		}
		var usable []row
		for _, entry := range s.status.Pictures {
			if entry.Err != nil {
				f.rows = append(f.rows, s.pictureRow(entry, "Why", art.Info))
			} else {
				usable = append(usable, s.pictureRow(entry, "Open", art.Crop))
			}
		}
		f.rows = append(f.rows, usable...)
		return f
	})
}

func (s *Staff) pictureRow(entry exhibit.Entry, word string, icon art.Icon) row {
	open := s.link(word, icon, func() *screen { return s.picture(entry.Name) })
	open.ID = entry.Name
	return row{label: s.stateOf(entry), value: titleOf(entry), picture: &entry.Picture, controls: []ui.Control{open}}
}

func titleOf(entry exhibit.Entry) string { return cmp.Or(entry.Captions[""].Title, entry.Name) }

func (s *Staff) stateOf(entry exhibit.Entry) string {
	switch {
	case entry.Err != nil:
		return "Cannot be shown"
	case entry.Hidden:
		return "Hidden"
	case entry.Key == "":
		return "Being prepared"
	case len(s.warningsFor(entry.Name)) > 0:
		return "On show, with a warning"
	}
	return "On show"
}

func (s *Staff) warningsFor(name string) (sentences []string) {
	for _, warning := range s.status.Warnings {
		if warning.Topic == staff.TopicPicture && warning.Where == name {
			sentences = append(sentences, s.language.Sentence(warning.Err))
		}
	}
	return sentences
}

// picture keeps no copy of the picture's state, which someone else may be changing.
func (s *Staff) picture(name string) *screen {
	return s.liveForm(func() form {
		i := slices.IndexFunc(s.status.Pictures, func(e exhibit.Entry) bool { return e.Name == name })
		if i < 0 {
			return form{title: name, text: "It is no longer in the exhibit."}
		}
		entry := s.status.Pictures[i]
		if entry.Err != nil {
			return form{title: name, text: s.language.Sentence(entry.Err)}
		}
		crop := choice[exhibit.Crop]{
			scope: settings.Exhibit, id: "crop/" + name, stored: entry.Crop,
			save: func(ctx context.Context, crop exhibit.Crop) error { return s.service.SetCrop(ctx, name, crop) },
		}
		entry.Crop = crop.shown(s)
		cropButton := button("Crop: "+entry.Crop.String(), art.Crop, func() { crop.set(s, nextCrop(crop.shown(s), entry.Size)) })
		cropButton.ID = "Crop"
		hidden := choice[bool]{
			scope: settings.Exhibit, id: "hidden/" + name, stored: entry.Hidden,
			save: func(ctx context.Context, hidden bool) error { return s.service.SetHidden(ctx, name, hidden) },
		}
		title, word := titleOf(entry), "Hide"
		if hidden.shown(s) { // said in the title, so that the buttons do not move
			title, word = "Hidden: "+title, "Show"
		}
		hideButton := button(word, art.Eye, func() { hidden.set(s, !hidden.shown(s)) })

		return form{
			title: title, text: strings.Join(s.warningsFor(name), " "), tiles: []ui.Control{cropButton, hideButton},
			figure: func(page *ui.Page, r image.Rectangle) { addTiles(page, r, entry.Picture) },
		}
	})
}

func nextCrop(now exhibit.Crop, size image.Point) exhibit.Crop {
	first, last := exhibit.EndCrops(size)
	crops := []exhibit.Crop{exhibit.Centre, first, last, exhibit.Whole}
	return crops[(slices.Index(crops, now)+1)%len(crops)]
}

// addTiles shows a picture as the 3×3 puzzle that it makes.
func addTiles(page *ui.Page, r image.Rectangle, p exhibit.Picture) {
	if p.Key == "" {
		return
	}
	room := image.Pt(min(r.Dx(), page.MaxImage), min(r.Dy(), page.MaxImage))
	size := exhibit.Fit(p.Crop.Shape(p.Size), room).Div(3).Mul(3)
	view := exhibit.View{Key: p.Key, Crop: p.Crop, Size: size, Grid: puzzle.Size{Cols: 3, Rows: 3}, Radius: page.Radius / 2, Seam: 2}
	page.Picture(page.Views.Get(view).Image, ui.Centred(r, size), page.Radius)
}
