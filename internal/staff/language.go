package staff

import (
	"io/fs"
	"sync"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// phrasebooks are read when they are first wanted, as most kiosks use one or none.
var phrasebooks = func() map[string]func() phrase.Language {
	folder, _ := fs.Sub(assets.Staff, "staff")
	all := map[string]func() phrase.Language{}
	for _, tag := range settings.StaffLanguages {
		all[tag] = sync.OnceValue(func() phrase.Language {
			l, _ := phrase.Load(folder, tag) // English has no file, and a test reads the others
			return l
		})
	}
	return all
}()

// Phrases returns one of settings.StaffLanguages, or else English.
func Phrases(tag string) phrase.Language {
	if load, ok := phrasebooks[tag]; ok {
		return load()
	}
	return phrase.Language{}
}
