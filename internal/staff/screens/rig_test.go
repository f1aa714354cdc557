package screens

import (
	"context"
	"errors"
	"image"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/assets"
	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/pictures"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff/secrets"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/ui/uitest"
)

const (
	ms  = time.Millisecond
	pin = "2468"
)

var sevenInch = uitest.Panel(800, 480, 7)

// rig is a member of staff at a kiosk with real files, a made-up machine and invented time.
type rig struct {
	*testing.T
	*Staff
	data, stickDir string
	physical       ui.Panel
	// fault is what the touch panel does to the truth.
	fault input.Matrix

	now     time.Duration
	stream  input.Stream
	scene   scene.Scene
	painter *pictures.Painter
	jobs    []func()
	// asked lists what the machine was asked to do.
	asked []string
	// onProgress runs at each frame in the middle of a job.
	onProgress func()
}

func newRig(t *testing.T, panel ui.Panel) *rig {
	t.Helper()
	r := &rig{T: t, data: t.TempDir(), stickDir: t.TempDir(), physical: panel, fault: input.Unturn(0), now: time.Second}
	store, err := settings.Open(os.DevNull, nil, r.data)
	r.must(err)
	cache, err := pictures.OpenCache(r.data)
	r.must(err)
	noLogo := func() string { return "" }
	exhibit := pictures.NewStore(store.Current().Pictures, cache, noLogo, store.CaptionsEncoding)
	r.painter = pictures.NewPainter(cache, noLogo, slog.New(slog.DiscardHandler))
	r.Staff = New(Kiosk{
		Go: func(work func(context.Context, func(func()))) {
			r.jobs = append(r.jobs, func() { work(t.Context(), r.post) })
		},
		Chime:    func() { _ = r.ask("chime") },
		Settings: store, Secrets: secrets.Open(r.data), Pictures: exhibit,
		Report: func(context.Context) Report { return sampleReport },
		Zones: func() []string {
			return []string{"Africa/Cairo", "America/Argentina/La_Rioja", "America/New_York", "Europe/Oslo", "UTC"}
		},
		SetTime:  func(_ context.Context, t time.Time) error { return r.ask(t.Format(time.DateTime)) },
		SetZone:  func(_ context.Context, zone string) error { return r.ask(zone) },
		Restart:  func(context.Context) error { return r.ask("restart") },
		PowerOff: func(context.Context) error { return r.ask("power off") },
		UseStick: func(_ context.Context, _ Stick, writable bool, use func(*os.Root) error) error {
			_ = r.ask(map[bool]string{false: "mount", true: "mount writable"}[writable])
			root, err := os.OpenRoot(r.stickDir)
			r.must(err)
			defer root.Close()
			return use(root)
		},
		WritePlays: func(_ context.Context, w io.Writer) error {
			_, err := io.WriteString(w, "plays")
			return err
		},
		Invite: func(host string) (string, error) {
			return "http://" + host + ":8080/in/ABCDEFGHIJKLMNOPQRSTUVWXYZ", nil
		},
		Shut: func() { _ = r.ask("shut") },
	}, ui.Kit{Type: text.NewSetter(), Shapes: art.NewShapes()})
	r.stream.Emit = func(e input.Event) { r.Handle(e) }
	r.wait(0)
	return r
}

var sampleReport = Report{
	Version: "1.0", Addresses: []string{"192.0.2.7"}, Celsius: 51, Voltage: "good", Free: 11.4e9, Backlight: true,
	Languages: map[string]string{"en": "English", "ja": "日本語", "zh": "简体中文", "es": "Español", "fr": "Français", "de": "Deutsch", "ar": "العربية"},
	Now:       time.Date(2027, 3, 4, 9, 41, 0, 0, time.UTC), ClockWhy: "The clock has not been set since the kiosk was switched on.",
	Plays: 1204, Won: 871, ThisPowerOn: 37, Favourites: []string{"cat.jpg (412)", "bee.jpg (301)"},
}

// signedIn returns a rig at the staff's first screen.
func signedIn(t *testing.T, panel ui.Panel) *rig {
	t.Helper()
	r := newRig(t, panel)
	r.must(r.kiosk.Secrets.Set(secrets.PIN, pin))
	r.corners(0, 1, 2, 3)
	r.typePIN(pin)
	r.expect("Staff")
	return r
}

// ask is the made-up machine, which can do anything but switch off.
func (r *rig) ask(what string) error {
	if what == "power off" {
		return errors.New("the helper is not running")
	}
	r.asked = append(r.asked, what)
	return nil
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) post(do func()) {
	if do(); r.onProgress != nil && r.IsOpen() && r.top().busy {
		r.frame()
		r.onProgress()
	}
}

// wait lets time pass and finishes all jobs, as the frame loop would.
func (r *rig) wait(d time.Duration) {
	for end := r.now + d; ; r.now = min(end, max(r.Next(), r.now+50*ms)) {
		for r.frame(); len(r.jobs) > 0; r.frame() {
			job := r.jobs[0]
			r.jobs = r.jobs[1:]
			job()
		}
		if r.now == end {
			return
		}
	}
}

func (r *rig) frame() {
	now, panel := r.kiosk.Settings.Current(), r.physical
	if now.Rotate%180 != 0 {
		panel.Size = image.Pt(panel.Size.Y, panel.Size.X)
	}
	if now.ScreenInches != 0 {
		panel.Inches = now.ScreenInches
	}
	r.SetPanel(panel)
	r.stream.Matrix = r.Calibration().Then(input.Unturn(now.Rotate)).Then(input.Scale(panel.Size))
	r.stream.Tick(r.now)
	for {
		views, _ := r.Update(r.now)
		for _, view := range views {
			r.Rendered(r.painter.Render(r.Context(), view))
		}
		for _, file := range r.kit.Type.Wanted() {
			r.kit.Type.Add(uitest.Font(file))
			r.Refresh()
		}
		if !r.stale {
			break
		}
	}
	r.scene.Reset(r.kit.Ground)
	r.Draw(&r.scene)
}

// finger touches the glass over a point of the picture.
func (r *rig) finger(kind input.Kind, id int64, at image.Point) {
	toPanel, _ := input.Unturn(r.kiosk.Settings.Current().Rotate).Then(input.Scale(r.panel.Size)).Inverse()
	r.stream.Feed(input.Event{Kind: kind, Time: r.now, Finger: id, At: toPanel.Then(r.fault).Apply(ui.Exact(at))})
}

func (r *rig) tap(at image.Point) {
	r.finger(input.Down, 0, at)
	r.wait(60 * ms)
	r.finger(input.Up, 0, at)
	r.wait(100 * ms)
}

func (r *rig) corners(corners ...int) {
	far := r.panel.Size.Sub(image.Pt(10, 10))
	for _, corner := range corners {
		r.tap([]image.Point{{10, 10}, {far.X, 10}, far, {10, far.Y}}[corner])
	}
}

// touch taps controls by their IDs, turning pages to find them.
func (r *rig) touch(ids ...string) {
	r.Helper()
	for _, id := range ids {
		page := &r.layer.Page
		for turns := 0; page.Find(id) == nil; turns++ {
			if page.Find("Page down") == nil || turns > 30 {
				r.Fatalf("there is no %q on: %s", id, r.words())
			}
			r.tap(ui.Middle(page.Find("Page down").Rect))
		}
		r.tap(ui.Middle(page.Find(id).Rect))
	}
}

func (r *rig) typePIN(digits string) { r.touch(append(strings.Split(digits, ""), "OK")...) }

func (r *rig) press(source input.Source, key input.Key, name string) {
	for _, kind := range []input.Kind{input.Press, input.Release} {
		r.stream.Feed(input.Event{Kind: kind, Source: source, Time: r.now, Key: key, Name: name})
	}
	r.wait(100 * ms)
}

// choose works controls with the buttons alone.
func (r *rig) choose(ids ...string) {
	r.Helper()
	for _, id := range ids {
		for presses := 0; r.layer.Focus.On(&r.layer.Page).ID != id; presses++ {
			if r.press(input.Buttons, input.KeyRight, ""); presses > 30 {
				r.Fatalf("the arrows do not reach %q on: %s", id, r.words())
			}
		}
		r.press(input.Buttons, input.KeySelect, "")
	}
}

func (r *rig) tapTargets() {
	for _, target := range targets {
		r.tap(input.Scale(r.panel.Size).Apply(target).Pixel())
	}
}

func (r *rig) words() string {
	var all []string
	for _, l := range r.layer.Page.Labels {
		all = append(all, strings.TrimSpace(l.Text))
	}
	return "|" + strings.Join(all, "|") + "|"
}

// expect wants a text, or with a trailing … the start of one.
func (r *rig) expect(words string) {
	r.Helper()
	want := "|" + words + "|"
	if start, ok := strings.CutSuffix(words, "…"); ok {
		want = "|" + start
	}
	if !strings.Contains(r.words(), want) {
		r.Fatalf("no %q on: %s", words, r.words())
	}
}

func (r *rig) expectSetting(key, want string) {
	r.Helper()
	if got := r.kiosk.Settings.Current().Text(key); got != want {
		r.Errorf("%s is %q, want %q", key, got, want)
	}
}

// plug puts in a stick that has some of the bundled pictures.
func (r *rig) plug(names ...string) {
	r.stickDir = r.TempDir()
	for _, name := range names {
		data, err := fs.ReadFile(assets.Files, "pictures/"+name)
		r.must(errors.Join(err, os.WriteFile(filepath.Join(r.stickDir, name), data, 0o644)))
	}
	r.SetSticks([]Stick{{Device: "sda1", Label: "MUSEUM", Bytes: 8e9}}, false)
	r.wait(0)
}

func (r *rig) pull() { r.SetSticks(nil, false) }

func (r *rig) expectExhibit(want string) {
	r.Helper()
	var names []string
	for _, item := range r.kiosk.Pictures.Survey().Items {
		names = append(names, item.Name)
	}
	if got := strings.Join(names, " "); got != want {
		r.Errorf("the exhibit is %q, want %q", got, want)
	}
}
