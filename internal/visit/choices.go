package visit

import (
	"image"
	"slices"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// group is controls that stand together, such as the answers to one question.
type group []ui.Control

// choiceBar is the gallery's controls, in rows.
type choiceBar struct {
	rows   [][]group
	height int
}

// choiceBar spells out the first question, if that leaves the pictures most of the room. Any other is one control.
func (a *App) choiceBar(page *ui.Page, room image.Rectangle) choiceBar {
	questions := a.questions()
	arrange := func(spelledOut int) choiceBar {
		var groups []group
		for i, q := range questions {
			if i < spelledOut {
				groups = append(groups, q.answers())
			} else {
				groups = append(groups, group{a.fold(q)})
			}
		}
		groups = append(groups, a.otherChoices()...)
		return wrapGroups(page, groups, page.Columns(room.Dx(), min(5, len(slices.Concat(groups...)))))
	}
	if bar := arrange(1); bar.height <= room.Dy()/4 {
		return bar
	}
	return arrange(0)
}

// question is a choice that has more than one answer.
type question struct {
	id      string
	answers func() []ui.Control
}

func (a *App) questions() (questions []question) {
	if len(a.games()) > 1 {
		questions = append(questions, question{"game", a.gameControls})
	}
	eachPicksALevel := a.visit.choice.race && len(a.config.Levels) > 1
	if len(a.ladder(a.visit.choice)) > 1 && !eachPicksALevel {
		questions = append(questions, question{"difficulty", a.difficultyControls})
	}
	return questions
}

func (a *App) gameControls() (controls []ui.Control) {
	for _, game := range a.games() {
		controls = append(controls, ui.Control{
			ID: string(game.name), Icon: game.icon, Word: a.say.Say(string(game.name)), Look: ui.ChosenIf(game == a.visit.choice.game),
			Do: func() { a.chooseGame(game) },
		})
	}
	return controls
}

// fold returns a control that shows a question's answer, and opens a menu of them all.
func (a *App) fold(q question) ui.Control {
	answers := q.answers()
	c := answers[max(0, slices.IndexFunc(answers, func(c ui.Control) bool { return c.Look == ui.Chosen }))]
	c.ID = q.id
	c.Look = ui.Plain
	c.Spoken = a.say.Say(q.id) + ": " + c.Word
	c.Do = func() { a.ask(q.id, q.answers) }
	return c
}

func (a *App) otherChoices() (groups []group) {
	if a.offersRace() {
		race := a.control("two_players", art.People, a.toggleRace)
		race.Look = ui.ChosenIf(a.visit.choice.race)
		groups = append(groups, group{race})
	}
	return append(groups, a.languageAndAids())
}

func (a *App) toggleRace() {
	v := &a.visit
	v.choice.race = !v.choice.race
	v.choice.size = a.firstSize(v.choice.game)
	v.raceLevels = [racers]puzzle.Level{v.choice.level, v.choice.level}
}

func wrapGroups(page *ui.Page, groups []group, cols int) (bar choiceBar) {
	used := cols
	for _, g := range groups {
		if len(g) > cols {
			return choiceBar{height: page.Screen.Dy()}
		}
		if used+len(g) > cols {
			bar.rows = append(bar.rows, nil)
			used = 0
		}
		used += len(g)
		last := &bar.rows[len(bar.rows)-1]
		*last = append(*last, g)
	}
	bar.height = ui.Span(len(bar.rows), page.Control, page.Gap)
	return bar
}

// add centres each row, and sets its groups a little apart.
func (bar choiceBar) add(page *ui.Page, r image.Rectangle) {
	for _, groups := range bar.rows {
		row, count := ui.CutTop(&r, page.Control, page.Gap), len(slices.Concat(groups...))
		gaps := len(groups) - 1
		apart := max(0, min(page.Em, (row.Dx()-count*max(page.MinTarget, page.Ems(5.4)))/max(1, gaps)))
		apart = max(apart, page.Gap/2)
		width := min((row.Dx()-apart*gaps)/count, page.Ems(8))
		row = ui.Centred(row, image.Pt(count*width+apart*gaps, row.Dy()))
		for _, g := range groups {
			page.AddSegments(ui.CutLeft(&row, len(g)*width, apart), g...)
		}
	}
}
