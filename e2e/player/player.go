// Package player plays the kiosk as a visitor does: it looks at the screen,
// and moves tiles. The same player sits at an X server and at the virtual Pi.
package player

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"puzzlekiosk/e2e/rig"
	"puzzlekiosk/puzzle"
)

// A Console is a screen with its controls. Points are the panel's own pixels.
type Console interface {
	Screenshot() image.Image
	Tap(at image.Point)
	Drag(from, to image.Point)
	Key(name string)
}

// A Move is one tile's step into the gap, with its ends in the panel's pixels.
type Move struct {
	Direction puzzle.Direction
	From, To  image.Point
}

// A Hand is one way to make a move.
type Hand func(Move)

// Arrows names the key for each direction.
var Arrows = map[puzzle.Direction]string{puzzle.Up: "up", puzzle.Down: "down", puzzle.Left: "left", puzzle.Right: "right"}

// Tapping taps the tile.
func Tapping(c Console) Hand { return func(m Move) { c.Tap(m.From) } }

// Dragging drags the tile most of the way, and lets go.
func Dragging(c Console) Hand {
	return func(m Move) { c.Drag(m.From, m.From.Add(m.To.Sub(m.From).Mul(3).Div(4))) }
}

// Typing presses the arrow key.
func Typing(c Console) Hand { return func(m Move) { c.Key(Arrows[m.Direction]) } }

// InTurn uses each of the hands for one move, round and round.
func InTurn(hands ...Hand) Hand {
	turn := 0
	return func(m Move) {
		hands[turn%len(hands)](m)
		turn++
	}
}

// A Player plays a kiosk whose only picture is the Card. Its methods fail the
// test if the screen does not come to show what they expect.
type Player struct {
	t       testing.TB
	console Console
	size    puzzle.Size
	mount   mount
	view    View
}

// New returns a player for boards of the given size, on a kiosk that turns its
// picture clockwise by rotate degrees.
func New(t testing.TB, console Console, size puzzle.Size, rotate int) *Player {
	return &Player{t: t, console: console, size: size, mount: mount{rotate: rotate}}
}

// Start takes a kiosk that has just been started to a fresh deal, by a tap in
// the corner. The invitation's board is never just where a game's is.
func (p *Player) Start() {
	p.t.Helper()
	p.await("the invitation", func(View) error { return nil })
	inviting := p.view.Bounds
	p.console.Tap(image.Pt(2, 2))
	p.await("a deal", func(v View) error {
		if v.Bounds.Min.Sub(inviting.Min).In(image.Rect(-1, -1, 2, 2)) && v.Bounds.Size() == inviting.Size() {
			return errors.New("the screen still shows the invitation")
		}
		return isDeal(v)
	})
}

// Again takes a won game to a fresh deal. The kiosk ignores Up while it
// celebrates, so Again repeats it; no tile can go up in a fresh deal, so one
// press too many does no harm.
func (p *Player) Again(hand Hand) {
	p.t.Helper()
	p.await("another deal", func(v View) error {
		if v.Whole {
			hand(Move{Direction: puzzle.Up})
		}
		return isDeal(v)
	})
}

// Win plays a shortest solution, and returns its length.
func (p *Player) Win(hand Hand) int {
	p.t.Helper()
	path := p.solution()
	p.t.Logf("solving %v with %v", p.view.Board, path)
	for _, d := range path {
		p.play(hand, d)
	}
	p.await("the last tile to fill in", func(v View) error {
		if !v.Whole || !v.Board.IsSolved() {
			return fmt.Errorf("the screen shows %v with a gap", v.Board)
		}
		return nil
	})
	return len(path)
}

// Step makes one good move, which shows that the kiosk is alive.
func (p *Player) Step(hand Hand) {
	p.t.Helper()
	p.play(hand, p.solution()[0])
}

func (p *Player) solution() puzzle.Path {
	p.t.Helper()
	path, err := puzzle.Solve(p.view.Board)
	if err != nil {
		p.t.Fatalf("the screen shows %v: %v", p.view.Board, err)
	}
	return path
}

// play makes a move exactly once, so that lost or doubled input fails the test.
func (p *Player) play(hand Hand, d puzzle.Direction) {
	p.t.Helper()
	before := p.view.Board
	after, _ := before.Move(d)
	hand(Move{
		Direction: d,
		From:      p.mount.onPanel(p.view.Centre(after.GapCell())),
		To:        p.mount.onPanel(p.view.Centre(before.GapCell())),
	})
	p.await(fmt.Sprintf("%v to turn %v into %v", d, before, after), func(v View) error {
		if v.Board != after {
			return fmt.Errorf("the screen shows %v", v.Board)
		}
		return nil
	})
}

func (p *Player) await(what string, check func(View) error) {
	p.t.Helper()
	rig.Await(p.t, what, func() error {
		shot := p.console.Screenshot()
		p.mount.panel = shot.Bounds().Size()
		view, err := Read(p.mount.upright(shot), p.size)
		if err != nil {
			return err
		}
		p.view = view
		return check(view)
	})
}

func isDeal(v View) error {
	switch {
	case v.Whole || v.Board.IsSolved():
		return errors.New("the screen shows the finished picture")
	case v.Board.GapCell() != v.Board.Size().Cells()-1:
		return fmt.Errorf("the screen shows %v, whose gap is not at the bottom right", v.Board)
	}
	return nil
}
