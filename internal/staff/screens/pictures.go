package screens

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// pictureList puts what is wrong first, and keeps up with pictures that are still being prepared.
func (s *Staff) pictureList() *screen {
	var survey *pictures.Survey
	var due time.Duration
	sc := showing(func() sheet {
		sh := sheet{title: "Pictures"}
		if survey == nil {
			return sh
		}
		if len(survey.Items) == 0 {
			sh.text = "The kiosk is showing the pictures that it came with. Add your own from a USB stick or a phone."
		}
		for _, problem := range survey.Problems {
			sh.rows = append(sh.rows, row{label: "Needs a look", value: problem.Error()})
		}
		var usable []row
		for _, item := range survey.Items {
			open := s.link("Open", art.Crop, func() *screen {
				due = 0
				return s.picture(item)
			})
			open.ID = item.Name
			r := row{label: state(item), value: titleOf(item), picture: &item.Picture}
			if item.Err != nil {
				open.Word, open.Icon = "Why", art.Info
				r.controls = []ui.Control{open}
				sh.rows = append(sh.rows, r)
			} else {
				r.controls = []ui.Control{open}
				usable = append(usable, r)
			}
		}
		sh.rows = slices.Concat(sh.rows, usable)
		return sh
	})
	sc.update = func() {
		if s.clock.Reached(due) {
			due = s.clock.Now + 5*time.Second
			s.clock.Reached(due)
			later(s, func(context.Context) pictures.Survey { return s.kiosk.Pictures.Survey() }, func(now pictures.Survey) { survey = &now })
		}
	}
	return sc
}

func titleOf(item pictures.Item) string { return cmp.Or(item.Captions[""].Title, item.Name) }

func state(item pictures.Item) string {
	switch {
	case item.Err != nil:
		return "Cannot be shown"
	case item.Hidden:
		return "Hidden"
	case item.Key == "":
		return "Being prepared"
	}
	return "On show"
}

func (s *Staff) picture(item pictures.Item) *screen {
	if item.Err != nil {
		return s.message(item.Name, sentence(item.Err))
	}
	edit := func(hidden bool, crop exhibit.Crop) {
		s.try(func(context.Context) error {
			return s.kiosk.Pictures.Edit(item.Name, func(l *captions.Label) { l.Hidden, l.Crop = hidden, crop })
		}, func() { item.Hidden, item.Crop = hidden, crop })
	}
	crops := []exhibit.Crop{exhibit.Centre, exhibit.Left, exhibit.Right, exhibit.Whole}
	if item.Size.Y > item.Size.X {
		crops[1], crops[2] = exhibit.Top, exhibit.Bottom
	}
	return showing(func() sheet {
		crop := button("Crop: "+item.Crop.String(), art.Crop, func() { edit(item.Hidden, crops[(slices.Index(crops, item.Crop)+1)%len(crops)]) })
		crop.ID = "Crop"
		return sheet{
			title: titleOf(item),
			tiles: []ui.Control{crop, option("Hidden", art.Eye, item.Hidden, func() { edit(!item.Hidden, item.Crop) })},
			figure: func(page *ui.Page, r image.Rectangle) {
				if item.Key == "" {
					return
				}
				room := image.Pt(min(r.Dx(), s.panel.MaxImage), min(r.Dy(), s.panel.MaxImage))
				size := exhibit.Fit(item.Crop.Shape(item.Size), room).Div(3).Mul(3)
				view := exhibit.View{Key: item.Key, Crop: item.Crop, Size: size, Grid: puzzle.Size{Cols: 3, Rows: 3}, Radius: page.Radius / 2, Seam: 2}
				page.Picture(s.views.Get(view).Image, ui.Centred(r, size), page.Radius)
			},
		}
	})
}
