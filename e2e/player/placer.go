package player

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"puzzlekiosk/puzzle"
)

// A Placer plays the place game at the easy level, on a kiosk whose only picture
// is the Card and whose tray has one page. Its methods fail the test if the
// screen does not come to show what they expect.
type Placer struct {
	watcher
	view   jigsawView
	inTray []int // the pieces that should be in the tray, in reading order
	cursor int   // the cell where the arrows last held a piece
}

// A Method is one way to put a piece from the tray in its cell. It returns the piece that it chose.
type Method func() (piece int)

// NewPlacer is New for the place game.
func NewPlacer(t testing.TB, console Console, size puzzle.Size, rotate int) *Placer {
	return &Placer{watcher: watcher{t, console, size, rotation{degrees: rotate}}}
}

// Start takes a kiosk that shows its invitation to a fresh deal.
func (pl *Placer) Start() {
	pl.t.Helper()
	pl.wake()
	pl.awaitDeal()
}

// Again takes a won game to a fresh deal, by one press of Select.
func (pl *Placer) Again(press func(key string)) {
	pl.t.Helper()
	press(Select)
	pl.awaitDeal()
}

// Win places the remaining pieces by each of the methods in turn, and waits for the reward.
func (pl *Placer) Win(methods ...Method) {
	pl.t.Helper()
	for i := range len(pl.inTray) - 1 {
		pl.Step(methods[i%len(methods)])
	}
	methods[0]()
	pl.awaitReward()
}

// Step places one piece, which must not be the last.
func (pl *Placer) Step(method Method) {
	pl.t.Helper()
	pl.awaitPlaced(method())
}

// Dragging is the Method of dragging a piece to its cell.
func (pl *Placer) Dragging() int {
	piece := pl.inTray[0]
	pl.console.Drag(pl.trayPosition(piece), pl.rotation.onPanel(pl.view.centre(piece)))
	return piece
}

// Tapping is the Method of tapping a piece and then its cell.
func (pl *Placer) Tapping() int {
	piece := pl.inTray[0]
	pl.console.Tap(pl.trayPosition(piece))
	pl.console.Tap(pl.rotation.onPanel(pl.view.centre(piece)))
	return piece
}

// CarryTwo places two pieces, with a finger each, after seeing both held
// at once. Hold must move the fingers and keep them down until lift.
func (pl *Placer) CarryTwo(hold func(from, to []image.Point) (lift func())) {
	pl.t.Helper()
	pieces := slices.Clone(pl.inTray[:2])
	// Off centre, where a piece that had been let go would not stay.
	held := func(piece int) image.Point { return pl.view.centre(piece).Add(pl.view.cellSize().Div(5)) }
	var from, to []image.Point
	for _, piece := range pieces {
		from = append(from, pl.trayPosition(piece))
		to = append(to, pl.rotation.onPanel(held(piece)))
	}
	lift := hold(from, to)
	pl.await("two pieces to be held", func(v jigsawView) error {
		for _, piece := range pieces {
			if !v.centredOn(piece, held(piece)) || !v.fullSize(piece) {
				return fmt.Errorf("piece %d is at %v, and its finger at %v", piece, v.pieces[piece].Bounds, held(piece))
			}
		}
		return nil
	})
	lift()
	pl.awaitPlaced(pieces...)
}

// Steering returns the Method of arrows and Select. It sees the effect of each
// press before the next, so that a lost or doubled one fails the test.
func (pl *Placer) Steering(press func(key string)) Method {
	return func() int {
		pl.t.Helper()
		at := 0
		pl.await("the ring round a piece", func(v jigsawView) error {
			at = slices.IndexFunc(pl.inTray, v.ringed)
			if at < 0 {
				return errors.New("there is none")
			}
			return nil
		})
		piece := pl.inTray[(at+1)%len(pl.inTray)]
		press(Arrows[puzzle.Right])
		pl.await(fmt.Sprintf("the ring to go on to piece %d of %v", piece, pl.inTray), func(v jigsawView) error {
			if !v.ringed(piece) {
				return errors.New("it is not there")
			}
			return nil
		})
		press(Select)
		pl.awaitHovering(piece)
		for range pl.size.Cols + pl.size.Rows { // more than the longest way across the board
			if pl.cursor == piece {
				break
			}
			d := towards(pl.cursor, piece, pl.size)
			pl.cursor, _ = pl.size.Step(pl.cursor, d)
			press(Arrows[d])
			pl.awaitHovering(piece)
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

func (pl *Placer) trayPosition(piece int) image.Point {
	return pl.rotation.onPanel(middle(pl.view.pieces[piece].Bounds))
}

func (pl *Placer) awaitDeal() {
	pl.t.Helper()
	pl.watch("an empty board and a full tray", func(shot *image.RGBA) error {
		board, err := findBoard(shot, pl.size)
		if err != nil {
			return err
		}
		pl.view = readJigsaw(shot, pl.size, board)
		pl.inTray = pl.view.tray()
		pl.cursor = 0
		if len(pl.inTray) < pl.size.Cells() {
			return fmt.Errorf("the tray has only %v", pl.inTray)
		}
		return nil
	})
	pl.t.Logf("the tray holds %v", pl.inTray)
}

func (pl *Placer) awaitHovering(piece int) {
	pl.t.Helper()
	pl.await(fmt.Sprintf("piece %d to hover over cell %d", piece, pl.cursor), func(v jigsawView) error {
		if !v.hovers(piece, pl.cursor) {
			return fmt.Errorf("it is at %v", v.pieces[piece].Bounds)
		}
		return nil
	})
}

// awaitPlaced waits until these pieces, and no others, have gone from the tray to the board.
func (pl *Placer) awaitPlaced(pieces ...int) {
	pl.t.Helper()
	pl.inTray = slices.DeleteFunc(pl.inTray, func(piece int) bool { return slices.Contains(pieces, piece) })
	pl.await(fmt.Sprintf("pieces %v to settle", pieces), func(v jigsawView) error {
		if tray := v.tray(); !slices.Equal(tray, pl.inTray) {
			return fmt.Errorf("the tray holds %v, want %v", tray, pl.inTray)
		}
		for piece, p := range v.pieces {
			if !slices.Contains(pl.inTray, piece) && !v.placed(piece) {
				return fmt.Errorf("piece %d is at %v", piece, p.Bounds)
			}
		}
		return nil
	})
}

func (pl *Placer) await(what string, check func(jigsawView) error) {
	pl.t.Helper()
	pl.watch(what, func(shot *image.RGBA) error {
		pl.view = readJigsaw(shot, pl.size, pl.view.board)
		return check(pl.view)
	})
}
