package screens

import (
	"context"
	"fmt"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// problemKind is some of a report's problems, which are listed together.
type problemKind struct {
	name phrase.Phrase
	in   func(*report) []staff.Problem
}

func problemsWith(topic staff.Topic, name phrase.Phrase) problemKind {
	return problemKind{name, func(r *report) []staff.Problem { return r.problems[topic] }}
}

var (
	folderProblems = problemsWith(staff.TopicFolder, phrase.New("Captions and files"))

	problemKinds = []problemKind{
		problemsWith(staff.TopicMachine, phrase.New("This kiosk")),
		problemsWith(staff.TopicPlays, phrase.New("Visits")),
		problemsWith(staff.TopicSettings, phrase.New("Settings")),
		folderProblems,
		problemsWith(staff.TopicPicture, phrase.New("Cannot be shown")),
		{phrase.New("Warnings"), func(r *report) []staff.Problem { return r.Warnings }},
	}
)

func (s *Staff) statusScreen() *screen {
	return s.checkingForm(func() form {
		f := form{title: phrase.New("Status"), next: new(s.link(phrase.New("Make room"), art.Erase, s.makeRoom))}
		for _, kind := range problemKinds {
			f.rows = append(f.rows, s.problemRows(kind)...)
		}
		if names := s.status.Undescribed; len(names) > 0 {
			word := phrase.New("No spoken description")
			all := s.link(phrase.New("See all"), art.Lines, func() *screen { return s.somePictures(word, names) })
			f.rows = append(f.rows, row{label: s.language.Text(word), value: s.language.Text(countPictures(len(names))), controls: []ui.Control{all}})
		}
		f.rows = append(f.rows, s.machineRows()...)
		for _, note := range s.status.MachineNotes {
			f.rows = append(f.rows, row{label: s.tr("This kiosk"), value: s.language.Sentence(note)})
		}
		for _, note := range s.status.SheetNotes {
			f.rows = append(f.rows, row{label: s.tr("Notes on the captions"), value: s.language.Text(note)})
		}
		return f
	})
}

// problemRows has the first few of a kind, and a way to the rest: a folder of the wrong files has thousands.
func (s *Staff) problemRows(kind problemKind) (rows []row) {
	const most = 2
	name, problems := s.language.Text(kind.name), kind.in(&s.status)
	for _, p := range problems[:min(most, len(problems))] {
		rows = append(rows, row{label: name, value: strings.TrimSpace(s.subjectOf(p) + "\n" + s.language.Sentence(p.ForStaff())), controls: s.remedyFor(p)})
	}
	if len(problems) > most {
		all := s.link(phrase.New("See all"), art.Lines, func() *screen { return s.problemList(kind) })
		all.ID = kind.name.String()
		rest := phrase.Count(len(problems)-most, "And %d other", "And %d others")
		rows = append(rows, row{label: name, value: s.language.Text(rest), controls: []ui.Control{all}})
	}
	return rows
}

func (s *Staff) problemList(kind problemKind) *screen {
	return s.liveForm(func() form {
		problems := kind.in(&s.status)
		return form{title: kind.name, list: list{len(problems), func(i int) row {
			return row{label: s.subjectOf(problems[i]), value: s.language.Sentence(problems[i].ForStaff()), controls: s.remedyFor(problems[i])}
		}}}
	})
}

// subjectOf names a problem's picture, if it has one.
func (s *Staff) subjectOf(p staff.Problem) string {
	switch entry := s.status.entries[p.Where]; {
	case p.Topic != staff.TopicPicture:
		return ""
	case entry != nil && titleOf(entry) != entry.Name:
		return titleOf(entry) + " · " + entry.Name
	}
	return p.Where
}

// remedyFor returns the control that ends a problem, or else one that tells more, if there is either.
func (s *Staff) remedyFor(p staff.Problem) []ui.Control {
	remedy := func(word phrase.Phrase, do verb) []ui.Control {
		control := s.button(word, art.Cross, func() { s.change(settings.Exhibit, do, nil) })
		control.ID = p.Error()
		return []ui.Control{control}
	}
	switch {
	case p.File() != "":
		return remedy(phrase.New("Set it aside"), func(ctx context.Context) error { return s.service.Exhibit.SetAside(ctx, p.File()) })
	case p.Mistake() != "":
		return remedy(phrase.New("Dismiss"), func(ctx context.Context) error { return s.service.Exhibit.Dismiss(ctx, p.Mistake()) })
	case p.Topic == staff.TopicSettings && s.service.CanMendSettings():
		return remedy(phrase.New("Drop the wrong settings"), s.service.MendSettings)
	case p.Technical() != "":
		why := s.link(phrase.New("Why"), art.Info, func() *screen { return s.message(phrase.New("For a technician"), verbatim(p.Technical())) })
		why.ID = p.Error()
		return []ui.Control{why}
	}
	return nil
}

func (s *Staff) machineRows() []row {
	m := s.status.Machine
	address := s.tr("not on a network")
	if len(m.Addresses) > 0 {
		address = phrase.Join(m.Addresses, ", ").String()
	}
	temperature := s.tr("not known")
	if m.Celsius != 0 {
		temperature = fmt.Sprintf("%.0f °C", m.Celsius)
	}
	voltage := s.tr("voltage not reported")
	switch {
	case m.VoltageDips > 0:
		voltage = s.language.Text(phrase.Count(int(m.VoltageDips), "voltage too low %d time since switching on", "voltage too low %d times since switching on"))
	case m.UnderVoltage:
		voltage = s.tr("voltage too low")
	case m.KnowsVoltage:
		voltage = s.tr("voltage good")
	}
	return []row{
		{label: s.tr("Network address"), value: address},
		{label: s.tr("Version"), value: s.status.Version},
		{label: s.tr("Temperature"), value: temperature},
		{label: s.tr("Power supply"), value: voltage},
		{label: s.tr("Free space"), value: s.language.Text(phrase.Bytes(m.Free))},
		s.clockRow(),
	}
}
