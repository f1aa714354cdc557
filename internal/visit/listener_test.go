package visit

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// listener is a visitor who has hands, the edges of the panel, and the words that are spoken. It cannot reach the App.
type listener struct {
	testing.TB
	hands *uitest.Driver
	size  image.Point
	// hear returns all that has been said since it was last called.
	hear    func() string
	byTouch bool
}

func newListener(r *rig, byTouch bool) listener {
	return listener{TB: r.TB, hands: r.Driver, size: r.Host.Panel().Size, hear: r.hear, byTouch: byTouch}
}

func (l listener) expect(heard string, wanted ...string) {
	l.Helper()
	rest := heard
	for _, words := range wanted {
		var found bool
		if _, rest, found = strings.Cut(rest, words); !found {
			l.Fatalf("heard %q, want %q in that order", heard, wanted)
		}
	}
}

func (l listener) twoFingers(length time.Duration) string {
	middle := l.size.Div(2)
	l.hands.Finger(input.Down, 0, middle)
	l.hands.Finger(input.Down, 1, middle.Add(image.Pt(90, 0)))
	l.hands.Wait(length)
	l.hands.Finger(input.Up, 0, middle)
	l.hands.Finger(input.Up, 1, middle.Add(image.Pt(90, 0)))
	return l.hear()
}

func (l listener) holdSelect(length time.Duration) string {
	l.hands.Key(input.Press, input.KeySelect)
	l.hands.Wait(length)
	l.hands.Key(input.Release, input.KeySelect)
	return l.hear()
}

func (l listener) start() string {
	if l.byTouch {
		return l.twoFingers(3100 * ms)
	}
	return l.holdSelect(3100 * ms)
}

func (l listener) again() string {
	if l.byTouch {
		return l.twoFingers(100 * ms)
	}
	return l.holdSelect(1100 * ms)
}

func (l listener) press(key input.Key) string {
	l.hands.Press(key)
	return l.hear()
}

func (l listener) next() string {
	if !l.byTouch {
		return l.press(input.KeyRight)
	}
	l.hands.Drag(150*ms, l.size.Div(3), l.size.Div(3).Add(image.Pt(l.size.X/4, 0)))
	return l.hear()
}

func (l listener) choose() string {
	if !l.byTouch {
		return l.press(input.KeySelect)
	}
	l.hands.Tap(l.size.Div(4))
	l.hands.Wait(100 * ms)
	l.hands.Tap(l.size.Div(4))
	return l.hear()
}

// find goes from control to control until one starts with some words.
func (l listener) find(words string) string {
	l.Helper()
	var all []string
	for range 40 {
		heard := l.next()
		if strings.HasPrefix(heard, words) {
			return heard
		}
		all = append(all, heard)
	}
	l.Fatalf("there is no %q among %q", words, all)
	return ""
}

func (l listener) pick(words string) string {
	l.Helper()
	l.find(words)
	return l.choose()
}

// feelFor sweeps a finger over the panel, and lifts it on hearing some words.
func (l listener) feelFor(words string) {
	l.Helper()
	const stride = 40
	l.hands.Finger(input.Down, 0, image.Pt(1, 1))
	l.hands.Wait(400 * ms)
	for y := stride / 2; y < l.size.Y; y += stride {
		for x := stride / 2; x < l.size.X; x += stride {
			l.hands.Finger(input.Move, 0, image.Pt(x, y))
			if strings.HasPrefix(l.hear(), words) {
				l.hands.Finger(input.Up, 0, image.Pt(x, y))
				return
			}
		}
	}
	l.Fatalf("%q is nowhere on the screen", words)
}

var spokenRow = regexp.MustCompile(`Row \d: ([^\n]+)`)

// boardIn builds the board from its rows, as they were read.
func (l listener) boardIn(heard string) puzzle.Board {
	l.Helper()
	var rows []string
	for _, row := range spokenRow.FindAllStringSubmatch(heard, -1) {
		rows = append(rows, strings.NewReplacer(",", "", "gap", "0").Replace(row[1]))
	}
	position, err := puzzle.ParseBoard(strings.Join(rows, "/"))
	if err != nil {
		l.Fatalf("%q is no board: %v", heard, err)
	}
	return position
}

// solve returns what the last move brought, and how many it took.
func (l listener) solve(position puzzle.Board) (heard string, moves int) {
	l.Helper()
	path, _, _ := puzzle.Plan(position)
	for _, d := range path {
		next, _ := position.Move(d)
		tile := strconv.Itoa(position.Tile(next.GapCell()))
		if l.byTouch {
			l.feelFor("Tile " + tile + ":")
			heard = l.choose()
		} else {
			heard = l.press(input.Key(d))
		}
		l.expect(heard, tile+" "+input.Key(d).String())
		if gap := next.GapCell(); !next.IsSolved() {
			l.expect(heard, "Gap: row "+strconv.Itoa(gap/3+1)+", column "+strconv.Itoa(gap%3+1))
		}
		topDone := func(b puzzle.Board) bool { return b.Tile(0) == 1 && b.Tile(1) == 2 && b.Tile(2) == 3 }
		if want := topDone(next) && !topDone(position) && !next.IsSolved(); want != strings.Contains(heard, "Row 1 is finished") {
			l.Errorf("after %v, it said %q", next, heard)
		}
		position = next
	}
	return heard, len(path)
}

func storiedPictures() []exhibit.Picture {
	pictures := somePictures(3)
	for i, title := range []string{"Anchor", "Vase", "Lantern"} {
		pictures[i].Captions = exhibit.Captions{"": {Title: title}}
	}
	pictures[1].Captions[""] = exhibit.Caption{
		Title: "Vase", Credit: "Unknown potter", Alt: "A tall blue jar.", Where: "Room 2", Description: strings.Repeat("It held oil. ", 120) + "The end.",
	}
	pictures[1].Details = []exhibit.Detail{{Spot: exhibit.Spot{X: 50, Y: 50}, Captions: exhibit.Captions{"": {Title: "The crack", Description: "It was mended."}}}}
	return pictures
}

func eachWayOfListening(t *testing.T, panel ui.Panel, test func(*rig, listener)) {
	for _, way := range []string{"buttons", "touch"} {
		t.Run(way, func(t *testing.T) {
			r := newHearingRig(t, usual(), panel, storiedPictures())
			r.Wait(0)
			test(r, newListener(r, way == "touch"))
		})
	}
}

func TestAHardGameIsWonByEar(t *testing.T) {
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		r.until("an invitation in another language", func() bool { return r.base.(*attract).guest != "" }, func() { r.Wait(time.Second) })
		l.expect(l.start(), "Speech is on", "hear it again", "Choose a picture", "Slide", "selected")
		l.expect(l.pick("Level: Easy"), "Level", "Easy", "selected")
		l.expect(l.find("Hard"), "not selected")
		l.expect(l.choose(), "Level: Hard")
		heard, moves := l.solve(l.boardIn(l.pick("Vase")))
		l.expect(heard, "The picture is whole")
		l.hands.Wait(5 * time.Second)
		l.expect(l.hear(), "Vase", "Unknown potter", "A tall blue jar", "It held oil", "The end.", "Room 2", "The crack", "It was mended", "Well done", strconv.Itoa(moves)+" moves", "Next picture")

		if got := r.records; len(got) != 1 || !got[0].Won || got[0].Level != puzzle.Hard || got[0].Size != square(3) || got[0].Hints != 0 {
			r.Errorf("it recorded %+v", got)
		}
		if len(r.sounds) > 0 {
			r.Errorf("%d chimes competed with speech", len(r.sounds))
		}
	})
}

func TestHintsLeadToTheEndByEar(t *testing.T) {
	hint := regexp.MustCompile(`Hint:\n(Tile \d:).*(?:\nPress (\w+))?`)
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		l.start()
		heard := l.pick("Vase")
		r.until("the end", func() bool { return strings.Contains(heard, "whole") }, func() {
			if l.byTouch {
				heard = l.pick("Hint")
			} else {
				l.expect(l.choose(), "Menu", "Hint")
				heard = l.choose()
			}
			advice := hint.FindStringSubmatch(heard)
			if advice == nil || strings.Contains(heard, "Row") {
				r.Fatalf("the hint was %q", heard)
			}
			if l.byTouch {
				heard = l.pick(advice[1])
			} else {
				heard = l.press(input.Key(slices.Index([]string{"up", "down", "left", "right"}, advice[2])))
			}
		})
	})
}

func TestTheTileGameIsWonByEar(t *testing.T) {
	piece := regexp.MustCompile(`You have piece (\d+)`)
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		l.start()
		l.pick("Tiles")
		heard := l.pick("Anchor")
		l.expect(heard, "Tiles", "Anchor", "Put each piece in the cell with its number")
		if !l.byTouch {
			l.expect(l.press(input.KeyDown), "Menu")
			l.expect(l.pick("Close"), "Still to place", "Piece")
		}
		r.until("the end", func() bool { return strings.Contains(heard, "whole") }, func() {
			if l.byTouch {
				l.find("Piece")
			}
			heard = l.choose()
			number := piece.FindStringSubmatch(heard)[1]
			if l.byTouch {
				l.find("Cell " + number + ",")
			} else {
				l.steerTo(number, heard)
			}
			heard = l.choose()
			l.expect(heard, "Piece "+number+" is in place")
		})
	})
}

// steerTo walks along the rows from the first cell, until it hears a number.
func (l listener) steerTo(number, heard string) {
	l.Helper()
	keys := slices.Concat(slices.Repeat([]input.Key{input.KeyUp}, 5), slices.Repeat([]input.Key{input.KeyLeft}, 5))
	for range 6 {
		keys = slices.Concat(keys, slices.Repeat([]input.Key{input.KeyRight}, 5), slices.Repeat([]input.Key{input.KeyLeft}, 5), []input.Key{input.KeyDown})
	}
	for _, key := range keys {
		if strings.Contains(heard, "Cell "+number+",") {
			return
		}
		heard = l.press(key)
	}
	l.Fatalf("there is no cell %s", number)
}

func TestAListenerHasTheChoicesFirstThePictureAtTheStartAndTheBoardAlone(t *testing.T) {
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		heard := l.start()
		r.until("a picture", func() bool { return strings.Contains(heard, "Anchor") }, func() { heard += l.next() })
		l.expect(heard, "Tiles", "Access", "Anchor")

		heard = l.pick("Vase")
		l.expect(heard, "Vase", "A tall blue jar", "Row 1")
		if !l.byTouch {
			l.choose()
		}
		if board := l.pick(r.say.Say("read_board")); l.boardIn(board) != l.boardIn(heard) || strings.Contains(board, "Vase") {
			r.Errorf("the board was read as %q", board)
		}
	})
}

func TestADetailIsNamedStraightAfterItsPiece(t *testing.T) {
	pictures := storiedPictures()[1:2]
	pictures[0].Details[0].Spot = exhibit.Spot{X: 20, Y: 10}
	r := newHearingRig(t, only(puzzle.Place, puzzle.Easy), sevenInch, pictures)
	r.Wait(0)
	l := newListener(r, false)
	heard := l.start()
	r.until("the detail", func() bool { return strings.Contains(heard, "The crack") }, func() { heard = l.press(input.KeyHint) })
	l.expect(heard, "Piece 1 is in place", "The crack", "Still to place")
}
