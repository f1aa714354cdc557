package captions

import (
	"maps"
	"slices"
	"strings"
)

// creditParts is a credit as separate columns give it, by field.
type creditParts map[string]string

// join returns a label's line, such as "Hokusai, about 1831. Woodblock print. Public domain".
// A part is left out if the credit says it already.
func (c creditParts) join() string {
	if whole := c[wholeCreditField]; whole != "" {
		return whole
	}
	credit := c[creditField]
	unsaid := func(field string) string {
		if containsWords(credit, c[field]) {
			return ""
		}
		return c[field]
	}
	line := joinWith(",", unsaid(artistField), unsaid(dateField))
	line = joinWith(".", line, unsaid(mediumField))
	line = joinWith(".", line, credit)
	if containsWords(line, c[rightsField]) {
		return line
	}
	return joinWith(".", line, c[rightsField])
}

// isJoined reports whether a credit cell alone would not decide the credit.
func (c creditParts) isJoined() bool {
	return c[wholeCreditField] != "" || slices.ContainsFunc(partFields, func(field string) bool { return c[field] != "" })
}

func containsWords(text, words string) bool {
	return text != "" && words != "" && strings.Contains("-"+keyOf(text)+"-", "-"+keyOf(words)+"-")
}

func joinWith(mark, a, b string) string {
	switch {
	case a == "" || b == "":
		return a + b
	case strings.HasSuffix(a, mark), mark == "." && strings.HasSuffix(a, "。"):
		return a + " " + b
	}
	return a + mark + " " + b
}

// credit returns a picture's credit in a language. A translated credit cell stands alone,
// but a translated part, such as artist_ja, is joined with the untranslated rest.
func (p *picture) credit(language string) string {
	parts := p.credits[language]
	if language == "" || !parts.isJoined() {
		return parts.join()
	}
	filled := creditParts{}
	maps.Copy(filled, p.credits[""])
	delete(filled, wholeCreditField)
	maps.Copy(filled, parts)
	return filled.join()
}
