package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"puzzlekiosk/internal/stats"
)

func printStats(ctx context.Context, c *call) error {
	db := stats.Open(c.settings.Data, c.log)
	if slices.Contains(c.switches, "csv") {
		return db.WriteCSV(ctx, c.out)
	}
	s, err := db.Summary(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Plays: %d. Won: %d.\n", s.Total, s.Won)
	if s.Raced > 0 {
		fmt.Fprintf(table, "Played in races: %d.\n", s.Raced)
	}
	section := func(title string, counts []stats.Count) {
		if len(counts) > 0 {
			fmt.Fprintf(table, "\n%s\tPlays\tWon\n", title)
		}
		for _, count := range counts {
			fmt.Fprintf(table, "  %s\t%d\t%d%%\n", strings.ReplaceAll(printable(count.Name), "\n", " "), count.Plays, count.PercentWon())
		}
	}
	section("Latest days", s.Days)
	section("Power-ons with no clock, latest first", s.PowerOns)
	section("Levels", s.Levels)
	section("Favourite pictures", s.Favourites)
	return table.Flush()
}
