package visit

import (
	"image"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

// racers is how many play in a race.
const racers = 2

// seats shares a stage equally. Across a table the first is the near one. A seat's name is also the ID of its player's.
func seats(m ui.Metrics, faceToFace bool) [racers]ui.Seat {
	if faceToFace {
		grid := ui.NewGrid(m.Stage, 1, racers, m.Line)
		return [...]ui.Seat{{Name: "player_1", Area: grid.At(1)}, {Name: "player_2", Area: grid.At(0), UpsideDown: true}}
	}
	grid := ui.NewGrid(m.Stage, racers, 1, m.Line)
	return [...]ui.Seat{{Name: "player_1", Area: grid.At(0)}, {Name: "player_2", Area: grid.At(1)}}
}

// addSeats adds the line between the seats, and returns them.
func (a *App) addSeats(page *ui.Page) [racers]ui.Seat {
	all := seats(page.Metrics, a.config.FaceToFace)
	for i := range all {
		all[i].OnScreen = page.Flip(all[i].Area)
	}
	addDivider(page, all)
	return all
}

// splitSeat returns the strip for a player's name and progress, and the stage that is left for their game.
func splitSeat(m ui.Metrics, seat ui.Seat) (strip, stage image.Rectangle) {
	stage = seat.Area
	strip = ui.CutTop(&stage, m.Ems(1.6)+m.Gap, 0)
	strip = image.Rect(strip.Min.X+m.Margin, strip.Min.Y+m.Gap, strip.Max.X-m.Margin, strip.Max.Y)
	return strip, stage
}

func addDivider(page *ui.Page, s [racers]ui.Seat) {
	line := s[0].Area.Union(s[1].Area)
	if s[1].UpsideDown {
		line.Min.Y, line.Max.Y = s[1].Area.Max.Y, s[0].Area.Min.Y
	} else {
		line.Min.X, line.Max.X = s[0].Area.Max.X, s[1].Area.Min.X
	}
	page.Panel(line, 0, page.Edge)
}

// offersRace reports whether staff allow one, and each seat has room for a board with its controls.
func (a *App) offersRace() bool {
	if !a.config.Race || a.reader.On() {
		return false
	}
	m := a.boardMetrics(true)
	const leastTargets = 5 // along a seat's short side
	if min(m.Stage.Dx(), m.Stage.Dy()) < leastTargets*m.MinTarget {
		return false
	}
	wanted := puzzle.GridCut(square(3))
	for _, game := range a.games() {
		if game.fit(m, squarePicture, wanted, puzzle.Easy).Cells() < wanted.Pieces {
			return false
		}
	}
	return true
}

// noteSeat has what opens next face the player in a seat.
func (a *App) noteSeat(seat int) { a.visit.isAcross = a.config.FaceToFace && seat == 1 }
