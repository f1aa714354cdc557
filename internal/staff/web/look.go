package web

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

type lookPage struct {
	Title, Ground, Accent, Font, Logo, FontFile field
	Titles                                      []field
	// OwnFont is the name of the exhibit's font, if there is one.
	OwnFont string
}

// The fields that carry files.
const logoField, fontField = "logo", "font"

const fontKey = "look.font"

func hexOf(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (x *exchange) lookPage(f *form) lookPage {
	snapshot := x.service.Snapshot()
	current, look := snapshot.Settings, snapshot.Settings.Look
	p := lookPage{
		Title:  x.setting(f, "look.title", look.Title, phrase.New("%v (%v)", phrase.New("The exhibit’s title"), x.service.NameOf(current.OwnLanguage()))),
		Ground: x.setting(f, "look.background", hexOf(look.Ground), phrase.New("Background")),
		Accent: x.setting(f, "look.accent", hexOf(look.Accent), phrase.New("Buttons and highlights")),
		Font:   x.setting(f, fontKey, look.Font, phrase.New("Headings")),
		Logo:   f.field(logoField, look.Logo, phrase.New("Logo")), FontFile: f.field(fontField, "", phrase.Phrase{}),
	}
	if current.FontPath() != "" {
		p.OwnFont = look.Font
	}
	_, logoErr := x.service.Exhibit.Logo(x.Context())
	p.Logo.Err = cmp.Or(p.Logo.Err, logoErr)
	p.FontFile.Err = cmp.Or(p.FontFile.Err, snapshot.FontErr)
	tags := slices.Concat(current.Translations(), slices.Sorted(maps.Keys(look.Titles)))
	for i, tag := range tags {
		if slices.Index(tags, tag) == i {
			p.Titles = append(p.Titles, x.setting(f, settings.TitleKey(tag), look.Titles[tag], x.service.NameOf(tag)))
		}
	}
	return p
}

// TitlesNeedLook reports whether a translated title kept the form from being saved.
func (p lookPage) TitlesNeedLook() bool { return slices.ContainsFunc(p.Titles, field.NeedsLook) }

// OwnFontName leaves out any folder.
func (p lookPage) OwnFontName() string { return filepath.Base(p.OwnFont) }

func showLook(x *exchange) error {
	return x.show("look", x.lookPage(&form{}))
}

// saveLook keeps all that is right. A file cannot be put back in a form, so one mistake must not cost staff the rest.
func saveLook(x *exchange) error {
	exhibit, results := x.service.Exhibit, map[string]error{}
	// change does nothing if the field that a file would set has a clash, or is to stay as it is.
	change := func(input, name, stored string, do func() error) {
		soFar := &form{sent: x.PostForm}
		if clash := soFar.checkClash(name, stored); clash != nil && !soFar.keepsTheirs(name) {
			results[name] = clash
		} else if !soFar.keepsTheirs(name) {
			results[input] = do()
		}
	}
	err := x.receive(func(file upload) {
		switch look := x.service.Settings().Look; file.FormName() {
		case logoField:
			change(logoField, logoField, look.Logo, func() error { return exhibit.SetLogo(x.Context(), file.name, file) })
		case fontField:
			change(fontField, fontKey, look.Font, func() error { return exhibit.SetFont(x.Context(), file.name, file) })
		}
	})
	if err != nil {
		return err
	}
	f := readForm(x.PostForm, readSetting)
	if _, isSent := results[logoField]; !isSent && x.PostForm.Has("remove_logo") {
		change(logoField, logoField, x.service.Settings().Look.Logo, func() error { return exhibit.RemoveLogo(x.Context()) })
	} else if !isSent && f.keepsMine(logoField) {
		results[logoField] = errNoFile
	}
	for name, err := range results {
		switch {
		case err != nil:
			f.refused[name] = err
		case name == fontField:
			delete(f.changes, fontKey)
		}
		f.isPartlySaved = f.isPartlySaved || err == nil
	}
	saved := x.saveSettings(f)
	if f.isRefused() {
		return x.showRefused("look", x.lookPage(f), f)
	}
	return x.finish("/look", x.savedNotice(saved), nil)
}
