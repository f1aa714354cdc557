// Helperd does for the kiosk the few things that need root. systemd starts one
// for each connection to the helper's socket, in a sandbox with mounts of its
// own, and it exits when that one request is done. With one of the
// unitVerbs as its argument, it does that for one of the package's units instead.
//
// It is a separate program so that root loads no SDL, and reads no file that the
// kiosk can write.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine/helper"
)

// timeout bounds the wait for a request, and for each program that is run.
const timeout = time.Minute

var unitVerbs = map[string]func() error{
	"hold-console": holdConsole, "release-console": releaseConsole,
	"show-splash": showSplash, "hide-splash": hideSplash, "repaint-splash": repaintSplash,
	"restore-radio": restoreRadio,
}

func main() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if do := unitVerbs[strings.Join(os.Args[1:], " ")]; do != nil {
		if err := do(); err != nil {
			slog.Error("failed", "verb", os.Args[1], "reason", err)
			os.Exit(1)
		}
		return
	}
	conn, _ := net.FileConn(os.Stdin)
	socket, ok := conn.(*net.UnixConn)
	if !ok {
		fmt.Fprintln(os.Stderr, "This is Puzzle Kiosk's root helper. Only puzzle-kiosk-helper.socket starts it.")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), unix.SIGTERM)
	defer stop()
	client{socket}.serve(ctx)
}

// A client is the other end of the connection.
type client struct{ *net.UnixConn }

func (c client) serve(ctx context.Context) {
	request, err := c.request()
	if err == nil {
		err = c.perform(ctx, request)
	}
	var reply helper.Reply
	if err != nil {
		reply.Error = fmt.Sprintf("%.500s", err) // to fit a packet
		slog.Warn("failed", "verb", request.Verb, "reason", reply.Error)
	} else {
		slog.Info("done", "verb", request.Verb)
	}
	_ = c.send(reply, nil) // the client may have died
}

func (c client) perform(ctx context.Context, r helper.Request) error {
	switch r.Verb {
	case helper.VerbPing:
		return nil
	case helper.VerbSetTime:
		return setTime(r.Time)
	case helper.VerbSetZone:
		return setZone(r.Zone)
	case helper.VerbRestart:
		return run("systemctl", "--no-block", "reboot")
	case helper.VerbPowerOff:
		return run("systemctl", "--no-block", "poweroff")
	case helper.VerbMount:
		return serveMount(ctx, c, r.Device, r.Writable)
	case helper.VerbHotspot:
		return serveHotspot(ctx, c, r.Country, r.TakeOver)
	}
	return fmt.Errorf("the helper has no verb %.40q", r.Verb)
}

func (c client) request() (helper.Request, error) {
	_ = c.SetReadDeadline(time.Now().Add(timeout))
	defer func() { _ = c.SetReadDeadline(time.Time{}) }()
	packet := make([]byte, helper.MaxPacket+1)
	n, err := c.Read(packet)
	if err != nil {
		return helper.Request{}, fmt.Errorf("no request came: %w", err)
	}
	return parse(packet[:n])
}

func parse(packet []byte) (r helper.Request, _ error) {
	if len(packet) > helper.MaxPacket {
		return r, fmt.Errorf("a request is at most %d bytes", helper.MaxPacket)
	}
	decoder := json.NewDecoder(bytes.NewReader(packet))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&r); err != nil {
		return r, fmt.Errorf("the request cannot be read: %w", err)
	}
	return r, nil
}

// send passes file along too, unless it is nil.
func (c client) send(reply helper.Reply, file *os.File) error {
	packet, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	var rights []byte
	if file != nil {
		rights = unix.UnixRights(int(file.Fd()))
	}
	_, _, err = c.WriteMsgUnix(packet, rights, nil)
	return err
}

// whileConnected returns a context that ends when the client shuts its side, or dies.
func (c client) whileConnected(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		_, _ = c.Read(make([]byte, 1))
	}()
	return ctx, cancel
}

// credentials asks the kernel who the client is.
func (c client) credentials() (who *unix.Ucred, err error) {
	raw, err := c.SyscallConn()
	if err != nil {
		return nil, err
	}
	controlErr := raw.Control(func(fd uintptr) { who, err = unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED) })
	return who, errors.Join(err, controlErr)
}

// run is not stopped by SIGTERM, which a restart sends before systemctl has returned.
func run(program string, args ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = timeout
	if out, err := cmd.CombinedOutput(); err != nil {
		firstLine, _, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
		return fmt.Errorf("%s: %s (%w)", program, firstLine, err)
	}
	return nil
}
