package kiosk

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

// RequestCalibration asks the kiosk that is running on a data folder to calibrate its panel, and copies its answer to out.
func RequestCalibration(ctx context.Context, data string, out io.Writer) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", controlSocket(data))
	if err != nil {
		return fmt.Errorf("no kiosk is running with its data in %s; for the installed one, use sudo (%w)", data, err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	if n, err := io.Copy(out, conn); n == 0 {
		return fmt.Errorf("the kiosk did not answer: %w", cmp.Or(err, io.EOF))
	}
	return nil
}

func (l *loop) listenForCommands(ctx context.Context) {
	path := controlSocket(l.service.Settings().Data)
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
