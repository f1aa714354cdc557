// Package xvfb runs a virtual X server with a mouse and a keyboard, as a
// player.Console.
package xvfb

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"log"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"puzzlekiosk/internal/kiosktest/rig"
)

func init() {
	xgb.Logger = log.New(io.Discard, "", 0) // it warns that there is no .Xauthority
}

// A Server is a running Xvfb with no window manager, so that a window of the
// screen's size covers it exactly. Its methods fail the test on any error.
type Server struct {
	// Display is the value of $DISPLAY that reaches the server.
	Display string

	t    testing.TB
	size image.Point
	conn *xgb.Conn
	root xproto.Window
}

// Start runs a server until the test ends.
func Start(t testing.TB, size image.Point, options ...string) *Server {
	t.Helper()
	// With -displayfd, Xvfb picks a free display and names it once it is ready.
	cmd := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	cmd.Args = append(cmd.Args, options...)
	cmd.Cancel = func() error { return nil } // it must outlast its clients' clean-ups
	ready, err := cmd.StdoutPipe()
	rig.Must(t, err)
	rig.Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}

	s := &Server{Display: ":" + strings.TrimSpace(number), t: t, size: size}
	s.conn, err = xgb.NewConnDisplay(s.Display)
	rig.Must(t, err)
	t.Cleanup(s.conn.Close)
	rig.Must(t, xtest.Init(s.conn))
	s.root = xproto.Setup(s.conn).DefaultScreen(s.conn).Root
	return s
}

// Screenshot returns what the screen shows.
func (s *Server) Screenshot() image.Image {
	s.t.Helper()
	reply, err := xproto.GetImage(s.conn, xproto.ImageFormatZPixmap, xproto.Drawable(s.root),
		0, 0, uint16(s.size.X), uint16(s.size.Y), math.MaxUint32).Reply()
	rig.Must(s.t, err)
	for bgrx := range slices.Chunk(reply.Data, 4) {
		bgrx[0], bgrx[2] = bgrx[2], bgrx[0]
		bgrx[3] = 0xff
	}
	return &image.RGBA{Pix: reply.Data, Stride: 4 * s.size.X, Rect: image.Rectangle{Max: s.size}}
}

// Tap clicks the mouse.
func (s *Server) Tap(at image.Point) {
	s.t.Helper()
	s.send(xproto.MotionNotify, 0, at)
	s.send(xproto.ButtonPress, xproto.ButtonIndex1, at)
	s.send(xproto.ButtonRelease, xproto.ButtonIndex1, at)
}

// Drag moves the mouse in a straight line with its button held.
func (s *Server) Drag(from, to image.Point) {
	s.t.Helper()
	const steps = 8
	s.send(xproto.MotionNotify, 0, from)
	s.send(xproto.ButtonPress, xproto.ButtonIndex1, from)
	for i := 1; i <= steps; i++ {
		s.send(xproto.MotionNotify, 0, from.Add(to.Sub(from).Mul(i).Div(steps)))
	}
	s.send(xproto.ButtonRelease, xproto.ButtonIndex1, to)
}

// keycodes are Linux's codes plus 8, under the names that QEMU gives the keys.
var keycodes = map[string]byte{
	"up": 111, "down": 116, "left": 113, "right": 114, "ret": 36, "esc": 9, "h": 43,
	"1": 10, "2": 11, "3": 12, "4": 13, "5": 14, "6": 15, "7": 16, "8": 17, "9": 18, "0": 19,
}

// Key presses and releases a key.
func (s *Server) Key(name string) {
	s.t.Helper()
	code, ok := keycodes[name]
	if !ok {
		s.t.Fatalf("no key is called %q", name)
	}
	s.send(xproto.KeyPress, code, image.Point{})
	s.send(xproto.KeyRelease, code, image.Point{})
}

// Strike is Key with no waiting, for timing what follows.
func (s *Server) Strike(name string) {
	for _, kind := range []byte{xproto.KeyPress, xproto.KeyRelease} {
		xtest.FakeInput(s.conn, kind, keycodes[name], 0, s.root, 0, 0, 0)
	}
}

// FocusTop gives the keyboard to the window in front, as a window manager would.
func (s *Server) FocusTop() {
	s.t.Helper()
	tree, err := xproto.QueryTree(s.conn, s.root).Reply()
	rig.Must(s.t, err)
	for _, window := range tree.Children { // from the back; one that is not shown is refused
		_ = xproto.SetInputFocusChecked(s.conn, xproto.InputFocusParent, window, xproto.TimeCurrentTime).Check()
	}
}

// send fakes one input event, at about the pace of a hand.
func (s *Server) send(kind, detail byte, at image.Point) {
	s.t.Helper()
	rig.Must(s.t, xtest.FakeInputChecked(s.conn, kind, detail, 0, s.root, int16(at.X), int16(at.Y), 0).Check())
	time.Sleep(10 * time.Millisecond)
}
