// Package player plays the kiosk as a visitor does: it looks at the screen,
// and moves tiles. It works with both an X server and the virtual Pi.
package player

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"puzzlekiosk/puzzle"
)

// A Move is one tile's step into the gap, with its ends in the panel's pixels.
type Move struct {
	Direction puzzle.Direction
	From, To  image.Point
}

// A Hand is one way to make a move.
type Hand func(Move)

// Select names the key that chooses.
const Select = "ret"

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

// InTurn cycles through the hands, one move each.
func InTurn(hands ...Hand) Hand {
	moves := 0
	return func(m Move) {
		hands[moves%len(hands)](m)
		moves++
	}
}

// A Player plays the sliding game on a kiosk whose only picture is the Card. Its
// methods fail the test if the screen does not come to show what they expect.
type Player struct {
	watcher
	view View
}

// New returns a player for boards of the given size, on a kiosk that rotates its
// picture clockwise by rotate degrees.
func New(t testing.TB, console Console, size puzzle.Size, rotate int) *Player {
	return &Player{watcher: watcher{t, console, size, rotation{degrees: rotate}}}
}

// Start takes a kiosk that shows its invitation to a fresh deal.
func (p *Player) Start() {
	p.t.Helper()
	p.wake()
	p.await("a deal", isDeal)
}

// StartFromGallery is Start for an exhibit of several cards. It takes the first, by keyboard.
func (p *Player) StartFromGallery() {
	p.t.Helper()
	p.AwaitInvitation()
	p.console.Key(Select)
	p.console.Key(Select)
	p.await("a deal", isDeal)
}

// Resume waits for a game whose tiles are all at rest, wherever others have left them.
func (p *Player) Resume() {
	p.t.Helper()
	p.await("a game at rest", func(v View) error {
		if !v.Preview || v.Board.IsSolved() {
			return errors.New("no game is under way")
		}
		return nil
	})
}

// View returns the game as the player last saw it.
func (p *Player) View() View { return p.view }

// Next returns the move that Step would make.
func (p *Player) Next() Move {
	p.t.Helper()
	return p.move(p.solution()[0])
}

// Again takes a won game to a fresh deal, by one press of Up.
func (p *Player) Again(hand Hand) {
	p.t.Helper()
	hand(Move{Direction: puzzle.Up})
	p.await("another deal", isDeal)
}

// Win plays a shortest solution, waits for the reward, and returns the number of moves.
func (p *Player) Win(hand Hand) int {
	p.t.Helper()
	path := p.solution()
	p.t.Logf("solving %v with %v", p.view.Board, path)
	for _, d := range path[:len(path)-1] {
		p.play(hand, d)
	}
	hand(p.move(path[len(path)-1]))
	p.awaitReward()
	return len(path)
}

// Step makes one good move, which shows that the kiosk is alive.
func (p *Player) Step(hand Hand) {
	p.t.Helper()
	p.play(hand, p.solution()[0])
}

// AwaitHint waits until a hint's amber mark is on screen, and the board can still be read.
func (p *Player) AwaitHint() {
	p.t.Helper()
	p.watch("a hint", func(shot *image.RGBA) error {
		if accent(shot).Area < leastArea {
			return errors.New("no tile is marked")
		}
		_, err := Read(shot, p.size)
		return err
	})
}

func (p *Player) solution() puzzle.Path {
	p.t.Helper()
	path, err := puzzle.Solve(p.view.Board)
	if err != nil {
		p.t.Fatalf("the screen shows %v: %v", p.view.Board, err)
	}
	return path
}

func (p *Player) move(d puzzle.Direction) Move {
	after, _ := p.view.Board.Move(d)
	return Move{
		Direction: d,
		From:      p.rotation.onPanel(p.view.Centre(after.GapCell())),
		To:        p.rotation.onPanel(p.view.Centre(p.view.Board.GapCell())),
	}
}

// play makes a move exactly once, so that lost or doubled input fails the test.
func (p *Player) play(hand Hand, d puzzle.Direction) {
	p.t.Helper()
	before := p.view.Board
	after, _ := before.Move(d)
	hand(p.move(d))
	p.await(fmt.Sprintf("%v to turn %v into %v", d, before, after), func(v View) error {
		if v.Board != after {
			return fmt.Errorf("the screen shows %v", v.Board)
		}
		return nil
	})
}

func (p *Player) await(what string, check func(View) error) {
	p.t.Helper()
	p.watch(what, func(shot *image.RGBA) error {
		view, err := Read(shot, p.size)
		if err != nil {
			return err
		}
		p.view = view
		return check(view)
	})
}

func isDeal(v View) error {
	switch {
	case !v.Preview:
		return errors.New("the screen shows the invitation or the reward")
	case v.Whole || v.Board.IsSolved():
		return errors.New("the screen shows the finished picture")
	case v.Board.GapCell() != v.Board.Size().Cells()-1:
		return fmt.Errorf("the screen shows %v, whose gap is not at the bottom right", v.Board)
	}
	return nil
}
