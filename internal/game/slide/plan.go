package slide

import (
	"puzzlekiosk/internal/game"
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

func (b *board) Plan() {
	position := b.position
	if b.Solved() || b.plan.startsAt(position) || b.plan.asked == position {
		return
	}
	b.plan.asked = position
	b.Start(func() func() {
		path, shortest, _ := puzzle.Plan(position) // every board in play can be solved
		return func() { b.receivePlan(position, path, shortest) }
	})
}

// receivePlan drops a path from a position that has been left.
func (b *board) receivePlan(from puzzle.Board, path puzzle.Path, shortest bool) {
	if from == b.dealt && shortest {
		b.fewest = len(path)
	}
	if from == b.plan.asked {
		b.plan.asked = puzzle.Board{}
	}
	if from == b.position && !b.plan.startsAt(from) {
		b.plan.from = from
		b.plan.path = path
	}
}

func (b *board) Hint() (game.Hint, bool) {
	if !b.plan.startsAt(b.position) {
		return game.Hint{}, false
	}
	d := b.plan.path[0]
	after, _ := b.position.Move(d)
	from := after.GapCell()
	if b.SteerGap && b.UsingKeys() {
		d = d.Opposite()
	}
	return game.Hint{
		Piece: b.position.Tile(from) - 1, From: b.rect(from), To: b.At(b.position.GapCell()),
		Arrow: art.ArrowUp + art.Icon(d), MovesLeft: len(b.plan.path),
	}, true
}

func (b *board) PlayHint() { b.move(b.plan.path[0], 1) }

func (b *board) Fewest() int { return b.fewest }
