package ui

import (
	"image"
	"math"
)

// minTargetMM is the least width and height of anything that is touched.
const minTargetMM = 12

// On a large screen, controls stop growing at 30 mm and a story's text at 12 mm. An em keeps so many pixels, however coarse those are.
const (
	mostEmMM, mostReadingMM = 7.2, 11.4
	leastLargeEm            = 13
)

// leastStageMM keeps a reach that was meant for a large screen from crushing a small one.
const leastStageMM = 120

// Metrics are the lengths, in pixels, that every layout is built from. They
// derive from millimetres, so a screen's real size decides what fits on it.
type Metrics struct {
	Screen image.Rectangle
	// Stage is the part of the screen that layouts use.
	Stage image.Rectangle
	PerMM float64

	Em        int // the size of a control's word
	MinTarget int // minTargetMM
	Control   int // the usual height of a control
	Gap       int // between neighbours
	Margin    int // round the stage
	Radius    int // of corners
	Line      int // the thinnest that is drawn

	// Far enlarges what is seen from across a room, and Reading what is read at the screen. Both are 1 up to about 20 inches.
	Far, Reading float64

	textScale float64
}

// NewMetrics returns the lengths for a screen with a diagonal in inches, or a
// guessed one for 0. The stage is the lowest fraction reach of it, and text is
// so many times its usual size.
func NewMetrics(screen image.Point, inches, reach, textScale float64) Metrics {
	if inches == 0 {
		inches = guessInches(screen)
	}
	m := Metrics{Screen: image.Rectangle{Max: screen}, PerMM: math.Hypot(float64(screen.X), float64(screen.Y)) / (inches * 25.4)}
	m.Stage = m.Screen
	m.Stage.Min.Y = max(0, screen.Y-max(int(reach*float64(screen.Y)), int(leastStageMM*m.PerMM)))
	m.textScale = textScale
	return m.sized(1)
}

// Shared returns smaller lengths, for a stage that two people divide between them.
func (m Metrics) Shared() Metrics { return m.sized(.72) }

// sized works out the lengths as if the stage were a fraction of its size.
func (m Metrics) sized(fraction float64) Metrics {
	short := fraction * float64(min(m.Stage.Dx(), m.Stage.Dy()))
	// A large screen is seen from further away, but not in proportion. It is touched from no further at all.
	large := max(0, min((short/m.PerMM-100)/400, 1))
	seen := max(6, 2*m.PerMM, short/(31+9*large))
	em := min(seen, max(leastLargeEm, mostEmMM*m.PerMM))
	m.Far = seen / em
	m.Reading = min(m.Far, mostReadingMM/mostEmMM)
	m.Em = int(em*m.textScale + .5)
	m.MinTarget = int(math.Ceil(minTargetMM * m.PerMM))
	m.Control = max(m.MinTarget, int(4.15*em*m.textScale))
	m.Gap = int(.55 * em)
	m.Radius = int(.7 * em)
	m.Line = max(1, int(em/15+.5))
	m.Margin = m.Gap
	if short >= 6*float64(m.MinTarget) {
		m.Margin = int(1.25 * em)
	}
	return m
}

// guessInches goes by what is sold for a Pi. Guessing small errs towards large targets.
func guessInches(screen image.Point) float64 {
	switch short, long := min(screen.X, screen.Y), max(screen.X, screen.Y); {
	case long <= 640:
		return 3.5
	case short == 720 && long == 720:
		return 4
	case short <= 720:
		return 7
	case short < 1080:
		return 10.1
	default:
		return 15.6
	}
}

// Within returns the same lengths with another stage.
func (m Metrics) Within(stage image.Rectangle) Metrics {
	m.Stage = stage
	return m
}

// Tall reports whether the stage is higher than it is wide.
func (m Metrics) Tall() bool { return m.Stage.Dy() > m.Stage.Dx() }

// Columns returns how many controls fit across a width with room for their
// words, or, if that is fewer than least, with just room for a finger.
func (m Metrics) Columns(width, least int) int {
	roomy := Fitting(width, max(m.MinTarget, m.Ems(5.4)), m.Gap)
	return max(1, roomy, min(least, Fitting(width, m.MinTarget, m.Gap)))
}

// Ems returns a length given in ems.
func (m Metrics) Ems(n float64) int { return int(n*float64(m.Em) + .5) }
