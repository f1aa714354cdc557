package crashnote

import (
	"slices"
	"testing"
)

func TestOnlyANameNotedAtTwoCrashesIsBlamed(t *testing.T) {
	dir := t.TempDir()
	start := func(blamed ...string) Notes {
		t.Helper()
		n, err := Open(dir)
		if got := n.Blamed(); err != nil || !slices.Equal(got, blamed) {
			t.Fatalf("the blamed are %q (%v), want %q", got, err, blamed)
		}
		return n
	}
	n := start()
	n.Screen.Set("a longer name")
	n.Screen.Set("bad/one")
	n.Painter.Set("bad/one")

	n = start()
	n.Screen.Set("bystander")
	n.Close()

	n = start()
	n.Screen.Set("bystander")
	n.Screen.Clear()
	n.Painter.Set("bad/one")

	start("bad/one")
	start("bad/one").Forget("bad/one")
	start()
}
