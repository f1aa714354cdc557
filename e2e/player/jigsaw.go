package player

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"puzzlekiosk/puzzle"
)

// A Jigsaw plays the place game at the easy level, on a kiosk whose only picture
// is the Card and whose tray has one page. Its methods fail the test if the
// screen does not come to show what they expect.
type Jigsaw struct {
	seat
	table  table
	left   []int // the pieces that should be in the tray, in reading order
	cursor int   // the cell where the arrows last held a piece
}

// A Method is one way to put a piece from the tray in its cell. It returns the piece that it chose.
type Method func() (piece int)

// NewJigsaw is New for the place game.
func NewJigsaw(t testing.TB, console Console, size puzzle.Size, rotate int) *Jigsaw {
	return &Jigsaw{seat: seat{t, console, size, mount{rotate: rotate}}}
}

// Start takes a kiosk that shows its invitation to a fresh deal.
func (j *Jigsaw) Start() {
	j.t.Helper()
	j.wake()
	j.awaitDeal()
}

// Again takes a won game to a fresh deal, by one press of Select.
func (j *Jigsaw) Again(press func(key string)) {
	j.t.Helper()
	press(Select)
	j.awaitDeal()
}

// Win places the remaining pieces by each of the methods in turn, and waits for the reward.
func (j *Jigsaw) Win(methods ...Method) {
	j.t.Helper()
	for turn := 0; len(j.left) > 1; turn++ {
		j.Step(methods[turn%len(methods)])
	}
	methods[0]()
	j.awaitReward()
}

// Step places one piece, which must not be the last.
func (j *Jigsaw) Step(method Method) {
	j.t.Helper()
	j.awaitPlaced(method())
}

// Dragging is the Method of dragging a piece to its cell.
func (j *Jigsaw) Dragging() int {
	piece := j.left[0]
	j.console.Drag(j.inTray(piece), j.mount.onPanel(j.table.centre(piece)))
	return piece
}

// Tapping is the Method of tapping a piece and then its cell.
func (j *Jigsaw) Tapping() int {
	piece := j.left[0]
	j.console.Tap(j.inTray(piece))
	j.console.Tap(j.mount.onPanel(j.table.centre(piece)))
	return piece
}

// CarryTwo places two pieces, with a finger each, after seeing both in the air
// at once. Hold must move the fingers and keep them down until lift.
func (j *Jigsaw) CarryTwo(hold func(from, to []image.Point) (lift func())) {
	j.t.Helper()
	pieces := slices.Clone(j.left[:2])
	// Off centre, where a piece that had been let go would not stay.
	held := func(piece int) image.Point { return j.table.centre(piece).Add(j.table.cellSize().Div(5)) }
	var from, to []image.Point
	for _, piece := range pieces {
		from, to = append(from, j.inTray(piece)), append(to, j.mount.onPanel(held(piece)))
	}
	lift := hold(from, to)
	j.await("two pieces in the air", func(t table) error {
		for _, piece := range pieces {
			if !t.lies(piece, held(piece)) || !t.fullSize(piece) {
				return fmt.Errorf("piece %d is at %v, and its finger at %v", piece, t.pieces[piece].bounds, held(piece))
			}
		}
		return nil
	})
	lift()
	j.awaitPlaced(pieces...)
}

// Steering returns the Method of arrows and Select. It sees the effect of each
// press before the next, so that a lost or doubled one fails the test.
func (j *Jigsaw) Steering(press func(key string)) Method {
	return func() int {
		j.t.Helper()
		at := 0
		j.await("the ring round a piece", func(t table) error {
			if at = slices.IndexFunc(j.left, t.ringed); at < 0 {
				return errors.New("there is none")
			}
			return nil
		})
		piece := j.left[(at+1)%len(j.left)]
		press(Arrows[puzzle.Right])
		j.await(fmt.Sprintf("the ring to go on to piece %d of %v", piece, j.left), func(t table) error {
			if !t.ringed(piece) {
				return errors.New("it is not there")
			}
			return nil
		})
		press(Select)
		for j.awaitHovering(piece); j.cursor != piece; j.awaitHovering(piece) {
			d := towards(j.cursor, piece, j.size)
			j.cursor, _ = j.size.Step(j.cursor, d)
			press(Arrows[d])
		}
		press(Select)
		return piece
	}
}

func towards(from, to int, size puzzle.Size) puzzle.Direction {
	switch across := to%size.Cols - from%size.Cols; {
	case across < 0:
		return puzzle.Left
	case across > 0:
		return puzzle.Right
	case to < from:
		return puzzle.Up
	}
	return puzzle.Down
}

func (j *Jigsaw) inTray(piece int) image.Point {
	return j.mount.onPanel(middle(j.table.pieces[piece].bounds))
}

func (j *Jigsaw) awaitDeal() {
	j.t.Helper()
	j.watch("an empty board and a full tray", func(shot *image.RGBA) error {
		board, err := findBoard(shot, j.size)
		if err != nil {
			return err
		}
		j.table = readTable(shot, j.size, board)
		if j.left, j.cursor = j.table.tray(), 0; len(j.left) < j.size.Cells() {
			return fmt.Errorf("the tray has only %v", j.left)
		}
		return nil
	})
	j.t.Logf("the tray holds %v", j.left)
}

func (j *Jigsaw) awaitHovering(piece int) {
	j.t.Helper()
	j.await(fmt.Sprintf("piece %d to hover over cell %d", piece, j.cursor), func(t table) error {
		if !t.hovers(piece, j.cursor) {
			return fmt.Errorf("it is at %v", t.pieces[piece].bounds)
		}
		return nil
	})
}

// awaitPlaced waits until these pieces, and no others, have gone from the tray to the board.
func (j *Jigsaw) awaitPlaced(pieces ...int) {
	j.t.Helper()
	j.left = slices.DeleteFunc(j.left, func(piece int) bool { return slices.Contains(pieces, piece) })
	j.await(fmt.Sprintf("pieces %v to settle", pieces), func(t table) error {
		if tray := t.tray(); !slices.Equal(tray, j.left) {
			return fmt.Errorf("the tray holds %v, want %v", tray, j.left)
		}
		for piece, p := range t.pieces {
			if !slices.Contains(j.left, piece) && !t.placed(piece) {
				return fmt.Errorf("piece %d is at %v", piece, p.bounds)
			}
		}
		return nil
	})
}

func (j *Jigsaw) await(what string, check func(table) error) {
	j.t.Helper()
	j.watch(what, func(shot *image.RGBA) error {
		j.table = readTable(shot, j.size, j.table.board)
		return check(j.table)
	})
}
