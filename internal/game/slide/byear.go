package slide

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/visitor"
	"puzzlekiosk/puzzle"
)

// addSpokenBoard reads the board by rows, and makes each cell a control for an exploring finger.
func (b *board) addSpokenBoard(page *ui.Page) {
	size := b.position.Size()
	for _, row := range b.nameRows() {
		page.Tell(page.Passage(row, ""))
	}
	b.Narrate(page, "slide_goal", visitor.Values{"N": size.Cells() - 1})
	switch {
	case !b.UsingKeys():
		b.Narrate(page, "slide_by_touch", nil)
	case b.SteerGap:
		b.Narrate(page, "steer_by_arrows", nil)
	default:
		b.Narrate(page, "slide_by_arrows", nil)
	}
	for cell := range size.Cells() {
		page.Add(ui.Control{ID: fmt.Sprint(b.Name, " cell ", cell), Word: b.nameCell(cell), Look: ui.Bare, Do: func() { b.choose(cell) }}, page.Flip(b.At(cell)))
	}
}

func (b *board) nameRows() (rows []string) {
	size := b.position.Size()
	for row := range size.Rows {
		var names []string
		for col := range size.Cols {
			names = append(names, b.shortName(b.position.Tile(row*size.Cols+col)))
		}
		rows = append(rows, b.Say("row_is", visitor.Values{"Row": row + 1, "Tiles": strings.Join(names, ", ")}))
	}
	return rows
}

func (b *board) TellBoard() { b.Tell(b.nameRows()...) }

func (b *board) shortName(tile int) string {
	if tile == puzzle.Gap {
		return b.Say("gap", nil)
	}
	return strconv.Itoa(tile)
}

func (b *board) nameCell(cell int) string {
	values := game.PlaceOf(cell, b.position.Size())
	if b.position.Tile(cell) == puzzle.Gap {
		return b.Say("gap_at", values)
	}
	values["N"] = b.position.Tile(cell)
	return b.Say("tile_at", values)
}

// choose slides a tile towards the gap, with any that are between.
func (b *board) choose(cell int) {
	if way, count := b.position.Push(cell); count > 0 {
		b.move(way, count)
	} else {
		b.tellRefusal()
	}
}

func (b *board) tellRefusal() {
	if b.ByEar() {
		b.Tell(b.Say("cannot_move", nil), b.nameCell(b.position.GapCell()))
	}
}

// tellMove says which tiles have gone which way since a position, where the gap is, and which rows that has finished.
func (b *board) tellMove(before puzzle.Board, d puzzle.Direction, count int) {
	if !b.ByEar() {
		return
	}
	for at := before; count > 0; count-- {
		at, _ = at.Move(d)
		b.Tell(b.Say(slideMessages[d], visitor.Values{"N": before.Tile(at.GapCell())}))
	}
	if b.Solved() {
		return
	}
	b.Tell(b.nameCell(b.position.GapCell()))
	for row := range b.position.Size().Rows {
		if isFinished(b.position, row) && !isFinished(before, row) {
			b.Tell(b.Say("row_finished", visitor.Values{"Row": row + 1}))
		}
	}
}

var slideMessages = [...]string{puzzle.Up: "tile_up", puzzle.Down: "tile_down", puzzle.Left: "tile_left", puzzle.Right: "tile_right"}

// isFinished is never true of the last row, which has the gap.
func isFinished(position puzzle.Board, row int) bool {
	cols := position.Size().Cols
	for cell := row * cols; cell < (row+1)*cols; cell++ {
		if position.Tile(cell) != cell+1 {
			return false
		}
	}
	return true
}

func (b *board) TellHint() {
	d := b.plan.path[0]
	after, _ := b.position.Move(d)
	b.Tell(b.Say("hint_is", nil), b.nameCell(after.GapCell()))
	if b.SteerGap {
		d = d.Opposite()
	}
	if b.UsingKeys() {
		b.Tell(b.Say(pressMessages[d], nil))
	}
}

var pressMessages = [...]string{puzzle.Up: "press_up", puzzle.Down: "press_down", puzzle.Left: "press_left", puzzle.Right: "press_right"}
