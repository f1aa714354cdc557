// Package lang looks up what the screen says, by message ID and language.
package lang

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"puzzlekiosk/assets"
)

// Book holds the messages of every language. English fills any holes.
type Book struct {
	bundle *i18n.Bundle
	tags   map[string]bool
}

// Load reads the built-in languages, and then the files such as it.toml in
// extra, which may be nil. The Book is usable whatever is wrong with those.
func Load(extra fs.FS) (*Book, error) {
	b := &Book{bundle: i18n.NewBundle(language.English), tags: map[string]bool{}}
	b.bundle.RegisterUnmarshalFunc("toml", unmarshal)
	builtIn, _ := fs.Sub(assets.Files, "messages")
	var problems []error
	for _, folder := range []fs.FS{builtIn, extra} {
		if folder == nil {
			continue
		}
		names, _ := fs.Glob(folder, "[^.]*.toml")
		for _, name := range names {
			if _, err := b.bundle.LoadMessageFileFS(folder, name); err != nil {
				problems = append(problems, fmt.Errorf("the language file %s: %w", name, err))
				continue
			}
			b.tags[strings.ToLower(strings.TrimSuffix(name, ".toml"))] = true
		}
	}
	return b, errors.Join(problems...)
}

// unmarshal takes the format's version out, which leaves what go-i18n expects.
func unmarshal(data []byte, into any) error {
	var messages map[string]any
	if err := toml.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &messages); err != nil {
		if at := new(toml.DecodeError); errors.As(err, &at) {
			line, _ := at.Position()
			return fmt.Errorf("line %d: %w", line, err)
		}
		return err
	}
	if version, ok := messages["version"]; ok && version != int64(1) {
		return fmt.Errorf("it is version %v, and this program reads version 1", version)
	}
	delete(messages, "version")
	*into.(*any) = messages
	return nil
}

// Has reports whether there is a file for a language.
func (b *Book) Has(tag string) bool { return b.tags[tag] }

// Names returns what each language calls itself, by its tag.
func (b *Book) Names() map[string]string {
	names := map[string]string{}
	for tag := range b.tags {
		names[tag] = b.In(tag).Name()
	}
	return names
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

// Name returns what the language calls itself.
func (l Language) Name() string { return l.Say("language_name") }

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
