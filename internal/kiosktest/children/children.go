// Package children gives tests the programs that the kiosk starts.
package children

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Their packages.
const (
	Workbook = "puzzlekiosk/internal/exhibit/workbook/workbookd"
	Decoder  = "puzzlekiosk/internal/picture/vips/decoderd"
	Browser  = "puzzlekiosk/internal/browser"
)

// Main is a TestMain that builds some of them, and puts them on the PATH.
func Main(m *testing.M, packages ...string) {
	dir, err := os.MkdirTemp("", "children")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	for _, name := range packages {
		if name == Browser {
			run(filepath.Join(run("go", "list", "-m", "-f", "{{.Dir}}"), "internal/browser/build"), dir)
		} else {
			run("go", "build", "-ldflags=-w", "-o", dir, name)
		}
	}
	if err := os.Setenv("PATH", dir+":"+os.Getenv("PATH")); err != nil {
		log.Panic(err)
	}
	m.Run()
}

func run(program string, args ...string) (output string) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		log.Panicf("%s: %v", cmd, err)
	}
	return strings.TrimSpace(string(out))
}

// WrapDecoder puts a shell script in the place of decoderd, and returns a folder for it to use, which is its $dir.
// The script runs for each job. $job is that, and the command "decode" has the real program do it.
func WrapDecoder(t *testing.T, script string) (dir string) {
	t.Helper()
	program, err := exec.LookPath("decoderd")
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	wrapper := fmt.Sprintf("#!/bin/sh\ndir=%q\ndecode() { printf '%%s\\n' \"$job\" | %q || exit; }\nwhile read -r job; do\n%s\ndone\n", dir, program, script)
	if err := os.WriteFile(filepath.Join(dir, "decoderd"), []byte(wrapper), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}
