package settings

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// formatVersion is the file's format. A file that does not say is version 1.
const formatVersion = "1"

// maxStatementLines is the most lines that one list or text may take.
const maxStatementLines = 40

// maxFileBytes is many times the size of the shipped file, which explains every key.
const maxFileBytes = 256 << 10

// ReadFile reads a settings file. The error is for a file that cannot be read at all.
func ReadFile(path string) ([]Value, []Problem, error) {
	text, err := files.ReadText(path, maxFileBytes, files.Windows1252)
	if err != nil {
		return nil, nil, err
	}
	values, problems := parse(text.Body, path)
	return values, problems, nil
}

var errBadCharacters = phrase.Errorf("the line has characters that cannot be read; save the file as UTF-8")

var (
	sectionPattern = regexp.MustCompile(`^(\[*)\s*([\w.-]+)\s*(\]*)\s*(?:#.*)?$`)
	keyPattern     = regexp.MustCompile(`^\s*[\w.-]+[\s\pZ]*=`)
	barePattern    = regexp.MustCompile(`^([\w.-]+)\s*=\s*([^"'“”‘’\[\]{}=#\s][^"“”\[\]{}=]*?)(?:\s+#.*)?$`)
	// What word processors and Mac editors put in place of plain quotes and spaces.
	straighten = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ", "\u3000", " ")
)

// parse hands TOML one statement at a time, so that a mistake affects only its own line.
func parse(text, file string) (values []Value, problems []Problem) {
	lines := strings.Split(text, "\n")
	section := ""
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		source := Source{File: file, Line: i + 1}
		if line == "" || line[0] == '#' {
			continue
		}
		match := sectionPattern.FindStringSubmatch(line)
		if match != nil && match[1]+match[3] != "" {
			// A heading with a bracket missing still starts its section.
			section = match[2] + "."
			if match[1] != "[" || match[3] != "]" {
				problems = append(problems, Problem{source, phrase.Errorf("%q should be [%s]", suggest.Clip(line), suggest.Clip(match[2]))})
			}
			continue
		}
		table, length, err := statement(lines[i:])
		if err != nil {
			problems = append(problems, Problem{source, err})
			continue
		}
		i += length - 1
		for _, v := range flatten(section, table, source) {
			switch {
			case strings.ContainsRune(v.Key+v.Text, files.Replacement):
				problems = append(problems, Problem{source, errBadCharacters})
			case !strings.EqualFold(v.Key, "version"):
				values = append(values, v)
			case v.Text != formatVersion:
				problems = append(problems, Problem{source, phrase.Errorf("the file is version %q, and this program reads version %s", suggest.Clip(v.Text), formatVersion)})
			}
		}
	}
	return values, problems
}

// statement reads the key and value that start on the first line, and says how many lines they take.
func statement(lines []string) (table map[string]any, length int, err error) {
	first := strings.TrimSpace(lines[0])
	most := 1
	if keyPattern.MatchString(first) {
		// An unclosed list or text must not take the next setting with it.
		for most < min(len(lines), maxStatementLines) && !keyPattern.MatchString(lines[most]) {
			most++
		}
	}
	for length = 1; length <= most; length++ {
		if length > 1 && !strings.ContainsAny(lines[length-1], `]}"'`) {
			continue // nothing here could close it
		}
		text := strings.TrimSpace(strings.Join(lines[:length], "\n"))
		for _, text := range []string{text, straighten.Replace(text)} {
			var table map[string]any
			err := toml.Unmarshal([]byte(text), &table)
			if err == nil && len(table) == 1 {
				return table, length, nil
			}
		}
	}
	if match := barePattern.FindStringSubmatch(first); match != nil {
		return map[string]any{match[1]: match[2]}, 1, nil // the quotes were left out, but the meaning is plain
	}
	if strings.ContainsRune(first, files.Replacement) {
		return nil, 0, errBadCharacters
	}
	if !strings.Contains(first, "=") {
		return nil, 0, phrase.Errorf(`%q is not a setting such as level = "easy", a [section] or a # comment`, suggest.Clip(first))
	}
	return nil, 0, phrase.Errorf("cannot read %s: a value is missing, or a quote or a bracket is not closed", suggest.Clip(first))
}

// flatten turns TOML's values into the text that a flag would have.
func flatten(prefix string, table map[string]any, source Source) (values []Value) {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		switch value := table[name].(type) {
		case map[string]any:
			values = append(values, flatten(prefix+name+".", value, source)...)
		case []any:
			texts := make([]string, len(value))
			for i, item := range value {
				texts[i] = fmt.Sprint(item)
			}
			values = append(values, Value{prefix + name, strings.Join(texts, ", "), source})
		default:
			values = append(values, Value{prefix + name, fmt.Sprint(value), source})
		}
	}
	return values
}
