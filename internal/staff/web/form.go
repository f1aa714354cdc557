package web

import (
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// Every form that edits stored values works in one way. A field has a hidden twin with the value that it first showed, and only
// what differs from that is saved. If someone else has changed it too, it comes back as a clash until staff choose mine or theirs.

// These go before a field's name.
const (
	wasPrefix    = "was."
	choosePrefix = "choose."
	// theirsPrefix names the value that a clash showed, so that a choice never replaces a later one.
	theirsPrefix = "theirs."
)

// field is one value of a form, as a page shows it. It may have several controls.
type field struct {
	Name        string
	Label, Help phrase.Phrase
	Text, Was   string
	Err         error
	// Clash is set in place of Err if someone else has changed it meanwhile.
	Clash *clash
	// Options are for one that is picked, and not typed.
	Options []option
	// Source is zero unless a setting comes from somewhere that staff do not write to.
	Source phrase.Phrase
	Locked bool
	// Origin is where a label's value comes from, and HandBack whether the form asks to drop staff's edit.
	Origin   origin
	HandBack bool
}

// clash is the value that someone else has saved.
type clash struct {
	Value string
	Label phrase.Phrase
}

type option struct {
	Value  string
	Label  phrase.Phrase
	Chosen bool
}

// NeedsLook reports whether it kept the form from being saved.
func (f field) NeedsLook() bool { return f.Err != nil || f.Clash != nil }

// IsChanged reports whether it has something that is not saved.
func (f field) IsChanged() bool { return f.Text != f.Was || f.HandBack }

// offer gives it options. What is chosen comes first if that is not among them, so that it is not lost.
func (f field) offer(values []string, label func(value string) phrase.Phrase) field {
	chosen := strings.Split(f.Text, ", ")
	for _, value := range chosen {
		if value != "" && !slices.Contains(values, value) {
			values = append([]string{value}, values...)
		}
	}
	for _, value := range values {
		f.Options = append(f.Options, option{value, label(value), slices.Contains(chosen, value)})
	}
	if f.Clash != nil && f.Clash.Value != "" {
		var labels []phrase.Phrase
		for value := range strings.SplitSeq(f.Clash.Value, ", ") {
			labels = append(labels, label(value))
		}
		f.Clash.Label = phrase.Join(labels, ", ")
	}
	return f
}

// First is the first item of a list.
func (f field) First() string {
	first, _, _ := strings.Cut(f.Text, ", ")
	return first
}

// form makes the fields of a page. The zero form shows them as they are stored.
type form struct {
	sent url.Values
	// changes has the new values, by name.
	changes map[string]string
	// refused has the errors that no field has taken yet, and others those that are of no field.
	refused map[string]error
	others  []phrase.Phrase
	clashes int
	// isPartlySaved is set if something was saved before the rest was refused.
	isPartlySaved bool
}

// reading returns the value that a form has for a field, and false for a name that is none. It returns was for a value that means the same.
type reading func(sent url.Values, name string, was *string) (string, bool)

func readForm(sent url.Values, read reading) *form {
	f := &form{sent: sent, changes: map[string]string{}, refused: map[string]error{}}
	for input := range sent {
		name := strings.TrimPrefix(input, wasPrefix) // a list with nothing ticked sends only that
		first := f.twin(wasPrefix, name)
		if now, isField := read(sent, name, first); isField && !f.keepsTheirs(name) && (first == nil || now != *first) {
			f.changes[name] = now
		}
	}
	return f
}

func (f *form) twin(prefix, name string) *string {
	if !f.sent.Has(prefix + name) {
		return nil
	}
	return new(f.sent.Get(prefix + name))
}

func (f *form) keepsTheirs(name string) bool { return f.sent.Get(choosePrefix+name) == "theirs" }

func (f *form) keepsMine(name string) bool { return f.sent.Get(choosePrefix+name) == "mine" }

// was returns the value that a change is meant to replace, or nil for whatever is stored.
func (f *form) was(name string) *string {
	if f.keepsMine(name) {
		return f.twin(theirsPrefix, name)
	}
	return f.twin(wasPrefix, name)
}

// checkClash is for a value that the service does not check.
func (f *form) checkClash(name, stored string) error {
	if was := f.was(name); was != nil && *was != stored {
		return &staff.Clash{Stored: stored}
	}
	return nil
}

// refuse takes the error of saving, which may be nil.
func (f *form) refuse(err error) {
	if byKey, ok := errors.AsType[settings.KeyErrors](err); ok {
		maps.Copy(f.refused, byKey)
	} else if byField, ok := errors.AsType[staff.FieldErrors](err); ok {
		for field, err := range byField {
			f.refused[field.String()] = err
		}
	} else if err != nil {
		f.others = append(f.others, phrase.Of(err))
	}
}

func (f *form) isRefused() bool { return len(f.refused)+len(f.others) > 0 }

// field takes the stored value, spelt as its controls send it back.
func (f *form) field(name, stored string, label phrase.Phrase) field {
	made := field{Name: name, Label: label, Text: stored, Was: stored, Err: f.refused[name]}
	delete(f.refused, name)
	if _, isClash := errors.AsType[*staff.Clash](made.Err); isClash {
		f.clashes++
		made.Err = nil
		made.Clash = &clash{stored, phrase.New("%s", stored)}
	}
	text, isChanged := f.changes[name]
	if isChanged {
		made.Text = text
	}
	if was := f.was(name); was != nil && (isChanged || made.Clash != nil) {
		made.Was = *was
	}
	return made
}

// notice says why it was refused. It is for when the page has been made.
func (f *form) notice() notice {
	n := notice{Text: phrase.New("Nothing was saved."), Details: f.others, Failed: true}
	if f.isPartlySaved {
		n.Text = phrase.New("Not all of it was saved.")
	}
	if len(f.refused) > 0 {
		n.Details = append(n.Details, settings.KeyErrors(f.refused).Phrase())
	}
	switch {
	case f.clashes > 0:
		n.Details = append(n.Details, phrase.Count(f.clashes,
			"Someone else has changed %d field too. Choose whose to keep.", "Someone else has changed %d fields too. Choose whose to keep for each."))
	case len(n.Details) == 0:
		n.Details = []phrase.Phrase{phrase.New("See what is marked below.")}
	}
	return n
}

// showRefused returns a form as it was filled in.
func (x *exchange) showRefused(name string, page any, f *form) error {
	return x.render(http.StatusUnprocessableEntity, name, page, new(f.notice()))
}
