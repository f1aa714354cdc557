package plain

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Text counts as HTML only if it has a closing tag, a line break or a character reference
// that HTML defines. So "a < b" and "Sketch <title lost>" stay as they were typed.

var (
	inlineTags = strings.Fields("a abbr b big cite code del em font i img ins mark q s small span strong sub sup u html body o:p script style td th " +
		"tbody thead tfoot caption col colgroup ruby rb rt rp time strike tt var wbr label")
	lineTags  = strings.Fields("br div li tr dt dd center figcaption")
	blockTags = strings.Fields("p h1 h2 h3 h4 h5 h6 blockquote ul ol dl table hr pre figure section article header footer main aside")

	tagPattern = regexp.MustCompile(`(?i)</(?:` + strings.Join(slices.Concat(inlineTags, lineTags, blockTags), "|") + `)\s*>|<(?:br|p)(?:\s+[\w-]+=[^<>]*)?\s*/?>`)
	// A < that no > follows before the next one.
	strayBracket = regexp.MustCompile(`<([^<>]*)(<|$)`)
	emptyLine    = regexp.MustCompile(`\n *\n`)
	// Only with one of these do the tags lay the text out. Otherwise its own line breaks do.
	layoutPattern    = regexp.MustCompile(`(?i)</?(?:` + strings.Join(slices.Concat(lineTags, blockTags), "|") + `)[\s/>]`)
	referencePattern = regexp.MustCompile(`&#?\w+;`)
	spaces           = regexp.MustCompile(` +`)
	lineBreaks       = regexp.MustCompile(`[ \x{a0}]*\n[\n \x{a0}]*`)
)

var escapedBrackets = strings.NewReplacer("&lt;", "<", "&gt;", ">")

// FromHTML returns a cell without its HTML, but with its paragraphs.
func FromHTML(cell string) string {
	if !strings.ContainsAny(cell, "<&") {
		return cell
	}
	if !strings.Contains(cell, "<") && tagPattern.MatchString(escapedBrackets.Replace(cell)) {
		cell = html.UnescapeString(cell) // the export has escaped its HTML
	}
	if tagPattern.MatchString(cell) {
		cell = stripTags(cell)
	}
	return Text(referencePattern.ReplaceAllStringFunc(cell, resolveReference))
}

// EscapeHTML returns a cell that FromHTML makes into text.
func EscapeHTML(text string) string {
	if FromHTML(text) == text {
		return text
	}
	return strings.NewReplacer("&", "&amp;", "<", "&#60;").Replace(text)
}

func resolveReference(reference string) string {
	resolved := html.UnescapeString(reference)
	if resolved != ";" && strings.HasSuffix(resolved, ";") { // only its start is a name, as in &notes;
		return reference
	}
	return resolved
}

// stripTags leaves character references, and tags that it does not know, as they are.
func stripTags(cell string) string {
	if layoutPattern.MatchString(cell) {
		cell = strings.ReplaceAll(emptyLine.ReplaceAllString(cell, "<p>"), "\n", " ")
	}
	for range 2 { // as one match may use up the start of the next
		cell = strayBracket.ReplaceAllString(cell, "&lt;$1$2")
	}
	var text strings.Builder
	inCode := false
	tokens := html.NewTokenizer(strings.NewReader(cell))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch tag := string(name); {
		case tag == "script" || tag == "style":
			inCode = kind == html.StartTagToken
		case inCode || kind == html.CommentToken:
		case slices.Contains(blockTags, tag):
			text.WriteString("\n\n")
		case tag == "br", slices.Contains(lineTags, tag) && !strings.HasSuffix(strings.TrimRight(text.String(), " "), "\n"):
			text.WriteString("\n")
		case tag == "td" || tag == "th":
			text.WriteString(" ")
		case !slices.Contains(inlineTags, tag) && !slices.Contains(lineTags, tag):
			tokens.NextIsNotRawText()
			text.WriteString(raw)
		}
	}

	return tidyLines(strings.ReplaceAll(text.String(), "&nbsp;", "\u00a0"))
}

// tidyLines leaves single spaces, and at most one empty line between two others.
func tidyLines(text string) string {
	return lineBreaks.ReplaceAllStringFunc(spaces.ReplaceAllString(text, " "), func(gap string) string {
		return strings.Repeat("\n", min(2, strings.Count(gap, "\n")))
	})
}
