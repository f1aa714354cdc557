// Kiosk turns a screen into a museum exhibit of picture puzzles.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
)

// version is set by the Makefile.
var version = "development"

// command is one thing that the program can be asked to do.
type command struct {
	name, usage, help string
	// usesData is whether, under sudo, it runs as the service's user.
	usesData bool
	// arguments is the least and the most that it takes.
	arguments [2]int
	// switches are its own flags, which take no value and are not settings.
	switches []string
	run      func(context.Context, *call) error
}

// play is what happens with no command.
var play = command{usage: "[COMMAND] [FLAGS]", usesData: true, run: runKiosk}

var commands = []command{
	{name: "check", help: "print the settings in force, and each picture's caption or why it is left out", usesData: true, run: check},
	{name: "doctor", help: "check the hardware and the service, and give a remedy for each failure", usesData: true, run: examine},
	{
		name: "stats", switches: []string{"csv"}, usesData: true, run: printStats,
		help: "print how much has been played, or with --csv, every play for a spreadsheet",
	},
	{name: "bench", help: "play a scripted minute on the screen, and print frame times, dropped frames and memory", usesData: true, run: bench},
	{name: "calibrate", help: "have the running kiosk calibrate its touch panel", usesData: true, run: calibrate},
	{name: "pin", help: "set the staff PIN, asking for it or reading standard input", usesData: true, run: setSecret(secrets.PIN)},
	{name: "password", help: "set the staff page's password, likewise", usesData: true, run: setSecret(secrets.Password)},
	{
		name: "site", usage: "OUT", arguments: [2]int{1, 1}, switches: []string{"demo"}, usesData: true, run: writeSite,
		help: "write the exhibit as a folder for any web server; with --demo, anyone can add their own photos there",
	},
	{name: "prepare", usage: "IN OUT.png", help: "write the square of a picture that the puzzle would show", arguments: [2]int{2, 2}, run: prepare},
	{
		name: "solve", usage: "[BOARD]", arguments: [2]int{0, 1}, run: solve,
		help: `print a shortest solution of "8 6 7/2 5 4/3 0 1", or of each line of standard input`,
	},
}

// call is what a command is given.
type call struct {
	args     []string
	switches []string
	store    *settings.Store
	settings settings.Settings // as they were at the start

	in       io.Reader
	out, err io.Writer
	log      *slog.Logger
}

// errReported ends a command with status 1 when it has already said why.
var errReported = errors.New("already reported")

// usageError ends a command with status 2.
type usageError struct{ error }

func main() {
	os.Exit(run(context.Background(), os.Args[1:], &call{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

func run(ctx context.Context, args []string, c *call) (status int) {
	c.log = slog.New(slog.NewTextHandler(c.err, nil))
	err := dispatch(ctx, args, c)
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(usageError)):
		fmt.Fprintf(c.err, "kiosk: %v\nRun kiosk --help for the commands and flags.\n", err)
		return 2
	case !errors.Is(err, errReported):
		fmt.Fprintln(c.err, "kiosk:", err)
	}
	return 1
}

func dispatch(ctx context.Context, args []string, c *call) error {
	line, err := parseCommandLine(args)
	switch {
	case err != nil:
		return usageError{err}
	case line.help:
		printHelp(c.out)
		return nil
	case line.version:
		fmt.Fprintln(c.out, "kiosk", version)
		return nil
	}
	cmd := play
	if len(line.words) > 0 {
		cmd, err = findCommand(line.words[0])
		if err != nil {
			return usageError{err}
		}
		c.args = line.words[1:]
	}
	c.switches = line.switches
	if !cmd.accepts(c.args, c.switches) {
		return usageError{fmt.Errorf("usage: kiosk %s", cmd.synopsis())}
	}
	home := findHome()
	c.store, err = home.load(line)
	if err != nil {
		return err
	}
	c.settings = c.store.Current()
	if cmd.usesData {
		if err := home.dropPrivileges(); err != nil {
			return err
		}
	}
	return cmd.run(ctx, c)
}
