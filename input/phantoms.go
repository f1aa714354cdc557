package input

import (
	"slices"
	"time"
)

const (
	// sameSpot is the fraction of a panel within which a fault repeats, and a resting finger trembles.
	sameSpot = .02
	// Input that keeps to the same one or two spots or keys for maxMonotony is a fault.
	maxMonotony = 5 * time.Minute
	// So is input that gets maxLead ahead of one press every minInterval.
	minInterval = time.Second / 8
	maxLead     = 30 * minInterval
	// A spot or key that is quiet for forgetAfter starts again with no history.
	forgetAfter = 90 * time.Second

	maxOrigins = 16
)

// Phantoms tells a faulty panel or a chattering switch from a visitor. Left alone,
// either would keep a visit going for ever, and get in the way of real ones.
type Phantoms struct {
	// Found is called once for each fault, with the event that revealed it.
	Found func(Event)

	origins []origin      // the latest last
	varied  time.Duration // when input last came from other than the two latest origins
}

// origin is a spot that has been touched, or a key that has been pressed, lately.
type origin struct {
	first   Event
	last    time.Duration
	paced   time.Duration // when its presses so far would have ended, at one every minInterval
	phantom bool
}

func (o origin) matches(e Event) bool {
	f := o.first
	return f.Source == e.Source && f.Key == e.Key && f.Name == e.Name && f.At.Sub(e.At).Length() <= sameSpot
}

// Admit reports whether a device's event should be passed on. It holds back only
// Downs and Presses, as a Stream ignores the events that follow one it has not seen.
func (p *Phantoms) Admit(e Event) bool {
	if e.Kind != Down && e.Kind != Press {
		return true
	}
	o, recent := p.take(e)
	if !recent && !o.phantom {
		p.varied = e.Time
	}
	o.last = e.Time
	o.paced = max(o.paced, e.Time) + minInterval
	monotonous := e.Time-p.varied >= maxMonotony
	tooFast := o.paced-e.Time > maxLead
	if !o.phantom && (monotonous || tooFast) {
		o.phantom = true
		p.Found(e)
	}
	p.origins = append(p.origins, o)
	return !o.phantom
}

// take removes an event's origin from the list, or makes room for a new one. It
// reports whether that was one of the latest two, not counting phantoms.
func (p *Phantoms) take(e Event) (_ origin, recent bool) {
	p.origins = slices.DeleteFunc(p.origins, func(o origin) bool { return e.Time-o.last > forgetAfter })
	later := 0
	for i, o := range slices.Backward(p.origins) {
		if o.matches(e) {
			p.origins = slices.Delete(p.origins, i, i+1)
			return o, later < 2
		}
		if !o.phantom {
			later++
		}
	}
	if len(p.origins) == maxOrigins {
		oldest := max(0, slices.IndexFunc(p.origins, func(o origin) bool { return !o.phantom }))
		p.origins = slices.Delete(p.origins, oldest, oldest+1)
	}
	return origin{first: e}, false
}
