package web

import (
	"fmt"
	"image/color"
	"image/png"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/phrase"
)

type lookPage struct {
	Title, Ground, Accent, Font setting
	Titles                      []setting
	// LogoKey is "" if there is no logo that can be shown.
	LogoKey string
	HasLogo bool
	// OwnFont is the name of the exhibit's font, if there is one.
	OwnFont string
	// Files has why the logo or the font cannot be used, by its field.
	Files map[string]error

	// The preview has the invitation's real words, and a real picture.
	Invitation, Button, Language string
	Picture                      string
}

// The fields that carry files.
const logoField, fontField = "logo", "font"

func hexOf(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (x *exchange) lookPage(f settingForm) lookPage {
	snapshot := x.service.Snapshot()
	look, say := f.current.Look, snapshot.Catalog.In(snapshot.Languages[0])
	p := lookPage{
		Title:  f.setting("look.title", look.Title, phrase.New("The exhibit’s title"), phrase.Phrase{}),
		Ground: f.setting("look.background", hexOf(look.Ground), phrase.New("Background"), phrase.Phrase{}),
		Accent: f.setting("look.accent", hexOf(look.Accent), phrase.New("Buttons and highlights"), phrase.Phrase{}),
		Font:   f.setting("look.font", look.Font, phrase.New("Headings"), phrase.Phrase{}),

		HasLogo: look.Logo != "", Files: map[string]error{fontField: snapshot.FontErr},
		Invitation: say.Say("invitation"), Button: say.Say("touch_to_play"), Language: say.Tag,
		Picture: "/preview?key=" + url.QueryEscape(x.service.Exhibit.FirstOnShow().Key),
	}
	if f.current.FontPath() != "" {
		p.OwnFont = look.Font
	}
	_, p.Files[logoField] = x.service.Exhibit.Logo(x.Context())
	if p.Files[logoField] == nil {
		p.LogoKey = snapshot.LogoKey
	}
	for _, tag := range f.current.Languages[1:] {
		p.Titles = append(p.Titles, f.setting(settings.TitleKey(tag), look.Titles[tag], x.languageName(tag), phrase.Phrase{}))
	}
	return p
}

// TitlesNeedLook reports whether a translated title kept the form from being saved.
func (p lookPage) TitlesNeedLook() bool { return slices.ContainsFunc(p.Titles, setting.NeedsLook) }

// OwnFontName leaves out any folder.
func (p lookPage) OwnFontName() string { return filepath.Base(p.OwnFont) }

func showLook(x *exchange) error {
	return x.show("look", x.lookPage(x.newSettingForm(nil, nil)))
}

// saveLook keeps all that is right. A file cannot be put back in a form, so one mistake must not cost staff the rest.
func saveLook(x *exchange) error {
	files := map[string]error{}
	err := x.receive(func(file *multipart.Part) {
		switch field := file.FormName(); field {
		case logoField:
			files[field] = x.service.Exhibit.SetLogo(x.Context(), file.FileName(), file)
		case fontField:
			files[field] = x.service.Exhibit.SetFont(x.Context(), file.FileName(), file)
		}
	})
	if err != nil {
		return err
	}
	changes := changesIn(x.PostForm)
	if failure, sent := files[fontField]; sent && failure == nil {
		delete(changes, "look.font")
	}
	if _, sent := files[logoField]; !sent && x.PostForm.Has("remove_logo") {
		files[logoField] = x.service.Exhibit.RemoveLogo(x.Context())
	}
	err = x.saveSettingsIn(changes)
	if err == nil && files[logoField] == nil && files[fontField] == nil {
		return x.finish("/look", x.savedNotice(changes), nil)
	}
	return x.showLookAgain(files, err)
}

func (x *exchange) showLookAgain(files map[string]error, settingsErr error) error {
	form := x.newSettingForm(nil, nil)
	if settingsErr != nil {
		form = x.newSettingForm(x.PostForm, settingsErr)
	}
	page := x.lookPage(form)
	maps.Copy(page.Files, files)
	why := refusedNotice(form.unmarked())
	if len(files) > 0 {
		why.Text = phrase.New("Not all of it was saved. See what is marked below.")
	}
	return x.showAgain("look", page, why)
}

// themeFont is beside the style sheet, and so in the same exhibit.
const themeFont = `@font-face { font-family: "House"; src: url(font); font-display: swap; } `

// sendTheme gives the preview the colours that the kiosk would make of those in the query.
func sendTheme(x *exchange) error {
	asked, _ := settings.Defaults().With([]settings.Value{
		{Key: "look.background", Text: x.FormValue("background")}, {Key: "look.accent", Text: x.FormValue("accent")},
	})
	t := ui.NewTheme(asked.Look.Ground, asked.Look.Accent)
	return x.sendBytes("text/css", fmt.Appendf(nil, themeFont+".kiosk { --ground: %s; --ink: %s; --quiet: %s; --accent: %s; --on-accent: %s; }",
		hexOf(t.Ground), hexOf(t.Ink), hexOf(t.Quiet), hexOf(t.Accent), hexOf(t.OnAccent)))
}

func sendLogo(x *exchange) error {
	logo, _ := x.service.Exhibit.Logo(x.Context()) // the page says why
	if logo == nil {
		return errNoPage
	}
	x.w.Header().Set("Content-Type", "image/png")
	return png.Encode(x.w, logo)
}

func sendFont(x *exchange) error {
	font, err := x.service.Exhibit.Font()
	if err != nil {
		return refusal{http.StatusNotFound, phrase.Of(err)}
	}
	return x.sendBytes("font/sfnt", font)
}
