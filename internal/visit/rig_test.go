package visit

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/internal/words/visitor"
	"puzzlekiosk/puzzle"
)

const ms = time.Millisecond

var (
	panel     = uitest.Panel
	sevenInch = panel(800, 480, 7)
	allLevels = []puzzle.Level{puzzle.Easy, puzzle.Normal, puzzle.Hard}
	shipped   = []string{"en", "ja", "zh", "es", "fr", "de", "ar"}
)

// usual is the settings' defaults.
func usual() Config {
	return Config{
		Games: puzzle.Games(), Levels: allLevels, Languages: shipped, Idle: 45 * time.Second, Reach: 1, Sound: true, Race: true,
		Speech:     speech.Manner{Volume: 60, Speed: 160},
		SpeechKeys: SpeechKeys{Speech: []string{"S"}, HeadphonesIn: []string{"F15"}, HeadphonesOut: []string{"F16"}, Volume: []string{"F17"}},
		Title:      func(string) string { return "" }, HeadingFont: text.Serif,
		Ground: color.NRGBA{0x17, 0x1a, 0x20, 0xff}, Accent: color.NRGBA{0xf2, 0xb6, 0x4c, 0xff},
	}
}

// only leaves nothing to choose.
func only(game puzzle.Game, level puzzle.Level, sizes ...puzzle.Size) Config {
	c := usual()
	c.Games = []puzzle.Game{game}
	c.Levels = []puzzle.Level{level}
	for _, size := range sizes {
		c.Sizes = append(c.Sizes, puzzle.GridCut(size))
	}
	return c
}

func somePictures(n int) (pictures []exhibit.Picture) {
	for i := range n {
		name := fmt.Sprint(i, ".jpg")
		pictures = append(pictures, exhibit.Picture{Name: name, Key: name, Size: image.Pt(400, 300)})
	}
	return pictures
}

// rig is a visitor and a frame loop, in invented time.
type rig struct {
	testing.TB
	*App
	*uitest.Driver
	records  []Record
	sounds   []Sound
	speaking *Speak // nil in silence
	// hears keeps speech going until the test has heard it. Otherwise it ends at once.
	hears bool
	// openCloseup at first opens none.
	openCloseup func(OpenCloseup)
	stored      *Jigsaw
	visits      []Ended
}

var catalog = sync.OnceValues(func() (*visitor.Catalog, error) { return visitor.Load(nil) })

func newRig(t testing.TB, config Config, p ui.Panel, pictures []exhibit.Picture) *rig {
	t.Helper()
	catalog, err := catalog()
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{TB: t, Driver: uitest.NewDriver(p), openCloseup: func(OpenCloseup) {}}
	r.App = New(r.Host, config, catalog, rand.New(rand.NewPCG(1, 0)))
	r.Serve = r.serve
	r.SetPictures(pictures)
	return r
}

func (r *rig) serve() bool {
	requests := r.Requests()
	for _, request := range requests {
		switch request := request.(type) {
		case Job:
			finish := request()
			finish()
		case Sound:
			r.sounds = append(r.sounds, request)
		case Speak:
			if r.hears {
				r.speaking = &request
			} else {
				request.Done(true)
			}
		case Hush:
			r.speaking = nil
		case Record:
			r.records = append(r.records, request)
		case Ended:
			r.visits = append(r.visits, request)
		case KeepJigsaw:
			r.stored = request.Jigsaw
		case OpenCloseup:
			r.openCloseup(request)
		}
	}
	return len(requests) > 0
}

// until repeats a step until something is so, and fails if it takes too many.
func (r *rig) until(what string, done func() bool, step func()) {
	r.Helper()
	const mostSteps = 2000
	for range mostSteps {
		if done() {
			return
		}
		step()
	}
	r.Fatalf("%d steps did not lead to %s", mostSteps, what)
}

func (r *rig) won() bool { return r.game().win != nil }

// playing returns a rig that has been woken straight into a game.
func playing(t testing.TB, config Config) *rig {
	t.Helper()
	r := newRig(t, config, sevenInch, somePictures(1))
	r.Wait(0)
	r.Tap(image.Pt(5, 5))
	return r
}

func (r *rig) game() *play {
	p, ok := r.base.(*play)
	if !ok {
		r.Helper()
		r.Fatalf("the screen is %s, not a game", r.showing())
	}
	return p
}

// showing names the screen on top.
func (r *rig) showing() string {
	switch s, isStory := r.screens.Top().Screen.(*story); {
	case isStory && s.isReward:
		return "reward"
	case isStory:
		return "about"
	}
	return fmt.Sprintf("%T", r.screens.Top().Screen)[len("*visit."):]
}

func (r *rig) expectScreen(want string) {
	r.Helper()
	if r.showing() != want {
		r.Fatalf("at %v the screen is %s, want %s", r.Now, r.showing(), want)
	}
}

// touch taps controls by their IDs, going through the menu for one that is not on the screen.
func (r *rig) touch(ids ...string) {
	r.Helper()
	for _, id := range ids {
		if page := &r.screens.Top().Page; page.Find(id) == nil && page.Find("menu") != nil {
			r.touch("menu")
		}
		c := r.screens.Top().Page.Find(id)
		if c == nil {
			r.Fatalf("the screen %s has no control %q", r.showing(), id)
		}
		r.Tap(ui.Middle(c.Rect))
	}
}

// followHint asks for a hint and drags the marked piece to the marked place.
func (r *rig) followHint() {
	r.Helper()
	r.Wait(time.Second)
	r.touch("hint")
	move, known := r.game().board.Hint()
	if !known || !r.game().coach.hinting {
		r.Fatal("no hint is shown")
	}
	r.Finger(input.Down, 0, ui.Middle(r.turned(move.From)))
	r.Finger(input.Move, 0, ui.Middle(r.turned(move.To)))
	r.Finger(input.Up, 0, ui.Middle(r.turned(move.To)))
	r.Wait(ms)
}

// turned returns where a part of the base screen is, which may face across a table.
func (r *rig) turned(part image.Rectangle) image.Rectangle {
	return ui.Seat{OnScreen: r.kit.Screen, UpsideDown: r.screens.Bottom().UpsideDown}.Turn(part)
}

func (r *rig) winByHints() {
	r.Helper()
	r.until("a win", r.won, r.followHint)
}

// boardTargets returns where on the screen the pieces and cells of every game are.
func (r *rig) boardTargets() (targets []image.Rectangle) {
	for i, p := range r.plays() {
		for _, target := range p.board.Targets() {
			if p.race != nil {
				target = p.race.seats[i].Turn(target)
			}
			targets = append(targets, r.turned(target))
		}
	}
	return targets
}

// choose answers one of the gallery's questions, whether that is spelled out or folded into one control.
func (r *rig) choose(question, answer string) {
	r.Helper()
	if r.screens.Top().Page.Find(answer) == nil {
		r.touch(question)
	}
	r.touch(answer)
}

// insist touches a control that may ask first, and then says yes.
func (r *rig) insist(id string) {
	r.Helper()
	r.touch(id)
	if r.showing() == "confirmation" {
		r.touch(id)
	}
}
