package main

import (
	"math"

	"puzzlekiosk/internal/chime"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/text"
	"puzzlekiosk/puzzle"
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
	case game.Solve:
		go func() {
			path, shortest, _ := puzzle.Plan(r.Board) // every board in play can be solved
			deliver(l.inbox, l.app.Solved)(game.Solution{Board: r.Board, Path: path, Shortest: shortest})
		}()
	case game.Sound:
		l.speaker.Play(chime.Sound(r), sound.Options{Volume: l.settings.Sound.Volume / 100, Output: l.settings.Sound.Output})
	case game.Record:
		outcome := "left"
		if r.Won {
			outcome = "won"
		}
		l.log.Info(outcome, "game", r.Game, "picture", r.Picture, "moves", r.Moves, "seconds", math.Round(r.Duration.Seconds()*10)/10,
			"size", r.Size, "difficulty", r.Level, "hints", r.Hints, "shown", r.Shown)
	}
}
