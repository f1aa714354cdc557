package main

import (
	"fmt"
	"strings"
	"testing"
)

// summary prints a command line as its words, then its switches, settings and other flags.
func summary(line commandLine) string {
	parts := line.words
	for _, name := range line.switches {
		parts = append(parts, "+"+name)
	}
	for _, v := range line.values {
		parts = append(parts, v.Key+":"+v.Text)
	}
	if line.config != "" {
		parts = append(parts, "config:"+line.config)
	}
	if line.help {
		parts = append(parts, "+help")
	}
	if line.version {
		parts = append(parts, "+version")
	}
	return strings.Join(parts, " ")
}

func TestEverySpellingOfAFlag(t *testing.T) {
	for args, want := range map[string]string{
		"--seed 1 prepare --rotate 90 in out --reach 50": "prepare in out seed:1 rotate:90 reach:50",
		"--idle-seconds 5 --turn_seconds 6":              "idle_seconds:5 turn_seconds:6",
		"--look.title=a=b --size=":                       "look.title:a=b size:",
		"--rotate 90 --rotate 180":                       "rotate:90 rotate:180",
		"--config a --config=b":                          "config:b",

		"--sound.mute":                    "sound.mute:true",
		"--sound.mute check":              "check sound.mute:true",
		"--sound.mute true check":         "check sound.mute:true",
		"--buttons.active-high false":     "buttons.active_high:false",
		"--sound.mute=no false":           "false sound.mute:no",
		"--sound.mute false true":         "true sound.mute:false",
		"--csv stats":                     "stats +csv",
		"stats --csv true":                "stats true +csv",
		"check --help --version":          "check +help +version",
		"prepare -- -x.jpg out.png":       "prepare -x.jpg out.png",
		"--calibration -1,0,1,0,1,0":      "calibration:-1,0,1,0,1,0",
		"--look.title -h":                 "look.title:-h",
		"--look.title -- check":           "check look.title:--",
		"--look.title --sound.mute false": "false look.title:--sound.mute",
		"a -- -h --sound.mute false --":   "a -h --sound.mute false --",
	} {
		line, err := parseCommandLine(strings.Fields(args))
		if got := summary(line); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", args, got, err, want)
		}
	}
}

func TestAWrongFlagIsExplained(t *testing.T) {
	for args, want := range map[string]string{
		"--rotat=90":                  "there is no flag --rotat; did you mean --rotate?",
		"---rotate 90":                "there is no flag ---rotate; did you mean --rotate?",
		"stats --cvs":                 "did you mean --csv?",
		"--idle-seconds":              "--idle-seconds needs a value",
		"--config":                    "--config needs a value",
		"stats --csv=true":            "--csv takes no value",
		"--help=":                     "--help takes no value",
		"check --csv":                 "usage: kiosk check",
		"-rotate 90":                  "-rotate: a flag starts with two dashes",
		"prepare -test.png out.png":   "a file whose name starts with one goes after --",
		"--csv":                       "usage: kiosk [COMMAND] [FLAGS]",
		"--captions-encoding klingon": `--captions_encoding: "klingon" is not a known code page, such as shift_jis`,
	} {
		status, stdout, stderr := runCommand(t, "", strings.Fields(args)...)
		if status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q, %q; want %q", args, status, stdout, stderr, want)
		}
	}
}

func FuzzCommandLine(f *testing.F) {
	f.Add("check --config a --look.title_fr=b --sound.mute -- -c")
	f.Add("stats --csv --Rotate 90 --help")
	f.Fuzz(func(t *testing.T, text string) {
		line, err := parseCommandLine(strings.Fields(strings.ReplaceAll(text, "\x00", ""))) // no argument can have that byte
		if said := fmt.Sprint(summary(line), err); strings.Contains(said, "\x00") {
			t.Errorf("a marker shows in %q", said)
		}
	})
}
