package evdev

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/unix"
)

// From linux/input-event-codes.h.
const (
	synReport, synDropped = 0, 3
	absX, absY, absMultiX = 0x00, 0x01, 0x35
	btnLeft, btnTouch     = 0x110, 0x14a
	btnToolFinger         = 0x145
	btnJoystick           = 0x120
	btnGamepad            = 0x130
	propDirect            = 1
)

// event is struct input_event, which begins with two longs whatever the size of time_t.
type event struct {
	_          [2]uint
	kind, code uint16
	value      int32
}

// axis is struct input_absinfo.
type axis struct {
	value, least, most int32
	_                  [3]int32
}

// set is one of the kernel's bitmaps of codes.
type set [0x300 / bits.UintSize]uint

func (s *set) has(code int) bool { return s[code/bits.UintSize]>>(code%bits.UintSize)&1 != 0 }

// node is an open /dev/input/event file.
type node int

// The numbers of the requests, from linux/input.h.
const (
	getProperties = 0x09
	getKeysDown   = 0x18
	getCodes      = 0x20 // plus a kind of event
	getAxis       = 0x40 // plus an axis
	grabRequest   = 0x40044590
)

// ask leaves the answer zero if there is none.
func ask[T any](n node, request uintptr) (answer T) {
	const read = 2
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, uintptr(n), read<<30|unsafe.Sizeof(answer)<<16|'E'<<8|request, uintptr(unsafe.Pointer(&answer)))
	return answer
}

// grab keeps the device's events from every other reader, until it is closed.
func (n node) grab() error { return unix.IoctlSetInt(int(n), grabRequest, 1) }
