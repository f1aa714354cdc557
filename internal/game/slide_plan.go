package game

import (
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// plan is a way to finish. It is kept for as long as the player keeps to it,
// because two plans that are not the shortest could undo each other for ever.
type plan struct {
	from  puzzle.Board
	path  puzzle.Path // empty until it is known
	asked puzzle.Board
}

// moved keeps the plan if the move was its next.
func (p *plan) moved(from puzzle.Board, d puzzle.Direction, to puzzle.Board) {
	if len(p.path) > 0 && p.from == from && p.path[0] == d {
		p.from, p.path = to, p.path[1:]
	} else {
		p.path = nil
	}
}

// think asks for a plan, unless there is one or it has been asked for.
func (g *slide) think() {
	if p := &g.plan; (len(p.path) == 0 || p.from != g.board) && p.asked != g.board && !g.solved() {
		p.asked = g.board
		g.app.request(Solve{g.board})
	}
}

func (g *slide) receive(s Solution) {
	if s.Board == g.dealt && s.Shortest {
		g.least = len(s.Path)
	}
	if s.Board == g.plan.asked {
		g.plan.asked = puzzle.Board{}
	}
	if s.Board == g.board && (len(g.plan.path) == 0 || g.plan.from != g.board) {
		g.plan.from, g.plan.path = s.Board, s.Path
	}
}

func (g *slide) advise() (advice, bool) {
	if len(g.plan.path) == 0 || g.plan.from != g.board {
		return advice{}, false
	}
	d := g.plan.path[0]
	after, _ := g.board.Move(d)
	from, arrow := after.GapCell(), d
	if g.app.config.Invert && g.app.hands.UsingKeys() {
		arrow = d.Opposite()
	}
	return advice{
		piece: g.board.Tile(from) - 1, from: g.rect(from), to: g.set.At(g.board.GapCell()),
		arrow: art.ArrowUp + art.Icon(arrow), left: len(g.plan.path),
	}, true
}

func (g *slide) follow() { g.move(g.plan.path[0], 1) }

func (g *slide) fewest() int { return g.least }
