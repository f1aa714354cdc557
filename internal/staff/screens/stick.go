package screens

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui/art"
)

var safeToRemove = phrase.New("It is safe to remove the stick.")

// SetSticks tells of the sticks that are plugged in. A new one asks for the PIN, unless it was there at the start.
func (s *Staff) SetSticks(sticks []staff.Stick, atStart bool) {
	before := s.sticks
	s.sticks = sticks
	s.host.Invalidate()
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

// stickState is what a stick holds. It is mounted only while it is being read or written.
type stickState struct {
	stick    staff.Stick
	contents exhibit.Contents
	err      error
	canUndo  bool
}

func (s *Staff) stickScreen() *screen {
	var seen *stickState
	var asked *staff.Stick
	sc := formScreen(func() form {
		if stick, _ := s.stick(); seen == nil || seen.stick != stick {
			return form{title: phrase.New("USB stick"), text: s.tr("Looking…")}
		}
		return s.stickForm(*seen, func() { asked = nil })
	})
	sc.forStick = true
	sc.update = func() {
		stick, present := s.stick()
		if asked != nil && *asked == stick {
			return
		}
		asked = &stick
		fetch(s, func(ctx context.Context) stickState {
			state := stickState{stick: stick, canUndo: s.service.CanUndoImport()}
			if present {
				state.contents, state.err = s.service.InspectStick(ctx, stick)
			}
			return state
		}, func(state stickState) { seen = &state })
	}
	return sc
}

func (s *Staff) stickForm(state stickState, inspectAgain func()) form {
	f := form{title: phrase.New("USB stick"), text: s.describe(state)}
	if state.stick.Label != "" {
		f.title = phrase.New("USB stick: %s", state.stick.Label)
	}
	link := func(word phrase.Phrase, icon art.Icon, to func() *screen) {
		f.tiles = append(f.tiles, s.link(word, icon, func() *screen {
			inspectAgain()
			return to()
		}))
	}
	if state.err == nil && state.contents.Pictures > 0 {
		link(phrase.New("Add pictures"), art.Plus, func() *screen { return s.importing(state.stick, exhibit.Merge) })
		link(phrase.New("Replace all"), art.Again, func() *screen {
			return s.confirmation(phrase.New("Replace the exhibit?"), phrase.New("The stick's pictures and captions take the place of those on the kiosk. This can be undone."),
				phrase.New("Replace"), art.Again, func() { s.replace(s.importing(state.stick, exhibit.Replace)) })
		})
	}
	if state.stick.Device != "" {
		link(phrase.New("Save to stick"), art.Stick, func() *screen { return s.saving(state.stick) })
	}
	if state.canUndo {
		link(phrase.New("Undo last import"), art.Undo, func() *screen {
			return s.confirmation(phrase.New("Undo the last import?"), phrase.New("The exhibit goes back to how it was just before. Changes made since then are undone too."),
				phrase.New("Undo"), art.Undo, func() {
					s.submit(settings.Exhibit, func(ctx context.Context) error { return s.service.UndoImport(ctx, "") }, func() { s.replace(s.message(phrase.New("Undone"), phrase.New("The earlier exhibit is back."))) })
				})
		})
	}
	return f
}

func (s *Staff) describe(state stickState) string {
	c := state.contents
	switch {
	case state.stick.Device == "":
		return s.tr("Plug in a USB stick to add pictures from it, or to save the exhibit and its statistics.")
	case state.err != nil:
		return s.language.Sentence(state.err)
	case c.Pictures == 0 && c.Settings:
		return s.tr("It holds an exhibit's settings, and no pictures.")
	case c.Pictures == 0:
		return s.language.Text(paragraphs(phrase.New("There are no pictures on it."), safeToRemove))
	}
	pictures := phrase.Count(c.Pictures, "%d picture", "%d pictures")
	sentences := []phrase.Phrase{phrase.New("On the stick: %v (%v).", pictures, phrase.Bytes(c.Bytes))}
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
