package settings

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the shipped file and the manual's table from the table of keys")

func shippedFile() string {
	var b strings.Builder
	b.WriteString(`# Puzzle Kiosk's settings. To change one, remove the # before it, edit it, and run:
#     sudo systemctl restart puzzle-kiosk
# Each shows its default, or an example where it says "Unset" or has none.

# The format of this file.
version = ` + formatVersion + "\n")
	last := ""
	for _, key := range Keys {
		section, name := key.Split()
		if section != last {
			fmt.Fprintf(&b, "\n[%s]\n", section)
			last = section
		}
		help := regexp.MustCompile(`(.{1,96})(?: |$)`).ReplaceAllString(key.Help, "# $1\n")
		fmt.Fprintf(&b, "\n%s#%s = %s\n", help, name, key.Literal(cmp.Or(key.Default, key.Example)))
	}
	return b.String()
}

func manualTable() string {
	table := "| Key | Default | Belongs to | Meaning |\n|---|---|---|---|\n"
	for _, key := range Keys {
		value := "unset"
		if key.Default != "" {
			value = "`" + key.Literal(key.Default) + "`"
		}
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", key.Name, value, [...]string{"exhibit", "machine"}[key.Scope], key.Help)
	}
	return table
}

func TestShippedFileAndManualFollowTheTable(t *testing.T) {
	table := regexp.MustCompile(`(?m)^\| Key \|.*\n(\|.*\n)*`)
	for path, rewrite := range map[string]func(string) string{
		"../../systemd/kiosk.toml":           func(string) string { return shippedFile() },
		"../../docs/technicians/settings.md": func(old string) string { return table.ReplaceAllLiteralString(old, manualTable()) },
	} {
		old, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		want := rewrite(string(old))
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if string(old) != want || !strings.Contains(want, Keys[0].Name) {
			t.Errorf("%s is out of date; run: go test ./internal/settings -update", path)
		}
	}
}

func TestEveryShippedLineWorksUncommented(t *testing.T) {
	values, problems := parse(regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(shippedFile(), "$1"), "kiosk.toml")
	_, wrong := Defaults().With(values)
	if len(values) != len(Keys) || len(problems)+len(wrong) > 0 {
		t.Errorf("%d values for %d keys; problems %v %v", len(values), len(Keys), problems, wrong)
	}
}
