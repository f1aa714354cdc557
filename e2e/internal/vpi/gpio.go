package vpi

import (
	"bufio"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/internal/kiosktest/rig"
)

// lines names the eight lines of the emulated GPIO chip.
var lines = []string{"GPIO5", "GPIO6", "GPIO13", "GPIO26", "GPIO16", "GPIO12", "GPIO23", "GPIO24"}

const low, high = 0, 1

// Press closes a button that is wired from a line, such as "GPIO5", to ground.
// Its contacts bounce the given number of times first.
func (p *Pi) Press(line string, bounces int) {
	p.t.Helper()
	p.gpio.bounceTo(line, low, bounces)
}

// Release opens the button again.
func (p *Pi) Release(line string, bounces int) {
	p.t.Helper()
	p.gpio.bounceTo(line, high, bounces)
}

// Click presses and releases a button, slowly enough for an emulated processor
// to see both.
func (p *Pi) Click(line string, bounces int) {
	p.t.Helper()
	const dwell = 400 * time.Millisecond
	p.Press(line, bounces)
	time.Sleep(dwell)
	p.Release(line, bounces)
	time.Sleep(dwell)
}

// A gpioDriver drives the GPIO lines from outside, through QEMU's qtest protocol.
type gpioDriver struct {
	t       testing.TB
	conn    net.Conn
	replies *bufio.Reader
	chip    string
}

// openGPIODriver also drives every line high, since the chip has no pull-ups.
func openGPIODriver(t testing.TB, conn net.Conn, m *monitor) *gpioDriver {
	t.Helper()
	const parent = "/machine/unattached"
	type device struct{ Name, Type string }
	var devices []device
	m.call("qom-list", arguments{"path": parent}, &devices)
	i := slices.IndexFunc(devices, func(d device) bool { return d.Type == "child<pl061>" })
	if i < 0 {
		t.Fatal("the emulated board has no GPIO chip")
	}
	g := &gpioDriver{t: t, conn: conn, replies: bufio.NewReader(conn), chip: parent + "/" + devices[i].Name}
	for _, line := range lines {
		g.drive(line, high)
	}
	return g
}

func (g *gpioDriver) bounceTo(line string, level, bounces int) {
	g.t.Helper()
	for i := range 2 * bounces {
		g.drive(line, level^(i%2))
		time.Sleep(500 * time.Microsecond)
	}
	g.drive(line, level)
}

func (g *gpioDriver) drive(line string, level int) {
	g.t.Helper()
	number := slices.Index(lines, line)
	if number < 0 {
		g.t.Fatalf("%s is not one of %v", line, lines)
	}
	rig.Must(g.t, g.conn.SetDeadline(time.Now().Add(rig.Patience)))
	_, err := fmt.Fprintf(g.conn, "set_irq_in %s unnamed-gpio-in %d %d\n", g.chip, number, level)
	rig.Must(g.t, err)
	reply, err := g.replies.ReadString('\n')
	if !strings.HasPrefix(reply, "OK") {
		g.t.Fatalf("driving %s: %q, %v", line, reply, err)
	}
}
