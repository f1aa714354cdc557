// Package visitor looks up what visitors are told, by message ID and language.
package visitor

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/words/phrase"
)

// Catalog holds the messages of every language. A missing message is given in English.
type Catalog struct {
	bundle *i18n.Bundle
	tags   map[string]bool
	files  []file // those that were loaded, in order
}

type file struct {
	folder    fs.FS
	name, tag string
}

// Load reads the built-in languages, and then the files such as it.toml in
// extra, which may be nil. The Catalog is usable even if there is an error.
func Load(extra fs.FS) (*Catalog, error) {
	c := &Catalog{bundle: i18n.NewBundle(language.English), tags: map[string]bool{}}
	c.bundle.RegisterUnmarshalFunc("toml", unmarshal)
	builtIn, _ := fs.Sub(assets.Messages, "messages")
	var problems []error
	for _, folder := range []fs.FS{builtIn, extra} {
		if folder == nil {
			continue
		}
		names, _ := fs.Glob(folder, "[^.]*.toml")
		for _, name := range names {
			if _, err := c.bundle.LoadMessageFileFS(folder, name); err != nil {
				problems = append(problems, &FileError{name, err})
				continue
			}
			tag := strings.ToLower(strings.TrimSuffix(name, ".toml"))
			c.tags[tag] = true
			c.files = append(c.files, file{folder, name, tag})
		}
	}
	return c, errors.Join(problems...)
}

// FileError is why a language file is not used.
type FileError struct {
	Name string
	Err  error
}

func (e *FileError) Error() string { return e.Phrase().String() }
func (e *FileError) Unwrap() error { return e.Err }

// Phrase implements phrase.Phraser.
func (e *FileError) Phrase() phrase.Phrase {
	return phrase.New("the language file %s: %v", e.Name, e.Err)
}

// unmarshal checks and removes the version key, which go-i18n would take for a message.
func unmarshal(data []byte, into any) error {
	var messages map[string]any
	if err := toml.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &messages); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			return phrase.Errorf("line %d: %w", line, err)
		}
		return err
	}
	if version, ok := messages["version"]; ok && version != int64(1) {
		return phrase.Errorf("it is version %v, and this program reads version 1", version)
	}
	delete(messages, "version")
	*into.(*any) = messages
	return nil
}

// Has reports whether there is a file for a language.
func (c *Catalog) Has(tag string) bool { return c.tags[tag] }

// Names returns what each language calls itself, by its tag.
func (c *Catalog) Names() map[string]string {
	names := map[string]string{}
	for tag := range c.tags {
		names[tag] = c.In(tag).Name()
	}
	return names
}

// In returns the messages of one language.
func (c *Catalog) In(tag string) Language {
	return Language{Tag: tag, localizer: i18n.NewLocalizer(c.bundle, tag)}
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

// Has reports whether there is such a message.
func (l Language) Has(id string) bool { return l.Say(id) != id }

// Values fill a message's {{.Name}}s.
type Values map[string]any

// Fill returns a message with values in it.
func (l Language) Fill(id string, values Values) string {
	return l.find(&i18n.LocalizeConfig{MessageID: id, TemplateData: values})
}

// Count returns the form of a message that goes with the number n, which fills its {{.N}}.
func (l Language) Count(id string, n int) string {
	return l.find(&i18n.LocalizeConfig{MessageID: id, PluralCount: n, TemplateData: map[string]int{"N": n}})
}

func (l Language) find(c *i18n.LocalizeConfig) string {
	// When a translation is missing, Localize returns the English text as well as an error.
	if text, _ := l.localizer.Localize(c); text != "" {
		return text
	}
	return c.MessageID
}
