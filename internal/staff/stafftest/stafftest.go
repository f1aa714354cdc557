// Package stafftest makes a staff.Service with real files and a made-up machine.
package stafftest

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/machine"
	"puzzlekiosk/internal/machine/alsa"
	"puzzlekiosk/internal/machine/wifi"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/words/phrase"
	"puzzlekiosk/puzzle"
)

// Kiosk is a Service and what it runs on.
type Kiosk struct {
	*staff.Service
	Data, PicturesDir string
	// StickDir is the folder that every stick shows.
	StickDir string
	// Time is what the machine's clock says.
	Time staff.Clock
	// DPIPanel gives the machine a screen that uses its GPIO pins.
	DPIPanel bool
	// MostPieces is what the screen has room for. If it is nil, there is no screen.
	MostPieces map[puzzle.Game]int
	// Addresses are the machine's on its networks.
	Addresses []netip.Addr
	WiFi      WiFi
	// Asked lists what the machine has been asked to do. It can do anything but switch off.
	Asked []string

	tb testing.TB
}

// New returns a Kiosk whose kiosk.toml has a text. It changes o's Settings, Hardware and Log.
func New(tb testing.TB, config string, o staff.Options) *Kiosk {
	tb.Helper()
	k := &Kiosk{tb: tb, Data: tb.TempDir(), StickDir: tb.TempDir(), WiFi: newWiFi()}
	k.Addresses = []netip.Addr{netip.MustParseAddr("192.0.2.7")}
	k.Time = staff.Clock{Now: time.Date(2027, 3, 4, 9, 41, 0, 0, time.UTC), Why: phrase.New("The time is not known: there is no network time, and this kiosk has no battery clock.")}
	configPath := filepath.Join(k.Data, "kiosk.toml")
	k.must(os.WriteFile(configPath, []byte(config), 0o600))
	store, err := settings.Open(configPath, nil, k.Data)
	k.must(err)
	k.PicturesDir = store.Current().Pictures

	o.Settings = store
	o.Hardware = k.hardware()
	o.Log = slog.New(slog.DiscardHandler)
	k.Service, err = staff.Open(o)
	k.must(err)
	tb.Cleanup(func() { _ = k.Close() }) // a test may have damaged the statistics
	return k
}

func (k *Kiosk) hardware() staff.Hardware {
	return staff.Hardware{
		PowerOn: "now",
		Read: func(string) machine.Status {
			return machine.Status{
				Addresses: k.Addresses, Celsius: 51, KnowsVoltage: true, Free: 11.4e9, Total: 32e9,
				ScreenUsesGPIO: k.DPIPanel,
				SoundOutputs: []alsa.Output{
					{Name: "USB Audio Device, USB Audio", CardID: "Device", Kind: alsa.USB},
					{Name: "vc4-hdmi-0, MAI PCM i2s-hifi-0", CardID: "vc4hdmi0", Kind: alsa.HDMI},
					{Name: "bcm2835 Headphones, bcm2835 Headphones", CardID: "Headphones", Kind: alsa.Jack},
				},
			}
		},
		Now: func() (time.Time, bool, phrase.Phrase) { return k.Time.Now, k.Time.Known, k.Time.Why },
		FitBoard: func(game puzzle.Game, cut puzzle.Cut, _ exhibit.Picture) (exhibit.Board, bool) {
			return exhibit.Board{Size: puzzle.Size{Cols: min(cut.Pieces, k.MostPieces[game]), Rows: 1}}, k.MostPieces != nil
		},
		HasBacklight: func() bool { return true },
		Zones: func() []string {
			return []string{"Africa/Cairo", "America/Argentina/La_Rioja", "America/New_York", "Europe/Oslo", "UTC"}
		},
		SetTime: func(_ context.Context, t time.Time) error {
			k.Note(t.Format(time.DateTime))
			return nil
		},
		SetZone: func(_ context.Context, zone string) error {
			k.Note(zone)
			return nil
		},
		Restart: func(context.Context) error {
			k.Note("restart")
			return nil
		},
		PowerOff:    func(context.Context) error { return errors.New("the helper is not running") },
		FindRadio:   k.findRadio,
		Countries:   func() wifi.Countries { return k.WiFi.Countries },
		OpenHotspot: k.openHotspot,
		UseStick: func(_ context.Context, _ staff.Stick, writable bool, use func(*os.Root) error) error {
			if writable {
				k.Note("mount writable")
			} else {
				k.Note("mount")
			}
			root, err := os.OpenRoot(k.StickDir)
			if err != nil {
				return err
			}
			return errors.Join(use(root), root.Close())
		},
	}
}

// Note adds to Asked.
func (k *Kiosk) Note(what string) { k.Asked = append(k.Asked, what) }

func (k *Kiosk) must(err error) {
	k.tb.Helper()
	if err != nil {
		k.tb.Fatal(err)
	}
}

// Put writes a file in the pictures folder, behind the Service's back.
func (k *Kiosk) Put(name string, data []byte) {
	k.tb.Helper()
	path := filepath.Join(k.PicturesDir, name)
	k.must(os.MkdirAll(filepath.Dir(path), 0o755))
	k.must(os.WriteFile(path, data, 0o644))
}

// Set saves one setting.
func (k *Kiosk) Set(key, value string) {
	k.tb.Helper()
	k.must(k.SetSettings(k.tb.Context(), map[string]string{key: value}))
}

// SetPassword does what kiosk password does.
func (k *Kiosk) SetPassword(password string) {
	k.tb.Helper()
	k.must(secrets.Open(k.Data).Set(secrets.Password, password))
}

// PrepareAll decodes every picture, as a running kiosk would in time.
func (k *Kiosk) PrepareAll() {
	k.tb.Helper()
	_, err := k.Check(k.tb.Context(), func(exhibit.Backlog, string) {})
	k.must(err)
}

// Names returns the exhibit's files, in order.
func (k *Kiosk) Names() (names []string) {
	for _, entry := range k.Exhibit.Pictures() {
		names = append(names, entry.Name)
	}
	return names
}

// JPEG returns a plain grey picture.
func JPEG(width, height int) []byte {
	var file bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{90}), image.Point{}, draw.Src)
	_ = jpeg.Encode(&file, picture, nil) // it fails only if the writer does
	return file.Bytes()
}

// Edit saves one field of a picture, such as crop or title_ja.
func (k *Kiosk) Edit(name, field, value string) {
	k.tb.Helper()
	k.must(k.Exhibit.SavePicture(k.tb.Context(), staff.Subject{Name: name}, staff.FieldChange{Field: exhibit.ParseField(field), Now: value}))
}
