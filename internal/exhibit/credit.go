package exhibit

import (
	"regexp"
	"strings"

	"puzzlekiosk/internal/exhibit/plain"
)

// Credit is a label's line of credit, as a sheet or a picture's metadata gives it in parts.
type Credit struct{ Artist, Date, Medium, Line, Copyright, Rights string }

// String joins the parts, as in "Hokusai, about 1831. Woodblock print. Public domain". One is left out if the Line says it already.
func (c Credit) String() string {
	unsaid := func(part string) string {
		if SaysAlready(c.Line, part) {
			return ""
		}
		return part
	}
	line := joinWith(",", unsaid(c.Artist), unsaid(c.Date))
	line = joinWith(".", line, unsaid(c.Medium))
	line = joinWith(".", line, c.Line)
	for _, notice := range []string{c.Copyright, c.Rights} {
		onlyNamesItsOwner := strings.Contains(notice, "©") && !strings.Contains(line, "©")
		if onlyNamesItsOwner || !SaysAlready(line, notice) {
			line = joinWith(".", line, notice)
		}
	}
	return line
}

var clauseBreaks = regexp.MustCompile(`(?i)[,;:.()/©。、]+|\b(?:by|copyright|\d{4})\b`)

// SaysAlready reports whether a text has a part as whole clauses. "Turner Bequest" does not say "Turner".
func SaysAlready(text, part string) bool {
	clauses := func(text string) string {
		all := "|"
		for _, clause := range clauseBreaks.Split(text, -1) {
			if words := plain.Key(clause); words != "" {
				all += words + "|"
			}
		}
		return all
	}
	if text == "" || part == "" || !strings.Contains(plain.Key(text), plain.Key(part)) {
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
