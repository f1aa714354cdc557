package screens

import (
	"cmp"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// fewPictures are quick enough to page through.
const fewPictures = 12

// pictureList puts what is wrong first, and keeps up with pictures that are still being prepared.
func (s *Staff) pictureList() *screen {
	return s.liveForm(func() form {
		f := form{title: phrase.New("Pictures"), rows: s.problemRows(folderProblems), list: s.listOfPictures(s.status.listed)}
		if s.statusRead && len(s.status.Pictures) == 0 {
			f.text = s.tr("The kiosk is showing the pictures that it came with. Add your own from a USB stick or a phone.")
		}
		if s.status.Backlog.Waiting > 0 {
			f.text = s.language.Text(s.status.Backlog.Phrase())
		}
		if len(s.status.Pictures) > fewPictures {
			f.next = new(s.link(phrase.New("Find"), art.Eye, s.findPictures))
		}
		return f
	})
}

// somePictures keeps to the same names, so that a picture that is changed stays where it was found.
func (s *Staff) somePictures(title phrase.Phrase, names []string) *screen {
	return s.liveForm(func() form { return form{title: title, list: s.listOfPictures(names)} })
}

func (s *Staff) listOfPictures(names []string) list {
	return list{len(names), func(i int) row { return s.pictureRow(names[i]) }}
}

func (s *Staff) pictureRow(name string) row {
	entry := s.status.entries[name]
	if entry == nil {
		return row{label: name, value: s.tr("It is no longer in the exhibit.")}
	}
	word, icon := phrase.New("Crop"), art.Crop
	if entry.Err != nil {
		word, icon = phrase.New("Why"), art.Info
	}
	open := s.link(word, icon, func() *screen { return s.picture(name) })
	open.ID = name
	r := row{label: s.stateOf(entry), value: titleOf(entry), picture: &entry.Picture, controls: []ui.Control{open}}
	if r.value != name {
		r.label += " · " + name
	}
	if entry.Err == nil {
		hide, _ := s.hideButton(entry)
		hide.ID = "Hide " + name
		r.controls = append(r.controls, hide)
	}
	return r
}

func countPictures(n int) phrase.Phrase { return phrase.Count(n, "%d picture", "%d pictures") }

func titleOf(entry *exhibit.Entry) string { return cmp.Or(entry.Captions[""].Title, entry.Name) }

func (s *Staff) stateOf(entry *exhibit.Entry) string {
	switch {
	case entry.Err != nil:
		return s.tr("Cannot be shown")
	case entry.Hidden():
		return s.tr("Hidden")
	case entry.Key == "":
		return s.tr("Being prepared")
	case len(s.status.warningsFor[entry.Name]) > 0:
		return s.tr("On show, with a warning")
	}
	return s.tr("On show")
}
