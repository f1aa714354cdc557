package visit

import (
	"image"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

var largeTable = panel(1920, 1080, 43)

// liningUp returns a rig in which two players are about to race.
func liningUp(t *testing.T, kind puzzle.Game, faceToFace bool) *rig {
	t.Helper()
	config := usual()
	config.Games, config.FaceToFace = []puzzle.Game{kind}, faceToFace
	r := newRig(t, config, largeTable, somePictures(2))
	r.Tap(image.Pt(1, 1))
	r.touch("two_players", cardID(0))
	r.expectScreen("lineup")
	return r
}

func (r *rig) startRace(seat string) *race {
	r.Helper()
	r.touch(seat + " start")
	r.Wait(countdownTime - 100*ms)
	r.expectScreen("lineup")
	r.Wait(time.Second)
	r.expectScreen("race")
	return r.base.(*race)
}

func (r *rig) hintOf(p *play) game.Hint {
	p.board.Plan()
	r.Wait(time.Second)
	hint, _ := p.board.Hint()
	return hint
}

// moveTogether has each of some racers make a good move, with all their fingers down at once.
func (r *rig) moveTogether(racing *race, seats ...int) {
	var hints [racers]game.Hint
	for _, i := range seats {
		hints[i] = r.hintOf(racing.plays[i])
	}
	for _, kind := range []input.Kind{input.Down, input.Move, input.Up} {
		for _, i := range seats {
			at := hints[i].To
			if kind == input.Down {
				at = hints[i].From
			}
			r.Finger(kind, int64(i), ui.Middle(racing.seats[i].Turn(at)))
		}
		r.Wait(100 * ms)
	}
}

func TestTwoFingersWinTheSameDealAtOnce(t *testing.T) {
	for _, kind := range puzzle.Games() {
		for _, faceToFace := range []bool{false, true} {
			r := liningUp(t, kind, faceToFace)
			racing := r.startRace("player_2")
			first, second := racing.plays[0], racing.plays[1]
			r.until("two wins", func() bool { return racing.finishers() == racers }, func() {
				a, b := r.hintOf(first), r.hintOf(second)
				if a.Piece != b.Piece || a.From.Sub(first.layout.Rect.Min) != b.From.Sub(second.layout.Rect.Min) || first.board.Progress() != second.board.Progress() {
					t.Fatalf("%s: the boards differ: %+v and %+v", kind, a, b)
				}
				r.moveTogether(racing, 0, 1)
			})
			if !first.win.first || second.win.first || second.board.Progress() != 1 {
				t.Errorf("%s: being first is %v and %v", kind, first.win.first, second.win.first)
			}
			r.Wait(3 * time.Second)
			r.expectScreen("reward")
			for _, record := range r.records {
				if !record.Won || record.Players != 2 || len(r.records) != 2 {
					t.Errorf("%s: recorded %+v", kind, r.records)
				}
			}
		}
	}
}

func TestEachRacerHasALevelAndTheSecondMayFinish(t *testing.T) {
	r := liningUp(t, puzzle.Place, false)
	r.touch("player_1 hard")
	racing := r.startRace("player_1")
	if parent, child := racing.plays[0].size, racing.plays[1].size; parent != square(5) || child != square(3) {
		t.Fatalf("the boards are %v and %v", parent, child)
	}
	r.until("the child's win", func() bool { return racing.finishers() == 1 }, func() { r.moveTogether(racing, 0, 1) })
	r.Wait(10 * time.Second)
	r.expectScreen("race")
	r.until("the parent's win", func() bool { return racing.finishers() == 2 }, func() { r.moveTogether(racing, 0) })
	r.Wait(3 * time.Second)
	r.touch("rematch")
	if r.expectScreen("lineup"); r.visit.raceLevels != [racers]puzzle.Level{puzzle.Hard, puzzle.Easy} {
		t.Errorf("the next race has the levels %v", r.visit.raceLevels)
	}
}

func TestButtonsTakeTheSeatThatFingersHaveNot(t *testing.T) {
	for touched, seat := range []string{"player_1", "player_2"} {
		r := liningUp(t, puzzle.Slide, false)
		racing := r.startRace(seat)
		fingers, buttons := racing.plays[touched], racing.plays[1-touched]
		r.moveTogether(racing, touched)
		r.until("a win by buttons", buttons.board.Solved, func() { r.Press(input.Key(r.hintOf(buttons).Arrow - art.ArrowUp)) })
		if fingers.board.Moves() != 1 {
			t.Errorf("the other board has had %d moves", fingers.board.Moves())
		}

		r.Wait(3 * time.Second)
		r.touch(seat + " stop")
		r.expectScreen("reward")
		if len(r.records) != 2 || !r.records[0].Won || r.records[1].Won || r.records[1].Players != 2 {
			t.Errorf("recorded %+v", r.records)
		}
	}
}

func TestARaceIsOfferedOnlyWithRoomAndLeave(t *testing.T) {
	off := usual()
	off.Race = false
	for name, c := range map[string]struct {
		config  Config
		panel   ui.Panel
		offered bool
	}{
		"a table": {usual(), largeTable, true}, "ten inches": {usual(), panel(1280, 800, 10.1), true},
		"five inches": {usual(), panel(800, 480, 5), false}, "turned off": {off, largeTable, false},
	} {
		r := newRig(t, c.config, c.panel, somePictures(2))
		r.Tap(image.Pt(1, 1))
		if offered := r.screens.Top().Page.Find("two_players") != nil; offered != c.offered {
			t.Errorf("%s: offered is %v", name, offered)
		}
	}
}

func TestMashingARace(t *testing.T) {
	for seed, kind := range puzzle.Games() {
		r := liningUp(t, kind, seed%2 == 1)
		r.startRace("player_1")
		r.mash(10_000, uint64(seed))
	}
}

func TestARaceEndsWhenItsPictureIsWithdrawn(t *testing.T) {
	r := liningUp(t, puzzle.Jigsaw, false)
	r.startRace("player_1")
	r.SetPictures(somePictures(2)[1:])
	r.Wait(0)
	if r.expectScreen("gallery"); len(r.records) != 2 {
		t.Errorf("recorded %+v", r.records)
	}
}

func TestARacersHintsCostTimeAndAreOwnedUpTo(t *testing.T) {
	r := liningUp(t, puzzle.Slide, false)
	racing := r.startRace("player_1")
	p := racing.plays[1]
	for range 20 {
		r.touch("player_2 hint")
	}
	if r.moveTogether(racing, 1); p.board.Moves() != 0 {
		t.Errorf("hints, and a move in the wait for one, made %d moves", p.board.Moves())
	}
	r.Wait(hintCost)
	r.until("a win", p.board.Solved, func() { r.moveTogether(racing, 1) })
	r.Wait(4 * time.Second)
	r.touch("player_1 stop")
	if !r.saysPart("Player 2 was first") || !r.saysPart("1 hint") || !r.has("rematch") {
		t.Errorf("the result is %v", r.screens.Top().Page.Labels)
	}
}

func TestOnATableWhatOpensFacesThePlayerWhoCausedIt(t *testing.T) {
	for seat, name := range []string{"player_1", "player_2"} {
		r := liningUp(t, puzzle.Slide, true)
		racing := r.startRace("player_1")
		expectFacing := func(screen string) {
			t.Helper()
			if r.expectScreen(screen); r.screens.Top().UpsideDown != (seat == 1) {
				t.Errorf("the %s does not face %s", screen, name)
			}
		}
		for range 4 {
			r.moveTogether(racing, 1-seat)
		}
		r.touch(name + " home")
		expectFacing("confirmation")
		r.touch("keep_playing")
		r.until("a win", racing.plays[1-seat].board.Solved, func() { r.moveTogether(racing, 1-seat) })
		r.Wait(4 * time.Second)
		r.touch(name + " stop")
		expectFacing("reward")
		r.touch("menu")
		expectFacing("menu")
		if r.EndVisit(); r.screens.Top().UpsideDown {
			t.Error("the invitation is upside down")
		}
	}
}
