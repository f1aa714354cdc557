package drm

import (
	"errors"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These requests and structures are from the kernel's drm.h and drm_mode.h.
const (
	getResources = 0xa0
	getConnector = 0xa7
	getProperty  = 0xaa
	setProperty  = 0xab

	connected       = 1      // DRM_MODE_CONNECTED
	fromCommandLine = 1 << 5 // DRM_MODE_TYPE_USERDEF
	dpmsOn, dpmsOff = 0, 3
)

type cardResources struct { // drm_mode_card_res
	_, _, connectors, _     uint64
	_, _, connectorCount, _ uint32
	_                       [4]uint32
}

type connectorInfo struct { // drm_mode_get_connector
	_, modes, properties, values uint64
	modeCount, propertyCount, _  uint32
	_, id, kind, number, status  uint32
	_                            [4]uint32
}

type modeInfo struct { // drm_mode_modeinfo
	_          uint32
	width      uint16
	_          [4]uint16
	height     uint16
	_          [4]uint16
	_, _, kind uint32
	_          [32]byte
}

type propertyInfo struct { // drm_mode_get_property
	_, _  uint64
	id, _ uint32
	name  [32]byte
	_, _  uint32
}

type propertyChange struct { // drm_mode_connector_set_property
	value               uint64
	property, connector uint32
}

func ioctl[T any](card int, request uintptr, argument *T) error {
	const readAndWrite = 3
	code := readAndWrite<<30 | unsafe.Sizeof(*argument)<<16 | 'd'<<8 | request
	for {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(card), code, uintptr(unsafe.Pointer(argument)))
		if errno == 0 {
			return nil
		}
		if !errors.Is(errno, unix.EINTR) {
			return errno
		}
	}
}

// room is for each list that the kernel fills in. A television has under a hundred modes.
const room = 512

// newList returns a list for the kernel to fill in, and its address, which holds until it is unpinned.
func newList[T any](pinner *runtime.Pinner) (list []T, address uint64) {
	list = make([]T, room)
	pinner.Pin(&list[0])
	return list, uint64(uintptr(unsafe.Pointer(&list[0])))
}

// connectorIDs returns a card's connectors, in the card's order.
func connectorIDs(card int) ([]uint32, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	ids, address := newList[uint32](&pinner)
	resources := cardResources{connectors: address, connectorCount: room}
	if err := ioctl(card, getResources, &resources); err != nil {
		return nil, err
	}
	return ids[:min(resources.connectorCount, room)], nil
}

// connectorState is what the kernel last found out about a connector.
type connectorState struct {
	name       string
	connected  bool
	modes      []modeInfo
	properties []uint32
}

func readConnector(card int, id uint32) (connectorState, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	modes, modesAddress := newList[modeInfo](&pinner)
	properties, propertiesAddress := newList[uint32](&pinner)
	_, valuesAddress := newList[uint64](&pinner)
	info := connectorInfo{id: id, modes: modesAddress, modeCount: room, properties: propertiesAddress, values: valuesAddress, propertyCount: room}
	if err := ioctl(card, getConnector, &info); err != nil {
		return connectorState{}, err
	}
	return connectorState{
		name:       connectorName(info.kind, info.number),
		connected:  info.status == connected,
		modes:      modes[:min(info.modeCount, room)],
		properties: properties[:min(info.propertyCount, room)],
	}, nil
}

func propertyName(card int, id uint32) string {
	info := propertyInfo{id: id}
	if ioctl(card, getProperty, &info) != nil {
		return ""
	}
	return unix.ByteSliceToString(info.name[:])
}
