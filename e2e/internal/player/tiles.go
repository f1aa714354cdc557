package player

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"puzzlekiosk/puzzle"
)

// Tiles plays the tile game at the easy level, on a kiosk whose only picture
// is the Card and whose tray has one page. Its methods fail the test if the
// screen does not come to show what they expect.
type Tiles struct {
	watcher
	view   pieceView
	inTray []int // the pieces that should be in the tray, in reading order
	cursor int   // the cell where the arrows last held a piece
}

// A Method is one way to put a piece from the tray in its cell. It returns the piece that it chose.
type Method func() (piece int)

// NewTiles is New for the tile game.
func NewTiles(t testing.TB, console Console, size puzzle.Size, rotate int) *Tiles {
	return &Tiles{watcher: watcher{t, console, size, rotation{degrees: rotate}}}
}

// Start takes a kiosk that shows its invitation to a fresh deal.
func (p *Tiles) Start() {
	p.t.Helper()
	p.wake()
	p.awaitDeal()
}

// Again takes a won game to a fresh deal, by one press of Select.
func (p *Tiles) Again(press func(key string)) {
	p.t.Helper()
	press(Select)
	p.awaitDeal()
}

// Win places the remaining pieces by each of the methods in turn, and waits for the reward.
func (p *Tiles) Win(methods ...Method) {
	p.t.Helper()
	for i := range len(p.inTray) - 1 {
		p.Step(methods[i%len(methods)])
	}
	methods[0]()
	p.awaitReward()
}

// Step places one piece, which must not be the last.
func (p *Tiles) Step(method Method) {
	p.t.Helper()
	p.awaitPlaced(method())
}

// Dragging is the Method of dragging a piece to its cell.
func (p *Tiles) Dragging() int {
	piece := p.inTray[0]
	p.console.Drag(p.trayPosition(piece), p.rotation.onPanel(p.view.centre(piece)))
	return piece
}

// Tapping is the Method of tapping a piece and then its cell.
func (p *Tiles) Tapping() int {
	piece := p.inTray[0]
	p.console.Tap(p.trayPosition(piece))
	p.console.Tap(p.rotation.onPanel(p.view.centre(piece)))
	return piece
}

// CarryTwo places two pieces, with a finger each, after seeing both held
// at once. Hold must move the fingers and keep them down until lift.
func (p *Tiles) CarryTwo(hold func(from, to []image.Point) (lift func())) {
	p.t.Helper()
	pieces := slices.Clone(p.inTray[:2])
	// Off centre, where a piece that had been let go would not stay.
	held := func(piece int) image.Point { return p.view.centre(piece).Add(p.view.cellSize().Div(5)) }
	var from, to []image.Point
	for _, piece := range pieces {
		from = append(from, p.trayPosition(piece))
		to = append(to, p.rotation.onPanel(held(piece)))
	}
	lift := hold(from, to)
	p.await("two pieces to be held", func(v pieceView) error {
		for _, piece := range pieces {
			if !v.centredOn(piece, held(piece)) || !v.fullSize(piece) {
				return fmt.Errorf("piece %d is at %v, and its finger at %v", piece, v.pieces[piece].Bounds, held(piece))
			}
		}
		return nil
	})
	lift()
	p.awaitPlaced(pieces...)
}

// Steering returns the Method of arrows and Select. It sees the effect of each
// press before the next, so that a lost or doubled one fails the test.
func (p *Tiles) Steering(press func(key string)) Method {
	return func() int {
		p.t.Helper()
		at := 0
		p.await("the ring round a piece", func(v pieceView) error {
			at = slices.IndexFunc(p.inTray, v.ringed)
			if at < 0 {
				return errors.New("there is none")
			}
			return nil
		})
		piece := p.inTray[(at+1)%len(p.inTray)]
		press(Arrows[puzzle.Right])
		p.await(fmt.Sprintf("the ring to go on to piece %d of %v", piece, p.inTray), func(v pieceView) error {
			if !v.ringed(piece) {
				return errors.New("it is not there")
			}
			return nil
		})
		press(Select)
		p.awaitHovering(piece)
		for range p.size.Cols + p.size.Rows { // more than the longest way across the board
			if p.cursor == piece {
				break
			}
			d := towards(p.cursor, piece, p.size)
			p.cursor, _ = p.size.Step(p.cursor, d)
			press(Arrows[d])
			p.awaitHovering(piece)
		}
		press(Select)
		return piece
	}
}

func towards(from, to int, size puzzle.Size) puzzle.Direction {
	across := to%size.Cols - from%size.Cols
	switch {
	case across < 0:
		return puzzle.Left
	case across > 0:
		return puzzle.Right
	case to < from:
		return puzzle.Up
	}
	return puzzle.Down
}

func (p *Tiles) trayPosition(piece int) image.Point {
	return p.rotation.onPanel(middle(p.view.pieces[piece].Bounds))
}

func (p *Tiles) awaitDeal() {
	p.t.Helper()
	p.watch("an empty board and a full tray", func(shot *image.RGBA) error {
		board, err := findBoard(shot, p.size)
		if err != nil {
			return err
		}
		p.view = readPieces(shot, p.size, board)
		p.inTray = p.view.tray()
		p.cursor = 0
		if len(p.inTray) < p.size.Cells() {
			return fmt.Errorf("the tray has only %v", p.inTray)
		}
		return nil
	})
	p.t.Logf("the tray holds %v", p.inTray)
}

func (p *Tiles) awaitHovering(piece int) {
	p.t.Helper()
	p.await(fmt.Sprintf("piece %d to hover over cell %d", piece, p.cursor), func(v pieceView) error {
		if !v.hovers(piece, p.cursor) {
			return fmt.Errorf("it is at %v", v.pieces[piece].Bounds)
		}
		return nil
	})
}

// awaitPlaced waits until these pieces, and no others, have gone from the tray to the board.
func (p *Tiles) awaitPlaced(pieces ...int) {
	p.t.Helper()
	p.inTray = slices.DeleteFunc(p.inTray, func(piece int) bool { return slices.Contains(pieces, piece) })
	p.await(fmt.Sprintf("pieces %v to settle", pieces), func(v pieceView) error {
		if tray := v.tray(); !slices.Equal(tray, p.inTray) {
			return fmt.Errorf("the tray holds %v, want %v", tray, p.inTray)
		}
		for piece, seen := range v.pieces {
			if !slices.Contains(p.inTray, piece) && !v.placed(piece) {
				return fmt.Errorf("piece %d is at %v", piece, seen.Bounds)
			}
		}
		return nil
	})
}

func (p *Tiles) await(what string, check func(pieceView) error) {
	p.t.Helper()
	p.watch(what, func(shot *image.RGBA) error {
		p.view = readPieces(shot, p.size, p.view.board)
		return check(p.view)
	})
}
