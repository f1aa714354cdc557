package screens

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

func (s *Staff) list(key string) []string {
	return strings.FieldsFunc(strings.ToLower(s.settings.Text(key)), func(r rune) bool { return r == ',' || r == ' ' })
}

// toggle returns a control that puts an item in or out of a list. The last one
// cannot be taken out. With an order, the list is kept in it.
func (s *Staff) toggle(key, item, word string, icon art.Icon, order ...string) ui.Control {
	items := s.list(key)
	on := slices.Contains(items, item)
	return option(word, icon, on, func() {
		if on {
			items = slices.DeleteFunc(items, func(other string) bool { return other == item })
		} else {
			items = append(items, item)
		}
		slices.SortStableFunc(items, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
		if len(items) > 0 {
			s.set(map[string]string{key: strings.Join(items, ", ")}, nil)
		}
	})
}

// dial returns a row that steps a setting through some values.
func (s *Staff) dial(label, key, value string, now float64, values []float64, then func()) row {
	return stepper(label, value, func(by int) { s.set(map[string]string{key: fmt.Sprint(neighbour(values, now, by))}, then) })
}

func (s *Staff) games() *screen {
	return showing(func() sheet {
		games, levels := []string{"slide", "place"}, []string{"easy", "normal", "hard"}
		return sheet{title: "Games", text: "Visitors choose among those that are ticked.", tiles: []ui.Control{
			s.toggle("level", "easy", "Easy", art.OneStar, levels...),
			s.toggle("level", "normal", "Medium", art.TwoStars, levels...),
			s.toggle("level", "hard", "Hard", art.ThreeStars, levels...),
			s.link("Sizes and time", art.GridLines, s.sizesAndTime),
			s.toggle("game", "slide", "Slide", art.SlideGame, games...),
			s.toggle("game", "place", "Jigsaw", art.PlaceGame, games...),
		}}
	})
}

func (s *Staff) sizesAndTime() *screen {
	return showing(func() sheet {
		now, size, side, turn := s.settings, "The visitor chooses", 0.0, "No limit"
		if len(now.Sizes) > 0 {
			size, side = strings.ReplaceAll(now.Text("size"), "x", " × "), float64(now.Sizes[0].Cols)
		}
		if now.VisitLimit > 0 {
			turn = fmt.Sprintf("%.3g minutes", now.VisitLimit.Minutes())
		}
		return sheet{title: "Sizes and time", rows: []row{
			stepper("Board", size, func(by int) {
				next := neighbour([]float64{0, 2, 3, 4, 5, 6}, side, by)
				s.set(map[string]string{"size": strings.TrimPrefix(fmt.Sprintf("%vx%v", next, next), "0x0")}, nil)
			}),
			s.dial("“Still there?” after", "idle_seconds", fmt.Sprintf("%.0f seconds", now.Idle.Seconds()), now.Idle.Seconds(), []float64{20, 30, 45, 60, 90, 120, 300}, nil),
			s.dial("Each turn", "turn_seconds", turn, now.VisitLimit.Seconds(), []float64{0, 120, 180, 300, 600, 900}, nil),
			s.dial("Height used", "reach", fmt.Sprintf("%.0f%%", now.Reach), now.Reach, []float64{40, 50, 60, 70, 80, 90, 100}, nil),
		}}
	})
}

func (s *Staff) languages() *screen {
	return s.reporting(func() sheet {
		offered := s.list("languages")
		next := button("Change", art.Again, func() {
			s.set(map[string]string{"languages": strings.Join(slices.Concat(offered[1:], offered[:1]), ", ")}, nil)
		})
		sh := sheet{title: "Languages", rows: []row{{label: "Each visit starts in", value: s.report.Languages[offered[0]], controls: []ui.Control{next}}}}
		for _, tag := range slices.Sorted(maps.Keys(s.report.Languages)) {
			sh.tiles = append(sh.tiles, s.toggle("languages", tag, s.report.Languages[tag], art.Globe))
		}
		return sh
	})
}

func (s *Staff) soundAndLight() *screen {
	tens := []float64{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100}
	return s.reporting(func() sheet {
		now := s.settings
		sh := sheet{title: "Sound and light", rows: []row{
			s.dial("Volume", "sound.volume", fmt.Sprintf("%.0f%%", now.Sound.Volume), now.Sound.Volume, tens, s.kiosk.Chime),
			{label: "Brightness", value: "This screen has its own control."},
		}, tiles: []ui.Control{
			option("Visits start muted", art.Muted, now.Sound.Mute, func() { s.set(map[string]string{"sound.mute": fmt.Sprint(!now.Sound.Mute)}, nil) }),
		}}
		if s.report.Backlight {
			sh.rows[1] = s.dial("Brightness", "brightness", fmt.Sprintf("%.0f%%", now.Brightness), now.Brightness, tens[1:], nil)
		}
		return sh
	})
}
