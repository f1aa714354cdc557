package scene

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
)

var screen = image.Rect(0, 0, 24, 24)

func layersAt(s *Scene, p image.Point) []Sprite {
	return slices.DeleteFunc(slices.Clone(s.Sprites), func(sprite Sprite) bool { return !p.In(sprite.To) })
}

func TestNothingChangesOutsideTheDamage(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	sprite := func() Sprite {
		return Sprite{To: image.Rect(0, 0, 5, 5).Add(image.Pt(rng.IntN(20), rng.IntN(20))), Tint: color.NRGBA{A: 255}}
	}
	now := &Scene{Sprites: []Sprite{sprite(), sprite(), sprite(), sprite()}}
	for range 300 {
		old := &Scene{Sprites: slices.Clone(now.Sprites)}
		i := rng.IntN(len(now.Sprites))
		now.Sprites = slices.Delete(now.Sprites, i, i+rng.IntN(2))
		for len(now.Sprites) < 3+rng.IntN(3) {
			now.Sprites = slices.Insert(now.Sprites, rng.IntN(len(now.Sprites)), sprite())
		}
		damage := now.Damage(old, screen, nil)
		for i := range 24 * 24 {
			p := image.Pt(i%24, i/24)
			if !slices.ContainsFunc(damage, p.In) && !slices.Equal(layersAt(old, p), layersAt(now, p)) {
				t.Fatalf("%v changed outside %v", p, damage)
			}
		}
	}
}

func TestDamageIsOnlyWhatMoved(t *testing.T) {
	back, front := Sprite{To: screen}, Sprite{To: image.Rect(20, 20, 24, 24)}
	far := image.Rect(10, 10, 12, 12)
	old := &Scene{Sprites: []Sprite{back, {To: image.Rect(0, 0, 4, 4)}, front, {To: far}}}
	now := &Scene{Sprites: []Sprite{back, {To: image.Rect(2, 0, 6, 4)}, front, {To: far, From: far}}}
	if got := now.Damage(old, screen, nil); !slices.Equal(got, []image.Rectangle{image.Rect(0, 0, 6, 4), far}) {
		t.Errorf("damage = %v", got)
	}
	if got := now.Damage(now, screen, nil); len(got) > 0 {
		t.Errorf("an unchanged scene has damage %v", got)
	}
}
