// Package doctor checks that a machine can run the exhibit, with the
// permissions of whoever calls it. It claims no device, so a running kiosk
// plays on.
package doctor

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/sound/voice"
)

// A Finding is the outcome of one check.
type Finding struct {
	Part    string
	Verdict Verdict
	Detail  string
	Remedy  string // for every failure
}

// String is a line of a table, with any remedy on a second.
func (f Finding) String() string {
	line := fmt.Sprintf("%-6s  %-9s  %s", f.Verdict, f.Part, f.Detail)
	if f.Verdict == Failed {
		line += fmt.Sprintf("\n%19s%s", "", f.Remedy)
	}
	return line
}

// A Verdict says whether a Finding needs anybody to act.
type Verdict string

// Optional hardware that is absent gets a Note.
const (
	OK     Verdict = "ok"
	Note   Verdict = "note"
	Failed Verdict = "FAILED"
)

func ok(format string, args ...any) Finding {
	return Finding{Verdict: OK, Detail: fmt.Sprintf(format, args...)}
}

func note(format string, args ...any) Finding {
	return Finding{Verdict: Note, Detail: fmt.Sprintf(format, args...)}
}

func failed(remedy, format string, args ...any) Finding {
	return Finding{Verdict: Failed, Detail: fmt.Sprintf(format, args...), Remedy: remedy}
}

// Examine reports each finding as it is made, since some take seconds.
func Examine(ctx context.Context, s settings.Settings, report func(Finding)) {
	h := hardware{root: os.DirFS("/"), mayUse: mayReadAndWrite}
	status := machine.Read(s.Data)
	unit := readUnit(ctx)
	for _, check := range []struct {
		part string
		run  func() Finding
	}{
		{"display", func() Finding { return h.display(s.Connector) }},
		{"graphics", h.graphics},
		{"backlight", h.backlight},
		{"standby", func() Finding { return h.standby(s.Standby) }},
		{"touch", func() Finding { return h.touch(s.Buttons.Enabled) }},
		{"GPIO", func() Finding { return h.buttons(s.Buttons, gpioLines) }},
		{"sound", func() Finding { return h.sound(s.Sound.Output) }},
		{"speech", func() Finding { return h.speech(s, voice.Check) }},
		{"power", func() Finding { return power(status) }},
		{"clock", func() Finding { return clock(s.Hours, machine.Now) }},
		{"libvips", func() Finding { return libvips(ctx) }},
		{"storage", func() Finding { return storage(s.Data, s.Pictures, status) }},
		{"service", func() Finding { return unit.service(s.Pictures) }},
		{"helper", func() Finding { return unit.helper(func() error { return helper.Ping(ctx) }) }},
		{"hotspot", func() Finding {
			radio, err := wifi.FindRadio(ctx)
			return hotspot(radio, err, s.WiFiCountry)
		}},
	} {
		finding := check.run()
		finding.Part = check.part
		report(finding)
	}
}

func mayReadAndWrite(name string) bool { return unix.Access("/"+name, unix.R_OK|unix.W_OK) == nil }
