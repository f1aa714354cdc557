package scene

import (
	"cmp"
	"image"
	"slices"
)

const (
	maxParts = 4
	// lookAhead is the longest run of sprites that can come or go without what follows being taken for changed.
	lookAhead = 24
)

// Damage returns a few parts of the screen outside which s looks just like old. It reuses the memory of parts.
func (s *Scene) Damage(old *Scene, screen image.Rectangle, parts []image.Rectangle) []image.Rectangle {
	parts = parts[:0]
	if s.Ground != old.Ground {
		return append(parts, screen)
	}
	damage := func(sprites []Sprite) {
		for i := range sprites {
			parts = include(parts, sprites[i].To.Intersect(screen))
		}
	}
	now, before := s.Sprites, old.Sprites
	for len(now) > 0 && len(before) > 0 {
		if now[0] == before[0] {
			now, before = now[1:], before[1:]
			continue
		}
		came, went := difference(now, before)
		damage(now[:came])
		damage(before[:went])
		now, before = now[came:], before[went:]
	}
	damage(now)
	damage(before)
	return parts
}

// difference returns how many sprites came, or went, at the head of two lists that start differently.
// If it can tell neither, the first was replaced.
func difference(now, before []Sprite) (came, went int) {
	for n := 1; n <= lookAhead; n++ {
		if n < len(now) && now[n] == before[0] {
			return n, 0
		}
		if n < len(before) && before[n] == now[0] {
			return 0, n
		}
	}
	return 1, 1
}

// include adds r to parts, merging it with any that it overlaps, or with the nearest if there are too many.
func include(parts []image.Rectangle, r image.Rectangle) []image.Rectangle {
	for !r.Empty() {
		i := slices.IndexFunc(parts, r.Overlaps)
		if i < 0 && len(parts) < maxParts {
			return append(parts, r)
		}
		if i < 0 {
			i = nearest(parts, r)
		}
		r = r.Union(parts[i])
		parts = slices.Delete(parts, i, i+1)
	}
	return parts
}

// nearest returns the index of the part that would grow least by taking in r.
func nearest(parts []image.Rectangle, r image.Rectangle) int {
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	growth := func(part image.Rectangle) int { return area(part.Union(r)) - area(part) }
	least := slices.MinFunc(parts, func(a, b image.Rectangle) int { return cmp.Compare(growth(a), growth(b)) })
	return slices.Index(parts, least)
}
