package main

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// From linux/kd.h and linux/vt.h.
const (
	setMode, textMode, graphicsMode           = 0x4b3a, 0, 1
	setKeyboard, keyboardUnicode, keyboardOff = 0x4b45, 3, 4
	activate                                  = 0x5606
)

const sysRq = "/proc/sys/kernel/sysrq"

// formerSysRq is where the machine's own setting waits.
func formerSysRq() string { return filepath.Join(os.Getenv("RUNTIME_DIRECTORY"), "sysrq") }

// holdConsole leaves the first console black and deaf, whether or not the kiosk
// is running at the moment. SDL would mute it only while it has a screen.
func holdConsole() error {
	former, err := os.ReadFile(sysRq)
	if err == nil {
		err = errors.Join(os.WriteFile(formerSysRq(), former, 0o600), os.WriteFile(sysRq, []byte("0"), 0))
	}
	const hideCursorAndClear = "\x1b[?25l\x1b[H\x1b[2J"
	return errors.Join(err, setConsole(hideCursorAndClear, graphicsMode, keyboardOff))
}

func releaseConsole() error {
	former, err := os.ReadFile(formerSysRq())
	if err == nil {
		err = os.WriteFile(sysRq, former, 0)
	}
	const showCursor = "\x1b[?25h"
	return errors.Join(err, setConsole(showCursor, textMode, keyboardUnicode))
}

func setConsole(text string, mode, keyboard int) error {
	tty, err := os.OpenFile("/dev/tty1", os.O_WRONLY|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer tty.Close()
	fd := int(tty.Fd())
	err = errors.Join(unix.IoctlSetInt(fd, setKeyboard, keyboard), unix.IoctlSetInt(fd, activate, 1), unix.IoctlSetInt(fd, setMode, textMode))
	_, wrote := tty.WriteString(text) // which shows only in text mode
	return errors.Join(err, wrote, unix.IoctlSetInt(fd, setMode, mode))
}
