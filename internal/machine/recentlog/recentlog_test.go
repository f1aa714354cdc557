package recentlog

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func open(t *testing.T, dir string) *Log {
	t.Helper()
	l, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestOnlyTheEndIsKept(t *testing.T) {
	l := open(t, t.TempDir())
	for i := range 10_000 {
		fmt.Fprintf(l, "%60d\n", i)
	}
	text := l.Text()
	if len(text) < maxBytes || len(text) > 2*maxBytes+200 || !strings.HasSuffix(text, " 9999\n") {
		t.Errorf("it has %d bytes, and ends %q", len(text), text[len(text)-20:])
	}
}

func TestTheNextRunSeesACrash(t *testing.T) {
	const crashIn = "RECENTLOG_CRASH_IN"
	if dir := os.Getenv(crashIn); dir != "" {
		fmt.Fprintln(open(t, dir), "the last words")
		panic("a bad picture")
	}
	dir := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), crashIn+"="+dir)
	if child.Run() == nil {
		t.Fatal("it did not crash")
	}
	if text := open(t, dir).Text(); !strings.HasPrefix(text, "the last words\n") || !strings.Contains(text, "a bad picture") {
		t.Errorf("the log is %q", text)
	}
}
