package visitor

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// Messages are those of one language file, for another program.
type Messages struct {
	Tag  string
	ByID json.RawMessage
}

// Export returns all that some languages need, including English for what they lack.
// It is no method, since the linker would then put TOML's parser in the browser's program.
func Export(c *Catalog, tags []string) (exported []Messages, _ error) {
	for _, f := range c.files {
		if f.tag != "en" && !Serves(f.tag, tags) {
			continue
		}
		byID, err := f.asJSON()
		if err != nil {
			return nil, &FileError{f.name, err}
		}
		exported = append(exported, Messages{f.tag, byID})
	}
	return exported, nil
}

// Serves reports whether a language's text is used for any of some others, as that of pt is for pt-br.
func Serves(tag string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return other == tag || strings.HasPrefix(other, tag+"-") })
}

func (f file) asJSON() ([]byte, error) {
	data, err := fs.ReadFile(f.folder, f.name)
	if err != nil {
		return nil, err
	}
	var messages any
	if err := unmarshal(data, &messages); err != nil {
		return nil, err
	}
	return json.Marshal(messages)
}

// Import makes a Catalog of what another has exported.
func Import(exported []Messages) (*Catalog, error) {
	c := &Catalog{bundle: i18n.NewBundle(language.English), tags: map[string]bool{}}
	for _, m := range exported {
		if _, err := c.bundle.ParseMessageFileBytes(m.ByID, m.Tag+".json"); err != nil {
			return nil, err
		}
		c.tags[m.Tag] = true
	}
	return c, nil
}
