//go:build linux

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// From linux/input-event-codes.h and linux/uinput.h.
const (
	evSyn, evKey, evAbs = 0, 1, 3
	btnLeft, btnTouch   = 0x110, 0x14a
	btnTrigger          = 0x120
	absX, absY          = 0, 1
	mtSlot, mtX, mtY    = 0x2f, 0x35, 0x36
	mtTrackingID        = 0x39
	propDirect          = 1

	uiCreate, uiSetEv, uiSetKey = 0x5501, 0x40045564, 0x40045565
	uiSetAbs, uiSetProp         = 0x40045567, 0x4004556e
)

const fingers, axisMax, lastID = 10, 4095, 65535

// A model is what a kind of device tells the kernel about itself.
type model struct {
	button uint16
	axes   map[int]int32 // each with its maximum
}

var models = map[string]model{
	"multi":  {btnTouch, map[int]int32{absX: axisMax, absY: axisMax, mtX: axisMax, mtY: axisMax, mtSlot: fingers - 1, mtTrackingID: lastID}},
	"single": {btnTouch, map[int]int32{absX: axisMax, absY: axisMax}},
	"mouse":  {btnLeft, map[int]int32{absX: axisMax, absY: axisMax}},
}

// An event is the kernel's struct input_event on a 64-bit machine.
type event struct {
	_          [16]byte // the kernel fills in the time
	Type, Code uint16
	Value      int32
}

func abs(axis uint16, value int32) event { return event{Type: evAbs, Code: axis, Value: value} }

func position(x, y int32) []event {
	return []event{abs(mtX, x), abs(mtY, y), abs(absX, x), abs(absY, y)}
}

// A panel is a touchscreen made with uinput.
type panel struct {
	model
	device   *os.File
	touching map[int32]bool
	nextID   int32
}

func (p *panel) plug(kind string) error {
	m, ok := models[kind]
	if !ok {
		return fmt.Errorf("unknown kind of panel %q", kind)
	}
	if p.device != nil {
		return errors.New("unplug first")
	}
	device, err := m.open("vpi touchscreen")
	if err != nil {
		return err
	}
	*p = panel{model: m, device: device, touching: map[int32]bool{}}
	return nil
}

func (m model) open(name string) (*os.File, error) {
	device, err := os.OpenFile("/dev/uinput", os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	if err := m.create(device, name); err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return device, nil
}

func (m model) create(device *os.File, name string) error {
	var setup struct { // struct uinput_user_dev
		Name                 [80]byte
		ID                   [4]uint16
		Effects              uint32
		Max, Min, Fuzz, Flat [64]int32
	}
	copy(setup.Name[:], name)
	var err error
	ioctl := func(request uint, value int) {
		err = errors.Join(err, unix.IoctlSetInt(int(device.Fd()), request, value))
	}
	ioctl(uiSetEv, evKey)
	ioctl(uiSetEv, evAbs)
	ioctl(uiSetKey, int(m.button))
	if m.button == btnTouch {
		ioctl(uiSetProp, propDirect)
	}
	for axis, limit := range m.axes {
		ioctl(uiSetAbs, axis)
		setup.Max[axis] = limit
	}
	err = errors.Join(err, binary.Write(device, binary.NativeEndian, &setup))
	ioctl(uiCreate, 0)
	return err
}

var errUnplugged = errors.New("the touchscreen is unplugged")

func (p *panel) unplug() error {
	if p.device == nil {
		return errUnplugged
	}
	device := p.device
	p.device = nil
	return device.Close()
}

func (p *panel) down(finger, x, y int32) error {
	p.touching[finger] = true
	p.nextID = (p.nextID + 1) % lastID
	// The kernel drops a value equal to the slot's last one, which a program
	// started since then has never seen. So a neighbouring value goes first.
	return p.report(finger, slices.Concat(position(x^1, y^1), []event{abs(mtTrackingID, p.nextID)}, position(x, y))...)
}

func (p *panel) move(finger, x, y int32) error {
	return p.report(finger, position(x, y)...)
}

func (p *panel) up(finger int32) error {
	delete(p.touching, finger)
	return p.report(finger, abs(mtTrackingID, -1))
}

// report writes one frame of events. The kernel drops the axes that the model lacks.
func (p *panel) report(finger int32, events ...event) error {
	if p.device == nil {
		return errUnplugged
	}
	contact := event{Type: evKey, Code: p.button, Value: int32(min(len(p.touching), 1))}
	frame := slices.Concat([]event{abs(mtSlot, finger)}, events, []event{contact, {Type: evSyn}})
	return binary.Write(p.device, binary.NativeEndian, frame)
}
