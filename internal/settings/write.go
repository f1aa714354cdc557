package settings

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Literal returns a value of this key as a settings file spells it.
func (k Key) Literal(text string) string {
	switch {
	case k.Kind == List:
		quoted := items(text)
		for i, item := range quoted {
			quoted[i] = quote(item)
		}
		return "[" + strings.Join(quoted, ", ") + "]"
	case (k.Kind == Number || k.Kind == Switch) && text != "" && toml.Unmarshal([]byte("x="+text), new(any)) == nil:
		return text
	}
	return quote(text)
}

// quote writes a TOML basic string, whose escapes are fewer than Go's.
func quote(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// ExhibitTOML returns every setting of the exhibit, as an ExhibitFile.
func (s Settings) ExhibitTOML() []byte {
	texts := map[string]string{}
	for _, key := range Keys {
		if v := s.Value(key); Exhibit.admits(v) == nil {
			texts[key.Name] = v.Text
		}
	}
	return encode(texts)
}

func encode(texts map[string]string) []byte {
	file, last := []byte("# Saved by Puzzle Kiosk. It may be edited, but comments are not kept.\nversion = "+formatVersion+"\n"), ""
	for _, key := range Keys {
		text, ok := texts[key.Name]
		if !ok {
			continue
		}
		section, name := key.Split()
		if section != last {
			file, last = fmt.Appendf(file, "\n[%s]\n", section), section
		}
		file = fmt.Appendf(file, "%s = %s\n", name, key.Literal(text))
	}
	return file
}
