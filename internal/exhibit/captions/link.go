package captions

import (
	"net/url"
	"strings"
	"unicode"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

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
