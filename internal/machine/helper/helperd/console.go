package main

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine"
)

// From linux/kd.h and linux/vt.h.
const (
	setMode      = 0x4b3a // KDSETMODE
	textMode     = 0
	graphicsMode = 1

	setKeyboard     = 0x4b45 // KDSKBMODE
	keyboardUnicode = 3
	keyboardOff     = 4

	activate = 0x5606 // VT_ACTIVATE
)

const sysRq = "/proc/sys/kernel/sysrq"

// savedSysRq is the file that keeps the machine's own setting while the console is held.
func savedSysRq() string { return filepath.Join(os.Getenv("RUNTIME_DIRECTORY"), "sysrq") }

// holdConsole blanks the first console and turns off its keyboard, whether or not
// the kiosk is running. SDL would mute it only while it has a screen.
func holdConsole() error {
	saved, err := os.ReadFile(sysRq)
	if err == nil {
		err = errors.Join(os.WriteFile(savedSysRq(), saved, 0o600), os.WriteFile(sysRq, []byte("0"), 0))
	}
	return errors.Join(err, useConsole(hideText), setKeyboardMode(keyboardOff))
}

// releaseConsole undoes holdConsole, and lights a screen that the kiosk left dim or dark.
func releaseConsole() error {
	saved, err := os.ReadFile(savedSysRq())
	if err == nil {
		err = os.WriteFile(sysRq, saved, 0)
	}
	return errors.Join(err, useConsole(showText), setKeyboardMode(keyboardUnicode), machine.SetBacklight(1))
}

func useConsole(use func(tty *os.File) error) error {
	tty, err := os.OpenFile("/dev/tty1", os.O_WRONLY|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer tty.Close()
	return use(tty)
}

func setKeyboardMode(mode int) error {
	return useConsole(func(tty *os.File) error { return unix.IoctlSetInt(int(tty.Fd()), setKeyboard, mode) })
}

// hideText clears the screen, unless the text is hidden already and the splash may be showing.
func hideText(tty *os.File) error {
	const hideCursorAndClear = "\x1b[?25l\x1b[H\x1b[2J"
	activateErr := unix.IoctlSetInt(int(tty.Fd()), activate, 1)
	_, writeErr := tty.WriteString(hideCursorAndClear) // which shows only in text mode
	return errors.Join(activateErr, writeErr, unix.IoctlSetInt(int(tty.Fd()), setMode, graphicsMode))
}

func showText(tty *os.File) error {
	const showCursor = "\x1b[?25h"
	modeErr := unix.IoctlSetInt(int(tty.Fd()), setMode, textMode)
	_, writeErr := tty.WriteString(showCursor)
	return errors.Join(modeErr, writeErr)
}
