package screens

import (
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

var safeToRemove = phrase.New("It is safe to remove the stick.")

func (s *Staff) stickScreen() *screen {
	return s.readingStick(phrase.New("USB stick"), "", s.stickForm)
}

func (s *Staff) stickForm(state stickState) form {
	f := form{title: phrase.New("USB stick")}
	if state.stick.Label != "" {
		f.title = phrase.New("USB stick: %s", state.stick.Label)
	}
	save := s.link(phrase.New("Save to stick"), art.Stick, func() *screen { return s.saveKiosk(state.stick) })
	switch hasSeveral := len(state.choices) > 1; {
	case hasSeveral && state.chosen.Folder == "":
		f.next = &save
		f.list = s.choiceList(state.choices, phrase.New("Choose"), func(choice staff.StickChoice) {
			s.push(s.readingStick(nameOf(choice), choice.Folder, s.stickForm))
		})
		return f
	case hasSeveral:
		f.title = nameOf(state.chosen)
	}
	f.text = s.describe(state)
	f.tiles = s.importTiles(state)
	if state.stick.Device != "" {
		f.tiles = append(f.tiles, save)
	}
	if state.before != "" {
		f.tiles = append(f.tiles, s.link(phrase.New("Undo"), art.Undo, func() *screen { return s.undo(state.before) }))
	}
	return f
}

func nameOf(choice staff.StickChoice) phrase.Phrase {
	switch {
	case choice.Number > 0:
		return phrase.New("Save number %d", choice.Number)
	case choice.WholeKiosk && choice.Folder != ".":
		return verbatim(choice.Folder)
	}
	return phrase.New("The other files")
}

func (s *Staff) choiceList(choices []staff.StickChoice, verb phrase.Phrase, choose func(staff.StickChoice)) list {
	return list{len(choices), func(i int) row {
		choice := choices[i]
		control := s.button(verb, art.Check, func() { choose(choice) })
		control.ID = nameOf(choice).String()
		r := row{label: s.tr("One exhibit"), value: s.language.Text(nameOf(choice)), controls: []ui.Control{control}}
		switch {
		case choice.WholeKiosk:
			r.label = s.tr("A whole kiosk")
		case choice.Number == 0:
			r.label = s.tr("Not saved by a kiosk")
		}
		if choice.Title != "" {
			r.value += " · " + choice.Title
		}
		return r
	}}
}

func (s *Staff) importTiles(state stickState) (tiles []ui.Control) {
	link := func(word phrase.Phrase, icon art.Icon, to func(stickState) *screen) {
		tiles = append(tiles, s.link(word, icon, func() *screen { return to(state) }))
	}
	importing := func(mode exhibit.ImportMode) func(stickState) *screen {
		return func(state stickState) *screen { return s.importing(state, mode) }
	}
	switch c := state.contents; {
	case state.err != nil || !c.Importable(exhibit.AddWithSettings):
		return nil
	case c.Pictures > 0:
		link(phrase.New("Add pictures"), art.Plus, s.addPictures)
	case c.Settings:
		link(phrase.New("Use its settings"), art.Sliders, importing(exhibit.AddWithSettings))
	default:
		link(phrase.New("Add captions"), art.Plus, s.addPictures)
	}
	if state.contents.Importable(exhibit.Replace) {
		link(phrase.New("Replace all"), art.Again, importing(exhibit.Replace))
		link(phrase.New("Keep for later"), art.Exhibits, importing(exhibit.New))
	}
	if state.chosen.WholeKiosk {
		link(phrase.New("Restore the kiosk"), art.Home, s.restoreKiosk)
	}
	return tiles
}

// addPictures asks about the stick's settings, if it has any.
func (s *Staff) addPictures(state stickState) *screen {
	if !state.contents.Settings {
		return s.importing(state, exhibit.Add)
	}
	withSettings := false
	add := func() {
		mode := exhibit.Add
		if withSettings {
			mode = exhibit.AddWithSettings
		}
		s.replace(s.importing(state, mode))
	}
	return formScreen(func() form {
		without := s.option(phrase.New("Only the pictures"), art.Gallery, !withSettings, func() { withSettings = false })
		with := s.option(phrase.New("Pictures and settings"), art.Sliders, withSettings, func() { withSettings = true })
		return form{
			title: phrase.New("Add pictures"), text: s.tr("The stick has settings too. They would replace this exhibit's title, look, games and hours."),
			tiles: []ui.Control{without, with}, next: s.primary(phrase.New("Add"), art.Plus, add),
		}
	})
}

func (s *Staff) describe(state stickState) string {
	c := state.contents
	switch {
	case state.stick.Device == "":
		return s.tr("Plug in a USB stick to add pictures from it, or to save the kiosk.")
	case state.err != nil:
		return s.language.Sentence(state.err)
	case c.Pictures == 0 && c.Importable(exhibit.Replace):
		return s.tr("It holds an exhibit's settings, and no pictures.")
	case c.Pictures == 0 && c.Importable(exhibit.Add):
		return s.tr("It holds captions, and no pictures.")
	case c.Pictures == 0 && c.Damaged > 0:
		return s.language.Text(paragraphs(phrase.New("None of its pictures can be read."), safeToRemove))
	case c.Pictures == 0:
		return s.language.Text(paragraphs(phrase.New("There are no pictures on it."), safeToRemove))
	}
	sentences := []phrase.Phrase{phrase.New("On the stick: %v (%v).", countPictures(c.Pictures), phrase.Bytes(c.Bytes))}
	switch {
	case c.Captions && c.Settings:
		sentences = append(sentences, phrase.New("It has captions and settings too."))
	case c.Captions:
		sentences = append(sentences, phrase.New("It has captions too."))
	case c.Settings:
		sentences = append(sentences, phrase.New("It has settings too."))
	}
	if c.Folder != "." {
		sentences = append(sentences, phrase.New("Only the folder %s is read.", c.Folder))
	}
	if c.Others > 0 {
		sentences = append(sentences, phrase.Count(c.Others, "%d other file is not copied.", "%d other files are not copied."))
	}
	named := c.Names[:min(4, len(c.Names))]
	names := strings.Join(named, ", ")
	if c.Pictures > len(named) {
		names += "…"
	}
	return s.language.Text(phrase.Join(sentences, " ")) + "\n" + names
}
