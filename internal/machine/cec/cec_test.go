package cec

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

var twoSockets = fstest.MapFS{"dev/cec0": {}, "dev/cec1": {}}

// standIn puts a cec-ctl on PATH, whose first adapter has nothing plugged in. It returns
// a function for the commands that it was given, other than questions.
func standIn(t *testing.T, address, onSending string) (commands func() string) {
	t.Helper()
	dir := t.TempDir()
	script := `#!/bin/sh
[ "$2" = /dev/cec0 ] && address=f.f.f.f || address=` + address + `
printf 'Driver Info:\n\tPhysical Address           : %s\n' $address
[ $# = 2 ] || echo "$*" >>"$0.log"
case "$3" in --to) [ "$2" = /dev/cec0 ] && echo 'Tx, Not Acknowledged (4), Max Retries' || ` + onSending + `;; esac
`
	if err := os.WriteFile(filepath.Join(dir, Program), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return func() string {
		log, _ := os.ReadFile(filepath.Join(dir, Program+".log"))
		return string(log)
	}
}

func TestMessages(t *testing.T) {
	for _, c := range []struct {
		name, address, onSending string
		standby                  bool
		wantLast, wantErr        string
	}{
		{"standby", "2.0.0.0", "true", true, "/dev/cec1 --to 0 --standby", ""},
		{"waking", "2.0.0.0", "true", false, "/dev/cec1 --to 0 --image-view-on\n--device /dev/cec1 --active-source phys-addr=2.0.0.0", ""},
		{"waking one that has dropped hotplug", "f.f.f.f", "true", false, "/dev/cec1 --to 0 --image-view-on", "not yet awake"},
		{"a monitor", "1.0.0.0", "echo 'Tx, Not Acknowledged (4), Max Retries'", true, "--standby", "no television answers"},
		{"a fault", "1.0.0.0", "{ echo Device busy; exit 1; }", true, "--standby", "Device busy"},
	} {
		t.Run(c.name, func(t *testing.T) {
			commands := standIn(t, c.address, c.onSending)
			err := SetStandby(t.Context(), twoSockets, c.standby)
			if (err == nil) != (c.wantErr == "") || err != nil && !strings.Contains(err.Error(), c.wantErr) {
				t.Errorf("error %v, want %q", err, c.wantErr)
			}
			if got := commands(); !strings.HasSuffix(got, c.wantLast+"\n") || !strings.Contains(got, "/dev/cec1 --playback") {
				t.Errorf("it ran:\n%s", got)
			}
		})
	}
}

func TestAnHDMIInputIsLeftAlone(t *testing.T) {
	commands := standIn(t, "0.0.0.0", "true")
	if err := SetStandby(t.Context(), twoSockets, false); err == nil || strings.Contains(commands(), "cec1") {
		t.Errorf("error %v, after:\n%s", err, commands())
	}
}

func TestAProgramThatHangsIsStopped(t *testing.T) {
	standIn(t, "1.0.0.0", "exec sleep 3600")
	ctx, cancel := context.WithTimeout(t.Context(), timeout/50)
	defer cancel()
	if err := SetStandby(ctx, twoSockets, true); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error %v", err)
	}
}

func TestTheProgramIsNeededOnlyWithAnAdapter(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := SetStandby(t.Context(), fstest.MapFS{}, true); err != nil {
		t.Errorf("with no adapter: %v", err)
	}
	if err := SetStandby(t.Context(), twoSockets, true); err == nil || !strings.Contains(err.Error(), "v4l-utils") {
		t.Errorf("with no program: %v", err)
	}
}
