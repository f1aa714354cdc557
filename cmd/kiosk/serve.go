package main

import (
	"math"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/text"
)

// serve starts the work that the game asked for. It never waits.
func (l *loop) serve(request game.Request) {
	switch r := request.(type) {
	case game.Render:
		l.painter.Order(r)
	case game.LoadFont:
		go func() {
			font := text.Load(text.FontFile(r))
			if font.Err != nil {
				l.log.Warn("some characters may be left out", "reason", font.Err)
			}
			deliver(l.inbox, l.app.AddFont)(font)
		}()
	case game.Record:
		l.log.Info("won", "game", r.Game, "picture", r.Picture, "moves", r.Moves,
			"seconds", math.Round(r.Duration.Seconds()*10)/10, "size", r.Size, "difficulty", r.Level)
	}
}
