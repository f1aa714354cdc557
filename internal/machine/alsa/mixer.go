package alsa

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// OpenMixer unmutes an output's card and sets it to 0 dB, since the kiosk can only make its sounds quieter.
// A new system starts most cards 20 dB down, or muted.
func (o Output) OpenMixer(ctx context.Context) error {
	var commands strings.Builder
	for _, control := range []string{"Master", "PCM", "Speaker", "Headphone", "Front"} {
		fmt.Fprintf(&commands, "sset %s playback 0dB unmute\n", control)
	}
	amixer := exec.CommandContext(ctx, "amixer", "--quiet", "--stdin", "--card", strconv.Itoa(o.Card)) // which passes over the controls that a card lacks
	amixer.Stdin = strings.NewReader(commands.String())
	return amixer.Run()
}
