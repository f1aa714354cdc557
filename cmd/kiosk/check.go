package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
)

// check shows a curator what the kiosk would make of their files. It may run beside a kiosk.
func check(ctx context.Context, c *call) error {
	printSettings(c.out, c.settings)
	service, status, err := openPrepared(ctx, c)
	if err != nil {
		return err
	}
	defer service.Close()

	fmt.Fprintf(c.out, "\nPictures in %s\n", printable(c.settings.Pictures))
	for _, entry := range status.Pictures {
		printEntry(c.out, entry)
	}
	if status.Playable == 0 {
		fmt.Fprintln(c.out, "  There is none to play, so the bundled pictures are shown.")
	}
	for _, warning := range status.Warnings {
		fmt.Fprintf(c.out, "\nWarning: %s\n", printable(warning.Error()))
	}
	for _, note := range slices.Concat(status.SheetNotes, status.MachineNotes) {
		fmt.Fprintf(c.out, "\nNote: %s\n", printable(note.String()))
	}

	fmt.Fprintln(c.out)
	return reportProblems(c, status)
}

// openPrepared opens the exhibit read-only, and prepares all its pictures.
func openPrepared(ctx context.Context, c *call) (*staff.Service, staff.Status, error) {
	service, err := staff.Open(staff.Options{Settings: c.store, Hardware: staff.RealHardware(), Log: slog.New(slog.DiscardHandler), ReadOnly: true})
	if err != nil {
		return nil, staff.Status{}, err
	}
	progress := progressLine(c.err)
	defer progress("")
	status, err := service.Check(ctx, func(backlog exhibit.Backlog, name string) {
		progress(fmt.Sprintf("%v %.20s", backlog.Phrase(), printable(name)))
	})
	if err != nil {
		return nil, status, errors.Join(err, service.Close())
	}
	return service, status, nil
}

func reportProblems(c *call, status staff.Status) error {
	// The machine that checks an exhibit need not be the one that will show it. Its problems are for kiosk doctor.
	problems := status.ProblemsWith(staff.TopicSettings, staff.TopicFolder, staff.TopicPicture)
	fmt.Fprintf(c.out, "Pictures to play: %d. Problems: %d.\n", status.Playable, len(problems))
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
	for _, key := range s.AllKeys() {
		value := s.Value(key)
		source := value.Source
		source.Line = 0 // lines are for problems; the same settings should print the same
		fmt.Fprintf(table, "  %s = %s\t# %s\n", key.Name, key.Literal(value.Text), printable(source.String()))
	}
	_ = table.Flush()
}

var whyHidden = map[exhibit.Hider]string{
	exhibit.ByStaff: "it is hidden by staff", exhibit.BySheet: "it is hidden by a sheet", exhibit.AsLogo: "it was the logo, so it is hidden",
}

func printEntry(w io.Writer, entry exhibit.Entry) {
	fmt.Fprintf(w, "  %s\n", printable(entry.Name))
	field := func(name, text string) {
		if text != "" {
			fmt.Fprintf(w, "    %s: %s\n", name, strings.ReplaceAll(printable(text), "\n", "\n      "))
		}
	}
	if entry.Err != nil {
		field("left out", entry.Err.Error())
		return
	}
	field("left out", whyHidden[entry.HiddenBy])
	if entry.Captions[""].Title == "" {
		field("title", "(none)")
	}
	for _, tag := range slices.Sorted(maps.Keys(entry.Captions)) {
		caption, suffix := entry.Captions[tag], strings.TrimSuffix("_"+tag, "_")
		field("title"+suffix, caption.Title)
		field("credit"+suffix, caption.Credit)
		field("description"+suffix, caption.Description)
		field("where"+suffix, caption.Where)
		field("link"+suffix, caption.Link)
		field("alt"+suffix, caption.Alt)
	}
	field("from", entry.CaptionSource)
	for _, detail := range entry.Details {
		field("detail", fmt.Sprintf("at %v, %v", detail.X, detail.Y))
		for _, tag := range slices.Sorted(maps.Keys(detail.Captions)) {
			suffix := strings.TrimSuffix("_"+tag, "_")
			field("  title"+suffix, detail.Captions[tag].Title)
			field("  text"+suffix, detail.Captions[tag].Description)
		}
	}
	if entry.Crop != exhibit.Unset {
		field("crop", entry.Crop.String())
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
