package staff

import (
	"context"
	"errors"
	"os"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// Machine is the computer that the kiosk runs on, as functions that a test can replace.
type Machine struct {
	// PowerOn is different each time that it is switched on.
	PowerOn      string
	Read         func(dataDir string) machine.Status
	Now          func() (t time.Time, known bool, why phrase.Phrase)
	HasBacklight func() bool
	Zones        func() []string
	// FitBoard returns the board that the screen has room for. It is nil, or reports false, while there is no screen.
	FitBoard func(puzzle.Game, puzzle.Size, exhibit.Picture) (exhibit.Board, bool)
	// CheckSpeech fails if speech in some languages, or any recordings, lack what they need. It may be nil.
	CheckSpeech func(languages []string, recordings bool) error

	SetTime           func(context.Context, time.Time) error
	SetZone           func(context.Context, string) error
	Restart, PowerOff func(context.Context) error
	// UseStick mounts a stick for as long as use runs.
	UseStick func(ctx context.Context, s Stick, writable bool, use func(*os.Root) error) error

	// FindRadio fails if there can be no hotspot.
	FindRadio func(context.Context) (wifi.Radio, error)
	Countries func() wifi.Countries
	// OpenHotspot refuses a radio that is in use, unless takeOver.
	OpenHotspot func(ctx context.Context, country string, takeOver bool) (Hotspot, error)
}

// ThisMachine returns the real one.
func ThisMachine() Machine {
	return Machine{
		PowerOn: machine.BootID(), Read: machine.Read, Now: machine.Now, HasBacklight: machine.HasBacklight, Zones: machine.Zones,
		SetTime: helper.SetTime, SetZone: helper.SetZone, Restart: helper.Restart, PowerOff: helper.PowerOff,
		UseStick:  useRealStick,
		FindRadio: wifi.FindRadio, Countries: wifi.ReadCountries, OpenHotspot: openRealHotspot,
	}
}

func openRealHotspot(ctx context.Context, country string, takeOver bool) (Hotspot, error) {
	hotspot, err := helper.OpenHotspot(ctx, country, takeOver)
	if err != nil {
		return nil, err
	}
	return hotspot, nil
}

func useRealStick(ctx context.Context, s Stick, writable bool, use func(*os.Root) error) error {
	mounted, err := usb.Mount(ctx, s, writable)
	if err != nil {
		return err
	}
	return errors.Join(use(mounted.Root), mounted.Close())
}

// Clock is the date and time. A Pi with no network or battery does not know them.
type Clock struct {
	Now   time.Time
	Known bool
	// Why says, in a sentence, where the time comes from or why it is not known.
	Why phrase.Phrase
}

// IfKnown returns the time, or the zero time if it is not known.
func (c Clock) IfKnown() time.Time {
	if !c.Known {
		return time.Time{}
	}
	return c.Now
}

// Clock reads the machine's clock.
func (s *Service) Clock() Clock {
	now, known, why := s.machine.Now()
	return Clock{now, known, why}
}

// Zones returns the names of the time zones, in order.
func (s *Service) Zones() []string { return s.machine.Zones() }

// SetTime sets the clock, which is then known until the next power-on.
func (s *Service) SetTime(ctx context.Context, t time.Time) error { return s.machine.SetTime(ctx, t) }

// SetZone chooses one of Zones.
func (s *Service) SetZone(ctx context.Context, zone string) error {
	return s.machine.SetZone(ctx, zone)
}

// Restart begins an orderly reboot.
func (s *Service) Restart(ctx context.Context) error { return s.machine.Restart(ctx) }

// PowerOff begins an orderly shutdown.
func (s *Service) PowerOff(ctx context.Context) error { return s.machine.PowerOff(ctx) }
