package player

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"

	"puzzlekiosk/puzzle"
)

// An Assembler plays the jigsaw game at the easy level, on a kiosk whose only picture is the Card. A piece's
// body has the colour of its cell, and its knobs those of its neighbours, so the largest patch of a colour is the body.
type Assembler struct {
	watcher
	view  pieceView
	loose []int
	aim   int // the cell where the arrows last held a piece
}

// NewAssembler is New for the jigsaw game.
func NewAssembler(t testing.TB, console Console, size puzzle.Size, rotate int) *Assembler {
	return &Assembler{watcher: watcher{t, console, size, rotation{degrees: rotate}}}
}

// Start takes a kiosk that shows its invitation to a fresh deal.
func (a *Assembler) Start() {
	a.t.Helper()
	a.wake()
	a.awaitDeal()
}

// Again takes a won game to a fresh deal, by one press of Select.
func (a *Assembler) Again(press func(key string)) {
	a.t.Helper()
	press(Select)
	a.awaitDeal()
}

// Win places the loose pieces by each of the methods in turn, and waits for the reward.
func (a *Assembler) Win(methods ...Method) {
	a.t.Helper()
	for i := range len(a.loose) - 1 {
		a.awaitPlaced(methods[i%len(methods)]())
	}
	methods[0]()
	a.awaitReward()
}

// Dragging is the Method of dragging a piece to a little beside its cell, from where it must snap.
func (a *Assembler) Dragging() int {
	piece := a.loose[0]
	a.console.Drag(a.position(piece), a.rotation.onPanel(a.beside(piece)))
	return piece
}

// Tapping is the Method of tapping a piece and then its cell.
func (a *Assembler) Tapping() int {
	piece := a.loose[0]
	a.console.Tap(a.position(piece))
	a.console.Tap(a.rotation.onPanel(a.beside(piece)))
	return piece
}

// Steering returns the Method of arrows and Select. It places whichever piece the cursor is on.
func (a *Assembler) Steering(press func(key string)) Method {
	return func() (piece int) {
		a.t.Helper()
		press(Select)
		a.await(fmt.Sprintf("a piece to hover over cell %d", a.aim), func(v pieceView) error {
			i := slices.IndexFunc(a.loose, func(piece int) bool { return a.isAt(piece, v.centre(a.aim)) })
			if i < 0 {
				return errors.New("none does")
			}
			piece = a.loose[i]
			return nil
		})
		for a.aim != piece {
			d := towards(a.aim, piece, a.size)
			press(Arrows[d])
			a.aim, _ = a.size.Step(a.aim, d)
			a.awaitAt(piece, a.view.centre(a.aim))
		}
		press(Select)
		return piece
	}
}

// JoinTwo brings the first two pieces together away from their cells, with a finger each, and then drags one home, which must take the other.
// Hold must move the fingers and keep them down until lift.
func (a *Assembler) JoinTwo(hold func(from, to []image.Point) (lift func())) {
	a.t.Helper()
	away := image.Pt(0, a.view.cellSize().Y*3/2)
	to := []image.Point{a.view.centre(0).Add(away), a.beside(1).Add(away)}
	lift := hold([]image.Point{a.position(0), a.position(1)}, []image.Point{a.rotation.onPanel(to[0]), a.rotation.onPanel(to[1])})
	a.awaitAt(0, to[0])
	a.awaitAt(1, to[1])
	lift()
	a.awaitAt(1, a.view.centre(1).Add(away))
	a.awaitPlaced(a.Dragging(), 1)
}

func (a *Assembler) beside(cell int) image.Point {
	return a.view.centre(cell).Add(a.view.cellSize().Div(6))
}

func (a *Assembler) middle(piece int) image.Point {
	body := a.view.pieces[piece].Bounds
	return body.Min.Add(body.Size().Div(2))
}

func (a *Assembler) position(piece int) image.Point { return a.rotation.onPanel(a.middle(piece)) }

func (a *Assembler) isAt(piece int, at image.Point) bool {
	return a.middle(piece).In(image.Rectangle{at, at}.Inset(-a.view.cellSize().X / 10))
}

func (a *Assembler) awaitDeal() {
	a.t.Helper()
	a.aim = 0
	a.watch("a deal", func(shot *image.RGBA) error {
		frame, err := a.findFrame(shot)
		if err != nil {
			return err
		}
		a.view = readPieces(shot, a.size, frame)
		a.loose = nil
		for piece, body := range a.view.pieces {
			if cell := a.view.cellSize(); a.middle(piece).In(frame) || 4*body.Area < cell.X*cell.Y {
				return fmt.Errorf("piece %d, at %v, does not lie beside the frame at %v", piece, body.Bounds, frame)
			}
			a.loose = append(a.loose, piece)
		}
		return nil
	})
}

func (a *Assembler) awaitAt(piece int, at image.Point) {
	a.t.Helper()
	a.await(fmt.Sprintf("piece %d to be at %v", piece, at), func(pieceView) error {
		if !a.isAt(piece, at) {
			return fmt.Errorf("it is at %v", a.middle(piece))
		}
		return nil
	})
}

func (a *Assembler) awaitPlaced(pieces ...int) {
	a.t.Helper()
	for _, piece := range pieces {
		a.awaitAt(piece, a.view.centre(piece))
	}
	a.loose = slices.DeleteFunc(a.loose, func(piece int) bool { return slices.Contains(pieces, piece) })
}

func (a *Assembler) await(what string, check func(pieceView) error) {
	a.t.Helper()
	a.watch(what, func(shot *image.RGBA) error {
		a.view = readPieces(shot, a.size, a.view.board)
		return check(a.view)
	})
}

// AwaitFrame waits for a frame in which some of each cell is still faint.
func (a *Assembler) AwaitFrame() {
	a.t.Helper()
	a.watch("a frame", func(shot *image.RGBA) error {
		_, err := a.findFrame(shot)
		return err
	})
}

func (a *Assembler) findFrame(shot *image.RGBA) (frame image.Rectangle, err error) {
	for i, cell := range largestPatches(shot, a.size.Cells(), faintTileOf) {
		if cell.Area < leastArea {
			return frame, fmt.Errorf("cell %d of an empty frame is missing", i)
		}
		frame = frame.Union(cell.Bounds)
	}
	return frame, nil
}
