package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine"
)

// setTime does not go through timedatectl, which refuses while network time is
// switched on, even with no network.
func setTime(t time.Time) error {
	if !machine.Plausible(t) {
		return fmt.Errorf("the year cannot be %d", t.Year())
	}
	moment, err := unix.TimeToTimespec(t)
	if err == nil {
		err = unix.ClockSettime(unix.CLOCK_REALTIME, &moment)
	}
	if err != nil {
		return fmt.Errorf("setting the clock: %w", err)
	}
	if err := setBatteryClock(t.UTC()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("the battery clock was not set", "reason", err)
	}
	return os.WriteFile(machine.ClockSetMark, nil, 0o644)
}

func setBatteryClock(t time.Time) error {
	clock, err := os.Open("/dev/rtc0")
	if err != nil {
		return err
	}
	defer clock.Close()
	return unix.IoctlSetRTCTime(int(clock.Fd()), &unix.RTCTime{
		Year: int32(t.Year() - 1900), Mon: int32(t.Month() - 1), Mday: int32(t.Day()), Wday: int32(t.Weekday()),
		Hour: int32(t.Hour()), Min: int32(t.Minute()), Sec: int32(t.Second()),
	})
}

// setZone leaves the writing to systemd, so that /etc can be read-only here.
func setZone(name string) error {
	if !slices.Contains(machine.Zones(), name) {
		return fmt.Errorf("there is no time zone %.40q", name)
	}
	return run("timedatectl", "set-timezone", name)
}
