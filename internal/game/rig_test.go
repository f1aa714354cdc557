package game

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/lang"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/ui/uitest"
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
		Games: exhibit.Games(), Levels: allLevels, Languages: shipped, Idle: 45 * time.Second, Reach: 1, Sound: true,
		Ground: color.NRGBA{0x17, 0x1a, 0x20, 0xff}, Accent: color.NRGBA{0xf2, 0xb6, 0x4c, 0xff},
	}
}

// only leaves nothing to choose.
func only(game exhibit.Game, level puzzle.Level, sizes ...puzzle.Size) Config {
	c := usual()
	c.Games, c.Levels, c.Sizes = []exhibit.Game{game}, []puzzle.Level{level}, sizes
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
	now     time.Duration
	stream  input.Stream
	scene   scene.Scene
	render  func(exhibit.View) exhibit.Rendering
	records []Record
	sounds  []Sound
}

var (
	book  = sync.OnceValues(func() (*lang.Book, error) { return lang.Load(nil) })
	blank = scene.NewPicture(image.NewNRGBA(image.Rect(0, 0, 1, 1)))
)

func newRig(t testing.TB, config Config, p ui.Panel, pictures []exhibit.Picture) *rig {
	t.Helper()
	book, err := book()
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{TB: t, App: New(config, book, rand.New(rand.NewPCG(1, 0))), now: time.Second}
	r.render = func(v exhibit.View) exhibit.Rendering { return exhibit.Rendering{View: v, Image: blank} }
	r.stream = input.Stream{Matrix: input.Unturn(0), Emit: r.Handle}
	r.SetPanel(p)
	r.SetPictures(pictures)
	return r
}

// playing returns a rig that has been woken straight into a game.
func playing(t testing.TB, config Config) *rig {
	t.Helper()
	r := newRig(t, config, sevenInch, somePictures(1))
	r.wait(0)
	r.tap(image.Pt(5, 5))
	return r
}

// sliding returns a rig in the sliding game, at a given position.
func sliding(t testing.TB, position string) (*rig, *slide) {
	t.Helper()
	board, err := puzzle.ParseBoard(position)
	if err != nil {
		t.Fatal(err)
	}
	r := playing(t, only(exhibit.Slide, puzzle.Easy, board.Size()))
	g := r.game().board.(*slide)
	g.board, g.dealt = board, board
	g.think()
	r.wait(0)
	return r, g
}

func (r *rig) game() *play {
	p, ok := r.base.screen.(*play)
	if !ok {
		r.Helper()
		r.Fatalf("the screen is %s, not a game", r.showing())
	}
	return p
}

// showing names the screen on top.
func (r *rig) showing() string { return fmt.Sprintf("%T", r.top().screen)[len("*game."):] }

func (r *rig) expectScreen(want string) {
	r.Helper()
	if r.showing() != want {
		r.Fatalf("at %v the screen is %s, want %s", r.now, r.showing(), want)
	}
}

// wait lets time pass as the frame loop does, waking only when it is asked to, and draws the last frame.
func (r *rig) wait(d time.Duration) {
	end := r.now + d
	for next := r.frame(); r.now < end; next = r.frame() {
		r.now = min(end, max(next, r.now+50*ms))
	}
	r.Draw(&r.scene)
}

// frame updates, serving requests at once, and returns when the next is due.
func (r *rig) frame() time.Duration {
	next := r.stream.Tick(r.now)
	for {
		requests := r.Update(r.now)
		if len(requests) == 0 {
			return min(next, r.Next())
		}
		for _, request := range requests {
			r.serve(request)
		}
	}
}

func (r *rig) serve(request Request) {
	switch request := request.(type) {
	case Render:
		for _, view := range request {
			r.Rendered(r.render(view))
		}
	case LoadFont:
		r.AddFont(uitest.Font(text.FontFile(request)))
	case Solve:
		path, shortest, _ := puzzle.Plan(request.Board)
		r.Solved(Solution{request.Board, path, shortest})
	case Sound:
		r.sounds = append(r.sounds, request)
	case Record:
		r.records = append(r.records, request)
	}
}

func (r *rig) finger(kind input.Kind, id int64, at image.Point) {
	r.stream.Feed(input.Event{Kind: kind, Time: r.now, Finger: id, At: ui.Exact(at)})
}

func (r *rig) tap(at image.Point) {
	r.finger(input.Down, 0, at)
	r.wait(60 * ms)
	r.finger(input.Up, 0, at)
	r.wait(ms)
}

// touch taps controls by their IDs, going through the menu for one that is not on the screen.
func (r *rig) touch(ids ...string) {
	r.Helper()
	for _, id := range ids {
		if page := &r.top().Page; page.Find(id) == nil && page.Find("menu") != nil {
			r.touch("menu")
		}
		c := r.top().Page.Find(id)
		if c == nil {
			r.Fatalf("the screen %s has no control %q", r.showing(), id)
		}
		r.tap(ui.Middle(c.Rect))
	}
}

// trace puts a finger down and takes it through points, in so long for each leg.
func (r *rig) trace(id int64, leg time.Duration, points ...image.Point) {
	r.finger(input.Down, id, points[0])
	for i, to := range points[1:] {
		for step := 1; step <= 20; step++ {
			r.wait(leg / 20)
			r.finger(input.Move, id, points[i].Add(to.Sub(points[i]).Mul(step).Div(20)))
		}
	}
}

func (r *rig) drag(leg time.Duration, points ...image.Point) {
	r.trace(0, leg, points...)
	r.finger(input.Up, 0, points[len(points)-1])
	r.wait(ms)
}

func (r *rig) key(kind input.Kind, key input.Key) {
	r.stream.Feed(input.Event{Kind: kind, Source: input.Buttons, Time: r.now, Key: key})
}

func (r *rig) press(keys ...input.Key) {
	for _, key := range keys {
		r.key(input.Press, key)
		r.key(input.Release, key)
		r.wait(ms)
	}
}

// followHint asks for a hint and drags the marked piece to the marked place.
func (r *rig) followHint() {
	r.Helper()
	r.wait(time.Second)
	r.touch("hint")
	move, known := r.game().board.advise()
	if !known || !r.game().coach.hinting {
		r.Fatal("no hint is shown")
	}
	r.finger(input.Down, 0, ui.Middle(move.from))
	r.finger(input.Move, 0, ui.Middle(move.to))
	r.finger(input.Up, 0, ui.Middle(move.to))
	r.wait(ms)
}

func (r *rig) winByHints() {
	r.Helper()
	for moves := 0; r.game().win == nil; moves++ {
		if r.followHint(); moves > 600 {
			r.Fatal("the hints lead nowhere")
		}
	}
}
