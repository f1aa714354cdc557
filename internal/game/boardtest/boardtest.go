// Package boardtest puts boards on a screen with no visit round them, and checks what every board must do.
package boardtest

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// NewBoard deals a game, as each game's package does.
type NewBoard = func(game.Services, game.Deal) game.Board

// Table is a screen that shows boards side by side, and gives each of them every event.
type Table struct {
	*uitest.Driver
	Boards  []game.Board
	Areas   []image.Rectangle
	Numbers game.Numbers
	Picture exhibit.Picture

	screens *ui.Stack
	jobs    []game.Job
}

// NewTable returns a Table with no board yet.
func NewTable(p ui.Panel) *Table {
	t := &Table{Driver: uitest.NewDriver(p), Picture: exhibit.Picture{Key: "picture", Size: image.Pt(400, 300)}}
	t.screens = t.Host.AddStack(t, func(k *ui.Kit) {
		k.Metrics = ui.NewMetrics(p.Size, p.Inches, 1, 1)
		k.Theme = ui.HighContrast()
	})
	t.Serve = t.runJobs
	return t
}

// Deal adds a board. Every deal has the same seed.
func (t *Table) Deal(newBoard NewBoard, size puzzle.Size, level puzzle.Level) game.Board {
	services := game.Services{
		Name: fmt.Sprint("board ", len(t.Boards)), Clock: &t.Host.Clock, Kit: &t.screens.Kit,
		UsingKeys: t.Host.Hands.UsingKeys, Invalidate: t.Host.Invalidate,
		Start: func(job game.Job) { t.jobs = append(t.jobs, job) },
	}
	b := newBoard(services, game.Deal{Picture: t.Picture, Size: size, Level: level, Rand: rand.New(rand.NewPCG(1, 0))})
	t.Boards = append(t.Boards, b)
	t.Host.Invalidate()
	t.Wait(0)
	return b
}

func (t *Table) runJobs() bool {
	jobs := t.jobs
	t.jobs = nil
	for _, job := range jobs {
		finish := job()
		finish()
	}
	return len(jobs) > 0
}

// Compose gives each board an equal share of the screen.
func (t *Table) Compose(page *ui.Page) {
	t.Areas = nil
	for i, b := range t.Boards {
		area := ui.Share(page.Stage, i, len(t.Boards), 0)
		t.Areas = append(t.Areas, area)
		b.Compose(page, area, t.Numbers)
	}
}

// Handle gives an event to every board that is still in play.
func (t *Table) Handle(e input.Event) bool {
	for _, b := range t.Boards {
		if !b.Solved() {
			b.Handle(e)
		}
	}
	return true
}

// Update does nothing, as boards have no timers.
func (t *Table) Update() {}

// Draw draws every board.
func (t *Table) Draw(s *scene.Scene) {
	for _, b := range t.Boards {
		b.Draw(s)
	}
}

// Hint waits for a board's hint.
func (t *Table) Hint(tb testing.TB, b game.Board) game.Hint {
	tb.Helper()
	b.Plan()
	t.Wait(time.Second)
	hint, known := b.Hint()
	if !known {
		tb.Fatal("there is no hint")
	}
	return hint
}

// FollowHint drags a board's hinted piece to its place.
func (t *Table) FollowHint(tb testing.TB, b game.Board) {
	tb.Helper()
	hint := t.Hint(tb, b)
	t.Drag(time.Second, ui.Middle(hint.From), ui.Middle(hint.To))
}

// Mash sends random fingers and buttons to the only board, calling check after each.
// A board that gets solved starts over.
func (t *Table) Mash(events int, seed uint64, check func()) {
	rng := rand.New(rand.NewPCG(seed, 7))
	b := t.Boards[0]
	somewhere := func() image.Point { return uitest.PointIn(rng, append(b.Targets(), t.Areas[0].Inset(-20))...) }
	t.Driver.Mash(rng, events, somewhere, func() {
		check()
		if b.Solved() {
			b.LetGo()
			b.Undo(game.AllActions)
		}
	})
}

// CheckTwoOnScreen has two players win the same deal side by side, each with a finger down while the other moves.
func CheckTwoOnScreen(tb testing.TB, newBoard NewBoard) {
	t := NewTable(uitest.Panel(1920, 1080, 24))
	size := puzzle.Size{Cols: 3, Rows: 3}
	left, right := t.Deal(newBoard, size, puzzle.Normal), t.Deal(newBoard, size, puzzle.Normal)
	for i, b := range t.Boards {
		for _, target := range b.Targets() {
			if !target.In(t.Areas[i]) {
				tb.Errorf("board %d has a target at %v, outside %v", i, target, t.Areas[i])
			}
		}
	}
	for moves := 1; moves <= 100 && !left.Solved(); moves++ {
		hint := t.Hint(tb, right)
		t.Finger(input.Down, 1, ui.Middle(hint.From))
		t.FollowHint(tb, left)
		if left.Moves() != moves || right.Moves() != moves-1 {
			tb.Fatalf("after the left's move %d, the counts are %d and %d", moves, left.Moves(), right.Moves())
		}
		t.Finger(input.Move, 1, ui.Middle(hint.To))
		t.Finger(input.Up, 1, ui.Middle(hint.To))
	}
	if !left.Solved() || !right.Solved() || left.Moves() != right.Moves() {
		tb.Errorf("solved are %v and %v, in %d and %d moves", left.Solved(), right.Solved(), left.Moves(), right.Moves())
	}
}

// CheckUndo takes back one move and then all. position returns a comparable copy of a board's state.
func CheckUndo(tb testing.TB, newBoard NewBoard, position func(game.Board) any) {
	t := NewTable(uitest.Panel(800, 480, 7))
	b := t.Deal(newBoard, puzzle.Size{Cols: 3, Rows: 3}, puzzle.Hard)
	var past []any
	for range 4 {
		past = append(past, position(b))
		t.FollowHint(tb, b)
	}
	for _, step := range []struct{ actions, movesLeft int }{{1, 3}, {game.AllActions, 0}} {
		if !b.Undo(step.actions) || position(b) != past[step.movesLeft] || b.Moves() != step.movesLeft {
			tb.Errorf("undoing to %d moves gave %v after %d", step.movesLeft, position(b), b.Moves())
		}
	}
	if b.Undo(1) {
		tb.Error("the deal itself was undone")
	}
}
