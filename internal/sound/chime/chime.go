// Package chime makes the kiosk's sounds from sine waves: soft, short and low enough not to tire a gallery.
package chime

import "math"

// Rate is the samples in a second.
const Rate = 48000

// Sound is one of the sounds.
type Sound uint8

// The sounds.
const (
	Move Sound = iota
	Place
	Win
	Click
	Count
)

// note is a struck bar, as on a marimba. Times are in seconds.
type note struct{ at, hertz, decay, loudness float64 }

var scores = [...][]note{
	Move:  {{0, 392, .022, .5}},
	Place: {{0, 523.25, .04, .42}, {.06, 783.99, .06, .36}},
	Click: {{0, 1318.5, .006, .4}, {0, 329.63, .018, .45}, {.035, 987.77, .008, .3}},
	Count: {{0, 659.26, .07, .45}},
	Win:   {{0, 523.25, .16, .33}, {.12, 659.26, .16, .33}, {.24, 783.99, .18, .33}, {.38, 1046.5, .26, .3}, {.38, 523.25, .26, .2}},
}

// Samples returns a sound in mono, at a volume from 0 to 1.
func (s Sound) Samples(volume float64) []int16 {
	const (
		attack = .004 // seconds
		decays = 7    // after so many decay times a note is a thousandth as loud
	)
	length := 0.0
	for _, n := range scores[s] {
		length = max(length, n.at+decays*n.decay)
	}
	samples := make([]int16, int(length*Rate))
	for i := range samples {
		level := 0.0
		for _, n := range scores[s] {
			if t := float64(i)/Rate - n.at; t > 0 {
				phase := 2 * math.Pi * n.hertz * t
				fade := math.Exp(-t / n.decay)
				level += n.loudness * min(t/attack, 1) * fade * (math.Sin(phase) + .2*fade*fade*math.Sin(4*phase))
			}
		}
		samples[i] = int16(level * volume * volume * math.MaxInt16) // squared, as loudness is heard
	}
	return samples
}
