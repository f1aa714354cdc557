package screens

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui/art"
)

const safeToRemove = "It is safe to remove the stick."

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
			return form{title: "USB stick", text: "Looking…"}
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
	f := form{title: strings.TrimSuffix("USB stick: "+state.stick.Label, ": "), text: s.describe(state)}
	link := func(word string, icon art.Icon, to func() *screen) {
		f.tiles = append(f.tiles, s.link(word, icon, func() *screen {
			inspectAgain()
			return to()
		}))
	}
	if state.err == nil && state.contents.Pictures > 0 {
		link("Add pictures", art.Plus, func() *screen { return s.importing(state.stick, exhibit.Merge) })
		link("Replace all", art.Again, func() *screen {
			return confirmation("Replace the exhibit?", "The stick's pictures and captions take the place of those on the kiosk. This can be undone.",
				"Replace", art.Again, func() { s.replace(s.importing(state.stick, exhibit.Replace)) })
		})
	}
	if state.stick.Device != "" {
		link("Save to stick", art.Stick, func() *screen { return s.saving(state.stick) })
	}
	if state.canUndo {
		link("Undo last import", art.Undo, func() *screen {
			return confirmation("Undo the last import?", "The exhibit goes back to how it was just before. Changes made since then are undone too.", "Undo", art.Undo, func() {
				s.submit(settings.Exhibit, s.service.UndoImport, func() { s.replace(message("Undone", "The earlier exhibit is back.")) })
			})
		})
	}
	return f
}

func (s *Staff) describe(state stickState) string {
	c := state.contents
	switch {
	case state.stick.Device == "":
		return "Plug in a USB stick to add pictures from it, or to save the exhibit and its statistics."
	case state.err != nil:
		return s.language.Sentence(state.err)
	case c.Pictures == 0:
		return "There are no pictures on it. " + safeToRemove
	}
	words := fmt.Sprintf("It holds %s (%s)", count(c.Pictures, "picture"), amount(c.Bytes))
	if c.Captions {
		words += ", with captions"
	}
	if c.Settings {
		words += ", and settings that will replace this exhibit's"
	}
	if c.Folder != "" && c.Folder != "." {
		words += ", in the folder " + c.Folder
	}
	words += ". "
	if c.Others > 0 {
		words += "Other files, of which there are " + fmt.Sprint(c.Others) + ", are not copied."
	}
	named := c.Names[:min(4, len(c.Names))]
	words += "\n" + strings.Join(named, ", ")
	if c.Pictures > len(named) {
		words += "…"
	}
	return words
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
