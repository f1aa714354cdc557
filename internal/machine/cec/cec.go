// Package cec switches televisions on and off through their HDMI cables, with the program cec-ctl.
package cec

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// Program is in the package v4l-utils.
const Program = "cec-ctl"

// timeout is for one run of it, which usually takes under a second.
const timeout = 10 * time.Second

// The physical addresses that are no place on a television's inputs.
const (
	ownInput  = "0.0.0.0" // the adapter is an HDMI input, as on a capture card
	noAddress = "f.f.f.f" // nothing is plugged in, or it has dropped hotplug in its sleep
)

var (
	addressLine = regexp.MustCompile(`Physical Address\s*: (\S+)`)
	errNoAnswer = errors.New("no television answers")
)

// Adapters returns the paths in root of the machine's CEC adapters. A Pi has one for each HDMI socket.
func Adapters(root fs.FS) []string {
	adapters, _ := fs.Glob(root, "dev/cec[0-9]*")
	return adapters
}

// SetStandby puts the television on each adapter in standby, or wakes it and selects this machine's input.
// It fails if there are adapters and it worked on none.
func SetStandby(ctx context.Context, root fs.FS, standby bool) error {
	adapters := Adapters(root)
	var failures []error
	for _, adapter := range adapters {
		if err := setStandby(ctx, "/"+adapter, standby); err != nil {
			failures = append(failures, fmt.Errorf("/%s: %w", adapter, err))
		}
	}
	if len(failures) < len(adapters) {
		return nil
	}
	return errors.Join(failures...)
}

func setStandby(ctx context.Context, device string, standby bool) error {
	address, err := physicalAddress(ctx, device)
	if err != nil {
		return err
	}
	if address == ownInput || address == noAddress && standby {
		return errNoAnswer
	}
	// With passthrough, the television's remote control would become a keyboard.
	if _, err := run(ctx, device, "--playback", "--no-rc-passthrough", "--osd-name", "Puzzle Kiosk"); err != nil {
		return err
	}
	if standby {
		return send(ctx, device, "--to", "0", "--standby")
	}
	// This message alone may be sent with no address.
	if err := send(ctx, device, "--to", "0", "--image-view-on"); err != nil {
		return err
	}
	if address == noAddress {
		return errors.New("the television is not yet awake enough to select an input")
	}
	return send(ctx, device, "--active-source", "phys-addr="+address)
}

func physicalAddress(ctx context.Context, device string) (string, error) {
	said, err := run(ctx, device)
	if err != nil {
		return "", err
	}
	match := addressLine.FindStringSubmatch(said)
	if match == nil {
		return "", fmt.Errorf("%s gave no physical address", Program)
	}
	return match[1], nil
}

// send reads what the program prints, since it succeeds even if nothing acknowledges the message.
func send(ctx context.Context, device string, message ...string) error {
	said, err := run(ctx, device, message...)
	if strings.Contains(said, "Max Retries") {
		return errNoAnswer
	}
	return err
}

func run(ctx context.Context, device string, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	command := exec.CommandContext(ctx, Program, append([]string{"--device", device}, arguments...)...)
	command.WaitDelay = time.Second
	out, err := command.CombinedOutput()
	said := strings.TrimSpace(string(out))
	switch {
	case err == nil:
		return said, nil
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("%s is missing; it is in the package v4l-utils", Program)
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s did not finish: %w", Program, ctx.Err())
	}
	lastLine := said[strings.LastIndex(said, "\n")+1:]
	return said, fmt.Errorf("%s: %w: %s", Program, err, lastLine)
}
