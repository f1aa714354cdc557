package screens

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

var safeToRemove = phrase.New("It is safe to remove the stick.")

// SetSticks tells of the sticks that are plugged in. A new one asks for the PIN, unless it was there at the start.
func (s *Staff) SetSticks(sticks []staff.Stick, atStart bool) {
	before := s.sticks
	s.sticks = sticks
	s.host.Invalidate()
	if s.IsOpen() && s.top().forStick && !slices.Equal(sticks, before) {
		s.top().current = false
	}
	switch {
	case len(sticks) < len(before) && s.stopCopy != nil:
		s.stopCopy()
	case len(sticks) == 0 && len(before) > 0 && s.IsOpen() && s.top().forStick && !s.signedIn:
		s.close()
	case atStart || len(sticks) <= len(before):
	case !s.IsOpen():
		s.signIn(func() {
			s.replace(s.home())
			s.push(s.stickScreen())
		}, true)
	case s.signedIn && !s.top().busy && !s.top().forStick:
		s.push(s.stickScreen())
	}
}

// stick returns the largest, as a stick made on a Mac has a small partition before the real one.
func (s *Staff) stick() (staff.Stick, bool) {
	if len(s.sticks) == 0 {
		return staff.Stick{}, false
	}
	return slices.MaxFunc(s.sticks, func(a, b staff.Stick) int { return cmp.Compare(a.Bytes, b.Bytes) }), true
}

// stickState is what a stick holds, and what can be done with the exhibit. A stick is mounted only while it is being read or written.
type stickState struct {
	stick    staff.Stick
	contents exhibit.Contents
	err      error

	canUndo, canRedo, hasPictures bool
}

func (s *Staff) stickScreen() *screen {
	var seen *stickState
	sc := formScreen(func() form {
		if stick, _ := s.stick(); seen == nil || seen.stick != stick {
			return form{title: phrase.New("USB stick"), text: s.tr("Looking…")}
		}
		return s.stickForm(*seen)
	})
	sc.forStick = true
	sc.update = func() {
		if sc.current {
			return
		}
		sc.current = true
		stick, present := s.stick()
		fetch(s, func(ctx context.Context) stickState {
			state := stickState{stick: stick, canUndo: s.service.Exhibit.CanUndoImport(), canRedo: s.service.Exhibit.CanRedoImport(), hasPictures: len(s.service.Exhibit.Pictures()) > 0}
			if present {
				state.contents, state.err = s.service.Exhibit.InspectStick(ctx, stick)
			}
			return state
		}, func(state stickState) { seen = &state })
	}
	return sc
}

func (s *Staff) stickForm(state stickState) form {
	f := form{title: phrase.New("USB stick"), text: s.describe(state)}
	if state.stick.Label != "" {
		f.title = phrase.New("USB stick: %s", state.stick.Label)
	}
	link := func(word phrase.Phrase, icon art.Icon, to func() *screen) {
		f.tiles = append(f.tiles, s.link(word, icon, to))
	}
	switch c := state.contents; {
	case state.err != nil || !c.Importable(exhibit.AddWithSettings):
	case c.Pictures > 0:
		link(phrase.New("Add pictures"), art.Plus, func() *screen { return s.addPictures(state) })
	case c.Settings:
		link(phrase.New("Use its settings"), art.Sliders, func() *screen { return s.useSettings(state.stick) })
	default:
		link(phrase.New("Add captions"), art.Plus, func() *screen { return s.addPictures(state) })
	}
	if state.err == nil && state.contents.Importable(exhibit.Replace) {
		link(phrase.New("Replace all"), art.Again, func() *screen { return s.replaceAll(state) })
	}
	if state.stick.Device != "" {
		link(phrase.New("Save to stick"), art.Stick, func() *screen { return s.copying(s.saveTo(state.stick)) })
	}
	if undo := phrase.New("Undo"); state.canUndo {
		link(undo, art.Undo, func() *screen { return s.undo(undo) })
	}
	if redo := phrase.New("Redo"); state.canRedo {
		link(redo, art.Again, func() *screen { return s.undo(redo) })
	}
	if state.hasPictures {
		link(phrase.New("Start fresh"), art.Erase, s.startFresh)
	}
	return f
}

// addPictures asks about the stick's settings, if it has any.
func (s *Staff) addPictures(state stickState) *screen {
	if !state.contents.Settings {
		return s.importing(state.stick, exhibit.Add)
	}
	withSettings := false
	add := func() {
		mode := exhibit.Add
		if withSettings {
			mode = exhibit.AddWithSettings
		}
		s.replace(s.importing(state.stick, mode))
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

func (s *Staff) useSettings(stick staff.Stick) *screen {
	words := phrase.New("They replace this exhibit's title, look, games and hours. Its pictures stay. This can be undone.")
	return s.confirmation(phrase.New("Use the stick's settings?"), words, phrase.New("Use its settings"), art.Sliders, func() {
		s.replace(s.importing(stick, exhibit.AddWithSettings))
	})
}

func (s *Staff) replaceAll(state stickState) *screen {
	words := phrase.New("The stick's pictures and captions take the place of those on the kiosk.")
	if state.contents.Pictures == 0 {
		words = phrase.New("The stick has no pictures, so the kiosk goes back to those that it came with.")
	}
	if state.contents.Settings {
		words = paragraphs(words, phrase.New("Its settings replace this exhibit's."))
	}
	words = paragraphs(words, phrase.New("This can be undone."))
	return s.confirmation(phrase.New("Replace the exhibit?"), words, phrase.New("Replace"), art.Again, func() {
		s.replace(s.importing(state.stick, exhibit.Replace))
	})
}

func (s *Staff) describe(state stickState) string {
	c := state.contents
	switch {
	case state.stick.Device == "":
		return s.tr("Plug in a USB stick to add pictures from it, or to save the exhibit and its statistics.")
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
	if c.Folder != "" && c.Folder != "." {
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
