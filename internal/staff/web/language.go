package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

const (
	languageCookie = "kiosk_language"
	languageLife   = 365 * 24 * time.Hour
)

func chooseLanguage(x *exchange) error {
	x.setCookie(languageCookie, staff.Phrases(x.PostFormValue("language")).Tag(), int(languageLife.Seconds()))
	return x.redirect(localAddress(x.Referer()))
}

// localAddress keeps only the path and query of an address, so that it cannot lead to another site.
func localAddress(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "/"
	}
	local := url.URL{Path: "/" + strings.TrimLeft(u.Path, `/\`), RawQuery: u.RawQuery}
	return local.String()
}

// languageOf returns the language that was chosen in this browser, or else the first that it asks for, or else the staff screens'.
func (s *Server) languageOf(r *http.Request) phrase.Language {
	var wanted []string
	if cookie, err := r.Cookie(languageCookie); err == nil {
		wanted = append(wanted, cookie.Value)
	}
	accepted, _, _ := language.ParseAcceptLanguage(r.Header.Get("Accept-Language"))
	for _, tag := range accepted {
		base, _ := tag.Base()
		wanted = append(wanted, base.String())
	}
	for _, tag := range wanted {
		if slices.Contains(settings.StaffLanguages, tag) {
			return staff.Phrases(tag)
		}
	}
	return staff.Phrases(s.service.Settings().StaffLanguage)
}

// staffLanguages returns the page's own languages, each by its own name.
func (s *Server) staffLanguages(chosen string) (options []option) {
	catalog := s.service.Snapshot().Catalog
	for _, tag := range settings.StaffLanguages {
		options = append(options, option{Value: tag, Label: phrase.New("%s", catalog.In(tag).Name()), Chosen: tag == chosen})
	}
	return options
}
