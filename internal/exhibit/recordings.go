package exhibit

import (
	"cmp"
	"strings"
)

// Recordings are the paths of a picture's spoken stories, by language tag, with "" for the exhibit's own language.
type Recordings map[string]string

// In returns the one in a language, or "". Unlike a caption, none stands in for another language.
func (r Recordings) In(tag, own string) string {
	language, _, _ := strings.Cut(tag, "-")
	path := cmp.Or(r[tag], r[language])
	if tag == own {
		return cmp.Or(path, r[""])
	}
	return path
}
