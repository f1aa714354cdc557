package settings

import (
	"fmt"
	"strings"
	"testing"

	"puzzlekiosk/puzzle"
)

func TestLargeSizesAreTheJigsawsAlone(t *testing.T) {
	for _, c := range []struct{ games, size, tiles, jigsaw, problem string }{
		{games: "slide, jigsaw", size: "4x3", tiles: "[4x3]", jigsaw: "[4x3]"},
		{games: "slide, jigsaw", size: "4x3, 150\u00a0Pieces, 24pieces", tiles: "[4x3]", jigsaw: "[150 pieces 24 pieces]"},
		{games: "jigsaw", size: "15 × 10", tiles: "[]", jigsaw: "[150 pieces]"},
		{games: "slide, jigsaw", size: "15x10", problem: `each side must be 2 to 6; a jigsaw can also be given as "150 pieces"`},
		{games: "place", size: "7x7", problem: "each side must be 2 to 6"},
		{games: "jigsaw", size: "4", problem: "not columns by rows"},
		{games: "jigsaw", size: "1x5", problem: "each side must be 2 to 6"},
		{games: "jigsaw", size: "3 pieces", problem: "not from 4 to 400 pieces"},
		{games: "jigsaw", size: "21x20", problem: "not from 4 to 400 pieces"},
		{games: "jigsaw", size: "99999999999999999999 pieces", problem: "not from 4 to 400 pieces"},
	} {
		s, problems := Defaults().With([]Value{{Key: "size", Text: c.size}, {Key: "game", Text: c.games}})
		if c.problem != "" {
			if len(problems) != 1 || !strings.Contains(problems[0].Error(), c.problem) {
				t.Errorf("%+v: the problems are %v", c, problems)
			}
			continue
		}
		tiles, jigsaw := fmt.Sprint(puzzle.Slide.Cuts(s.Sizes)), fmt.Sprint(puzzle.Jigsaw.Cuts(s.Sizes))
		if len(problems) > 0 || tiles != c.tiles || jigsaw != c.jigsaw {
			t.Errorf("%+v: got %s and %s, with %v", c, tiles, jigsaw, problems)
		}
	}
}
