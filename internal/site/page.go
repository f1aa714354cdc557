package site

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"image/color"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/site/manifest"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

const pageFile = "index.html"

//go:embed index.html
var pageTemplate string

type page struct {
	Options
	Say           visitor.Language
	IsRightToLeft bool
	Title         string
	Theme         ui.Theme
	ProgramDir    string
	// Pictures are for a browser that cannot play.
	Pictures []labelled
}

type labelled struct {
	manifest.Picture
	Label exhibit.Caption
}

func (s Site) page(m manifest.Manifest, programDir string, o Options) ([]byte, error) {
	say := s.Catalog.In(s.Config.Languages[0])
	p := page{
		Options: o, Say: say, IsRightToLeft: text.RightToLeft(say.Name()), Title: m.Titles[say.Tag],
		Theme: ui.NewTheme(s.Config.Ground, s.Config.Accent), ProgramDir: programDir,
	}
	for _, picture := range m.Pictures {
		p.Pictures = append(p.Pictures, labelled{picture, s.Config.Translate(say, picture.Captions, picture.Message)})
	}
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
	var html bytes.Buffer
	err := template.Must(template.New(pageFile).Funcs(template.FuncMap{"hex": hex}).Parse(pageTemplate)).Execute(&html, p)
	return html.Bytes(), err
}
