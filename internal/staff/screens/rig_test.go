package screens

import (
	"cmp"
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/assets"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
	"puzzlekiosk/internal/ui"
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
	*uitest.Driver
	kiosk    *stafftest.Kiosk
	physical ui.Panel
	// fault is what the touch panel does to the truth.
	fault input.Matrix

	tasks []Task
	// slowCard keeps tasks from running.
	slowCard bool
	// onProgress runs at each frame in the middle of a copy.
	onProgress func()
}

func newRig(t *testing.T, panel ui.Panel) *rig {
	t.Helper()
	r := &rig{T: t, Driver: uitest.NewDriver(panel), physical: panel, fault: input.Unrotate(0)}
	r.kiosk = stafftest.New(t, "", staff.Options{Version: "1.0"})
	shut := func() {
		r.kiosk.Note("shut")
		r.kiosk.Machine.CloseHotspot()
	}
	r.Staff = New(r.Host, Options{
		Service: r.kiosk.Service, Chime: func() { r.kiosk.Note("chime") }, EndInvitation: shut,
		Start: func(task Task) { r.tasks = append(r.tasks, task) },
		Invite: func(host string) (string, error) {
			return "http://" + host + ":8080/invitation/ABCDEFGHIJKLMNOPQRSTUVWXYZ", nil
		},
	})
	painter := r.kiosk.Exhibit.Library().NewPainter()
	r.Render = func(v exhibit.View) exhibit.Rendering { return painter.Render(t.Context(), v) }
	r.Serve = r.serve
	r.Wait(0)
	return r
}

// serve runs the newest task first, as goroutines may, and follows the settings as the frame loop does.
func (r *rig) serve() bool {
	r.fitPanel()
	if r.slowCard || len(r.tasks) == 0 {
		return false
	}
	task := r.tasks[len(r.tasks)-1]
	r.tasks = r.tasks[:len(r.tasks)-1]
	task(r.Context(), r.post)
	r.fitPanel()
	return true
}

func (r *rig) fitPanel() {
	now, panel := r.service.Settings(), r.physical
	if now.Rotate%180 != 0 {
		panel.Size = image.Pt(panel.Size.Y, panel.Size.X)
	}
	panel.Inches = cmp.Or(now.ScreenInches, panel.Inches)
	r.Host.SetPanel(panel)
	toPicture := input.Unrotate(now.Rotate).Then(input.Scale(panel.Size))
	toPanel, _ := toPicture.Inverse()
	// A finger touches the glass over a point of the picture, and the panel reports that wrongly.
	r.Stream.Matrix = toPanel.Then(r.fault).Then(r.Calibration()).Then(toPicture)
}

// page returns the top screen's, or the set-up prompt's.
func (r *rig) page() *ui.Page {
	if !r.IsOpen() {
		return &r.stack.Overlay.Page
	}
	return &r.stack.Top().Page
}

// signedIn returns a rig at the staff's first screen.
func signedIn(t *testing.T, panel ui.Panel) *rig {
	t.Helper()
	r := newRig(t, panel)
	r.must(r.service.Access.SetPIN(t.Context(), pin))
	r.corners(0, 1, 2, 3)
	r.typePIN(pin)
	r.expect("Staff")
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) post(do func()) {
	do()
	if r.onProgress != nil && r.IsOpen() && r.top().busy {
		r.Wait(0)
		r.onProgress()
	}
}

func (r *rig) tap(at image.Point) {
	r.fitPanel()
	r.Tap(at)
	r.Wait(100 * ms)
}

func (r *rig) corners(corners ...int) {
	far := r.Host.Panel().Size.Sub(image.Pt(10, 10))
	for _, corner := range corners {
		r.tap([]image.Point{{10, 10}, {far.X, 10}, far, {10, far.Y}}[corner])
	}
}

// touch taps controls by their IDs, turning pages to find them.
func (r *rig) touch(ids ...string) {
	r.Helper()
	for _, id := range ids {
		for turns := 0; r.page().Find(id) == nil; turns++ {
			if r.page().Find("Page down") == nil || turns > 30 {
				r.Fatalf("there is no %q on: %s", id, r.words())
			}
			r.tap(ui.Middle(r.page().Find("Page down").Rect))
		}
		r.tap(ui.Middle(r.page().Find(id).Rect))
	}
}

func (r *rig) typePIN(digits string) { r.touch(append(strings.Split(digits, ""), "OK")...) }

func (r *rig) press(source input.Source, key input.Key, name string) {
	for _, kind := range []input.Kind{input.Press, input.Release} {
		r.Stream.Feed(input.Event{Kind: kind, Source: source, Time: r.Now, Key: key, Name: name})
	}
	r.Wait(100 * ms)
}

func (r *rig) focus() string { return r.stack.Top().Focus.On(r.page()).ID }

// choose works controls with the buttons alone.
func (r *rig) choose(ids ...string) {
	r.Helper()
	for _, id := range ids {
		for presses := 0; r.focus() != id; presses++ {
			r.press(input.Buttons, input.KeyRight, "")
			if presses > 30 {
				r.Fatalf("the arrows do not reach %q on: %s", id, r.words())
			}
		}
		r.press(input.Buttons, input.KeySelect, "")
	}
}

func (r *rig) tapTargets() {
	for _, target := range targets {
		r.tap(input.Scale(r.Host.Panel().Size).Apply(target).Pixel())
	}
}

// in has the screens speak a language.
func (r *rig) in(tag string) *rig {
	r.kiosk.Set(languageKey, tag)
	r.Host.Invalidate()
	r.Wait(0)
	return r
}

func (r *rig) words() string {
	var all []string
	for _, l := range r.page().Labels {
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
	if got := r.service.Settings().Text(key); got != want {
		r.Errorf("%s is %q, want %q", key, got, want)
	}
}

// plug puts in a stick that has some of the bundled pictures.
func (r *rig) plug(names ...string) {
	r.kiosk.StickDir = r.TempDir()
	for _, name := range names {
		data, err := fs.ReadFile(assets.Pictures, "pictures/"+name)
		r.must(errors.Join(err, os.WriteFile(filepath.Join(r.kiosk.StickDir, name), data, 0o644)))
	}
	r.SetSticks([]staff.Stick{{Device: "sda1", Label: "MUSEUM", Bytes: 8e9}}, false)
	r.Wait(0)
}

func (r *rig) crop(text string) exhibit.Crop {
	crop, err := exhibit.ParseCrop(text)
	r.must(err)
	return crop
}

func (r *rig) delete(name string) {
	_, err := r.service.Exhibit.Delete(r.Context(), name)
	r.must(err)
}

func (r *rig) pull() { r.SetSticks(nil, false) }

func (r *rig) expectExhibit(want string) {
	r.Helper()
	if got := strings.Join(r.kiosk.Names(), " "); got != want {
		r.Errorf("the exhibit is %q, want %q", got, want)
	}
}
