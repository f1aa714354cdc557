package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// clean returns the text that a cell stands for.
func clean(cell string) string {
	cell = plain.Text(cell)
	if cell == "NULL" || cell == `\N` { // a database's empty cell
		return ""
	}
	if looksLikeFormula(cell) {
		return strings.TrimPrefix(cell, "'") // added by escapeFormula
	}
	return cell
}

// escapeFormula stops a spreadsheet from running a cell as a formula. clean reverses it.
func escapeFormula(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	return text != "" && strings.ContainsAny(text[:1], "=+-@")
}

var formulaErrors = []string{"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}

var errUnsaved = phrase.Errorf("it is a formula with no saved value; open the workbook in a spreadsheet, and save it again")

func lostItsLetters(text string) bool {
	return strings.Contains(text, "??") && !strings.ContainsFunc(text, unicode.IsLetter)
}

func checkText(text string) error {
	length := utf8.RuneCountInString(text)
	switch {
	case length > exhibit.MaxCaption:
		return phrase.Errorf("it has %d characters, and the limit is %d", length, exhibit.MaxCaption)
	case text == workbook.Unsaved:
		return errUnsaved
	case slices.Contains(formulaErrors, text):
		return phrase.Errorf("%s is a spreadsheet's error, not a caption", text)
	case lostItsLetters(text):
		return phrase.Errorf("its letters became question marks when the sheet was saved; type them again, and %v", saveAsCSV)
	}
	return nil
}

var (
	numberPattern = regexp.MustCompile(`^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?$`)
	// 1,250 and 1.250 are each a thousand in some countries and one in others.
	ambiguousPattern = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	// Numbers whose first separator must be for thousands: it is a space or an apostrophe,
	// it is repeated, or a decimal separator follows it.
	groupedPattern = regexp.MustCompile(`^[+-]?\d{1,3}(?:(?:[ '’]\d{3})+(?:[.,]\d+)?|(?:,\d{3})+(?:\.\d+|,\d{3})|(?:\.\d{3})+(?:,\d+|\.\d{3}))$`)
)

func parseOrder(text string) (float64, error) {
	if whole, err := strconv.Atoi(text); err == nil {
		return float64(whole), nil
	}
	digits := strings.ReplaceAll(norm.NFKC.String(strings.TrimPrefix(text, "'")), "−", "-")
	if ambiguousPattern.MatchString(digits) {
		return Unordered, phrase.Errorf("%q could be thousands or a fraction; write it without the separator", text)
	}
	if groupedPattern.MatchString(digits) {
		mark, _ := utf8.DecodeRuneInString(strings.TrimLeft(digits, "+-0123456789"))
		digits = strings.ReplaceAll(digits, string(mark), "")
	}
	number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || !numberPattern.MatchString(digits) {
		return Unordered, phrase.Errorf("%q is not a number", suggest.Clip(text))
	}
	return number, nil
}
