// Package alsa lists a machine's sound outputs, from /proc/asound.
package alsa

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/display/drm"
	"puzzlekiosk/internal/sysfile"
)

// Output is a device that plays.
type Output struct {
	// Name is "CARD, DEVICE", as SDL has it.
	Name string
	// CardID, such as vc4hdmi0, stays the same between boots. Card may not.
	CardID       string
	Card, Device int
	Kind         Kind
}

// Kind is what an Output plays through. The earlier ones are the likelier to have a loudspeaker.
type Kind uint8

// The kinds.
const (
	USB Kind = iota
	// Board is an add-on board, or a PC's own sound.
	Board
	// HDMI has a screen that says it has loudspeakers.
	HDMI
	// Jack is a Pi's own, which cannot tell whether anything is plugged in.
	Jack
	// SilentHDMI has no screen, or one with no loudspeakers.
	SilentHDMI
)

var (
	cardLine   = regexp.MustCompile(`(?m)^ *(\d+) \[(\S+) *\]: .*? - (.*)$`)
	deviceLine = regexp.MustCompile(`(?m)^device: (\d+)$`)
	nameLine   = regexp.MustCompile(`(?m)^name: (.+)$`)
)

// Outputs returns those of the machine whose files are in root, likeliest first. The order of the cards changes between boots.
func Outputs(root fs.FS) (outputs []Output) {
	for _, card := range cardLine.FindAllStringSubmatch(sysfile.Text(root, "proc/asound/cards"), -1) {
		files, _ := fs.Glob(root, "proc/asound/card"+card[1]+"/pcm*p/info")
		for _, file := range files {
			info := sysfile.Text(root, file)
			o := Output{Name: strings.TrimSpace(card[3]), CardID: card[2]}
			o.Card, _ = strconv.Atoi(card[1])
			if device := deviceLine.FindStringSubmatch(info); device != nil {
				o.Device, _ = strconv.Atoi(device[1])
			}
			if name := nameLine.FindStringSubmatch(info); name != nil {
				o.Name += ", " + strings.TrimSpace(name[1])
			}
			o.Kind = o.kindIn(root)
			outputs = append(outputs, o)
		}
	}
	slices.SortFunc(outputs, func(a, b Output) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Device, b.Device), cmp.Compare(a.CardID, b.CardID))
	})
	return outputs
}

func (o Output) kindIn(root fs.FS) Kind {
	isAudible := func(c drm.Connector) bool { return c.Name == o.Connector() && c.HasSound() }
	switch {
	case sysfile.Text(root, fmt.Sprintf("proc/asound/card%d/usbid", o.Card)) != "":
		return USB
	case o.CardID == "Headphones":
		return Jack
	case o.Connector() == "":
		return Board
	case slices.ContainsFunc(drm.Connected(root), isAudible):
		return HDMI
	}
	return SilentHDMI
}

// Matching returns the outputs that have a text in their name, in any letter case.
func Matching(outputs []Output, part string) []Output {
	return slices.DeleteFunc(slices.Clone(outputs), func(o Output) bool {
		return !strings.Contains(strings.ToLower(o.Name), strings.ToLower(part))
	})
}

// Names returns the names of some outputs.
func Names(outputs []Output) (names []string) {
	for _, o := range outputs {
		names = append(names, o.Name)
	}
	return names
}

// PCM returns the name by which ALSA opens the output and converts to its format. A Pi's
// HDMI takes only IEC958 subframes, and only the card's own default makes those.
func (o Output) PCM() string {
	if o.Device == 0 {
		return "sysdefault:CARD=" + o.CardID
	}
	return fmt.Sprintf("plughw:CARD=%s,DEV=%d", o.CardID, o.Device)
}

// Node returns the path of the output's device file, from the root.
func (o Output) Node() string { return fmt.Sprintf("dev/snd/pcmC%dD%dp", o.Card, o.Device) }

// Connector returns the socket that an output of a Pi's HDMI plays through, or "" for any other output.
func (o Output) Connector() string {
	switch o.CardID {
	case "vc4hdmi", "vc4hdmi0":
		return "HDMI-A-1"
	case "vc4hdmi1":
		return "HDMI-A-2"
	}
	return ""
}
