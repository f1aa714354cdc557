package vpi

import (
	"bufio"
	"fmt"
	"image"
	"net"
	"os"
	"strings"

	"puzzlekiosk/internal/kiosktest/rig"
)

// touchPort is where touchd listens inside the Pi.
const touchPort = 7000

// InstallTouchscreen puts touchd on the card. Later boots start it by themselves.
func (p *Pi) InstallTouchscreen() {
	p.t.Helper()
	rig.Run(p.t, "env", "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0",
		"go", "build", "-ldflags=-s -w", "-o", p.file("touchd"), "./e2e/internal/vpi/touchd")
	program, err := os.ReadFile(p.file("touchd"))
	rig.Must(p.t, err)
	p.Put("/usr/local/bin/touchd", program)
	p.Run("chmod +x /usr/local/bin/touchd && systemctl start vpi-touch && sync")
}

// Touch works the touchscreen, and returns after the last step. The touchd
// command describes the steps.
func (p *Pi) Touch(steps ...string) {
	p.t.Helper()
	var conn net.Conn
	rig.Await(p.t, "the touchscreen", func() (err error) {
		conn, err = p.Dial(touchPort)
		return err
	})
	defer conn.Close()
	// All at once, so that the pace of a gesture is not that of the connection.
	_, err := fmt.Fprintln(conn, strings.Join(steps, "\n"))
	rig.Must(p.t, err)
	replies := bufio.NewScanner(conn)
	for _, step := range steps {
		if !replies.Scan() || replies.Text() != "ok" {
			p.t.Fatalf("touchscreen: %s: %q", step, replies.Text())
		}
	}
}

// Tap touches one of the panel's pixels.
func (p *Pi) Tap(at image.Point) {
	p.t.Helper()
	p.Touch("down 0 "+p.Position(at), "wait 80", "up 0")
}

// Drag moves one finger in a straight line.
func (p *Pi) Drag(from, to image.Point) {
	p.t.Helper()
	strokes, lifts := p.strokes([]image.Point{from}, []image.Point{to})
	p.Touch(append(strokes, lifts...)...)
}

// Hold moves several fingers at once, each in a straight line, and keeps them down until lift.
func (p *Pi) Hold(from, to []image.Point) (lift func()) {
	p.t.Helper()
	strokes, lifts := p.strokes(from, to)
	p.Touch(strokes...)
	return func() { p.Touch(lifts...) }
}

func (p *Pi) strokes(from, to []image.Point) (strokes, lifts []string) {
	const count = 8
	verb := "down"
	for i := range count + 1 {
		for finger, start := range from {
			at := start.Add(to[finger].Sub(start).Mul(i).Div(count))
			strokes = append(strokes, fmt.Sprintf("%s %d %s", verb, finger, p.Position(at)))
		}
		strokes = append(strokes, "wait 25")
		verb = "move"
	}
	for finger := range from {
		lifts = append(lifts, fmt.Sprintf("up %d", finger))
	}
	return strokes, lifts
}

// MirrorTouch makes the touchscreen report left as right, as a miswired one
// does, for every later boot too. Tap, Drag and Position still take the pixel
// that is under the finger.
func (p *Pi) MirrorTouch(mirrored bool) { p.mirrored = mirrored }

// Position formats a pixel of the panel for a step of Touch.
func (p *Pi) Position(at image.Point) string {
	panel := p.hardware.Panel
	if p.mirrored {
		at.X = panel.X - 1 - at.X
	}
	return fmt.Sprintf("%.4f %.4f", float64(at.X)/float64(panel.X), float64(at.Y)/float64(panel.Y))
}
