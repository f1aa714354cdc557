package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/suggest"
)

// commandLine is the parsed arguments.
type commandLine struct {
	words         []string
	switches      []string // flags of a command, such as csv, rather than settings
	values        []settings.Value
	config        string
	help, version bool
}

// noValue is what pflag reports for a flag that takes no value and was given none.
// No real argument can contain a zero byte.
const noValue = "\x00"

func newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("kiosk", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "-", "_"))
	})
	flags.String("config", "", "")
	for _, key := range settings.Keys {
		flags.String(key.Name, "", "")
		if key.Kind == settings.Switch {
			flags.Lookup(key.Name).NoOptDefVal = "true"
		}
	}
	for _, name := range append(allSwitches(), "help", "version") {
		flags.Bool(name, false, "")
		flags.Lookup(name).NoOptDefVal = noValue
	}
	return flags
}

// addNamedFlags adds the flags of the translated titles and the dates' hours that args name. There are too many to add them all.
func addNamedFlags(flags *pflag.FlagSet, args []string) {
	for _, arg := range args {
		name, _, _ := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		if (settings.IsTitleKey(name) || settings.IsExceptionKey(name)) && flags.Lookup(name) == nil {
			flags.String(name, "", "")
		}
	}
}

func parseCommandLine(args []string) (commandLine, error) {
	var line commandLine
	flags := newFlagSet()
	addNamedFlags(flags, args)
	args, err := rewriteForPflag(flags, args)
	if err != nil {
		return line, err
	}
	if err := flags.ParseAll(args, line.setFlag); err != nil {
		return line, explainFlagError(flags, err)
	}
	line.words = flags.Args()
	return line, nil
}

func (line *commandLine) setFlag(flag *pflag.Flag, value string) error {
	switch {
	case flag.NoOptDefVal == noValue && value != noValue:
		return fmt.Errorf("--%s takes no value", flag.Name)
	case flag.Name == "help":
		line.help = true
	case flag.Name == "version":
		line.version = true
	case flag.Name == "config":
		line.config = value
	case flag.NoOptDefVal == noValue:
		line.switches = append(line.switches, flag.Name)
	default:
		line.values = append(line.values, settings.Value{Key: flag.Name, Text: value, Source: settings.Source{Flag: true}})
	}
	return nil
}

// rewriteForPflag adds the equals sign that pflag needs in "--sound.mute false". It refuses
// a flag with one dash, as there is none, and pflag would give -h and -test.x meanings of its own.
func rewriteForPflag(flags *pflag.FlagSet, args []string) ([]string, error) {
	var rewritten []string
	var previous *pflag.Flag // the flag that the last argument named, if it had no equals sign
	for i, arg := range args {
		var current *pflag.Flag
		switch {
		case previous != nil && previous.NoOptDefVal == "":
			rewritten = append(rewritten, arg) // a value, whatever it looks like
		case previous != nil && previous.NoOptDefVal == "true" && (arg == "true" || arg == "false"):
			rewritten[len(rewritten)-1] += "=" + arg
		case arg == "--":
			return append(rewritten, args[i:]...), nil
		case strings.HasPrefix(arg, "--"):
			current = flags.Lookup(strings.TrimPrefix(arg, "--"))
			rewritten = append(rewritten, arg)
		case strings.HasPrefix(arg, "-") && arg != "-":
			return nil, fmt.Errorf("%s: a flag starts with two dashes, and a file whose name starts with one goes after --", suggest.Clip(arg))
		default:
			rewritten = append(rewritten, arg)
		}
		previous = current
	}
	return rewritten, nil
}

func explainFlagError(flags *pflag.FlagSet, err error) error {
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return fmt.Errorf("--%s needs a value", missing.GetSpecifiedName())
	}
	var name string
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name = unknown.GetSpecifiedName()
	} else if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		name = strings.TrimPrefix(malformed.GetSpecifiedFlag(), "--")
	} else {
		return err
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	nearest, _ := suggest.Nearest(name, names)
	return fmt.Errorf("there is no flag --%s; did you mean --%s?", suggest.Clip(name), nearest)
}

func allSwitches() (names []string) {
	for _, c := range commands {
		names = append(names, c.switches...)
	}
	return names
}

func findCommand(name string) (command, error) {
	var names []string
	for _, c := range commands {
		if c.name == name {
			return c, nil
		}
		names = append(names, c.name)
	}
	nearest, _ := suggest.Nearest(name, names)
	return command{}, fmt.Errorf("there is no command %q; did you mean %q?", suggest.Clip(name), nearest)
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
	if len(args) < least || len(args) > most {
		return false
	}
	return !slices.ContainsFunc(switches, func(name string) bool { return !slices.Contains(c.switches, name) })
}

// placeholders stand for a flag's value in the help. A switch has none.
var placeholders = map[settings.Kind]string{settings.Text: " TEXT", settings.Path: " PATH", settings.Number: " N", settings.List: " A,B"}

func printHelp(w io.Writer) {
	fmt.Fprint(w, "Puzzle Kiosk turns a screen into an exhibit of picture puzzles.\n\nUsage: kiosk [COMMAND] [FLAGS]\n\nWith no command, it plays.\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %s\n      %s\n", c.synopsis(), c.help)
	}
	fmt.Fprint(w, "\nFlags:\n  --config FILE\n      The settings file to read. Each flag below overrides its key there.\n  --help, --version\n")
	for _, key := range settings.Keys {
		value := placeholders[key.Kind]
		if key.Default != "" {
			value += " (default " + key.Default + ")"
		} else {
			value += " (such as " + key.Example + ")"
		}
		fmt.Fprintf(w, "  --%s%s\n      %s\n", key.Name, value, key.Help)
	}
}
