package gpio

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/host/v3/gpioioctl"
)

// Init finds the GPIO chips. Watch does so itself, but a program should call
// Init first, before other goroutines open files: periph closes descriptor 0
// when a chip has two names, as on Raspberry Pi OS, and Init puts it back.
func Init() error {
	// periph looks only once, so it must not look before udev has set a chip's group.
	chips, _ := filepath.Glob("/dev/gpiochip*")
	if !slices.ContainsFunc(chips, func(chip string) bool { return unix.Access(chip, unix.R_OK|unix.W_OK) == nil }) {
		return errNoGPIO
	}
	return loadDriver()
}

var errNoGPIO = errors.New("there is no GPIO chip that this user may open; it needs the group gpio")

var loadDriver = sync.OnceValue(func() error {
	if stdin, err := unix.FcntlInt(0, unix.F_DUPFD_CLOEXEC, 3); err == nil {
		defer func() {
			_ = unix.Dup3(stdin, 0, 0)
			_ = unix.Close(stdin)
		}()
	}
	if _, err := driverreg.Init(); err != nil {
		return fmt.Errorf("starting periph: %w", err)
	}
	if len(gpioioctl.Chips) == 0 {
		return errNoGPIO
	}
	return nil
})
