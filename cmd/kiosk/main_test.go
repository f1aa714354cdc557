package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// runCommand runs a command line as an ordinary user with no settings file.
func runCommand(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	var out, err strings.Builder
	status = run(t.Context(), args, &call{in: strings.NewReader(stdin), out: &out, err: &err})
	return status, out.String(), err.String()
}

func TestCommandLines(t *testing.T) {
	for _, c := range []struct {
		args           []string
		stdin          string
		status         int
		stdout, stderr string
	}{
		{[]string{"solve", "8 6 7/2 5 4/3 0 1"}, "", 0, `^31 [UDLR]{31}\n$`, `^$`},
		{[]string{"--seed", "3", "solve", "1 2/0 3", "--rotate=90"}, "", 0, `^1 L\n$`, `^$`},
		{[]string{"solve", "2 1/3 0"}, "", 1, `^$`, `unsolvable`},
		{[]string{"solve", "1 1/3 0"}, "", 1, `^$`, `1 appears twice`},
		{[]string{"solve"}, "\ufeff1 2/3 0\r\n\r\nnonsense\r\n1 0/3 2", 1, `^0\n1 U\n$`, `line 3: malformed`},
		{[]string{"solve", "1", "2/0", "3"}, "", 2, `^$`, `usage: kiosk solve \[BOARD\]`},
		{[]string{"slove"}, "", 2, `^$`, `did you mean "solve"`},
		{[]string{"--rotat", "90"}, "", 2, `^$`, `did you mean --rotate`},
		{[]string{"--rotate", "45"}, "", 2, `^$`, `--rotate: "45" is not one of 0, 90, 180, 270`},
		{[]string{"--size", "7x7"}, "", 2, `^$`, `each side must be 2 to 6`},
		{[]string{"--level"}, "", 2, `^$`, `--level needs a value`},
		{[]string{"--config", "/no/such.toml"}, "", 1, `^$`, `no settings file /no/such.toml`},
		{[]string{"--version"}, "", 0, `^kiosk \S+\n$`, `^$`},
		{[]string{"solve", "--help"}, "", 0, `(?s)solve.*--buttons.enabled`, `^$`},
	} {
		status, stdout, stderr := runCommand(t, c.stdin, c.args...)
		if status != c.status || !regexp.MustCompile(c.stdout).MatchString(stdout) || !regexp.MustCompile(c.stderr).MatchString(stderr) {
			t.Errorf("kiosk %q: status %d\nstdout: %s\nstderr: %s", c.args, status, stdout, stderr)
		}
	}
}

func TestFlagsOverrideTheFile(t *testing.T) {
	h := home{config: filepath.Join(t.TempDir(), "kiosk.toml"), data: "/data"}
	if err := os.WriteFile(h.config, []byte("rotate = 90\nscreen_inches = 10\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	line, _ := parseCommandLine([]string{"--rotate", "180", "--buttons.enabled"})
	store, err := h.load(line)
	if err != nil {
		t.Fatal(err)
	}
	s, problems := store.Current(), store.Problems()
	if len(problems) > 0 || s.Rotate != 180 || s.ScreenInches != 10 || !s.Buttons.Enabled || s.Pictures != "/data/pictures" {
		t.Errorf("got %+v, %v", s, problems)
	}
}
