package ui

import (
	"image"

	"puzzlekiosk/display/scene"
)

// These change the sprites that are there, since one more over them all would cost a screenful of blending.

// dim darkens a scene, for something to be laid over it.
func dim(s *scene.Scene) {
	const dark = .72
	s.Ground = Mix(s.Ground, Black, dark)
	for i := range s.Sprites {
		tint := &s.Sprites[i].Tint
		opacity := tint.A
		*tint = Mix(*tint, Black, dark)
		tint.A = opacity
	}
}

// Veil fades a scene into its ground, from 0 for not at all to 1.
func Veil(s *scene.Scene, amount float64) {
	if amount >= 1 {
		s.Reset(s.Ground)
	}
	for i := 0; amount > 0 && i < len(s.Sprites); i++ {
		sprite := &s.Sprites[i]
		opacity := sprite.Tint.A
		if isPicture(sprite.Image) { // which a tint can only darken
			sprite.Tint.A = uint8(float64(opacity) * (1 - amount))
		} else {
			sprite.Tint = Mix(sprite.Tint, s.Ground, amount)
			sprite.Tint.A = opacity
		}
	}
}

func isPicture(m *scene.Image) (coloured bool) {
	if m != nil {
		_, coloured = m.Pixels().(*image.NRGBA)
	}
	return coloured
}
