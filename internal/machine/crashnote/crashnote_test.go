package crashnote

import (
	"slices"
	"testing"
)

func TestOnlyANameNotedAtTwoCrashesIsBlamed(t *testing.T) {
	dir := t.TempDir()
	start := func(culprits ...string) Notes {
		t.Helper()
		n, err := Open(dir)
		if got := n.Culprits(); err != nil || !slices.Equal(got, culprits) {
			t.Fatalf("the culprits are %q (%v), want %q", got, err, culprits)
		}
		return n
	}
	n := start()
	n.Screen.Hold("a longer name")
	n.Screen.Hold("bad/one")
	n.Painter.Hold("bad/one")
	n.Library.Hold("bystander")

	n = start()
	n.Library.Hold("bystander")
	n.Close()

	n = start()
	n.Library.Hold("bystander")
	n.Library.Release()
	n.Painter.Hold("bad/one")

	start("bad/one")
	start("bad/one").Settled("bad/one")
	start()
}
