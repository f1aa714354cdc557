package screens

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

const countryKey = "wifi_country"

// countryName returns the code itself if it has no name.
func countryName(code, tag string) string {
	region, err := language.ParseRegion(code)
	if err != nil {
		return code
	}
	return cmp.Or(display.Regions(language.Make(tag)).Name(region), code)
}

// A country has its name in the staff's language.
type country struct{ code, name string }

func sortedCountries(codes []string, tag string) []country {
	countries := make([]country, len(codes))
	for i, code := range codes {
		countries[i] = country{code, countryName(code, tag)}
	}
	collator := collate.New(language.Make(tag))
	slices.SortFunc(countries, func(a, b country) int { return collator.CompareString(a.name, b.name) })
	return countries
}

// askCountry suggests the time zone's country, and offers the rest. Once one is saved it comes back, and calls then.
func (s *Staff) askCountry(plan staff.HotspotPlan, then func()) {
	asker := s.top()
	choose := func(code string) {
		s.submitSettings(map[string]string{countryKey: code}, func() {
			for !s.isTop(asker) {
				s.pop()
			}
			then()
		})
	}
	all := func() *screen { return s.countries(sortedCountries(plan.Countries, s.kit.Language), choose) }
	if plan.LikelyCountry == "" {
		s.push(all())
		return
	}
	s.push(formScreen(func() form {
		likely := s.countryButton(country{plan.LikelyCountry, countryName(plan.LikelyCountry, s.kit.Language)}, choose)
		return form{
			title: phrase.New("Which country?"), text: s.tr("Wi-Fi must follow the rules of the country that the kiosk is in."),
			tiles: []ui.Control{likely, s.link(phrase.New("Another country"), art.Globe, all)},
		}
	}))
}

func (s *Staff) countryButton(c country, choose func(code string)) ui.Control {
	button := s.button(verbatim(c.name), art.NoIcon, func() { choose(c.code) })
	button.ID = c.code
	return button
}

// countries divides a sorted list into ranges until few enough are left to show, so any country is three taps away.
func (s *Staff) countries(list []country, choose func(code string)) *screen {
	const mostTiles = 8
	return formScreen(func() form {
		f := form{title: phrase.New("Which country?"), columns: 2}
		size := 1
		if len(list) > mostTiles {
			size = max(mostTiles, ui.Rows(len(list), mostTiles))
		}
		for part := range slices.Chunk(list, size) {
			if len(part) == 1 {
				f.tiles = append(f.tiles, s.countryButton(part[0], choose))
				continue
			}
			first, last := part[0], part[len(part)-1]
			link := s.link(verbatim(firstWords(first.name)+" –\n"+firstWords(last.name)), art.NoIcon, func() *screen { return s.countries(part, choose) })
			link.ID = first.code + "–" + last.code
			f.tiles = append(f.tiles, link)
		}
		return f
	})
}

// firstWords keeps as much of a long name as places it in the alphabet.
func firstWords(name string) string {
	const longest = 20
	runes := []rune(name)
	if len(runes) <= longest {
		return name
	}
	start := string(runes[:longest])
	if space := strings.LastIndex(start, " "); space > 0 {
		start = start[:space]
	}
	return start + "…"
}
