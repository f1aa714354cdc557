package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/site"
)

// writeSite ends with status 1, as check does, if the exhibit has problems. The site is then written without what they leave out.
func writeSite(ctx context.Context, c *call) error {
	out := c.args[0]
	if files.Within(c.settings.Pictures, filepath.Join(files.Resolve(out), "index.html")) != "" {
		return fmt.Errorf("%s is in the folder of pictures, where the kiosk would take the site's for new ones", out)
	}
	service, status, err := openPrepared(ctx, c)
	if err != nil {
		return err
	}
	defer service.Close()

	progress := progressLine(c.err)
	err = service.Exhibit.Site().WriteFolder(ctx, out, site.Options{
		IsDemo:   slices.Contains(c.switches, "demo"),
		Progress: func(done, total int) { progress(fmt.Sprintf("Writing picture %d of %d", done+1, total)) },
	})
	progress("")
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "The site is in %s.\n", printable(out))
	if status.Playable == 0 {
		fmt.Fprintln(c.out, "It has the bundled pictures, as the exhibit has none to play.")
	}
	return reportProblems(c, status)
}
