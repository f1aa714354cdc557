package captions

import (
	"regexp"
	"slices"
	"strings"
)

// creditParts is a credit as separate columns give it, by field.
type creditParts map[string]string

// noCredit is the whole credit of a picture that is to have none, whatever its parts.
const noCredit = "(none)"

func isCreditPart(field string) bool {
	return field == creditField || slices.Contains(partFields, field)
}

// join returns a label's line, such as "Hokusai, about 1831. Woodblock print. Public domain".
// A part is left out if the credit says it already.
func (c creditParts) join() string {
	switch whole := c[wholeCreditField]; whole {
	case "":
	case noCredit:
		return ""
	default:
		return whole
	}
	credit := c[creditField]
	unsaid := func(field string) string {
		if saysAlready(credit, c[field]) {
			return ""
		}
		return c[field]
	}
	line := joinWith(",", unsaid(artistField), unsaid(dateField))
	line = joinWith(".", line, unsaid(mediumField))
	line = joinWith(".", line, credit)
	if saysAlready(line, c[rightsField]) {
		return line
	}
	return joinWith(".", line, c[rightsField])
}

// isJoined reports whether a credit cell alone would not decide the credit.
func (c creditParts) isJoined() bool {
	return c[wholeCreditField] != "" || slices.ContainsFunc(partFields, func(field string) bool { return c[field] != "" })
}

var clauseBreaks = regexp.MustCompile(`(?i)[,;:.()/©。、]+|\b(?:by|copyright|\d{4})\b`)

// saysAlready reports whether a text has a part as whole clauses. "Turner Bequest" does not say "Turner".
func saysAlready(text, part string) bool {
	clauses := func(text string) string {
		all := "|"
		for _, clause := range clauseBreaks.Split(text, -1) {
			if words := keyOf(clause); words != "" {
				all += words + "|"
			}
		}
		return all
	}
	if text == "" || part == "" || !strings.Contains(keyOf(text), keyOf(part)) {
		return false
	}
	return strings.Contains(clauses(text), clauses(part))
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
	parts := creditParts{}
	p.addCreditParts(parts, language)
	if language == "" || !parts.isJoined() {
		return parts.join()
	}
	p.addCreditParts(parts, "")
	delete(parts, wholeCreditField)
	p.addCreditParts(parts, language)
	return parts.join()
}

// addCreditParts sets those that a picture's row gives in one language.
func (p *picture) addCreditParts(parts creditParts, language string) {
	for _, t := range p.texts {
		if t.language == language && t.field != titleField && t.field != descriptionField {
			parts[t.field] = t.text
		}
	}
}

// credits returns the parts of each language that has any.
func (p *picture) credits() map[string]creditParts {
	all := map[string]creditParts{}
	for _, t := range p.texts {
		parts := creditParts{}
		p.addCreditParts(parts, t.language)
		if len(parts) > 0 {
			all[t.language] = parts
		}
	}
	return all
}
