package secrets

import (
	"os"
	"strings"
	"testing"
)

func TestSecretsAreHashedAndApart(t *testing.T) {
	f := Open(t.TempDir())
	if f.IsSet(PIN) || f.Check(PIN, "") {
		t.Fatal("there is a default PIN")
	}
	for _, bad := range []string{"", "123", "123456789", "12a4"} {
		if f.Set(PIN, bad) == nil {
			t.Errorf("%q was taken as a PIN", bad)
		}
	}
	if err := os.WriteFile(f.path, []byte("rot"), 0o600); err != nil {
		t.Fatal(err)
	}
	if f.Set(PIN, "27182818") != nil || f.Set(Password, "31415926") != nil {
		t.Fatal("not set")
	}
	data, _ := os.ReadFile(f.path)
	if !f.Check(PIN, "27182818") || f.Check(PIN, "31415926") || strings.Contains(string(data), "27182818") {
		t.Errorf("wrong, or stored in the clear: %s", data)
	}
	if kept, _ := os.ReadFile(f.path + ".damaged"); string(kept) != "rot" {
		t.Error("the damaged file was lost")
	}
	if f.Clear(PIN) != nil || f.IsSet(PIN) || !f.IsSet(Password) {
		t.Error("clearing the PIN went wrong")
	}
}
