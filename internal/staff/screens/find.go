package screens

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/words/phrase"
)

// findPictures offers ways into a long list that need no keyboard.
func (s *Staff) findPictures() *screen {
	return s.liveForm(func() form {
		f := form{title: phrase.New("Find a picture"), tiles: []ui.Control{s.link(phrase.New("By title"), art.Lines, s.allTitles)}}
		filter := func(word phrase.Phrase, icon art.Icon, names []string) {
			if len(names) > 0 {
				link := s.link(word, icon, func() *screen { return s.somePictures(word, names) })
				link.Word = fmt.Sprintf("%s (%d)", link.Word, len(names))
				f.tiles = append(f.tiles, link)
			}
		}
		filter(phrase.New("Hidden"), art.Eye, s.status.hidden)
		filter(phrase.New("With a warning"), art.Warning, s.status.warned)
		filter(phrase.New("Cannot be shown"), art.Cross, s.status.refused)
		return f
	})
}

// titled is a picture in the index of titles.
type titled struct {
	name, title string
	sortKey     []byte
}

// sortByTitle follows a language's alphabet, and puts 2 before 10.
func sortByTitle(entries []exhibit.Entry, tag string) []titled {
	collator := collate.New(language.Make(tag), collate.Numeric)
	var keys collate.Buffer
	index := make([]titled, len(entries))
	for i := range entries {
		title := titleOf(&entries[i])
		index[i] = titled{entries[i].Name, title, collator.KeyFromString(&keys, title)}
	}
	slices.SortStableFunc(index, func(a, b titled) int { return bytes.Compare(a.sortKey, b.sortKey) })
	return index
}

func (s *Staff) allTitles() *screen {
	entries, tag := s.status.Pictures, s.kit.Language
	sc := blank()
	sc.update = sync.OnceFunc(func() {
		fetch(s, func(context.Context) []titled { return sortByTitle(entries, tag) }, func(index []titled) { s.replace(s.titles(index)) })
	})
	return sc
}

// titles divides an index into ranges, like the volumes of an encyclopaedia, until few enough are left to list.
func (s *Staff) titles(index []titled) *screen {
	const mostRanges = 8
	heading := phrase.New("By title")
	if len(index) <= fewPictures {
		var names []string
		for _, picture := range index {
			names = append(names, picture.name)
		}
		return s.somePictures(heading, names)
	}
	size := max(ui.Rows(len(index), mostRanges), fewPictures/3)
	return formScreen(func() form {
		f := form{title: heading, columns: 2}
		for part := range slices.Chunk(index, size) {
			ends := shorten(part[0].title) + " –\n" + shorten(part[len(part)-1].title)
			link := s.link(verbatim(ends), art.NoIcon, func() *screen { return s.titles(part) })
			link.ID = part[0].name
			f.tiles = append(f.tiles, link)
		}
		return f
	})
}

// shorten keeps a title's end as well as its start, since those of a series differ only there.
func shorten(title string) string {
	const start, end = 20, 7
	runes := []rune(strings.Join(strings.Fields(title), " "))
	if len(runes) <= start+1+end {
		return string(runes)
	}
	return string(runes[:start]) + "…" + string(runes[len(runes)-end:])
}
