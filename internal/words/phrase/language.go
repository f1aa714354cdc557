package phrase

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Language puts phrases in one language. The zero value is English, as is any phrase that has no translation.
type Language struct {
	tag string
	// translations are by English format. One for Count is a table of plural forms; the others are strings.
	translations map[string]any
	isTechnical  bool
}

// Load reads a file such as de.toml.
func Load(folder fs.FS, tag string) (Language, error) {
	data, err := fs.ReadFile(folder, tag+".toml")
	if err != nil {
		return Language{}, err
	}
	l := Language{tag: tag}
	err = toml.Unmarshal(data, &l.translations)
	return l, err
}

// Tag returns the language's code.
func (l Language) Tag() string { return cmp.Or(l.tag, "en") }

// Tr translates a format, which must be a literal, and fills it in.
func (l Language) Tr(format string, args ...any) string { return l.Text(New(format, args...)) }

// Text translates a Phraser or an error, and prints anything else as it is.
func (l Language) Text(value any) string {
	p, ok := asPhrase(value)
	if !ok {
		return fmt.Sprint(value)
	}
	if p.format == technicalFormat && !l.isTechnical {
		return ""
	}
	args := make([]any, len(p.args))
	for i, arg := range p.args {
		args[i] = arg
		if nested, ok := asPhrase(arg); ok {
			args[i] = l.Text(nested)
		}
	}
	format := strings.ReplaceAll(l.format(p), "%w", "%v")
	if p.plural != "" && !strings.Contains(format, "%d") { // as in "One picture"
		return format
	}
	return fmt.Sprintf(format, args...)
}

// pluralForms are CLDR's names, in the order of plural.Form.
var pluralForms = [...]string{"other", "zero", "one", "two", "few", "many"}

func (l Language) format(p Phrase) string {
	if p.plural == "" {
		translation, _ := l.translations[p.format].(string)
		return cmp.Or(translation, p.format)
	}
	n := p.args[0].(int)
	if forms, ok := l.translations[p.plural].(map[string]any); ok {
		form := plural.Cardinal.MatchPlural(language.Make(l.tag), n, 0, 0, 0, 0)
		return fmt.Sprint(cmp.Or(forms[pluralForms[form]], forms["other"]))
	}
	if n == 1 {
		return p.format
	}
	return p.plural
}

// Sentence is Text with a capital and a full stop. A first word that is a file's or a key's name keeps its case.
func (l Language) Sentence(value any) string {
	text := l.Text(value)
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, "._:/") {
		text = capitalise(text)
	}
	if last, _ := utf8.DecodeLastRuneInString(text); strings.ContainsRune(".?。？؟", last) {
		return text
	}
	return l.Tr("%s.", text)
}

// capitalise makes a text's first letter a capital.
func capitalise(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
