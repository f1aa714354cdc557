package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/staff/screens"
)

// forStaff gives the staff's screens the real machine to act on.
func (l *loop) forStaff(ctx context.Context) screens.Kiosk {
	return screens.Kiosk{
		Go:    func(work func(context.Context, func(func()))) { go work(ctx, l.inbox.post) },
		Chime: func() { l.play(chime.Place) },

		Settings: l.store, Secrets: l.secrets, Pictures: l.pictures,
		Report: l.report, Zones: machine.Zones,
		SetTime: helper.SetTime, SetZone: helper.SetZone, Restart: helper.Restart, PowerOff: helper.PowerOff,
		UseStick: l.useStick, WritePlays: l.stats.WriteCSV,
		Invite: func(host string) (string, error) {
			url, _, err := l.web.Invite(host)
			return url, err
		},
		Shut: func() { l.web.Shut() },
	}
}

func (p *parts) useStick(ctx context.Context, s screens.Stick, writable bool, use func(*os.Root) error) error {
	p.mounting.Lock()
	defer p.mounting.Unlock()
	mounted, err := usb.Mount(ctx, usb.Stick(s), writable)
	if err == nil {
		err = errors.Join(use(mounted.Root), mounted.Close())
	}
	if err != nil {
		p.log.Warn("stick", "device", s.Device, "writable", writable, "reason", err)
	} else {
		p.log.Info("stick used", "device", s.Device, "writable", writable)
	}
	return err
}

// slowestStick is how long after power-on a stick that was left in may take to appear.
const slowestStick = 30 * time.Second

// watchSticks leaves alone a desktop, whose sticks are its owner's business.
func (l *loop) watchSticks(ctx context.Context) {
	if !l.watchdog.supervised {
		return
	}
	usb.Watch(ctx, func(found []usb.Stick, atStart bool) {
		atStart = atStart || machine.Uptime() < slowestStick
		var sticks []screens.Stick
		for _, s := range found {
			sticks = append(sticks, screens.Stick(s))
		}
		l.inbox.post(func() { l.staff.SetSticks(sticks, atStart) })
	})
}

// lowSpace is when staff are told that the card is filling up.
const lowSpace = 50e6

func (p *parts) report(ctx context.Context) screens.Report {
	s := p.store.Current()
	status := machine.Read(s.Data)
	r := screens.Report{Version: version, Celsius: status.Celsius, Free: status.Free, Backlight: machine.HasBacklight(), Voltage: "not reported"}
	r.Now, r.ClockKnown, r.ClockWhy = machine.Now()
	trouble := func(format string, args ...any) { r.Troubles = append(r.Troubles, fmt.Sprintf(format, args...)) }
	for _, address := range status.Addresses {
		r.Addresses = append(r.Addresses, address.String())
	}
	if status.UnderVoltage {
		r.Voltage = "too weak"
		trouble("The voltage has been too low, which can damage the card. Use the official power supply.")
	} else if status.KnowsVoltage {
		r.Voltage = "good"
	}
	switch {
	case unix.Access(s.Data, unix.W_OK) != nil:
		trouble("The data folder cannot be written, so settings, pictures and plays cannot be saved.")
	case status.Total > 0 && status.Free < lowSpace:
		trouble("The card is full, or nearly, so settings, pictures and plays may not be saved.")
	case status.Volatile:
		trouble("The card is write-protected, so changes to settings, pictures and plays are lost at power-off.")
	}

	book, _, err := languages(s)
	if r.Languages = book.Names(); err != nil {
		trouble("%v", err)
	}
	for _, problem := range p.store.Problems() {
		trouble("%v", problem)
	}
	today := time.Time{}
	if r.ClockKnown {
		today = r.Now
	}
	plays, err := p.stats.Summary(ctx, today, p.powerOn)
	if err := cmp.Or(p.stats.Err(), err); err != nil {
		trouble("Statistics: %v", err)
	}
	if now := strings.Join(r.Troubles, " "); p.troubles.Swap(now) != now && now != "" {
		p.log.Warn("staff were shown", "troubles", now)
	}
	r.Plays, r.Won, r.Today, r.ThisPowerOn = plays.Total, plays.Won, plays.Today, plays.ThisPowerOn
	for _, favourite := range plays.Favourites[:min(5, len(plays.Favourites))] {
		r.Favourites = append(r.Favourites, fmt.Sprintf("%s (%d)", favourite.Name, favourite.Plays))
	}
	return r
}
