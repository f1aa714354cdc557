package main

import (
	"math"

	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/sound"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui/text"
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
			l.inbox.post(func() {
				l.app.AddFont(font)
				l.staff.Refresh()
			})
		}()
	case game.Solve:
		go func() {
			path, shortest, _ := puzzle.Plan(r.Board) // every board in play can be solved
			deliver(l.inbox, l.app.Solved)(game.Solution{Board: r.Board, Path: path, Shortest: shortest})
		}()
	case game.Sound:
		l.play(chime.Sound(r))
	case game.Record:
		go l.record(r)
	}
}

func (l *loop) play(s chime.Sound) {
	now := l.store.Current().Sound
	l.speaker.Play(s, sound.Options{Volume: now.Volume / 100, Output: now.Output})
}

// record keeps a play. It has nothing about the person.
func (p *parts) record(r game.Record) {
	outcome := "left"
	if r.Won {
		outcome = "won"
	}
	p.log.Info(outcome, "game", r.Game, "picture", r.Picture, "moves", r.Moves, "seconds", math.Round(r.Duration.Seconds()*10)/10,
		"size", r.Size, "difficulty", r.Level, "hints", r.Hints, "shown", r.Shown)
	play := stats.Play{
		PowerOn: p.powerOn, Picture: r.Picture, Game: string(r.Game), Level: r.Level.String(), Size: r.Size.String(), Language: r.Language,
		Moves: r.Moves, Hints: r.Hints, Duration: r.Duration, Won: r.Won, Shown: r.Shown,
	}
	if now, known, _ := machine.Now(); known {
		play.At = now
	}
	p.stats.Record(play)
	p.metrics.Play(play)
}
