package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/settings"
)

// check shows a curator what the kiosk would make of their files.
func check(ctx context.Context, c *call) error {
	s := c.settings
	printSettings(c.out, s)
	var problems []error
	for _, problem := range c.problems {
		problems = append(problems, problem)
	}
	// The usual folder may not exist yet, but one that somebody named should.
	if _, err := os.Stat(s.Pictures); err != nil && s.IsSet("pictures") {
		problems = append(problems, fmt.Errorf("the pictures folder cannot be opened: %w", err))
	}
	if _, _, err := languages(s); err != nil {
		problems = append(problems, err)
	}
	if logo := s.LogoPath(); logo != "" {
		if _, err := pictures.LoadLogo(ctx, logo); err != nil {
			problems = append(problems, err)
		}
	}
	cache, err := pictures.OpenCache(s.Data)
	if err != nil {
		problems = append(problems, fmt.Errorf("the data folder cannot be written, so pictures are prepared again at each start: %w", err))
	}

	progress := progressLine(c.err)
	survey, err := pictures.Check(ctx, pictures.NewStore(s.Pictures, cache, s.LogoPath, c.store.CaptionsEncoding), func(done, total int, name string) {
		progress(fmt.Sprintf("Reading %d of %d: %.50s", done+1, total, printable(name)))
	})
	progress("")
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "\nPictures in %s\n", printable(s.Pictures))
	for _, item := range survey.Items {
		printItem(c.out, item)
		if item.Err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", item.Name, item.Err))
		}
	}
	playable := len(survey.Playable())
	if playable == 0 {
		fmt.Fprintln(c.out, "  There is none to play, so the bundled pictures are shown.")
	}

	for _, note := range survey.Notes {
		fmt.Fprintf(c.out, "\nNote: %s\n", printable(note))
	}

	problems = append(problems, survey.Problems...)
	fmt.Fprintf(c.out, "\nPictures to play: %d. Problems: %d.\n", playable, len(problems))
	for _, problem := range problems {
		fmt.Fprintln(c.err, "kiosk:", printable(problem.Error()))
	}
	if len(problems) > 0 {
		return errReported
	}
	return nil
}

func printSettings(w io.Writer, s settings.Settings) {
	fmt.Fprintln(w, "Settings")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, key := range settings.Keys {
		value := s.Value(key)
		source := value.Source
		source.Line = 0 // lines are for problems; the same settings should print the same
		fmt.Fprintf(table, "  %s = %s\t# %s\n", key.Name, key.Literal(value.Text), printable(source.String()))
	}
	_ = table.Flush()
}

func printItem(w io.Writer, item pictures.Item) {
	fmt.Fprintf(w, "  %s\n", printable(item.Name))
	field := func(name, text string) {
		if text != "" {
			fmt.Fprintf(w, "    %s: %s\n", name, strings.ReplaceAll(printable(text), "\n", "\n      "))
		}
	}
	if item.Err != nil {
		field("left out", item.Err.Error())
		return
	}
	if item.Hidden {
		field("left out", "it is hidden in the captions")
	}
	if item.Captions[""].Title == "" {
		field("title", "(none)")
	}
	for _, tag := range slices.Sorted(maps.Keys(item.Captions)) {
		caption, suffix := item.Captions[tag], strings.TrimSuffix("_"+tag, "_")
		field("title"+suffix, caption.Title)
		field("credit"+suffix, caption.Credit)
		field("description"+suffix, caption.Description)
	}
	if item.Crop != exhibit.Centre {
		field("crop", item.Crop.String())
	}
}

// printable keeps a name or a caption from giving orders to a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return '?'
		}
		return r
	}, text)
}

// progressLine returns a function that rewrites one line of a terminal, and does nothing elsewhere.
func progressLine(w io.Writer) func(string) {
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return func(text string) { fmt.Fprintf(w, "\r\x1b[K%s", text) }
	}
	return func(string) {}
}
