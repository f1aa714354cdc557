// Package words looks up what the screen says, by message ID and language.
package words

import (
	"fmt"
	"io/fs"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"puzzlekiosk/assets"
)

// Book holds the messages of every language. English fills any holes.
type Book struct{ bundle *i18n.Bundle }

// Load reads the built-in languages.
func Load() (*Book, error) {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	names, _ := fs.Glob(assets.Files, "messages/*.toml")
	for _, name := range names {
		if _, err := bundle.LoadMessageFileFS(assets.Files, name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return &Book{bundle}, nil
}

// In returns the messages of one language.
func (b *Book) In(tag string) Language {
	return Language{Tag: tag, localizer: i18n.NewLocalizer(b.bundle, tag)}
}

// Language is one language's messages.
type Language struct {
	Tag       string
	localizer *i18n.Localizer
}

// Say returns a message.
func (l Language) Say(id string) string { return l.find(&i18n.LocalizeConfig{MessageID: id}) }

// Count returns the form of a message that goes with the number n, which fills its {{.N}}.
func (l Language) Count(id string, n int) string {
	return l.find(&i18n.LocalizeConfig{MessageID: id, PluralCount: n, TemplateData: map[string]int{"N": n}})
}

func (l Language) find(c *i18n.LocalizeConfig) string {
	// An error comes with the English, when only the translation is missing.
	if text, _ := l.localizer.Localize(c); text != "" {
		return text
	}
	return c.MessageID
}
