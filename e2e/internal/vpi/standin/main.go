//go:build linux

// Standin takes the kiosk's place as the root helper's client, inside the
// virtual Pi. It carries out one command, and ends with "done" or "failed":
//
//	now | time RFC3339 | zone NAME    and print the time
//	restart | power-off
//	read                print each file on the first stick to be plugged in
//	write PATH TEXT     add a file to it
//	hold                keep it mounted, and a folder on it open, until killed
//	mount DEVICE        mount a device and let it go
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/usb"
)

func main() {
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		fmt.Println("failed:", err)
		return
	}
	fmt.Println("done")
}

func run(ctx context.Context, command string, args []string) error {
	switch command {
	case "now":
		return printTimeAfter(func() error { return nil })
	case "time":
		t, err := time.Parse(time.RFC3339, args[0])
		if err != nil {
			return err
		}
		return printTimeAfter(func() error { return helper.SetTime(ctx, t) })
	case "zone":
		return printTimeAfter(func() error { return helper.SetZone(ctx, args[0]) })
	case "restart":
		return helper.Restart(ctx)
	case "power-off":
		return helper.PowerOff(ctx)
	case "read":
		return onStick(ctx, firstStick(ctx), false, read)
	case "write":
		return onStick(ctx, firstStick(ctx), true, func(root *os.Root) error {
			return errors.Join(root.MkdirAll(path.Dir(args[0]), 0o755), root.WriteFile(args[0], []byte(args[1]), 0o644))
		})
	case "hold":
		return onStick(ctx, firstStick(ctx), true, hold)
	case "mount":
		return onStick(ctx, usb.Stick{Device: args[0]}, false, read)
	}
	return fmt.Errorf("unknown command %q", command)
}

// printTimeAfter makes a change and prints the time. It reads the time first
// too, so that a zone that is wrongly cached would show.
func printTimeAfter(change func() error) error {
	machine.Now()
	if err := change(); err != nil {
		return err
	}
	now, known, why := machine.Now()
	fmt.Printf("%s %s known=%t %s\n", now.Format("2006-01-02 15h"), now.Location(), known, why)
	return nil
}

func firstStick(ctx context.Context) (first usb.Stick) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	usb.Watch(ctx, func(sticks []usb.Stick, _ bool) {
		if len(sticks) > 0 {
			first = sticks[0]
			stop()
		}
	})
	fmt.Println(first.Format, first.Label)
	return first
}

func onStick(ctx context.Context, s usb.Stick, writable bool, use func(*os.Root) error) error {
	mounted, err := usb.Mount(ctx, s, writable)
	if err != nil {
		return err
	}
	fmt.Println("mounted", mountOptions(s.Device))
	return errors.Join(use(mounted.Root), mounted.Close())
}

// mountOptions finds the device among the helper's mounts.
func mountOptions(device string) string {
	tables, _ := filepath.Glob("/proc/[0-9]*/mounts")
	for _, table := range tables {
		mounts, _ := os.ReadFile(table)
		for mount := range strings.Lines(string(mounts)) {
			if fields := strings.Fields(mount); fields[0] == device {
				return fields[3]
			}
		}
	}
	return "nowhere"
}

func read(root *os.Root) error {
	err := fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := root.ReadFile(name)
		fmt.Printf("%s: %.40s\n", name, content)
		return err
	})
	if root.WriteFile("new", nil, 0o644) != nil {
		fmt.Println("writing is refused")
	}
	return err
}

func hold(root *os.Root) error {
	top, err := root.Open(".")
	if err != nil {
		return err
	}
	time.Sleep(time.Hour)
	return top.Close()
}
