package slide

import (
	"puzzlekiosk/internal/game/board"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// plan is a way to finish. It is kept for as long as the player keeps to it,
// because two plans that are not the shortest could undo each other for ever.
type plan struct {
	from  puzzle.Board
	path  puzzle.Path  // empty until it is known
	asked puzzle.Board // the position that a Job is solving
}

func (p *plan) startsAt(position puzzle.Board) bool { return len(p.path) > 0 && p.from == position }

// advance keeps the plan if a move was its next.
func (p *plan) advance(from puzzle.Board, d puzzle.Direction, to puzzle.Board) {
	if p.startsAt(from) && p.path[0] == d {
		p.from = to
		p.path = p.path[1:]
	} else {
		p.path = nil
	}
}

func (g *game) Plan() {
	position := g.position
	if g.Solved() || g.plan.startsAt(position) || g.plan.asked == position {
		return
	}
	g.plan.asked = position
	g.Start(func() func() {
		path, shortest, _ := puzzle.Plan(position) // every board in play can be solved
		return func() { g.receivePlan(position, path, shortest) }
	})
}

// receivePlan drops a path from a position that has been left.
func (g *game) receivePlan(from puzzle.Board, path puzzle.Path, shortest bool) {
	if from == g.dealt && shortest {
		g.fewest = len(path)
	}
	if from == g.plan.asked {
		g.plan.asked = puzzle.Board{}
	}
	if from == g.position && !g.plan.startsAt(from) {
		g.plan.from = from
		g.plan.path = path
	}
}

func (g *game) Hint() (board.Hint, bool) {
	if !g.plan.startsAt(g.position) {
		return board.Hint{}, false
	}
	d := g.plan.path[0]
	after, _ := g.position.Move(d)
	from := after.GapCell()
	if g.SteerGap && g.UsingKeys() {
		d = d.Opposite()
	}
	return board.Hint{
		Piece: g.position.Tile(from) - 1, From: g.rect(from), To: g.At(g.position.GapCell()),
		Arrow: art.ArrowUp + art.Icon(d), MovesLeft: len(g.plan.path),
	}, true
}

func (g *game) PlayHint() { g.move(g.plan.path[0], 1) }

func (g *game) Fewest() int { return g.fewest }
