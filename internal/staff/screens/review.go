package screens

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// reviewed is an offer as it was last read.
type reviewed struct {
	staff.Review
	offer    staff.OfferID
	revision int
	findings []staff.Finding
}

// reviewing returns a form of an offer, which is read again after each choice.
func (s *Staff) reviewing(id staff.OfferID, title phrase.Phrase, content func(reviewed) form) *screen {
	return readingForm(s, title, func(ctx context.Context) (reviewed, error) {
		review, revision, err := s.service.Exhibits.Review(ctx, id)
		return reviewed{review, id, revision, staff.Findings(review)}, err
	}, content)
}

// review discards the offer when it closes, unless that has been accepted.
func (s *Staff) review(id staff.OfferID) *screen {
	title, taken := phrase.New("Check before visitors see it"), map[staff.CellID]bool{}
	sc := s.reviewing(id, title, func(r reviewed) form {
		f := form{title: title, text: s.language.Text(phrase.Join(staff.Outlook(r.Review), " ")), rows: s.reviewRows(r, taken), cautious: r.Mode == exhibit.Replace}
		f.back = new(s.button(phrase.New("Cancel"), art.Cross, s.pop))
		if r.Obstacle != nil {
			f.text = s.language.Sentence(r.Obstacle)
		} else {
			f.next = s.primary(phrase.New("Accept"), art.Check, func() { s.accept(r, slices.Collect(maps.Keys(taken))) })
		}
		return f
	})
	sc.leave = func() {
		s.enqueue(settings.Exhibit, func(context.Context, func(func())) { s.service.Exhibits.Discard(id) })
	}
	return sc
}

func (s *Staff) reviewRows(r reviewed, taken map[staff.CellID]bool) (rows []row) {
	add := func(id, label, value string, word phrase.Phrase, to func() *screen) {
		control := s.link(word, art.Lines, to)
		control.ID = id
		rows = append(rows, row{label: label, value: value, controls: []ui.Control{control}})
	}
	if len(r.Labels) > 0 {
		first := r.Labels[0]
		add("Labels", s.tr("The first labels"), cmp.Or(first.Title, first.Credit, first.Picture), phrase.New("See all"), func() *screen { return s.labels(r) })
	}
	for i, read := range r.Sheets {
		if len(read.Letters) > 0 {
			add(fmt.Sprint("Letters ", i+1), s.tr("Do these letters look right?"), read.Letters[0], phrase.New("Change"), func() *screen { return s.codePages(r) })
		}
		if !read.IsDownload {
			add(fmt.Sprint("Columns ", i+1), s.tr("Columns"), read.File, phrase.New("Change"), func() *screen { return s.columns(r.offer, i) })
		}
	}
	for _, shortfalls := range []bool{true, false} { // those first, so that they are on the first page
		for _, f := range r.findings {
			if f.IsShortfall == shortfalls {
				add(f.Label.String(), s.language.Text(f.Label), fmt.Sprint(f.Count), phrase.New("See all"), func() *screen { return s.finding(f) })
			}
		}
	}
	if len(r.Repeats) > 0 {
		add("Older values", s.tr("Older values"), fmt.Sprintf("%d / %d", len(taken), len(r.Repeats)), phrase.New("Choose"), func() *screen { return s.repeats(r, taken) })
	}
	return rows
}

func (s *Staff) labels(r reviewed) *screen {
	return formScreen(func() form {
		return form{title: phrase.New("The first labels"), list: list{len(r.Labels), func(i int) row {
			label := r.Labels[i]
			lines := slices.DeleteFunc([]string{label.Title, label.Credit, label.Description}, func(line string) bool { return line == "" })
			return row{label: label.Picture, value: strings.Join(lines, "\n")}
		}}}
	})
}

func (s *Staff) finding(f staff.Finding) *screen {
	return formScreen(func() form {
		return form{title: f.Label, list: list{len(f.Items), func(i int) row { return row{label: fmt.Sprint(i + 1), value: s.language.Text(f.Items[i])} }}}
	})
}

func (s *Staff) repeats(r reviewed, taken map[staff.CellID]bool) *screen {
	return formScreen(func() form {
		return form{title: phrase.New("Older values"), list: list{len(r.Repeats), func(i int) row {
			id := r.Repeats[i].CellID
			tick := s.option(phrase.New("Use it"), art.Check, taken[id], func() {
				if taken[id] {
					delete(taken, id)
				} else {
					taken[id] = true
				}
			})
			tick.ID = fmt.Sprint(id.Picture, " ", id.Field)
			return row{value: s.language.Text(staff.DescribeChange(r.Repeats[i])), controls: []ui.Control{tick}}
		}}}
	})
}

// pick returns a row whose control makes a choice, and goes back.
func (s *Staff) pick(label, value string, isChosen bool, choose func() error) row {
	control := s.option(phrase.New("Choose"), art.Check, isChosen, func() {
		s.submit(settings.Exhibit, func(context.Context) error { return choose() }, s.pop)
	})
	control.ID = cmp.Or(label, value)
	return row{label: label, value: value, controls: []ui.Control{control}}
}

func (s *Staff) codePages(r reviewed) *screen {
	return formScreen(func() form {
		return form{title: phrase.New("The sheet’s language"), list: list{len(staff.CodePages), func(i int) row {
			name := staff.CodePages[i].Name
			return s.pick(name, s.language.Text(staff.CodePages[i].Label), name == r.CodePage.String(), func() error {
				return s.service.Exhibits.ChooseCodePage(r.offer, name)
			})
		}}}
	})
}

func (s *Staff) columns(id staff.OfferID, sheetAt int) *screen {
	title := phrase.New("Columns")
	return s.reviewing(id, title, func(r reviewed) form {
		if sheetAt >= len(r.Sheets) {
			return form{title: title}
		}
		read := r.Sheets[sheetAt]
		all := staff.Assignments(read, s.service.Settings().Translations())
		return form{title: title, list: list{len(all), func(i int) row {
			a := all[i]
			change := s.link(phrase.New("Change"), art.Lines, func() *screen { return s.chooseColumn(id, sheetAt, a, read.Columns) })
			change.ID = string(a.Role)
			value := cmp.Or(strings.TrimSuffix(a.Column.Heading+": "+a.Column.Sample, ": "), s.tr("None"))
			return row{label: s.language.Text(staff.RoleName(a.Role)), value: value, controls: []ui.Control{change}}
		}}}
	})
}

func (s *Staff) chooseColumn(id staff.OfferID, sheetAt int, a staff.Assignment, columns []staff.Column) *screen {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c staff.Column) bool { return c.Heading == "" })
	return formScreen(func() form {
		return form{title: staff.RoleName(a.Role), list: list{len(columns) + 1, func(i int) row {
			c := staff.Column{Sample: s.tr("None")}
			if i > 0 {
				c = columns[i-1]
			}
			return s.pick(c.Heading, c.Sample, c.Heading == a.Column.Heading, func() error { return s.service.Exhibits.Choose(id, sheetAt, a.Role, c.Heading) })
		}}}
	})
}

func (s *Staff) accept(r reviewed, taken []staff.CellID) {
	var result staff.ImportResult
	s.submit(settings.Exhibit, func(ctx context.Context) (err error) {
		result, err = s.service.Exhibits.Accept(ctx, r.offer, r.revision, taken...)
		return err
	}, func() {
		s.replace(s.copied(stickCopy{}, paragraphs(result.Outcome(), paragraphs(result.Remarks...)), nil))
	})
}
