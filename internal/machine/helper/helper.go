// Package helper asks the root helper, helperd, for the few things that the
// kiosk has no right to do itself. Its errors are written for staff to read.
package helper

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// errAbsent means that nothing listens for the helper, as when the kiosk is run
// from a clone.
var errAbsent = errors.New("this needs the installed kiosk, whose helper is not running here")

// SetTime sets the clock, which then counts as known until the next boot.
func SetTime(ctx context.Context, t time.Time) error {
	return ask(ctx, socketPath, Request{Verb: VerbSetTime, Time: t})
}

// SetZone sets the machine's time zone to one of machine.Zones.
func SetZone(ctx context.Context, name string) error {
	return ask(ctx, socketPath, Request{Verb: VerbSetZone, Zone: name})
}

// Restart begins an orderly reboot.
func Restart(ctx context.Context) error { return ask(ctx, socketPath, Request{Verb: VerbRestart}) }

// PowerOff begins an orderly shutdown.
func PowerOff(ctx context.Context) error { return ask(ctx, socketPath, Request{Verb: VerbPowerOff}) }

// Ping does nothing, and fails if the helper cannot be reached.
func Ping(ctx context.Context) error { return ask(ctx, socketPath, Request{Verb: VerbPing}) }

func ask(ctx context.Context, socket string, request Request) error {
	conn, _, err := send(ctx, socket, request)
	if err != nil {
		return err
	}
	return conn.Close()
}

// Mounted is a stick that the helper keeps mounted for as long as this process
// lives, or until Unmount. The mount is in no folder that any other process sees.
type Mounted struct {
	Top  *os.File // the stick's top folder
	conn *net.UnixConn
}

// Mount has the helper mount a device. Package usb is the way to use it.
func Mount(ctx context.Context, device string, writable bool) (*Mounted, error) {
	conn, first, err := send(ctx, socketPath, Request{Verb: VerbMount, Device: device, Writable: writable})
	if err != nil {
		return nil, err
	}
	return &Mounted{first.file, conn}, nil
}

// Unmount returns once all that was written is on the stick.
func (m *Mounted) Unmount() error {
	defer m.conn.Close()
	_ = m.Top.Close()
	_ = m.conn.CloseWrite() // if the helper has gone already, its last reply says why
	_, err := receive(m.conn)
	return err
}

// An answer is a Reply, and the file that came with it, if any.
type answer struct {
	Reply
	file *os.File
}

// send makes a request and waits for its first reply.
func send(ctx context.Context, socket string, request Request) (*net.UnixConn, answer, error) {
	packet, err := json.Marshal(request)
	if err != nil {
		return nil, answer{}, err
	}
	conn, err := net.DialUnix("unixpacket", nil, &net.UnixAddr{Name: socket})
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, unix.ECONNREFUSED):
		return nil, answer{}, errAbsent
	case errors.Is(err, fs.ErrPermission):
		return nil, answer{}, fmt.Errorf("only the kiosk's service may ask its helper: %w", fs.ErrPermission)
	case err != nil:
		return nil, answer{}, fmt.Errorf("reaching the helper: %w", err)
	}

	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	var first answer
	_, err = conn.Write(packet)
	if err == nil {
		first, err = receive(conn)
	}
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		_ = first.file.Close() // a nil file is harmless
		_ = conn.Close()
		return nil, answer{}, err
	}
	return conn, first, nil
}

// receive reads one reply.
func receive(conn *net.UnixConn) (a answer, _ error) {
	packet := make([]byte, MaxPacket)
	control := make([]byte, unix.CmsgSpace(4))
	n, controlLength, _, _, err := conn.ReadMsgUnix(packet, control)
	if errors.Is(err, io.EOF) {
		return a, errors.New("the helper stopped without answering")
	}
	if err != nil {
		return a, fmt.Errorf("hearing from the helper: %w", err)
	}
	if messages, _ := unix.ParseSocketControlMessage(control[:controlLength]); len(messages) > 0 {
		if fds, _ := unix.ParseUnixRights(&messages[0]); len(fds) > 0 {
			a.file = os.NewFile(uintptr(fds[0]), "stick")
		}
	}
	if err := json.Unmarshal(packet[:n], &a.Reply); err != nil {
		return a, fmt.Errorf("hearing from the helper: %w", err)
	}
	if a.Error != "" {
		return a, errors.New(a.Error)
	}
	return a, nil
}
