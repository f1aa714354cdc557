package ui

import (
	"image"
	"slices"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// Panel describes the display, after rotation.
type Panel struct {
	Size   image.Point
	Inches float64 // 0 if unknown
	// MaxImage is the longest side that the graphics card can draw.
	MaxImage int
	Touch    bool
}

// Host runs every screen. Events and the time go in, and a scene comes out. It is for one goroutine.
type Host struct {
	Clock Clock
	Hands Hands
	Views Views

	panel  Panel
	fonts  *text.Setter
	shapes *art.Shapes
	stacks []*Stack // from back to front
	stale  bool     // the pages must be composed again
}

// NewHost returns a Host that shows nothing until it has a Panel.
func NewHost() *Host { return &Host{fonts: text.NewSetter(), shapes: art.NewShapes()} }

// AddStack puts an empty Stack in front of the others. While it has a screen,
// they are hidden and paused. style sets its lengths and colours before each composing.
func (h *Host) AddStack(overlay Screen, style func(*Kit)) *Stack {
	s := &Stack{host: h, style: style}
	s.Kit = Kit{Type: h.fonts, Shapes: h.shapes, Views: &h.Views}
	s.Overlay.Screen = overlay
	h.stacks = append(h.stacks, s)
	h.Invalidate()
	return s
}

// Panel returns the display's description.
func (h *Host) Panel() Panel { return h.panel }

// SetPanel describes the display, at the start and whenever it changes.
func (h *Host) SetPanel(p Panel) {
	if p != h.panel {
		h.panel = p
		h.Invalidate()
	}
}

// Ready reports whether there is a panel to lay out for.
func (h *Host) Ready() bool { return h.panel.Size.X > 0 }

// Invalidate has the pages composed again before they are next used.
func (h *Host) Invalidate() { h.stale = true }

// MissingFonts returns the fonts that texts have needed since the last call. Each goes to AddFont once loaded.
func (h *Host) MissingFonts() []text.FontFile { return h.fonts.Wanted() }

// AddFont takes a font that MissingFonts named.
func (h *Host) AddFont(f text.LoadedFont) {
	h.fonts.Add(f)
	h.Invalidate()
}

// UseForHeadings says what text.Heading is. branding may be nil.
func (h *Host) UseForHeadings(builtIn text.Font, branding *text.BrandingFont) {
	h.fonts.UseForHeadings(builtIn, branding)
	h.Invalidate()
}

// AddRendering takes a view that Views.Missing named. One that is no longer wanted is dropped.
func (h *Host) AddRendering(r exhibit.Rendering) {
	if h.Views.receive(r) {
		h.Invalidate()
	}
}

// Handle takes an event from an input.Stream.
func (h *Host) Handle(e input.Event) {
	h.Clock.Now = max(h.Clock.Now, e.Time)
	if !h.Ready() {
		return
	}
	if h.Hands.note(e) {
		h.Invalidate()
	}
	h.compose()
	for _, s := range slices.Backward(h.visible()) {
		if h.touch(&s.Overlay, e) || s.Overlay.Screen.Handle(e) {
			break
		}
		if s.Len() > 0 {
			h.route(s.Top(), e)
		}
	}
	h.compose()
}

// route gives an event to a layer's controls or to its screen.
func (h *Host) route(l *Layer, e input.Event) {
	if h.touch(l, e) || h.Hands.ignores(e) || l.Screen.Handle(l.seat().Upright(e)) {
		return
	}
	if e.Kind.IsKey() {
		h.act(h.Hands.navigate(l, e))
	}
}

// touch reports whether an event is that of a finger on a layer's controls.
func (h *Host) touch(l *Layer, e input.Event) bool {
	if e.Kind.IsKey() {
		return false
	}
	action, captured := l.presses.handle(&l.Page, e)
	h.act(action)
	return captured
}

func (h *Host) act(action func()) {
	if action != nil {
		action()
		h.Invalidate()
	}
}

// Update moves time on. Clock.Next then says when it is next needed.
func (h *Host) Update(now time.Duration) {
	h.Clock.Begin(now)
	if !h.Ready() {
		return
	}
	h.update()
	for h.stale { // a new screen must set its own alarms
		h.update()
	}
	for _, s := range h.visible() {
		if s.Settled != nil {
			s.Settled()
		}
	}
}

func (h *Host) update() {
	h.compose()
	for _, s := range h.visible() {
		s.Overlay.Screen.Update()
		h.compose() // the overlay may have changed the screen
		if s.Len() > 0 {
			s.Top().Screen.Update()
		}
	}
}

// Draw describes the frame. It changes nothing.
func (h *Host) Draw(into *scene.Scene) {
	stacks := h.visible()
	into.Reset(stacks[0].Kit.Ground)
	if !h.Ready() {
		return
	}
	for _, s := range stacks {
		for _, l := range s.visible() {
			if l.dialog {
				dim(into)
			}
			l.draw(into)
		}
		if s.Len() > 0 {
			h.Hands.drawFocus(s.Top(), into)
		}
		s.Overlay.draw(into)
	}
}

func (h *Host) compose() {
	if !h.stale {
		return
	}
	h.stale = false
	h.Views.begin()
	for _, s := range h.visible() {
		s.Kit.MaxImage = h.panel.MaxImage
		s.style(&s.Kit)
		for _, l := range s.visible() {
			l.compose(&s.Kit)
		}
		s.Overlay.compose(&s.Kit)
	}
	h.Views.end()
}

// visible returns the frontmost stack that has a screen, and the empty ones in front of it.
func (h *Host) visible() []*Stack {
	first := len(h.stacks) - 1
	for first > 0 && h.stacks[first].Len() == 0 {
		first--
	}
	return h.stacks[first:]
}
