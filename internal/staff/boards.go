package staff

import (
	"slices"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

var usualBoards = []string{"2x2", "3x2", "3x3", "4x3", "4x4", "5x4", "5x5", "6x6", "6 pieces", "12 pieces", "24 pieces", "48 pieces", "100 pieces", "150 pieces", "300 pieces"}

// Boards returns the sizes that some game has room for on this screen, and any others that are offered, as the settings spell them.
func (s *Service) Boards() (sizes []string) {
	for _, size := range usualBoards {
		if len(s.gamesWithRoomFor(cutOf(size))) > 0 {
			sizes = append(sizes, size)
		}
	}
	others := slices.DeleteFunc(s.Settings().Items("size"), func(size string) bool { return slices.Contains(sizes, size) })
	return append(sizes, others...)
}

// BoardName says which games have room for a size, unless all do.
func (s *Service) BoardName(size string) phrase.Phrase {
	cut := cutOf(size)
	name := phrase.New("%d × %d", cut.Grid.Cols, cut.Grid.Rows)
	if !cut.IsGrid() {
		name = phrase.New("Jigsaw of %d", cut.Pieces)
	}
	switch games := s.gamesWithRoomFor(cut); {
	case len(games) == 0:
		return phrase.New("%v, too large here", name)
	case len(games) == 1 && cut.IsGrid():
		return phrase.New("%v, %v only", name, s.NameOf(string(games[0])))
	}
	return name
}

func cutOf(size string) puzzle.Cut {
	if parsed, wrong := settings.Defaults().With([]settings.Value{{Key: "size", Text: size}}); len(wrong) == 0 && len(parsed.Sizes) > 0 {
		return parsed.Sizes[0]
	}
	return puzzle.Cut{}
}

func (s *Service) gamesWithRoomFor(cut puzzle.Cut) []puzzle.Game {
	games := []puzzle.Game{puzzle.Jigsaw}
	if cut.IsGrid() {
		games = []puzzle.Game{puzzle.Slide, puzzle.Place}
	}
	return slices.DeleteFunc(games, func(game puzzle.Game) bool { return s.checkRoom(game, cut) != nil })
}

// checkRoom fails if the screen deals clearly fewer pieces than a cut has. A jigsaw's must also be nearly square.
func (s *Service) checkRoom(game puzzle.Game, cut puzzle.Cut) error {
	const nearEnough = 85 // percent
	fit := s.Machine.hardware.FitBoard
	if fit == nil {
		return nil
	}
	board, hasScreen := fit(game, cut, s.Exhibit.FirstOnShow())
	if dealt := board.Size.Cells(); hasScreen && dealt < cut.Pieces && (game != puzzle.Jigsaw || 100*(dealt+1) < nearEnough*cut.Pieces) {
		return phrase.Errorf("%v: this screen has room for %d pieces, and not %d", s.NameOf(string(game)), dealt, cut.Pieces)
	}
	return nil
}

// checkBoards fails for the first size on offer that a game has no room for.
func (s *Service) checkBoards() error {
	current := s.Settings()
	for _, game := range current.Games {
		for _, cut := range game.Cuts(current.Sizes) {
			if err := s.checkRoom(game, cut); err != nil {
				return err
			}
		}
	}
	return nil
}
