package visit

import (
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func TestEveryGameAndLevel(t *testing.T) {
	for _, game := range puzzle.Games() {
		for _, level := range allLevels {
			t.Run(string(game)+"/"+level.String(), func(t *testing.T) {
				for _, sizes := range [][]puzzle.Size{nil, {{Cols: 5, Rows: 4}}} {
					r := playing(t, only(game, level, sizes...))
					r.winByHints()
					won := r.records[0]
					if least := r.game().board.Fewest(); !won.Won || won.Hints != won.Moves || least != 0 && won.Moves != least {
						t.Errorf("following hints gave %+v, and the fewest is %d", won, least)
					}
					r.Wait(3 * time.Second)
					r.expectScreen("reward")
				}

				r := playing(t, only(game, level))
				r.Wait(44 * time.Second)
				r.expectScreen("play")
				r.Wait(20 * time.Second)
				r.expectScreen("stillThere")
				r.Wait(time.Second)
				r.expectScreen("attract")
				if len(r.records) != 1 || r.records[0].Won {
					t.Errorf("an abandoned game was recorded as %+v", r.records)
				}

				r.mash(30_000, uint64(level))
			})
		}
	}
}

// mash sends random fingers and keys, and then checks that a visitor can still win.
func (r *rig) mash(events int, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 7))
	somewhere := func() image.Point {
		if targets := r.boardTargets(); len(targets) > 0 && rng.IntN(25) > 0 {
			return uitest.PointIn(rng, targets...)
		}
		return uitest.PointIn(rng, r.kit.Screen.Inset(-20))
	}
	underWay := 0
	r.Wait(0)
	r.Mash(rng, events, somewhere, func() {
		for _, p := range r.plays() {
			if p.board.Solved() != (p.win != nil) || p.ended != (p.win != nil) {
				r.Fatalf("solved is %v, but the celebration is %v", p.board.Solved(), p.win)
			}
			underWay += min(p.board.Moves(), 1)
		}
	})
	if underWay < events/20 {
		r.Errorf("only %d of the events met a game under way", underWay)
	}
	r.Wait(patience * 2 * time.Minute) // it may have started speech
	r.expectScreen("attract")
	r.Tap(image.Pt(1, 1))
	if r.hasChoices() {
		r.touch(cardID(0))
	}
	r.winByHints()
}

func TestMashingTheWholeVisit(t *testing.T) {
	for _, p := range []ui.Panel{panel(480, 320, 3.5), panel(720, 1280, 7)} {
		c := usual()
		c.VisitLimit = 3 * time.Minute
		newRig(t, c, p, somePictures(40)).mash(20_000, 9)
	}
}

func TestShowMePlaysOutAndCanBeInterrupted(t *testing.T) {
	for _, game := range puzzle.Games() {
		r := playing(t, only(game, puzzle.Hard, square(4)))
		r.touch("show_me")
		r.Wait(2 * time.Second)
		made := r.game().board.Moves()
		r.Tap(ui.Middle(r.game().layout.Rect))
		r.Wait(5 * time.Second)
		if made == 0 || r.game().board.Moves() != made {
			t.Errorf("%s: %d moves before the touch and %d after", game, made, r.game().board.Moves())
		}
		r.touch("show_me")
		r.Wait(30 * time.Second)
		r.expectScreen("reward")
		if !r.records[0].Shown {
			t.Errorf("%s: recorded as %+v", game, r.records[0])
		}
	}
}

func TestUndoAndStartOver(t *testing.T) {
	for _, game := range puzzle.Games() {
		r := playing(t, only(game, puzzle.Hard))
		for range 4 {
			r.followHint()
		}
		r.Press(input.KeyUndo)
		if moves := r.game().board.Moves(); moves != 3 {
			t.Errorf("%s: undo left %d moves", game, moves)
		}
		r.insist("start_over")
		if moves := r.game().board.Moves(); moves != 0 {
			t.Errorf("%s: starting over left %d moves", game, moves)
		}
	}
}

func TestNumbersThatAPictureNeedsCanBeTakenOff(t *testing.T) {
	r := newRig(t, only(puzzle.Slide, puzzle.Hard), sevenInch, somePictures(1))
	r.Render = uitest.LookAlike(0, 1)
	r.Tap(image.Pt(1, 1))
	if !r.game().layout.Numbered {
		t.Fatal("no numbers")
	}
	r.touch("numbers")
	if r.game().layout.Numbered {
		t.Error("the numbers cannot be taken off")
	}
}

func TestButtonsPlayPlaceAndHoldingSelectOpensTheMenu(t *testing.T) {
	r := newRig(t, only(puzzle.Place, puzzle.Easy), sevenInch, somePictures(1))
	r.Press(input.KeySelect)
	b := r.game().board
	if b.LetGo() {
		t.Fatal("the waking press picked a piece")
	}
	r.Press(input.KeySelect)
	if !b.LetGo() {
		t.Fatal("a short press did not pick a piece")
	}
	r.Key(input.Press, input.KeySelect)
	r.Wait(holdTime)
	r.Key(input.Release, input.KeySelect)
	r.expectScreen("menu")
	r.Press(input.KeyBack)
	r.expectScreen("play")
}

func TestArrowsAloneWinAndPlayAgain(t *testing.T) {
	r := playing(t, only(puzzle.Slide, puzzle.Easy))
	dealt, fewest := r.game().started, r.game().board.Fewest()
	r.Wait(2 * time.Second)
	r.until("a win", r.won, r.pressHintedArrow)
	took := r.Now - ms - dealt
	r.Press(input.KeyRight, input.KeyDown)
	if len(r.records) != 1 || r.records[0].Moves != fewest || r.records[0].Duration != took || !r.game().board.Solved() {
		t.Errorf("records: %+v", r.records)
	}
	r.Wait(3 * time.Second)
	r.Press(input.KeyUp)
	if r.game().board.Solved() {
		t.Error("no new deal")
	}
}

func (r *rig) pressHintedArrow() {
	b := r.game().board
	b.Plan()
	r.Wait(0)
	hint, _ := b.Hint()
	r.Press(input.Key(hint.Arrow - art.ArrowUp))
}

func TestTheFirstMoveIsShownOnce(t *testing.T) {
	for _, game := range puzzle.Games() {
		r := playing(t, only(game, puzzle.Easy))
		r.Wait(hesitation - time.Second)
		before := len(r.Scene.Sprites)
		r.Wait(time.Second + demoTime/2)
		if len(r.Scene.Sprites) <= before || r.game().board.Moves() != 0 {
			t.Errorf("%s: no demonstration", game)
		}
		r.winByHints()
		r.Wait(3 * time.Second)
		r.touch("play_again")
		r.Wait(hesitation + demoTime/2)
		if r.clock.Next() <= r.Now {
			t.Errorf("%s: demonstrated again to someone who has won", game)
		}
	}
}

func TestAnUnreadablePictureStillPlays(t *testing.T) {
	for _, game := range puzzle.Games() {
		r := newRig(t, only(game, puzzle.Easy), sevenInch, somePictures(1))
		r.Render = func(v exhibit.View) exhibit.Rendering { return exhibit.Rendering{View: v} }
		r.Tap(image.Pt(1, 1))
		if !r.game().layout.Numbered {
			t.Errorf("%s: blank pieces have no numbers", game)
		}
		r.winByHints()
	}
}

func TestLevelsSetThePiecesToPlace(t *testing.T) {
	for level, want := range map[puzzle.Level]int{puzzle.Easy: 9, puzzle.Normal: 16, puzzle.Hard: 25} {
		if got := playing(t, only(puzzle.Place, level)).game().size.Cells(); got != want {
			t.Errorf("%v: %d pieces", level, got)
		}
	}
}
