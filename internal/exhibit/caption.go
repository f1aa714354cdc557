package exhibit

import (
	"cmp"
	"slices"
	"strings"
)

// MaxCaption is the most characters in any one text of a Caption.
const MaxCaption = 2000

// Caption is what a picture's label says, in one language.
type Caption struct {
	Title, Credit, Description string
	// Where is the object's place in the museum.
	Where string
	// Link is an http or https address. The kiosk shows it, and never opens it.
	Link string
	// Alt describes the picture for someone who cannot see it.
	Alt string
}

// Or fills each empty field from another caption.
func (c Caption) Or(other Caption) Caption {
	return Caption{
		Title: cmp.Or(c.Title, other.Title), Credit: cmp.Or(c.Credit, other.Credit), Description: cmp.Or(c.Description, other.Description),
		Where: cmp.Or(c.Where, other.Where), Link: cmp.Or(c.Link, other.Link), Alt: cmp.Or(c.Alt, other.Alt),
	}
}

// Captions are by language tag, with "" for the curator's own columns, which are in the exhibit's own language.
type Captions map[string]Caption

// In returns the caption in a language. A field that it lacks comes from the first of some others that has it, which start with the exhibit's own.
func (c Captions) In(tag string, offered ...string) Caption {
	caption := c.exactly(tag)
	for i, other := range offered {
		caption = caption.Or(c.exactly(other))
		if i == 0 {
			caption = caption.Or(c[""])
		}
	}
	return caption.Or(c[""])
}

// LanguageOf returns the tag of some words that In has given for a language.
func (c Captions) LanguageOf(words, tag string, offered []string) string {
	for _, candidate := range append([]string{tag}, offered...) {
		if c.exactly(candidate).has(words) {
			return candidate
		}
	}
	if c[""].has(words) {
		return offered[0]
	}
	return tag
}

func (c Caption) has(words string) bool {
	return slices.Contains([]string{c.Title, c.Credit, c.Description, c.Where, c.Alt}, words)
}

// exactly lets "pt" serve for "pt-br".
func (c Captions) exactly(tag string) Caption {
	language, _, _ := strings.Cut(tag, "-")
	return c[tag].Or(c[language])
}
