package exhibit

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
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

// HostOf returns the name of the site that a Link leads to.
func HostOf(link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return ""
	}
	return address.Hostname()
}

// Or fills each empty field from another caption.
func (c Caption) Or(other Caption) Caption {
	return Caption{
		Title: cmp.Or(c.Title, other.Title), Credit: cmp.Or(c.Credit, other.Credit), Description: cmp.Or(c.Description, other.Description),
		Where: cmp.Or(c.Where, other.Where), Link: cmp.Or(c.Link, other.Link), Alt: cmp.Or(c.Alt, other.Alt),
	}
}

// Captions are by language tag, with "" for the curator's own columns, which are in the exhibit's first language.
type Captions map[string]Caption

// In returns the caption in a language. A field that it lacks comes from the first of the exhibit's languages that has it.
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

// MaxLink is in bytes, and keeps a link's QR code coarse enough to scan from a small screen.
const MaxLink = 400

// CheckLink says why a text is no link to give a visitor. An empty one is none, and passes.
func CheckLink(text string) error {
	address, err := url.Parse(text)
	switch {
	case text == "":
		return nil
	case len(text) > MaxLink:
		return phrase.Errorf("it has %d characters, and the limit is %d", len(text), MaxLink)
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" || strings.ContainsFunc(text, unicode.IsSpace):
		return phrase.Errorf("%q is not a web address that starts with https:// or http:// and has no spaces", suggest.Clip(text))
	}
	return nil
}
