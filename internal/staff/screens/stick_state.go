package screens

import (
	"cmp"
	"context"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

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
	case len(sticks) == 0 && len(before) > 0 && s.IsOpen() && s.top().forStick && !s.signedIn && !s.setUpAllowed():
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
	stick   staff.Stick
	choices []staff.StickChoice
	// chosen has no Folder while there are several, and contents is what it holds.
	chosen   staff.StickChoice
	contents exhibit.Contents
	err      error
	// before is the name of the exhibit that Undo would go back to, or "".
	before string
}

func (s *Staff) readStick(ctx context.Context, stick staff.Stick, folder string) stickState {
	before, _ := s.service.Exhibit.Before()
	state := stickState{stick: stick, before: before.Name}
	if stick.Device == "" {
		return state
	}
	state.choices, state.err = s.service.Machine.StickChoices(ctx, stick)
	for _, choice := range state.choices {
		if choice.Folder == folder || len(state.choices) == 1 {
			state.chosen = choice
			state.contents, state.err = s.service.Machine.InspectStick(ctx, stick, choice.Folder)
		}
	}
	return state
}

// readingStick is a readingForm that also follows the stick as it comes and goes. folder is that of one of its choices, or "".
func (s *Staff) readingStick(title phrase.Phrase, folder string, content func(stickState) form) *screen {
	var seen *stickState
	sc := formScreen(func() form {
		if stick, _ := s.stick(); seen == nil || seen.stick != stick {
			return form{title: title, text: s.tr("Looking…")}
		}
		return content(*seen)
	})
	sc.forStick = true
	sc.update = func() {
		if sc.current {
			return
		}
		sc.current = true
		stick, _ := s.stick()
		fetch(s, func(ctx context.Context) stickState { return s.readStick(ctx, stick, folder) }, func(state stickState) { seen = &state })
	}
	return sc
}
