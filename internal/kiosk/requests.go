package kiosk

import (
	"context"
	"math"
	"runtime/debug"
	"sync"
	"time"

	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit"
)

// startRequests starts the work that the screens have asked for. It never waits.
func (l *loop) startRequests() {
	if views, changed := l.host.Views.Missing(); changed {
		l.painter.Request(views)
	}
	for _, file := range l.host.MissingFonts() {
		go l.loadFont(file)
	}
	for _, request := range l.app.Requests() {
		switch request := request.(type) {
		case visit.Job:
			go func() { l.inbox.post(request()) }()
		case visit.Sound:
			l.speaker.Play(chime.Sound(request), soundOptions(l.settings))
		case visit.Speak:
			l.speak(request)
		case visit.Hush:
			l.hush()
		case visit.Record:
			during := l.visit
			l.workers.Go(func() { l.record(request, during()) })
		case visit.Began:
			l.holdSound()
			begin := sync.OnceValue(l.service.Plays.BeginVisit)
			l.visit = begin
			l.workers.Go(func() { begin() })
		case visit.Ended:
			l.speaker.Release()
			began := l.visit
			l.workers.Go(func() { l.recordVisit(request, began()) })
		case visit.OpenCloseup:
			l.openCloseup(request)
		case visit.KeepJigsaw:
			l.jigsaws.keep(request.Jigsaw)
		case visit.FreeMemory:
			time.AfterFunc(time.Second, debug.FreeOSMemory) // once the next frame has let go of it too
		}
	}
}

// openCloseup gives up on the one before, so that the visitor's present picture never waits behind it.
func (l *loop) openCloseup(request visit.OpenCloseup) {
	if l.cancelCloseup != nil {
		l.cancelCloseup()
	}
	var ctx context.Context
	ctx, l.cancelCloseup = context.WithCancel(l.ctx)
	l.workers.Go(func() { l.service.Exhibit.Library().OpenCloseup(ctx, request.Picture, deliver(l.inbox, request.Ready)) })
}

func (l *loop) loadFont(file text.FontFile) {
	font := text.Load(file)
	if font.Err != nil {
		l.log.Warn("some text may not be shown properly", "reason", font.Err)
	}
	l.inbox.post(func() { l.host.AddFont(font) })
}

// record saves a play, and waits for the card. A play has nothing about the person.
func (l *loop) record(r visit.Record, during stats.Visit) {
	outcome := "left"
	if r.Won {
		outcome = "won"
	}
	l.log.Info(outcome, "game", r.Game, "picture", r.Picture, "moves", r.Moves, "seconds", math.Round(r.Duration.Seconds()*10)/10,
		"size", r.Size, "difficulty", r.Level, "hints", r.Hints, "shown", r.Shown, "players", r.Players)
	play := stats.Play{
		Visit: during.ID, Exhibit: during.Exhibit, Title: r.Title, Bundled: r.Bundled,
		Picture: r.Picture, Game: string(r.Game), Level: r.Level.String(), Size: r.Size.String(), Language: r.Language,
		Moves: r.Moves, Hints: r.Hints, Duration: r.Duration, Won: r.Won, Shown: r.Shown, Players: r.Players,
	}
	l.service.Plays.Record(play)
	l.metrics.Play(play)
}

func (l *loop) recordVisit(end visit.Ended, v stats.Visit) {
	v.Duration = end.Duration
	v.Language = end.Language
	v.Label, v.Details, v.Listen, v.Speech, v.Aids = end.Label, end.Details, end.Listen, end.Speech, end.Aids
	l.service.Plays.RecordVisit(v)
}
