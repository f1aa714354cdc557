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
		raised := rng.IntN(len(now.Sprites))
		now.Sprites = append(now.Sprites, now.Sprites[raised])
		now.Sprites = slices.Delete(now.Sprites, raised, raised+1)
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

func TestASpriteThatIsRaisedDamagesNoOther(t *testing.T) {
	tile := func(x int) Sprite { return Sprite{To: image.Rect(x, 0, x+2, 2)} }
	count := func(n int) Sprite { return Sprite{To: image.Rect(20, 20, 24, 24), From: image.Rect(0, 0, n, 1)} }
	old := &Scene{Sprites: []Sprite{tile(0), tile(4), tile(8), tile(12), count(1)}}
	now := &Scene{Sprites: []Sprite{tile(4), tile(8), tile(12), tile(1), count(2)}}
	want := []image.Rectangle{image.Rect(0, 0, 3, 2), count(0).To}
	if got := now.Damage(old, screen, nil); !slices.Equal(got, want) {
		t.Errorf("damage = %v, want %v", got, want)
	}
}

func TestOneChangeTooManyJoinsTheNearest(t *testing.T) {
	now := &Scene{}
	for _, at := range []image.Point{{0, 0}, {20, 0}, {0, 20}, {20, 20}, {18, 20}} {
		now.Sprites = append(now.Sprites, Sprite{To: image.Rect(0, 0, 1, 1).Add(at)})
	}
	if got := now.Damage(&Scene{}, screen, nil); len(got) != maxParts || !slices.Contains(got, image.Rect(18, 20, 21, 21)) {
		t.Errorf("damage = %v", got)
	}
}
