//go:build linux

// Touchd is the virtual Pi's touchscreen and joystick. It runs in the guest, reads
// steps from TCP port 7000, one a line, and answers each with "ok" or an error:
//
//	down FINGER X Y    positions are fractions of the panel, 0 to 1
//	move FINGER X Y
//	up FINGER
//	wait MILLISECONDS
//	unplug
//	plug KIND          multi (ten fingers), single (resistive) or mouse (absolute)
//	joystick           plugs one in
//	stick X Y BUTTON   each axis is -1, 0 or 1, and the button 0 or 1
package main

import (
	"bufio"
	"fmt"
	"log"
	"net"
	"strings"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
)

func main() {
	var p panel
	var j joystick
	if err := p.plug("multi"); err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:7000")
	if err != nil {
		log.Fatal(err)
	}
	if _, err := daemon.SdNotify(false, daemon.SdNotifyReady); err != nil {
		log.Fatal(err)
	}
	for {
		conn, err := listener.Accept()
		if err != nil {
			log.Fatal(err)
		}
		serve(&p, &j, conn)
	}
}

func serve(p *panel, j *joystick, conn net.Conn) {
	defer conn.Close()
	for steps := bufio.NewScanner(conn); steps.Scan(); {
		if err := perform(p, j, steps.Text()); err != nil {
			fmt.Fprintln(conn, err)
		} else {
			fmt.Fprintln(conn, "ok")
		}
	}
}

func perform(p *panel, j *joystick, step string) error {
	verb, rest, _ := strings.Cut(step, " ")
	var n int32
	switch verb {
	case "down", "move":
		var x, y float64
		if _, err := fmt.Sscan(rest, &n, &x, &y); err != nil {
			return err
		}
		if verb == "down" {
			return p.down(n, int32(x*axisMax), int32(y*axisMax))
		}
		return p.move(n, int32(x*axisMax), int32(y*axisMax))
	case "up":
		if _, err := fmt.Sscan(rest, &n); err != nil {
			return err
		}
		return p.up(n)
	case "wait":
		_, err := fmt.Sscan(rest, &n)
		time.Sleep(time.Duration(n) * time.Millisecond)
		return err
	case "plug":
		return p.plug(rest)
	case "unplug":
		return p.unplug()
	case "joystick":
		return j.plug()
	case "stick":
		return j.set(rest)
	}
	return fmt.Errorf("unknown step %q", step)
}
