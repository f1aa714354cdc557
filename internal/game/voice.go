package game

import (
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/visitor"
	"puzzlekiosk/puzzle"
)

// Audible is a Board that can be played by ear. While speech is on, it adds its state
// to the page's narration and its cells to the page's controls, and tells each move.
type Audible interface {
	// TellHint says the move that Hint has returned.
	TellHint()
	// TellBoard says how the game stands, and nothing else.
	TellBoard()
}

// Voice is how a board speaks. The zero Voice never does.
type Voice struct {
	// On reports whether speech is on.
	On func() bool
	// Say returns a message in the visitor's language.
	Say func(id string, values visitor.Values) string
	// Tell has texts said now.
	Tell func(texts ...string)
	// TellFinds has the details named that the last move has put in place.
	TellFinds func()
}

// ByEar reports whether the board is being played with speech.
func (v Voice) ByEar() bool { return v.On != nil && v.On() }

// Narrate adds a message to what a page says of itself.
func (v Voice) Narrate(page *ui.Page, id string, values visitor.Values) {
	page.Tell(page.Passage(v.Say(id, values), ""))
}

// PlaceOf returns a cell's Row and Column, counted from 1, for a message.
func PlaceOf(cell int, size puzzle.Size) visitor.Values {
	return visitor.Values{"Row": cell/size.Cols + 1, "Column": cell%size.Cols + 1}
}
