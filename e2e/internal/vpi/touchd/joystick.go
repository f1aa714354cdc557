//go:build linux

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
)

const stickMax = 255

// encoder is what a cheap USB arcade encoder tells the kernel about itself.
var encoder = model{btnTrigger, map[int]int32{absX: stickMax, absY: stickMax}}

// A joystick is made with uinput.
type joystick struct{ device *os.File }

func (j *joystick) plug() error {
	device, err := encoder.open("vpi joystick")
	if err != nil {
		return err
	}
	j.device = device
	return j.set("0 0 0")
}

// set takes the two axes, each -1, 0 or 1, and the button, 0 or 1.
func (j *joystick) set(state string) error {
	if j.device == nil {
		return errors.New("the joystick is unplugged")
	}
	var x, y, button int32
	if _, err := fmt.Sscan(state, &x, &y, &button); err != nil {
		return err
	}
	return binary.Write(j.device, binary.NativeEndian, []event{
		abs(absX, (x+1)*stickMax/2), abs(absY, (y+1)*stickMax/2), {Type: evKey, Code: encoder.button, Value: button}, {Type: evSyn},
	})
}
