package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/suggest"
)

// commandLine is the arguments, sorted out.
type commandLine struct {
	words         []string
	switches      []string // those of some command, as against settings
	values        []settings.Value
	config        string
	help, version bool
}

// parseCommandLine takes flags before, between and after the words, which package flag does not.
func parseCommandLine(args []string) (line commandLine, _ error) {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, isFlag := strings.CutPrefix(arg, "--")
		switch {
		case arg == "--":
			line.words = append(line.words, args...)
			return line, nil
		case arg == "-h" || arg == "--help":
			line.help = true
			continue
		case arg == "--version":
			line.version = true
			continue
		case !isFlag: // even with one dash, as a file's name may have
			line.words = append(line.words, arg)
			continue
		case slices.Contains(allSwitches(), name):
			line.switches = append(line.switches, name)
			continue
		}

		name, value, hasValue := strings.Cut(name, "=")
		key, err := findFlag(name)
		switch {
		case err != nil:
			return line, err
		case hasValue:
		case key.Kind == settings.Switch && (len(args) == 0 || args[0] != "true" && args[0] != "false"):
			value = "true"
		case len(args) == 0:
			return line, fmt.Errorf("--%s needs a value", name)
		default:
			value, args = args[0], args[1:]
		}
		if key.Name == "config" {
			line.config = value
		} else {
			line.values = append(line.values, settings.Value{Key: key.Name, Text: value, Source: settings.Source{Flag: true}})
		}
	}
	return line, nil
}

func allSwitches() (names []string) {
	for _, c := range commands {
		names = append(names, c.switches...)
	}
	return names
}

// synopsis is how the command is typed.
func (c command) synopsis() string {
	text := c.name
	for _, name := range c.switches {
		text += " [--" + name + "]"
	}
	return strings.TrimSpace(text + " " + c.usage)
}

// accepts reports whether the command can be given these arguments and switches.
func (c command) accepts(args, switches []string) bool {
	least, most := c.arguments[0], c.arguments[1]
	return len(args) >= least && (most < 0 || len(args) <= most) &&
		!slices.ContainsFunc(switches, func(name string) bool { return !slices.Contains(c.switches, name) })
}

func findFlag(name string) (settings.Key, error) {
	names := append(allSwitches(), "help", "version")
	if slices.Contains(names, name) {
		return settings.Key{}, fmt.Errorf("--%s takes no value", name)
	}
	for _, key := range append(slices.Clone(settings.Keys), settings.Key{Name: "config"}) {
		if key.Name == strings.ReplaceAll(name, "-", "_") {
			return key, nil
		}
		names = append(names, key.Name)
	}
	nearest, _ := suggest.Nearest(name, names)
	return settings.Key{}, fmt.Errorf("there is no flag --%s; did you mean --%s?", suggest.Clip(name), nearest)
}

func printHelp(w io.Writer) {
	fmt.Fprint(w, "Puzzle Kiosk turns a screen into an exhibit of picture puzzles.\n\nUsage: kiosk [COMMAND] [FLAGS]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %s\n      %s\n", c.synopsis(), c.help)
	}
	fmt.Fprint(w, "\nFlags:\n  --config FILE\n      The settings file to read. Each flag below overrides its key there.\n  --help, --version\n")
	for _, key := range settings.Keys {
		value := [...]string{settings.Text: " TEXT", settings.Path: " PATH", settings.Number: " N", settings.Switch: "", settings.List: " A,B"}[key.Kind]
		if key.Default != "" {
			value += " (default " + key.Default + ")"
		} else {
			value += " (such as " + key.Example + ")"
		}
		fmt.Fprintf(w, "  --%s%s\n      %s\n", key.Name, value, key.Help)
	}
}
