package game

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

func TestEveryGameAndLevel(t *testing.T) {
	for _, game := range exhibit.Games() {
		for _, level := range allLevels {
			t.Run(string(game)+"/"+level.String(), func(t *testing.T) {
				for _, sizes := range [][]puzzle.Size{nil, {{Cols: 5, Rows: 4}}} {
					r := playing(t, only(game, level, sizes...))
					r.winByHints()
					won := r.records[0]
					if least := r.game().board.fewest(); !won.Won || won.Hints != won.Moves || least != 0 && won.Moves != least {
						t.Errorf("following hints gave %+v, and the fewest is %d", won, least)
					}
					r.wait(3 * time.Second)
					r.expectScreen("reward")
				}

				r := playing(t, only(game, level))
				r.wait(44 * time.Second)
				r.expectScreen("play")
				r.wait(20 * time.Second)
				r.expectScreen("stillThere")
				r.wait(time.Second)
				r.expectScreen("attract")
				if len(r.records) != 1 || r.records[0].Won {
					t.Errorf("an abandoned game was recorded as %+v", r.records)
				}

				r.mash(100_000, uint64(level))
			})
		}
	}
}

// mash sends random fingers and keys, checking the rules after each, and then checks that a visitor can still win.
func (r *rig) mash(events int, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 7))
	var fingers [12]image.Point
	var moved int
	for range events {
		switch id, roll := rng.IntN(len(fingers)), rng.IntN(100); {
		case roll < 12:
			r.key([]input.Kind{input.Press, input.Release}[rng.IntN(2)], input.Key(rng.IntN(4)))
		case roll < 14:
			r.key([]input.Kind{input.Press, input.Release}[rng.IntN(2)], input.Key(rng.IntN(int(input.KeyOther)+1)))
		case roll < 34:
			fingers[id] = r.somewhere(rng)
			r.finger(input.Down, int64(id), fingers[id])
		case roll < 60:
			r.finger(input.Up, int64(id), fingers[id])
		case roll < 80:
			fingers[id] = fingers[id].Add(image.Pt(rng.IntN(121)-60, rng.IntN(121)-60))
			r.finger(input.Move, int64(id), fingers[id])
		default:
			fingers[id] = r.somewhere(rng)
			r.finger(input.Move, int64(id), fingers[id])
		}
		r.now += time.Duration(rng.IntN(40)) * ms
		if rng.IntN(2) == 0 { // several events often share a frame
			r.wait(0)
		}
		if p, ok := r.base.screen.(*play); ok {
			r.checkRules(p)
			moved += min(p.board.moves(), 1)
		}
	}
	if moved < events/20 {
		r.Errorf("only %d of the events met a game under way", moved)
	}
	r.wait(2 * time.Minute)
	r.expectScreen("attract")
	if r.tap(image.Pt(1, 1)); r.hasChoices() {
		r.touch(cardID(0))
	}
	r.winByHints()
}

// somewhere favours the board and the tray, and sometimes misses the screen.
func (r *rig) somewhere(rng *rand.Rand) image.Point {
	area := r.kit.Screen.Inset(-20)
	if p, ok := r.base.screen.(*play); ok && rng.IntN(25) > 0 {
		area = p.board.pieces().Bounds()
		if g, ok := p.board.(*place); ok && rng.IntN(2) == 0 {
			area = g.tray.Bounds()
		}
	}
	return area.Min.Add(image.Pt(rng.IntN(area.Dx()), rng.IntN(area.Dy())))
}

func (r *rig) checkRules(p *play) {
	if p.board.solved() != (p.win != nil) || p.ended != (p.win != nil) {
		r.Fatalf("solved is %v, but the celebration is %v", p.board.solved(), p.win)
	}
	switch g := p.board.(type) {
	case *slide:
		gap, last := g.board.GapCell(), p.size.Cells()-1
		steps := last%p.size.Cols - gap%p.size.Cols + last/p.size.Cols - gap/p.size.Cols
		if _, err := puzzle.ParseBoard(g.board.String()); err != nil || !g.board.Solvable() || g.count%2 != steps%2 {
			r.Fatalf("the board is %v after %d moves", g.board, g.count)
		}
	case *place:
		holders := map[int]int{}
		for _, f := range g.fingers {
			if f.carrying() {
				if holders[f.slot]++; holders[f.slot] > 1 || !g.holds(f.slot) {
					r.Fatalf("slot %d is carried by %d fingers, and has a piece: %v", f.slot, holders[f.slot], g.holds(f.slot))
				}
			}
		}
		if g.picked != none && !g.holds(g.picked) || !g.solved() && !g.holds(g.slot) || len(g.history) != g.moves() {
			r.Fatalf("picked %d, cursor %d and %d undos in %v", g.picked, g.slot, len(g.history), g.jigsaw)
		}
	}
}

func TestMashingTheWholeVisit(t *testing.T) {
	for _, p := range []ui.Panel{panel(480, 320, 3.5), panel(720, 1280, 7)} {
		c := usual()
		c.Turn = 3 * time.Minute
		newRig(t, c, p, somePictures(40)).mash(20_000, 9)
	}
}

func TestShowMePlaysOutAndCanBeInterrupted(t *testing.T) {
	for _, game := range exhibit.Games() {
		r := playing(t, only(game, puzzle.Hard, square(4)))
		r.touch("show_me")
		r.wait(2 * time.Second)
		made := r.game().board.moves()
		r.tap(ui.Middle(r.game().board.pieces().Bounds()))
		if r.wait(5 * time.Second); made == 0 || r.game().board.moves() != made {
			t.Errorf("%s: %d moves before the touch and %d after", game, made, r.game().board.moves())
		}
		r.touch("show_me")
		r.wait(30 * time.Second)
		if r.expectScreen("reward"); !r.records[0].Shown {
			t.Errorf("%s: recorded as %+v", game, r.records[0])
		}
	}
}

func TestUndoAndStartOver(t *testing.T) {
	for _, game := range exhibit.Games() {
		r := playing(t, only(game, puzzle.Hard))
		position := func() any {
			if g, ok := r.game().board.(*slide); ok {
				return g.board
			}
			return r.game().board.(*place).jigsaw
		}
		var past []any
		for range 4 {
			past = append(past, position())
			r.followHint()
		}
		if r.press(input.KeyUndo); position() != past[3] || r.game().board.moves() != 3 {
			t.Errorf("%s: undo gave %v", game, position())
		}
		if r.touch("start_over"); position() != past[0] || r.game().board.moves() != 0 {
			t.Errorf("%s: starting over gave %v", game, position())
		}
	}
}

func TestHintsAreRightAfterAnUndo(t *testing.T) {
	r := playing(t, only(exhibit.Slide, puzzle.Normal))
	g := r.game().board.(*slide)
	plan := g.plan.path
	r.press(input.Key(plan[0]), input.KeyUndo, input.Key(plan[1]))
	best, _ := puzzle.Solve(g.board)
	made := g.count
	if r.winByHints(); g.count != made+len(best) {
		t.Errorf("hints took %d moves where %d would do", g.count-made, len(best))
	}
}

func TestTheFirstMoveIsShownOnce(t *testing.T) {
	for _, game := range exhibit.Games() {
		r := playing(t, only(game, puzzle.Easy))
		r.wait(hesitation - time.Second)
		before := len(r.scene.Sprites)
		if r.wait(time.Second + demoTime/2); len(r.scene.Sprites) <= before || r.game().board.moves() != 0 {
			t.Errorf("%s: no demonstration", game)
		}
		r.winByHints()
		r.wait(3 * time.Second)
		r.touch("play_again")
		if r.wait(hesitation + demoTime/2); r.Next() <= r.now {
			t.Errorf("%s: demonstrated again to someone who has won", game)
		}
	}
}

func alike(r *rig, pieces ...int) {
	var like puzzle.Likeness
	for _, piece := range pieces {
		like.Join(pieces[0], piece)
	}
	r.render = func(v exhibit.View) exhibit.Rendering {
		return exhibit.Rendering{View: v, Image: blank, Likeness: like}
	}
	r.views = ui.Views{}
	r.stale = true
	r.wait(0)
}

func TestLookAlikesGetNumbers(t *testing.T) {
	r, g := sliding(t, "2 3 1/4 5 6/7 0 8")
	if alike(r, 0, 1, 2); !g.set.numbered {
		t.Fatal("no numbers")
	}
	if r.touch("numbers"); g.set.numbered {
		t.Fatal("the numbers cannot be taken off")
	}
	if r.press(input.KeyLeft); !g.set.numbered || g.solved() {
		t.Error("a board that looks finished is refused with no visible reason")
	}
}

func TestAnUnreadablePictureStillPlays(t *testing.T) {
	for _, game := range exhibit.Games() {
		r := newRig(t, only(game, puzzle.Easy), sevenInch, somePictures(1))
		r.render = func(v exhibit.View) exhibit.Rendering { return exhibit.Rendering{View: v} }
		if r.tap(image.Pt(1, 1)); !r.game().board.pieces().numbered {
			t.Errorf("%s: blank pieces have no numbers", game)
		}
		r.winByHints()
	}
}
