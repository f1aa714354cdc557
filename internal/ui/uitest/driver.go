package uitest

import (
	"image"
	"math/rand/v2"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// Driver works a Host as the frame loop and a person would, in invented time.
type Driver struct {
	Host   *ui.Host
	Now    time.Duration
	Stream input.Stream
	Scene  scene.Scene
	// Render makes the views that screens ask for. At first it makes blank ones.
	Render func(exhibit.View) exhibit.Rendering
	// Serve does any other work that screens are waiting for, and reports whether there was some.
	Serve func() bool
}

// Blank stands in for a picture's pixels.
var Blank = scene.NewPicture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))

// NewDriver returns a Driver of a new Host. Its fingers are in the panel's pixels.
func NewDriver(p ui.Panel) *Driver {
	d := &Driver{Host: ui.NewHost(), Now: time.Second}
	d.Host.SetPanel(p)
	d.Stream = input.Stream{Matrix: input.Unrotate(0), Emit: d.Host.Handle}
	d.Render = func(v exhibit.View) exhibit.Rendering { return exhibit.Rendering{View: v, Image: Blank} }
	d.Serve = func() bool { return false }
	return d
}

// Wait lets time pass, waking only when a screen asks to, and draws the last frame.
func (d *Driver) Wait(length time.Duration) {
	const leastStep = 50 * time.Millisecond
	end := d.Now + length
	for next := d.Frame(); d.Now < end; next = d.Frame() {
		d.Now = min(end, max(next, d.Now+leastStep))
	}
	d.Host.Draw(&d.Scene)
}

// Frame updates until nothing is waited for, and returns when the next frame is due.
func (d *Driver) Frame() time.Duration {
	next := d.Stream.Tick(d.Now)
	for range 100 {
		d.Host.Update(d.Now)
		views, _ := d.Host.Views.Missing()
		for _, view := range views {
			d.Host.AddRendering(d.Render(view))
		}
		fonts := d.Host.MissingFonts()
		for _, file := range fonts {
			d.Host.AddFont(Font(file))
		}
		if !d.Serve() && len(views)+len(fonts) == 0 {
			return min(next, d.Host.Clock.Next())
		}
	}
	panic("the screens never stop asking for work")
}

// Finger sends one event of a finger.
func (d *Driver) Finger(kind input.Kind, id int64, at image.Point) {
	d.Stream.Feed(input.Event{Kind: kind, Time: d.Now, Finger: id, At: ui.Exact(at)})
}

// Tap touches a point and lets go.
func (d *Driver) Tap(at image.Point) {
	d.Finger(input.Down, 0, at)
	d.Wait(60 * time.Millisecond)
	d.Finger(input.Up, 0, at)
	d.Wait(time.Millisecond)
}

// Trace puts a finger down and takes it through points, in so long for each leg.
func (d *Driver) Trace(id int64, leg time.Duration, points ...image.Point) {
	const steps = 20
	d.Finger(input.Down, id, points[0])
	for i, to := range points[1:] {
		for step := 1; step <= steps; step++ {
			d.Wait(leg / steps)
			d.Finger(input.Move, id, points[i].Add(to.Sub(points[i]).Mul(step).Div(steps)))
		}
	}
}

// Drag is a Trace that lets go at the end.
func (d *Driver) Drag(leg time.Duration, points ...image.Point) {
	d.Trace(0, leg, points...)
	d.Finger(input.Up, 0, points[len(points)-1])
	d.Wait(time.Millisecond)
}

// Key sends one event of a button.
func (d *Driver) Key(kind input.Kind, key input.Key) {
	d.Stream.Feed(input.Event{Kind: kind, Source: input.Buttons, Time: d.Now, Key: key})
}

// Press presses and releases each button.
func (d *Driver) Press(keys ...input.Key) {
	for _, key := range keys {
		d.Key(input.Press, key)
		d.Key(input.Release, key)
		d.Wait(time.Millisecond)
	}
}

// Mash sends random fingers and buttons, and calls check after each. Fingers go where somewhere says.
func (d *Driver) Mash(rng *rand.Rand, events int, somewhere func() image.Point, check func()) {
	var fingers [12]image.Point
	pressOrRelease := func() input.Kind { return []input.Kind{input.Press, input.Release}[rng.IntN(2)] }
	for range events {
		id := rng.IntN(len(fingers))
		switch roll := rng.IntN(100); {
		case roll < 12:
			d.Key(pressOrRelease(), input.Key(rng.IntN(4)))
		case roll < 14:
			d.Key(pressOrRelease(), input.Key(rng.IntN(int(input.KeyOther)+1)))
		case roll < 34:
			fingers[id] = somewhere()
			d.Finger(input.Down, int64(id), fingers[id])
		case roll < 60:
			d.Finger(input.Up, int64(id), fingers[id])
		case roll < 80:
			fingers[id] = fingers[id].Add(image.Pt(rng.IntN(121)-60, rng.IntN(121)-60))
			d.Finger(input.Move, int64(id), fingers[id])
		default:
			fingers[id] = somewhere()
			d.Finger(input.Move, int64(id), fingers[id])
		}
		d.Now += time.Duration(rng.IntN(40)) * time.Millisecond
		if rng.IntN(2) == 0 { // several events often share a frame
			d.Wait(0)
		}
		check()
	}
}

// PointIn returns a random point of one of some rectangles.
func PointIn(rng *rand.Rand, areas ...image.Rectangle) image.Point {
	r := areas[rng.IntN(len(areas))]
	return r.Min.Add(image.Pt(rng.IntN(r.Dx()), rng.IntN(r.Dy())))
}

// LookAlike returns a Render that makes blank views in which some tiles look alike.
func LookAlike(tiles ...int) func(exhibit.View) exhibit.Rendering {
	var likeness puzzle.Likeness
	for _, tile := range tiles {
		likeness.Join(tiles[0], tile)
	}
	return func(v exhibit.View) exhibit.Rendering {
		return exhibit.Rendering{View: v, Image: Blank, Likeness: likeness}
	}
}
