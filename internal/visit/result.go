package visit

import (
	"fmt"
	"slices"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

// praise returns the ID of what is said to someone who has finished. It must be true of how they did it.
func praise(r Record) string {
	switch {
	case r.Shown:
		return "now_you"
	case 2*r.Hints >= r.Moves:
		return "together"
	}
	return "well_done"
}

// result says how the game went.
func (r *reward) result(page *ui.Page, scale float64) []ui.Line {
	a, first := r.app, r.plays[0]
	line := func(words string, font text.Font, ems float64) ui.Line {
		return ui.Line{Text: words, Style: ui.Style{Font: font, Ems: ems * scale, Ink: page.Ink}}
	}
	var lines []ui.Line
	if first.race == nil {
		lines = append(lines, line(a.say.Say(praise(first.win.record)), text.Bold, 1.8))
		if !first.shown {
			lines = append(lines, line(first.tally(), text.Bold, 1.05), line(first.remark(), text.Sans, 1))
		}
	} else {
		lines = append(lines, line(a.say.Say("well_done_both"), text.Bold, 1.8))
		for i, p := range r.plays {
			if p.win != nil {
				lines = append(lines, line(a.say.Say(p.race.seats[i].Name)+"  ·  "+p.tally(), text.Bold, 1.05))
			}
		}
	}
	lines[0].Style.Ink = page.Accent
	if a.finishedAll() {
		lines = append(lines, line(a.say.Say("finished_all"), text.Bold, 1.05))
		lines[len(lines)-1].Style.Ink = page.Accent
	}
	return lines
}

// tally gives the moves and the time of a game that has been won.
func (p *play) tally() string {
	record := p.win.record
	if p.app.reader.On() { // a clock's figures are not read well, and nobody plays by ear for speed
		return p.app.say.Count(p.choice.game.tally, record.Moves)
	}
	seconds := int((record.Duration + time.Second - 1) / time.Second)
	return fmt.Sprintf("%s  ·  %d:%02d", p.app.say.Count(p.choice.game.tally, record.Moves), seconds/60, seconds%60)
}

// remark owns up to any hints, and otherwise mentions a shorter way only as an invitation.
func (p *play) remark() string {
	say, record := p.app.say, p.win.record
	switch fewest := p.board.Fewest(); {
	case record.Hints > 0:
		return say.Count("with_hints", record.Hints)
	case fewest == record.Moves:
		return say.Say("fewest")
	case fewest > 0:
		return say.Count("shortest_way", fewest)
	}
	return ""
}

// finishedAll reports whether the visitor has finished each of several pictures.
func (a *App) finishedAll() bool {
	return len(a.pictures) > 1 && !slices.ContainsFunc(a.pictures, func(p exhibit.Picture) bool { return !a.visit.finished[p.Name] })
}
