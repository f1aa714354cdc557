package chime

import "testing"

// A click is a jump between samples, which clipping or an abrupt start or end would make.
func TestSoundsAreAudibleAndFreeOfClicks(t *testing.T) {
	for _, sound := range []Sound{Move, Place, Win} {
		peak, last := 0, 0
		for _, sample := range append(sound.Samples(1), 0) {
			if jump := int(sample) - last; max(jump, -jump) > 4000 {
				t.Fatalf("sound %d jumps by %d", sound, jump)
			}
			last = int(sample)
			peak = max(peak, last)
		}
		if peak < 8000 || peak > 30000 {
			t.Errorf("sound %d peaks at %d", sound, peak)
		}
	}
}
