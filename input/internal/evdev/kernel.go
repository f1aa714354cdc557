package evdev

import (
	"math/bits"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// From linux/input-event-codes.h.
const (
	synReport     = 0
	synDropped    = 3
	absX          = 0x00
	absY          = 0x01
	absMultiX     = 0x35
	absTrackingID = 0x39
	btnLeft       = 0x110
	btnJoystick   = 0x120
	btnGamepad    = 0x130
	btnToolFinger = 0x145
	btnTouch      = 0x14a
	propDirect    = 1
)

// event is struct input_event, which begins with two longs whatever the size of time_t.
type event struct {
	seconds, microseconds uint
	kind, code            uint16
	value                 int32
}

// time returns when the kernel saw the event, on the monotonic clock.
func (e event) time() time.Duration {
	return time.Duration(e.seconds)*time.Second + time.Duration(e.microseconds)*time.Microsecond
}

func monotonicNow() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // Linux always has this clock
	return time.Duration(now.Nano())
}

// axis is struct input_absinfo.
type axis struct {
	value, minimum, maximum int32
	_                       [3]int32
}

// bitmap is one of the kernel's sets of codes.
type bitmap [0x300 / bits.UintSize]uint

func (b *bitmap) has(code int) bool { return b[code/bits.UintSize]>>(code%bits.UintSize)&1 != 0 }

// node is an open /dev/input/event file.
type node int

// The numbers of the requests that read, from linux/input.h.
const (
	getProperties = 0x09
	getKeysDown   = 0x18
	getCodes      = 0x20 // plus a kind of event
	getAxis       = 0x40 // plus an axis
)

// The requests that write, in full.
const (
	grabRequest  = 0x40044590 // EVIOCGRAB
	clockRequest = 0x400445a0 // EVIOCSCLOCKID
)

// query makes a request that reads. The answer is zero if the device has none.
func query[T any](n node, number uintptr) (answer T) {
	const read = 2
	request := read<<30 | unsafe.Sizeof(answer)<<16 | 'E'<<8 | number
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(n), request, uintptr(unsafe.Pointer(&answer)))
	return answer
}

// grab keeps the device's events from every other reader, until it is closed.
func (n node) grab() error { return unix.IoctlSetInt(int(n), grabRequest, 1) }

// useMonotonicClock times this reader's events by a clock that setting the date does not move.
// If that fails they seem to come from the future, and Read gives them the present time.
func (n node) useMonotonicClock() {
	_ = unix.IoctlSetPointerInt(int(n), clockRequest, unix.CLOCK_MONOTONIC)
}
