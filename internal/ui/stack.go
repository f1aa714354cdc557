package ui

import "puzzlekiosk/input"

// Stack is a set of screens that share one look: the visitor's, or the staff's.
// The top screen takes the input.
type Stack struct {
	Kit Kit
	// Overlay is drawn over the screens, and sees each event before they do. It
	// is there even while the stack is empty, so it can watch for a way in.
	Overlay Layer

	// Settled, if set, is called after each update in which it is seen, once its pages are final.
	Settled func()

	host   *Host
	style  func(*Kit)
	layers []*Layer
}

// Len returns how many screens there are.
func (s *Stack) Len() int { return len(s.layers) }

// Top returns the layer that takes the input. The stack must not be empty.
func (s *Stack) Top() *Layer { return s.layers[len(s.layers)-1] }

// Bottom returns the layer under all the others. The stack must not be empty.
func (s *Stack) Bottom() *Layer { return s.layers[0] }

// Push shows a screen in place of the top one, which Pop brings back with its focus.
func (s *Stack) Push(screen Screen) { s.push(&Layer{Screen: screen}) }

// PushDialog shows a screen over the top one.
func (s *Stack) PushDialog(screen Screen) { s.push(&Layer{Screen: screen, dialog: true}) }

func (s *Stack) push(l *Layer) {
	s.DropPresses()
	l.Page.Reset(&s.Kit)
	s.layers = append(s.layers, l)
	s.changed()
}

// DropPresses lets go of the top screen's controls, when it will not hear the fingers on them lift.
func (s *Stack) DropPresses() {
	if s.Len() > 0 {
		s.Top().presses = presses{}
	}
}

// Route gives the top screen an event that the overlay has held back.
func (s *Stack) Route(e input.Event) {
	s.host.route(s.Top(), e)
	s.host.compose()
}

// Pop removes the top screen.
func (s *Stack) Pop() { s.Truncate(s.Len() - 1) }

// Truncate removes all but the lowest n screens.
func (s *Stack) Truncate(n int) {
	clear(s.layers[n:])
	s.layers = s.layers[:n]
	s.changed()
}

func (s *Stack) changed() {
	s.host.Invalidate()
	s.host.Hands.stopRepeats()
}

// visible returns the layers that can be seen, from back to front.
func (s *Stack) visible() []*Layer {
	first := max(0, s.Len()-1)
	for first > 0 && s.layers[first].dialog {
		first--
	}
	return s.layers[first:]
}
