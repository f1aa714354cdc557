package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"time"
)

// controlSocket is open only to the kiosk's own user and to root. Connecting to it asks for a calibration.
func controlSocket(data string) string { return filepath.Join(data, "calibrate.socket") }

func calibrate(ctx context.Context, c *call) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", controlSocket(c.settings.Data))
	if err != nil {
		return fmt.Errorf("no kiosk is running with its data in %s; for the installed one, use sudo (%w)", c.settings.Data, err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if n, err := io.Copy(c.out, conn); n == 0 {
		return fmt.Errorf("the kiosk did not answer: %w", cmp.Or(err, io.EOF))
	}
	return nil
}

func (l *loop) listenForCommands(ctx context.Context) {
	path := controlSocket(l.store.Current().Data)
	_ = os.Remove(path) // left by a power cut
	listener, err := net.Listen("unix", path)
	if err == nil {
		defer listener.Close()
		err = os.Chmod(path, 0o600)
	}
	if err != nil {
		l.log.Warn("kiosk calibrate will not work", "reason", err)
		return
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		l.inbox.post(func() {
			l.staff.Calibrate()
			go func() {
				defer conn.Close()
				fmt.Fprintln(conn, "Tap the targets on the kiosk's screen.")
			}()
		})
	}
}
