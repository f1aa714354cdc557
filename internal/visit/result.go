package visit

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

// praise returns the ID of what is said to someone who has finished. It must be true of how they did it.
func (p *play) praise() string {
	switch r := p.win.record; {
	case r.Shown:
		return "now_you"
	case 2*r.Hints >= r.Moves, p.keeping.isResumed:
		return "together"
	}
	return "well_done"
}

// dot comes between the parts of a score.
const dot = "  ·  "

// scores has a line for each player of a game that has been won.
func (s *story) scores() (lines []string) {
	say, first := s.app.say, s.plays[0]
	switch {
	case !s.isReward:
		return nil
	case first.race == nil && first.shown:
		return []string{say.Say(first.praise())}
	case first.race == nil && s.app.finishedAll():
		return []string{say.Say("finished_all") + dot + first.tally()}
	case first.race == nil:
		return []string{say.Say(first.praise()) + dot + first.tally()}
	}
	for i, p := range s.plays {
		switch name := say.Say(p.race.seats[i].Name); {
		case p.win == nil:
		case p.win.first:
			lines = slices.Insert(lines, 0, say.Fill("was_first", visitor.Values{"Name": name})+dot+p.tally())
		default:
			lines = append(lines, name+dot+p.tally())
		}
	}
	return lines
}

// addScore mentions a shorter way only where that leaves it on one line.
func (s *story) addScore(page *ui.Page, r image.Rectangle) {
	lines := s.scores()
	style := ui.Style{Font: text.Bold, Ems: page.Reading, Lines: 1, Align: text.Centre, Ink: page.Accent, Silent: true}
	for i, line := range lines {
		if longer := line + dot + s.plays[0].remark(); s.plays[0].remark() != "" && page.Measure(longer, page.Screen.Size().Mul(2), style).X <= r.Dx() {
			line = longer
		}
		page.Text(line, ui.NewGrid(r, 1, len(lines), 0).At(i), style)
		for part := range strings.SplitSeq(line, dot) {
			page.Tell(page.Passage(part, ""))
		}
	}
}

// tally gives the moves, the time and any hints of a game that has been won.
func (p *play) tally() string {
	say, record := p.app.say, p.win.record
	parts := []string{say.Count(p.choice.game.tally, p.board.Moves())}
	// A clock's figures are not read well, and nobody plays by ear for speed.
	if !p.app.reader.On() && !p.keeping.isResumed {
		seconds := int((record.Duration + time.Second - 1) / time.Second)
		parts = append(parts, fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	}
	if record.Hints > 0 {
		parts = append(parts, say.Count("with_hints", record.Hints))
	}
	return strings.Join(parts, dot)
}

// remark is on the fewest moves, for someone who has played alone and unaided.
func (p *play) remark() string {
	switch fewest := p.board.Fewest(); {
	case p.race != nil || p.hints > 0 || p.shown || fewest == 0:
		return ""
	case fewest == p.board.Moves():
		return p.app.say.Say("fewest")
	default:
		return p.app.say.Count("shortest_way", fewest)
	}
}

// finishedAll reports whether the visitor has finished each of several pictures.
func (a *App) finishedAll() bool {
	return len(a.pictures) > 1 && !slices.ContainsFunc(a.pictures, func(p exhibit.Picture) bool { return !a.visit.finished[p.Name] })
}
