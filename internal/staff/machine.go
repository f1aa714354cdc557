package staff

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/helper"
	"puzzlekiosk/internal/machine/usb"
	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// Machine is the clock, the power, sticks, the hotspot and speech.
type Machine struct {
	hardware Hardware
	settings func() settings.Settings
	log      *slog.Logger
	readOnly bool

	mounting sync.Mutex // a stick can be mounted only once at a time
	hotspot  hotspotSlot
	speech   speechFailures
}

// Hardware is the computer that the kiosk runs on, as functions that a test can replace.
type Hardware struct {
	// PowerOn is different each time that it is switched on.
	PowerOn      string
	Read         func(dataDir string) machine.Status
	Now          func() (t time.Time, known bool, why phrase.Phrase)
	HasBacklight func() bool
	Zones        func() []string
	// FitBoard returns the board that the screen has room for. It is nil, or reports false, while there is no screen.
	FitBoard func(puzzle.Game, puzzle.Cut, exhibit.Picture) (exhibit.Board, bool)
	// Panel is likewise nil, or returns that, while there is no screen.
	Panel func() *ui.Panel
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

// RealHardware returns this computer.
func RealHardware() Hardware {
	return Hardware{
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
func (m *Machine) Clock() Clock {
	now, known, why := m.hardware.Now()
	return Clock{now, known, why}
}

// Zone returns the name of the machine's time zone.
func (m *Machine) Zone() string { return m.Clock().Now.Location().String() }

// Zones returns the names of the time zones, in order.
func (m *Machine) Zones() []string { return m.hardware.Zones() }

// SetTime sets the clock, which is then known until the next power-on.
func (m *Machine) SetTime(ctx context.Context, t time.Time) error { return m.hardware.SetTime(ctx, t) }

// SetZone chooses one of Zones.
func (m *Machine) SetZone(ctx context.Context, zone string) error {
	return m.hardware.SetZone(ctx, zone)
}

// Restart begins an orderly reboot.
func (m *Machine) Restart(ctx context.Context) error { return m.hardware.Restart(ctx) }

// PowerOff begins an orderly shutdown.
func (m *Machine) PowerOff(ctx context.Context) error { return m.hardware.PowerOff(ctx) }

func (m *Machine) useStick(ctx context.Context, stick Stick, writable bool, use func(*os.Root) error) error {
	m.mounting.Lock()
	defer m.mounting.Unlock()
	if err := m.hardware.UseStick(ctx, stick, writable, use); err != nil {
		m.log.Warn("stick", "device", stick.Device, "writable", writable, "reason", err)
		return err
	}
	m.log.Info("stick used", "device", stick.Device, "writable", writable)
	return nil
}

// Today returns the date, or "" if the time is not known.
func (m *Machine) Today() settings.Date { return settings.DateOf(m.Clock().IfKnown()) }
