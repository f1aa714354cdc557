package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/sysfile"
)

// showSplash hides the console behind a still picture, which stays until the kiosk's first frame replaces it.
func showSplash() error { return errors.Join(useConsole(hideText), repaintSplash()) }

func hideSplash() error { return useConsole(showText) }

// repaintSplash is also for a screen's driver that has just been loaded, and has cleared it.
func repaintSplash() (err error) {
	devices, _ := filepath.Glob("/dev/fb[0-9]*")
	for _, device := range devices {
		err = errors.Join(err, paintSplash(device))
	}
	return err
}

// From linux/fb.h.
const (
	getScreenInfo = 0x4600 // FBIOGET_VSCREENINFO
	putScreenInfo = 0x4601
	activateForce = 128
)

type screenInfo struct { // fb_var_screeninfo
	width, height           uint32
	_                       [4]uint32
	bitsPerPixel, _         uint32
	red, green, blue, alpha channel
	_, activate             uint32
	_                       [18]uint32
}

type channel struct{ offset, length, _ uint32 }

func (c channel) pack(level uint8) uint32 { return uint32(level) >> (8 - min(c.length, 8)) << c.offset }

func (s *screenInfo) ioctl(device *os.File, request uintptr) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, device.Fd(), request, uintptr(unsafe.Pointer(s))); errno != 0 {
		return errno
	}
	return nil
}

func paintSplash(path string) error {
	device, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer device.Close()
	var screen screenInfo
	if err := screen.ioctl(device, getScreenInfo); err != nil {
		return err
	}
	stride, err := strconv.Atoi(sysfile.Text(os.DirFS("/sys/class/graphics"), filepath.Base(path)+"/stride"))
	if err != nil {
		return err
	}
	if _, err := device.Write(screen.splash(stride)); err != nil {
		return err
	}
	screen.activate = activateForce // with no text console, nothing else has the screen show this buffer
	return screen.ioctl(device, putScreenInfo)
}

// The kiosk's usual ground, and quiet shades of its accent.
var (
	groundInk = color.NRGBA{0x17, 0x1a, 0x20, 0xff}
	tileInk   = color.NRGBA{0x8a, 0x6c, 0x38, 0xff}
)

// splash returns the screen's bytes: a small sliding puzzle, which looks right whichever way up the screen is.
func (s *screenInfo) splash(stride int) []byte {
	size, depth := image.Pt(int(s.width), int(s.height)), int(s.bitsPerPixel/8)
	row := make([]byte, stride)
	put := func(row []byte, x int, cover float64) {
		mix := func(ground, tile uint8) uint8 { return uint8(float64(ground) + cover*(float64(tile)-float64(ground))) }
		var pixel [4]byte
		binary.LittleEndian.PutUint32(pixel[:], s.alpha.pack(0xff)|
			s.red.pack(mix(groundInk.R, tileInk.R))|s.green.pack(mix(groundInk.G, tileInk.G))|s.blue.pack(mix(groundInk.B, tileInk.B)))
		copy(row[x*depth:], pixel[:depth])
	}
	for x := range size.X {
		put(row, x, 0)
	}
	pixels := bytes.Repeat(row, size.Y)

	cell := min(size.X, size.Y) / 10
	corner := size.Sub(image.Pt(3*cell, 3*cell)).Div(2)
	for y := range 3 * cell {
		for x := range 3 * cell {
			if isGap := x >= 2*cell && y >= 2*cell; !isGap {
				put(pixels[(corner.Y+y)*stride:], corner.X+x, tileCover(x%cell, y%cell, cell))
			}
		}
	}
	return pixels
}

// tileCover returns how much of a pixel of a cell is within its rounded tile.
func tileCover(x, y, cell int) float64 {
	half := float64(cell) / 2
	radius, straight := .3*half, .6*half
	beyond := func(at int) float64 { return max(0, math.Abs(float64(at)+.5-half)-straight) }
	return max(0, min(radius-math.Hypot(beyond(x), beyond(y))+.5, 1))
}
