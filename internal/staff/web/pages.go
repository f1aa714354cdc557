package web

import (
	"crypto/rand"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

//go:embed pages static
var embedded embed.FS

// pages has each language's templates by name. They are parsed when the first is wanted, which on most days is never.
var pages = func() map[string]func() map[string]*template.Template {
	all := map[string]func() map[string]*template.Template{}
	for _, tag := range settings.StaffLanguages {
		all[tag] = sync.OnceValue(func() map[string]*template.Template { return parsePages(staff.Phrases(tag)) })
	}
	return all
}()

func parsePages(l phrase.Language) map[string]*template.Template {
	layout := template.New("layout.html").Funcs(template.FuncMap{
		"tr": l.Tr, "text": l.Text, "sentence": l.Sentence,
		"count":     func(n int, singular, plural string) string { return l.Text(phrase.Count(n, singular, plural)) },
		"bytes":     func(size int64) string { return l.Text(phrase.Bytes(size)) },
		"formToken": rand.Text,
	})
	template.Must(layout.ParseFS(embedded, "pages/layout.html", "pages/parts.html"))
	names, _ := fs.Glob(embedded, "pages/*.html")
	parsed := map[string]*template.Template{}
	for _, name := range names {
		parsed[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(layout.Clone()).ParseFS(embedded, name))
	}
	return parsed
}

func static(x *exchange) error {
	file := x.PathValue("file")
	if file == "serif.ttf" { // the kiosk's own, so that the page looks like it
		x.w.Header().Set("Cache-Control", "max-age=2592000")
		http.ServeFileFS(x.w, x.Request, assets.Fonts, "fonts/NotoSerif-Regular.ttf")
		return nil
	}
	x.w.Header().Set("Cache-Control", "max-age=600")
	http.ServeFileFS(x.w, x.Request, embedded, "static/"+file)
	return nil
}
