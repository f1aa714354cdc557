package slide

import (
	"image"
	"time"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/game/tiles"
	"puzzlekiosk/internal/ui"
)

// demo follows its own hints, more slowly than a player's tiles move.
type demo struct{ *board }

// NewDemo returns the game that plays itself.
func NewDemo(s game.Services, deal game.Deal) game.Demo {
	g := newGame(s, deal)
	g.glideTime = 260 * time.Millisecond
	return demo{g}
}

func (d demo) Compose(page *ui.Page, area image.Rectangle) game.Frame {
	d.Set = tiles.AddBoard(page, d.picture, d.position.Size(), area)
	return d.Frame()
}

func (d demo) Step() {
	if _, known := d.Hint(); known {
		d.PlayHint()
	}
}
