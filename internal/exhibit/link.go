package exhibit

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/net/idna"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// MaxLink is in bytes before they are escaped, and keeps a link's QR code coarse enough to scan from a small screen.
const MaxLink = 400

// schemeless matches an address as people write it, such as www.museum.org and museum.org/cat.
var schemeless = regexp.MustCompile(`^(?i)(?:www\.[\pL\d-]+\.|(?:[\pL\d-]+\.)+\pL{2,}/)`)

// ParseLink returns a link to give a visitor, all in ASCII, since phones guess at the other letters in a QR code. An empty one is none.
func ParseLink(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	link := text
	if schemeless.MatchString(link) {
		link = "https://" + link
	}
	if unescaped, _ := url.PathUnescape(link); len(cmp.Or(unescaped, link)) > MaxLink {
		return "", phrase.Errorf("it has %d characters, and the limit is %d", len(text), MaxLink)
	}
	address, err := url.Parse(link)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" || strings.ContainsFunc(link, unicode.IsSpace) {
		return "", phrase.Errorf("%q is not a web address that starts with https:// or http:// and has no spaces", suggest.Clip(text))
	}
	if host, err := idna.ToASCII(strings.ToLower(address.Hostname())); err == nil && strings.Contains(host, "xn--") {
		link = strings.Replace(link, address.Hostname(), host, 1)
	}
	return outsideASCII.ReplaceAllStringFunc(link, url.PathEscape), nil
}

var outsideASCII = regexp.MustCompile(`[^[:ascii:]]+`)

// HostOf returns the name of the site that a Link leads to.
func HostOf(link string) string {
	address, err := url.Parse(link)
	if err != nil {
		return ""
	}
	host, _ := idna.ToUnicode(address.Hostname()) // it gives back what it cannot decode
	return host
}
