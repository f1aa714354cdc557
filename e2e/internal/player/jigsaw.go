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
	watcher
	view   jigsawView
	inTray []int // the pieces that should be in the tray, in reading order
	cursor int   // the cell where the arrows last held a piece
}

// A Method is one way to put a piece from the tray in its cell. It returns the piece that it chose.
type Method func() (piece int)

// NewJigsaw is New for the place game.
func NewJigsaw(t testing.TB, console Console, size puzzle.Size, rotate int) *Jigsaw {
	return &Jigsaw{watcher: watcher{t, console, size, rotation{degrees: rotate}}}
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
	for i := range len(j.inTray) - 1 {
		j.Step(methods[i%len(methods)])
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
	piece := j.inTray[0]
	j.console.Drag(j.trayPosition(piece), j.rotation.onPanel(j.view.centre(piece)))
	return piece
}

// Tapping is the Method of tapping a piece and then its cell.
func (j *Jigsaw) Tapping() int {
	piece := j.inTray[0]
	j.console.Tap(j.trayPosition(piece))
	j.console.Tap(j.rotation.onPanel(j.view.centre(piece)))
	return piece
}

// CarryTwo places two pieces, with a finger each, after seeing both held
// at once. Hold must move the fingers and keep them down until lift.
func (j *Jigsaw) CarryTwo(hold func(from, to []image.Point) (lift func())) {
	j.t.Helper()
	pieces := slices.Clone(j.inTray[:2])
	// Off centre, where a piece that had been let go would not stay.
	held := func(piece int) image.Point { return j.view.centre(piece).Add(j.view.cellSize().Div(5)) }
	var from, to []image.Point
	for _, piece := range pieces {
		from = append(from, j.trayPosition(piece))
		to = append(to, j.rotation.onPanel(held(piece)))
	}
	lift := hold(from, to)
	j.await("two pieces to be held", func(v jigsawView) error {
		for _, piece := range pieces {
			if !v.centredOn(piece, held(piece)) || !v.fullSize(piece) {
				return fmt.Errorf("piece %d is at %v, and its finger at %v", piece, v.pieces[piece].Bounds, held(piece))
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
		j.await("the ring round a piece", func(v jigsawView) error {
			at = slices.IndexFunc(j.inTray, v.ringed)
			if at < 0 {
				return errors.New("there is none")
			}
			return nil
		})
		piece := j.inTray[(at+1)%len(j.inTray)]
		press(Arrows[puzzle.Right])
		j.await(fmt.Sprintf("the ring to go on to piece %d of %v", piece, j.inTray), func(v jigsawView) error {
			if !v.ringed(piece) {
				return errors.New("it is not there")
			}
			return nil
		})
		press(Select)
		j.awaitHovering(piece)
		for range j.size.Cols + j.size.Rows { // more than the longest way across the board
			if j.cursor == piece {
				break
			}
			d := towards(j.cursor, piece, j.size)
			j.cursor, _ = j.size.Step(j.cursor, d)
			press(Arrows[d])
			j.awaitHovering(piece)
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

func (j *Jigsaw) trayPosition(piece int) image.Point {
	return j.rotation.onPanel(middle(j.view.pieces[piece].Bounds))
}

func (j *Jigsaw) awaitDeal() {
	j.t.Helper()
	j.watch("an empty board and a full tray", func(shot *image.RGBA) error {
		board, err := findBoard(shot, j.size)
		if err != nil {
			return err
		}
		j.view = readJigsaw(shot, j.size, board)
		j.inTray = j.view.tray()
		j.cursor = 0
		if len(j.inTray) < j.size.Cells() {
			return fmt.Errorf("the tray has only %v", j.inTray)
		}
		return nil
	})
	j.t.Logf("the tray holds %v", j.inTray)
}

func (j *Jigsaw) awaitHovering(piece int) {
	j.t.Helper()
	j.await(fmt.Sprintf("piece %d to hover over cell %d", piece, j.cursor), func(v jigsawView) error {
		if !v.hovers(piece, j.cursor) {
			return fmt.Errorf("it is at %v", v.pieces[piece].Bounds)
		}
		return nil
	})
}

// awaitPlaced waits until these pieces, and no others, have gone from the tray to the board.
func (j *Jigsaw) awaitPlaced(pieces ...int) {
	j.t.Helper()
	j.inTray = slices.DeleteFunc(j.inTray, func(piece int) bool { return slices.Contains(pieces, piece) })
	j.await(fmt.Sprintf("pieces %v to settle", pieces), func(v jigsawView) error {
		if tray := v.tray(); !slices.Equal(tray, j.inTray) {
			return fmt.Errorf("the tray holds %v, want %v", tray, j.inTray)
		}
		for piece, p := range v.pieces {
			if !slices.Contains(j.inTray, piece) && !v.placed(piece) {
				return fmt.Errorf("piece %d is at %v", piece, p.Bounds)
			}
		}
		return nil
	})
}

func (j *Jigsaw) await(what string, check func(jigsawView) error) {
	j.t.Helper()
	j.watch(what, func(shot *image.RGBA) error {
		j.view = readJigsaw(shot, j.size, j.view.board)
		return check(j.view)
	})
}
