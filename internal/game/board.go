// Package game is the Board interface, through which the visit runs each game in the packages
// below this one. A Board is given an area, a picture and a few Services. Its pieces may be of
// any shape, and it keeps to its area, so several can be on the screen at once.
package game

import (
	"image"
	"math/rand/v2"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

const (
	// GlideTime is how long a piece takes to reach its place.
	GlideTime = 150 * time.Millisecond
	// SettleTime is how long a board has to come to rest after its last move. The whole picture then covers it.
	SettleTime = 450 * time.Millisecond

	// FaintPicture is the opacity of the picture that shows through an easy game's empty board.
	FaintPicture = .26
)

// Board is one game in progress. Timing, hints, idling, winning and recording are not its business.
type Board interface {
	// Compose lays the board out in an area, and returns the room that is left there.
	Compose(page *ui.Page, area image.Rectangle, numbers Numbers) Layout
	// Targets returns where a finger can take or put a piece.
	Targets() []image.Rectangle
	// Handle takes fingers, arrows and select.
	Handle(input.Event)
	// LetGo drops whatever is held. It reports whether a piece had been picked to wait for its place.
	LetGo() bool

	Draw(*scene.Scene)
	// DrawPiece draws a copy of a piece. Its body is its cell, which knobs may stick out of.
	DrawPiece(s *scene.Scene, piece int, body image.Rectangle, opacity float64)
	// DrawMark draws the edge of a piece's shape likewise, in the accent colour.
	DrawMark(s *scene.Scene, piece int, body image.Rectangle, opacity float64)

	Moves() int
	// Progress goes from 0 at the deal to 1 at the end.
	Progress() float64
	Solved() bool
	// Locked reports whether the picture is there for good at a point of its Frame.
	Locked(at image.Point) bool
	// Fewest returns the least moves that the deal needed, or 0 if that is not proved or means nothing.
	Fewest() int
	// Undo takes back so many of the player's actions, and reports whether there was one.
	Undo(actions int) bool

	// Plan starts working out a good next move.
	Plan()
	// Hint returns that move, or false until it is known.
	Hint() (Hint, bool)
	// PlayHint makes it.
	PlayHint()
}

// Demo is a game that plays itself in the invitation.
type Demo interface {
	// Compose lays it out to fill an area.
	Compose(page *ui.Page, area image.Rectangle) Frame
	// Ready reports whether its picture has been rendered, or has failed to be.
	Ready() bool
	// Step makes a move.
	Step()
	Solved() bool
	Draw(*scene.Scene)
}

// Deal says what is to be played. Two boards with the same Deal and equally seeded Rands start alike.
type Deal struct {
	Picture exhibit.Picture
	Size    puzzle.Size
	Level   puzzle.Level
	Rand    *rand.Rand
}

// Services is all that a board may use of the screen that it is on.
type Services struct {
	// Name starts the IDs of the board's controls, and differs for each board on a screen.
	Name  string
	Clock *ui.Clock
	Kit   *ui.Kit
	// UsingKeys reports whether the player is using arrows rather than a finger.
	UsingKeys func() bool
	// SteerGap makes arrows move the gap rather than a tile.
	SteerGap bool
	// Invalidate has the board composed again.
	Invalidate func()
	// Start has a Job run away from the frame loop.
	Start func(Job)
	// OpenMenu opens the game's menu.
	OpenMenu func()
	Voice
}

// Job is slow work, which must not touch the board. The function that it returns is run back in the frame loop.
type Job func() (finish func())

// Hint is a move as it is shown. Its rectangles are the piece's body, on the screen.
type Hint struct {
	Piece     int
	From, To  image.Rectangle
	Arrow     art.Icon // the key that makes or starts it
	MovesLeft int      // this one included
}
