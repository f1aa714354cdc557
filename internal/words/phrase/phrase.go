// Package phrase is what the kiosk tells staff. As with gettext, a phrase is written in English
// where it arises, and that English is the key to its translations. It is translated when it is shown.
package phrase

import (
	"fmt"
	"strings"
)

// Phrase is a format, as for fmt.Sprintf, and its arguments. Arguments that are phrases or errors are translated with it.
type Phrase struct {
	format string
	args   []any
	// plural is the English for any count but 1, if it is from Count.
	plural string
}

// Phraser is a value that can be put in other languages.
type Phraser interface{ Phrase() Phrase }

// New returns a Phrase. The format must be a literal, so that it can be found for translation.
func New(format string, args ...any) Phrase {
	if false {
		_ = fmt.Sprintf(format, args...) // has go vet check the callers
	}
	return Phrase{format: format, args: args}
}

// Count returns the form that goes with n, which fills its %d.
func Count(n int, singular, plural string) Phrase {
	return Phrase{format: singular, plural: plural, args: []any{n}}
}

// Join returns items with a separator between them, which is not translated.
func Join[T any](items []T, separator string) Phrase {
	p := Phrase{format: strings.TrimSuffix(strings.Repeat("%v"+separator, len(items)), separator)}
	for _, item := range items {
		p.args = append(p.args, item)
	}
	return p
}

// List returns the first few items with commas between them, and counts the rest.
func List[T any](items []T, most int) Phrase {
	if len(items) > most {
		return New("%v and %d more", Join(items[:most], ", "), len(items)-most)
	}
	return Join(items, ", ")
}

// technicalFormat is how String gives a Technical phrase.
const technicalFormat = " (%v)"

// Technical is a path or a library's own words, for the end of a phrase. Logs and commands have it in brackets, and staff are spared it.
func Technical(detail any) Phrase { return Phrase{format: technicalFormat, args: []any{detail}} }

// IsZero reports whether it says nothing.
func (p Phrase) IsZero() bool { return p.format == "" }

// Phrase implements Phraser.
func (p Phrase) Phrase() Phrase { return p }

// String returns it in English, with all that is Technical.
func (p Phrase) String() string { return Language{isTechnical: true}.Text(p) }

// Err returns an error that says p, and wraps each of its arguments that is an error.
func (p Phrase) Err() error { return &phraseError{p} }

// Errorf is fmt.Errorf for an error that staff may see. The format must be a literal.
func Errorf(format string, args ...any) error {
	if false {
		_ = fmt.Errorf(format, args...) // has go vet check the callers
	}
	return Phrase{format: format, args: args}.Err()
}

type phraseError struct{ phrase Phrase }

func (e *phraseError) Error() string  { return e.phrase.String() }
func (e *phraseError) Phrase() Phrase { return e.phrase }

func (e *phraseError) Unwrap() (wrapped []error) {
	for _, arg := range e.phrase.args {
		if p, ok := arg.(Phrase); ok && p.format == technicalFormat {
			arg = p.args[0]
		}
		if err, ok := arg.(error); ok {
			wrapped = append(wrapped, err)
		}
	}
	return wrapped
}

// Of returns what an error says. One that is not a Phraser, such as the system's, stays in English.
func Of(err error) Phrase {
	switch err := err.(type) { //nolint:errorlint // a wrapper has words of its own
	case Phraser:
		return err.Phrase()
	case interface{ Unwrap() []error }: // from errors.Join
		return Join(err.Unwrap(), "\n")
	}
	return Phrase{format: "%s", args: []any{err.Error()}}
}

func asPhrase(value any) (Phrase, bool) {
	switch value := value.(type) {
	case Phraser:
		return value.Phrase(), true
	case error:
		return Of(value), true
	}
	return Phrase{}, false
}
