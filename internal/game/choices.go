package game

import (
	"fmt"
	"image"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/puzzle"
)

// choiceBar is the gallery's controls: rows of groups, each group one question.
type choiceBar struct {
	rows   [][][]ui.Control
	height int
}

// choiceBar shows every option if that leaves the pictures most of the room, and
// otherwise one control for each question, which steps through its answers.
func (a *App) choiceBar(page *ui.Page, room image.Rectangle) choiceBar {
	groups := a.choiceGroups()
	bar := wrapGroups(page, groups, page.Columns(room.Dx(), 5))
	if bar.height <= room.Dy()/4 {
		return bar
	}
	var single [][]ui.Control
	for _, group := range groups {
		chosen := slices.IndexFunc(group, func(c ui.Control) bool { return c.Look == ui.Chosen })
		if chosen < 0 {
			single = append(single, slices.Collect(slices.Chunk(group, 1))...)
			continue
		}
		c := group[chosen]
		c.ID = group[0].ID
		c.Look = ui.Plain
		c.Do = group[(chosen+1)%len(group)].Do
		single = append(single, []ui.Control{c})
	}
	return wrapGroups(page, single, page.Columns(room.Dx(), len(single)))
}

func wrapGroups(page *ui.Page, groups [][]ui.Control, cols int) (bar choiceBar) {
	used := cols
	for _, group := range groups {
		if len(group) > cols {
			return choiceBar{height: page.Screen.Dy()}
		}
		if used+len(group) > cols {
			bar.rows = append(bar.rows, nil)
			used = 0
		}
		used += len(group)
		last := &bar.rows[len(bar.rows)-1]
		*last = append(*last, group)
	}
	bar.height = ui.Span(len(bar.rows), page.Control, page.Gap)
	return bar
}

// add sets each row's groups a little apart, with what width there is to spare.
func (bar choiceBar) add(page *ui.Page, r image.Rectangle) {
	widest := page.Ems(11)
	for _, groups := range bar.rows {
		row, count := ui.CutTop(&r, page.Control, page.Gap), len(slices.Concat(groups...))
		near := page.Gap / 2
		far := min(page.Ems(1.3), (row.Dx()-ui.Span(count, max(page.MinTarget, page.Ems(5)), near))/max(1, len(groups)-1))
		far = max(far, page.Gap-near)
		width := min((row.Dx()-far*(len(groups)-1)+near)/count-near, widest)
		widest = max(width, page.Ems(7))
		row = ui.Centred(row, image.Pt(ui.Span(count, width, near)+far*(len(groups)-1), row.Dy()))
		for _, group := range groups {
			for _, c := range group {
				page.Add(c, ui.CutLeft(&row, width, near))
			}
			ui.CutLeft(&row, far, 0)
		}
	}
}

// choiceGroups returns a group of controls for each choice that has more than one answer, and then those for language and aids.
func (a *App) choiceGroups() (groups [][]ui.Control) {
	c := &a.visit.choice
	option := func(id string, icon art.Icon, on bool, choose func()) ui.Control {
		return ui.Control{ID: id, Icon: icon, Word: a.say.Say(id), Look: ui.ChosenIf(on), Do: choose}
	}
	var games, levels []ui.Control
	for _, game := range a.games() {
		games = append(games, option(string(game.name), game.icon, game == c.game, func() {
			c.game = game
			if len(a.config.Sizes) == 0 {
				c.size = puzzle.Size{}
			}
		}))
	}
	for _, level := range a.config.Levels {
		levels = append(levels, option(level.String(), art.OneStar+art.Icon(level), level == c.level, func() { c.level = level }))
	}
	for _, group := range [][]ui.Control{games, levels} {
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	if size, ok := a.sizeControl(); ok {
		groups = append(groups, []ui.Control{size})
	}
	return append(groups, a.languageAndAids())
}

// sizeControl steps through the sizes. Where the level decides the size, it says so and steps through the levels.
func (a *App) sizeControl() (ui.Control, bool) {
	c := &a.visit.choice
	var fitting []puzzle.Size
	for _, size := range a.sizes(c.game) {
		size = a.boardSize(choice{c.game, c.level, size}, squarePicture)
		if !slices.Contains(fitting, size) {
			fitting = append(fitting, size)
		}
	}
	now := a.boardSize(*c, squarePicture)
	control := ui.Control{ID: "size", Icon: art.GridLines, Word: fmt.Sprintf("%d × %d", now.Cols, now.Rows), Do: func() {
		if len(fitting) > 0 {
			c.size = after(fitting, now)
		} else {
			c.level = after(a.config.Levels, c.level)
		}
	}}
	return control, len(fitting) > 1 || len(fitting) == 0 && len(a.config.Levels) > 1
}

var squarePicture = exhibit.Picture{Size: image.Pt(1, 1)}
