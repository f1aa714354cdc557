package kiosk

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"puzzlekiosk/internal/kiosk/doctor"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/recentlog"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
)

// keepRecentLog returns a logger that also writes to the log that a report has. Only the service has a folder for one.
func keepRecentLog(log *slog.Logger) (*slog.Logger, func() string) {
	none := func() string { return "None is kept.\n" }
	dir := os.Getenv("RUNTIME_DIRECTORY")
	if dir == "" {
		return log, none
	}
	recent, err := recentlog.Open(dir)
	if err != nil {
		log.Warn("a report will have no log", "reason", err)
		return log, none
	}
	return slog.New(slog.NewMultiHandler(log.Handler(), slog.NewTextHandler(recent, nil))), recent.Text
}

// report describes the kiosk for someone who is asked to mend it. The PIN and the password are in none of its sources.
func report(ctx context.Context, current settings.Settings, status staff.Status, log string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Puzzle Kiosk %s\n%s\nSwitched on for %v\n", status.Version, machine.Describe(), machine.Uptime().Truncate(time.Second))

	text.WriteString("\n# Doctor\n\n")
	doctor.Examine(ctx, current, func(f doctor.Finding) { fmt.Fprintln(&text, f) })

	fmt.Fprintf(&text, "\n# Exhibit\n\nFiles: %d. On show: %d. Problems: %d.\n", len(status.Pictures), status.OnShow, len(status.Problems))
	for _, problem := range status.Problems {
		fmt.Fprintln(&text, problem)
	}

	text.WriteString("\n# Settings that are not the default\n\n")
	for _, key := range current.AllKeys() {
		if value := current.Value(key); current.IsSet(key.Name) {
			fmt.Fprintf(&text, "%s = %s  # %v\n", key.Name, key.Literal(value.Text), value.Source)
		}
	}
	return text.String() + "\n# Log\n\n" + log
}
