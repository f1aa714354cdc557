package slide

import (
	"fmt"
	"strconv"
	"strings"

	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// addSpokenBoard reads the board by rows, and makes each cell a control for an exploring finger.
func (g *game) addSpokenBoard(page *ui.Page) {
	size := g.position.Size()
	for row := range size.Rows {
		var names []string
		for col := range size.Cols {
			names = append(names, g.shortName(g.position.Tile(row*size.Cols+col)))
		}
		g.Narrate(page, "row_is", lang.Values{"Row": row + 1, "Tiles": strings.Join(names, ", ")})
	}
	g.Narrate(page, "slide_goal", lang.Values{"N": size.Cells() - 1})
	switch {
	case !g.UsingKeys():
		g.Narrate(page, "slide_by_touch", nil)
	case g.SteerGap:
		g.Narrate(page, "steer_by_arrows", nil)
	default:
		g.Narrate(page, "slide_by_arrows", nil)
	}
	for cell := range size.Cells() {
		page.Add(ui.Control{ID: fmt.Sprint(g.Name, " cell ", cell), Word: g.nameCell(cell), Look: ui.Bare, Do: func() { g.choose(cell) }}, page.Flip(g.At(cell)))
	}
}

func (g *game) shortName(tile int) string {
	if tile == puzzle.Gap {
		return g.Say("gap", nil)
	}
	return strconv.Itoa(tile)
}

func (g *game) nameCell(cell int) string {
	values := board.PlaceOf(cell, g.position.Size())
	if g.position.Tile(cell) == puzzle.Gap {
		return g.Say("gap_at", values)
	}
	values["N"] = g.position.Tile(cell)
	return g.Say("tile_at", values)
}

// choose slides a tile towards the gap, with any that are between.
func (g *game) choose(cell int) {
	if way, count := g.position.Push(cell); count > 0 {
		g.move(way, count)
	} else {
		g.tellRefusal()
	}
}

func (g *game) tellRefusal() {
	if g.ByEar() {
		g.Tell(g.Say("cannot_move", nil), g.nameCell(g.position.GapCell()))
	}
}

// tellMove says which tiles have gone which way since a position, where the gap is, and which rows that has finished.
func (g *game) tellMove(before puzzle.Board, d puzzle.Direction, count int) {
	if !g.ByEar() {
		return
	}
	for at := before; count > 0; count-- {
		at, _ = at.Move(d)
		g.Tell(g.Say(slideMessages[d], lang.Values{"N": before.Tile(at.GapCell())}))
	}
	if g.Solved() {
		return
	}
	g.Tell(g.nameCell(g.position.GapCell()))
	for row := range g.position.Size().Rows {
		if isFinished(g.position, row) && !isFinished(before, row) {
			g.Tell(g.Say("row_finished", lang.Values{"Row": row + 1}))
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

func (g *game) TellHint() {
	d := g.plan.path[0]
	after, _ := g.position.Move(d)
	g.Tell(g.Say("hint_is", nil), g.nameCell(after.GapCell()))
	if g.SteerGap {
		d = d.Opposite()
	}
	if g.UsingKeys() {
		g.Tell(g.Say(pressMessages[d], nil))
	}
}

var pressMessages = [...]string{puzzle.Up: "press_up", puzzle.Down: "press_down", puzzle.Left: "press_left", puzzle.Right: "press_right"}
