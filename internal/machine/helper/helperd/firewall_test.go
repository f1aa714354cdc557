package main

import (
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoHotspotWithoutItsFirewall(t *testing.T) {
	const listing = "echo table inet filter; echo table " + firewallTable + "; read end"
	for _, c := range []struct{ radio, nft, want string }{
		{"wlan0", listing, ""},
		{"wlan0", "echo Error: File exists >&2; " + listing, "nft: Error: File exists"},
		{"wlan0", "exit 1", "nft stopped"},
		{`a" accept`, listing, "cannot name the radio"},
	} {
		programs := t.TempDir()
		t.Setenv("PATH", programs)
		if err := os.WriteFile(filepath.Join(programs, "nft"), []byte("#!/bin/sh\nread rules; read list; "+c.nft), 0o755); err != nil {
			t.Fatal(err)
		}
		wall, err := raiseFirewall(c.radio, netip.MustParseAddr("10.42.0.1"))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives %v", c, err)
		}
		if err == nil {
			wall.lower()
		}
	}
}
