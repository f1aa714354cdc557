package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
)

// credit gathers the parts in a language. A translated credit cell stands
// alone, but a translated part, such as artist_ja, is joined with the untranslated rest.
func (b *recordBuilder) credit(language string) exhibit.Credit {
	own := func(field string) string { return b.creditParts[column{field, language}] }
	if whole := own(wholeCreditField); whole != "" {
		return exhibit.Credit{Line: whole}
	}
	if !slices.ContainsFunc(partFields, func(field string) bool { return own(field) != "" }) {
		return exhibit.Credit{Line: own(creditField)}
	}
	cell := func(field string) string { return cmp.Or(own(field), b.creditParts[column{field: field}]) }
	part := func(field string) string { return joinList(splitList(cell(field))) }
	notice := func(field string) string {
		if _, isFlag := parseYes(cell(field)); isFlag {
			return ""
		}
		return part(field)
	}
	date := cmp.Or(part(dateField), span(part(firstDateField), part(lastDateField)))
	if date != "" {
		date = qualified(part(datePrefixField), date)
	}
	return exhibit.Credit{
		Artist: makers(cell), Date: date, Medium: part(mediumField),
		Line: part(creditField), Copyright: notice(copyrightField), Rights: notice(rightsField),
	}
}

// makers gives each name its own qualifiers, which a collection system lists in the same order.
func makers(cell func(field string) string) string {
	given, attribution := cell(artistField), cell(attributionField)
	if !isDoubtAlone(attribution) && (given == "" || isDoubt(attribution) && !strings.ContainsAny(attribution, "|;")) {
		return withMaker(attribution, given)
	}
	asList := func(text string) string { return text }
	if strings.Contains(given, ";") && strings.Contains(cell(prefixField)+cell(roleField)+attribution, ";") {
		asList = func(text string) string { return strings.ReplaceAll(text, ";", "|") }
	}
	names := splitList(asList(given))
	nth := func(field string, n int) string { return cellAt(splitList(asList(cell(field))), n) }
	for i, name := range names {
		if name == "" {
			continue
		}
		for _, role := range []string{nth(roleField, i), nth(attributionField, i)} {
			if isDoubt(role) {
				name = qualified(role, name)
			}
		}
		name = qualified(nth(prefixField, i), name)
		if suffix := nth(suffixField, i); !strings.Contains(name, suffix) {
			name = strings.ReplaceAll(name+" "+suffix, " ,", ",")
		}
		names[i] = name
	}
	if len(names) == 0 {
		return ""
	}
	first, size := utf8.DecodeRuneInString(names[0])
	if !strings.HasPrefix(names[0], cellAt(splitList(asList(given)), 0)) { // it starts with a qualifier
		names[0] = string(unicode.ToTitle(first)) + names[0][size:]
	}
	return joinList(names)
}

// withMaker returns an attribution that is in words of its own, with the name unless it has a part of that.
func withMaker(attribution, name string) string {
	words := strings.Split(plain.Key(attribution), "-")
	if slices.ContainsFunc(strings.Split(plain.Key(name), "-"), func(word string) bool { return name == "" || len(word) > 2 && slices.Contains(words, word) }) {
		return attribution
	}
	return name + " (" + attribution + ")"
}

func qualified(qualifier, name string) string {
	switch lower := strings.ToLower(qualifier); {
	case strings.Contains(strings.ToLower(name), lower):
		return name
	case strings.Contains(lower, strings.ToLower(name)):
		return qualifier
	case strings.HasPrefix(lower, "and ") || strings.Trim(lower, "(?)") == "":
		return name + " " + qualifier
	}
	return qualifier + " " + name
}

func isDoubt(role string) bool {
	return slices.ContainsFunc(strings.Split(plain.Key(role), "-"), func(word string) bool { return slices.Contains(doubts, word) })
}

// isDoubtAlone tells "Follower of" from "Follower of Rembrandt".
func isDoubtAlone(text string) bool {
	isLink := func(word string) bool { return len([]rune(word)) <= 2 || slices.Contains(doubts, word) }
	return isDoubt(text) && len(slices.DeleteFunc(strings.Split(plain.Key(text), "-"), isLink)) == 0
}

// span is "" for the zeros that stand for no date.
func span(first, last string) string {
	return strings.Join(slices.DeleteFunc(slices.Compact([]string{first, last}), func(date string) bool { return date == "" || date == "0" }), "–")
}

// splitList returns the values that a cell has between bars, even the empty ones.
func splitList(cell string) []string {
	if cell == "" {
		return nil
	}
	items := strings.Split(cell, "|")
	for i, item := range items {
		items[i] = clean(item)
	}
	return items
}

func joinList(items []string) string {
	var kept []string
	separator := ", "
	for _, item := range items {
		if item != "" && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
		if strings.Contains(item, ",") {
			separator = "; "
		}
	}
	return strings.Join(kept, separator)
}

// joiningBar is one that a program has put between two values. A person puts spaces around one.
var joiningBar = regexp.MustCompile(`([^\s|])\|+([^\s|])`)

// unbarred makes a text of a list, in a field that is no part of a credit.
func (c column) unbarred(text string) string {
	between := map[string]string{titleField: " / ", descriptionField: "\n\n", creditField: "; "}[c.field]
	if between == "" || !strings.Contains(text, "|") {
		return text
	}
	return joiningBar.ReplaceAllString(strings.Trim(text, "|"), "${1}"+between+"${2}")
}
