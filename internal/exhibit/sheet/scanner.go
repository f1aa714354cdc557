package sheet

import (
	"iter"
	"regexp"
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

// line is one row of a sheet, with its cells unquoted but otherwise as written.
type line struct {
	// number is as a spreadsheet shows it.
	number int
	cells  []string
	// links are the addresses behind some of a workbook's cells, by column.
	links map[int]string
	fault fault
	// unfinished is set if the text ends in it, with no line end.
	unfinished bool
}

// fault is why a line's cells cannot be trusted to be in their columns.
type fault uint8

const (
	sound fault = iota
	openQuote
	tooWide
)

func (f fault) err() error { return [...]error{nil, errOpenQuote, errTooWide}[f] }

var (
	errOpenQuote = phrase.Errorf(`a quote (") is opened and not closed`)
	errTooWide   = phrase.Errorf("the row has more than the limit of %d cells", maxColumns)
)

// scanner splits a sheet into rows. encoding/csv cannot read these cells, which people type:
//
//	"The Wave" by Hokusai
//	"The "Wave", 1831"
//	"Sea, sky" followed by a space
//
// It refuses them, or with LazyQuotes misplaces their ends. It also lets an unclosed
// quote take in the rows below. Any cell of a row may be like these, so the scanner
// has to find the ends of all cells, and encoding/csv would have nothing left to do.
type scanner struct {
	rest          string
	number, width int // of the last row before rest
	separator     string
	// more, if set, gives the text that follows rest, and "" at its end.
	more func() string
	// isRow, if set, recognises a line that is a row of its own, and so cannot be part of a quoted cell.
	isRow func(line string) bool
}

// separatorLine tells Excel the separator, and is not shown as a row.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=."?\n`)

// lookahead, in bytes, is more than any row has that spans several lines.
const lookahead = 256 << 10

func (s *scanner) fill() {
	for s.more != nil && len(s.rest) < lookahead {
		piece := s.more()
		s.rest += piece
		if piece == "" {
			s.more = nil
		}
	}
}

// rows yields the rows that are not blank.
func (s *scanner) rows() iter.Seq[line] {
	return func(yield func(line) bool) {
		for s.fill(); s.rest != ""; s.fill() {
			first, nextLines, _ := strings.Cut(s.rest, "\n")
			if s.isBlank(first) {
				s.rest = nextLines
				s.number++
				continue
			}
			cells, after, fault := s.record(s.rest)
			if fault != sound {
				// Only this line is lost: reading goes on at the next.
				cells = s.split(first)
				after = nextLines
			}
			s.number++
			unfinished := after == "" && !strings.HasSuffix(s.rest, "\n")
			s.rest = after
			if !yield(line{number: s.number, cells: cells, fault: fault, unfinished: unfinished}) {
				return
			}
		}
	}
}

// isBlank reports whether a line has only spaces, separators and pairs of quotes.
func (s *scanner) isBlank(line string) bool {
	return strings.Trim(line, ` "`+s.separator) == "" && strings.Count(line, `"`)%2 == 0
}

// split cuts a line at every separator, whatever its quotes.
func (s *scanner) split(line string) []string {
	return strings.SplitN(strings.ReplaceAll(line, `"`, ""), s.separator, maxColumns)
}

func (s *scanner) record(text string) (cells []string, rest string, _ fault) {
	cells = make([]string, 0, s.width)
	for len(cells) < maxColumns {
		cell, after, err := s.cell(text)
		if err != nil {
			return nil, "", openQuote
		}
		cells = append(cells, cell)
		if !strings.HasPrefix(after, s.separator) {
			s.width = len(cells)
			return cells, strings.TrimPrefix(after, "\n"), sound
		}
		text = after[len(s.separator):]
	}
	return nil, "", tooWide
}

// cell reads up to the separator or line end that follows a cell.
func (s *scanner) cell(text string) (cell, rest string, err error) {
	body, quoted := strings.CutPrefix(strings.TrimLeft(text, " "), `"`)
	if quoted {
		end := undoubledQuote(body)
		if end < 0 {
			return "", "", errOpenQuote
		}
		inner := body[:end]
		rest, closed := s.boundary(body[end+1:])
		switch {
		case closed && !s.containsRow(inner):
			return strings.ReplaceAll(inner, `""`, `"`), rest, nil
		case strings.Contains(inner, "\n"), strings.HasSuffix(strings.TrimRight(inner, " "), s.separator):
			return "", "", errOpenQuote // the quote that was found opens a later cell
		case inner == "", strings.HasSuffix(inner, " "):
			return s.nested(body)
		}
		// The quotes are part of the text, as in "The Wave" by Hokusai.
	}
	end := strings.IndexAny(text, s.separator+"\n")
	if end < 0 {
		end = len(text)
	}
	return text[:end], text[end:], nil
}

// nested reads a quoted cell whose inner quotes were not doubled, as in "The so-called "Wave", 1831".
func (s *scanner) nested(body string) (cell, rest string, err error) {
	inside := false
	for i := 0; i < len(body) && body[i] != '\n'; i++ {
		if body[i] == '"' {
			if rest, closed := s.boundary(body[i+1:]); closed && !inside {
				return body[:i], rest, nil
			}
			inside = !inside
		}
	}
	return "", "", errOpenQuote
}

// boundary reports whether a cell may end where text starts, and returns text without its padding.
func (s *scanner) boundary(text string) (rest string, ok bool) {
	rest = strings.TrimLeft(text, " ")
	return rest, rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, s.separator)
}

// containsRow reports whether a later line of a quoted cell is really a row, which means that the quote was not closed.
func (s *scanner) containsRow(cell string) bool {
	_, later, _ := strings.Cut(cell, "\n")
	for line := range strings.Lines(later) {
		if s.isRow != nil && s.isRow(line) {
			return true
		}
	}
	return false
}

// undoubledQuote returns the index of the first quote that is not doubled, or -1.
func undoubledQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}
