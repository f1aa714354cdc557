package settings

import (
	"fmt"
	"maps"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Literal returns a value of this key as a settings file spells it.
func (k Key) Literal(text string) string {
	switch {
	case k.Kind == List:
		quoted := splitItems(text)
		for i, item := range quoted {
			quoted[i] = quote(item)
		}
		return "[" + strings.Join(quoted, ", ") + "]"
	case (k.Kind == Number || k.Kind == Switch) && isTOMLValue(text):
		return text
	}
	return quote(text)
}

func isTOMLValue(text string) bool { return toml.Unmarshal([]byte("x="+text), new(any)) == nil }

// quote writes a string in double quotes. strconv.Quote uses escapes that TOML lacks,
// and go-toml writes single quotes, unlike the manual and the files already saved.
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

func encode(texts map[string]string) []byte {
	file := []byte("# Saved by Puzzle Kiosk. It may be edited, but comments are not kept.\nversion = " + formatVersion + "\n")
	lastSection := ""
	for _, key := range keysWith(maps.Keys(texts)) {
		text, ok := texts[key.Name]
		if !ok {
			continue
		}
		section, name := key.Split()
		if section != lastSection {
			file = fmt.Appendf(file, "\n[%s]\n", section)
			lastSection = section
		}
		file = fmt.Appendf(file, "%s = %s\n", name, key.Literal(text))
	}
	return file
}
