package main

import (
	"context"
	"fmt"

	"puzzlekiosk/internal/kiosk/doctor"
)

func examine(ctx context.Context, c *call) error {
	failures := 0
	doctor.Examine(ctx, c.settings, func(f doctor.Finding) {
		fmt.Fprintln(c.out, printable(f.String()))
		if f.Verdict == doctor.Failed {
			failures++
		}
	})
	fmt.Fprintf(c.out, "\nFailures: %d.\n", failures)
	if failures > 0 {
		return errReported
	}
	return nil
}
