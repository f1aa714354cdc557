package ui

import (
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit"
)

// Views holds just the renderings that the screen asked for when it was last
// composed, so memory does not grow with the exhibit.
type Views struct {
	ready     map[exhibit.View]exhibit.Rendering
	wanted    []exhibit.View // in the order asked, which is the order they are made in
	requested []exhibit.View
}

// begin comes before composing.
func (v *Views) begin() { v.wanted = v.wanted[:0] }

// Get asks for a view. Its Image is nil until it arrives, when the screen is composed again.
func (v *Views) Get(view exhibit.View) exhibit.Rendering {
	if view.Size.X > 0 && view.Size.Y > 0 && !slices.Contains(v.wanted, view) {
		v.wanted = append(v.wanted, view)
	}
	return v.ready[view]
}

// end comes after composing, and drops what was not asked for.
func (v *Views) end() {
	maps.DeleteFunc(v.ready, func(view exhibit.View, _ exhibit.Rendering) bool { return !slices.Contains(v.wanted, view) })
}

// Missing returns the views still to be rendered, unless they are the same as at the last call.
func (v *Views) Missing() (missing []exhibit.View, changed bool) {
	for _, view := range v.wanted {
		if _, ready := v.ready[view]; !ready {
			missing = append(missing, view)
		}
	}
	if slices.Equal(missing, v.requested) {
		return nil, false
	}
	v.requested = slices.Clone(missing)
	return missing, true
}

// receive takes a rendering, and reports whether the screen should be composed again for it.
func (v *Views) receive(r exhibit.Rendering) (wanted bool) {
	v.requested = slices.DeleteFunc(v.requested, func(view exhibit.View) bool { return view == r.View })
	if _, ready := v.ready[r.View]; ready || !slices.Contains(v.wanted, r.View) {
		return false
	}
	if v.ready == nil {
		v.ready = map[exhibit.View]exhibit.Rendering{}
	}
	v.ready[r.View] = r
	return true
}

// Retry forgets the views that could not be made, so that they are asked for again.
func (v *Views) Retry() {
	maps.DeleteFunc(v.ready, func(_ exhibit.View, r exhibit.Rendering) bool { return r.Image == nil })
}
