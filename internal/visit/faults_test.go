package visit

import (
	"image"
	"reflect"
	"testing"
	"time"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/puzzle"
)

func TestFaultsLetOthersPlayAndTheInvitationReturn(t *testing.T) {
	for name, fault := range map[string]func(second int, at input.Point) []input.Event{
		"a trembling palm": func(second int, at input.Point) []input.Event {
			e := input.Event{Kind: input.Move, Finger: 7, At: at.Add(input.Point{X: .004 * float64(second%3)})}
			if second == 0 {
				e.Kind = input.Down
			}
			return []input.Event{e}
		},
		"a phantom touch": func(_ int, at input.Point) []input.Event {
			return []input.Event{{Kind: input.Down, Finger: 7, At: at}, {Kind: input.Up, Finger: 7, At: at}}
		},
		"a stuck button": func(second int, _ input.Point) []input.Event {
			return []input.Event{{Kind: input.Press, Source: input.Buttons, Key: input.KeyLeft}}[min(second, 1):]
		},
		"a loose wire": func(int, input.Point) []input.Event {
			return []input.Event{{Kind: input.Press, Source: input.Buttons, Key: input.KeyLeft}, {Kind: input.Release, Source: input.Buttons, Key: input.KeyLeft}}
		},
	} {
		for _, game := range puzzle.Games() {
			r := playing(t, only(game, puzzle.Normal))
			phantoms, faulty := input.Phantoms{Found: func(input.Event) {}}, input.Stream{Matrix: input.Scale(sevenInch.Size), Emit: func(e input.Event) {
				e.Finger++ // not the visitor's
				r.host.Handle(e)
			}}
			move, _ := r.game().board.Hint()
			unscale, _ := faulty.Matrix.Inverse()
			second := 0
			misbehave := func(seconds int) {
				for end := second + seconds; second < end; second++ {
					for _, e := range fault(second, unscale.Apply(ui.Exact(ui.Middle(move.From)))) {
						e.Time = r.Now
						if phantoms.Admit(e) {
							faulty.Feed(e)
						}
					}
					r.Wait(time.Second)
					faulty.Tick(r.Now)
				}
			}
			misbehave(20 + 7*60)
			if r.showing() != "attract" {
				t.Fatalf("%s keeps %s on the screen", name, r.showing())
			}
			r.Tap(image.Pt(1, 1))
			r.until("a win", r.won, func() {
				misbehave(1)
				r.followHint()
			})
			if won := r.records[len(r.records)-1]; won.Moves != won.Hints {
				t.Errorf("%s got in the way of %+v", name, won)
			}
		}
	}
}

// Milliseconds overflow 32 bits after 24.9 days with a sign, and after 49.7 without.
func TestUptimeChangesNoFrame(t *testing.T) {
	film := func(start time.Duration) (frames [][]scene.Sprite, records []Record) {
		r := newRig(t, usual(), sevenInch, somePictures(2))
		r.Now, r.clock.Now = start, start
		r.EndVisit()
		for actor := NewActor(r.App, r.host.Handle); r.Now < start+2*time.Minute; r.Wait(50 * ms) {
			if actor.Games < 2 { // and then it walks away
				actor.Act(r.Now)
			}
			for i := range r.Scene.Sprites {
				r.Scene.Sprites[i].Image = nil // each rig has its own
			}
			frames = append(frames, append([]scene.Sprite(nil), r.Scene.Sprites...))
		}
		r.expectScreen("attract")
		return frames, r.records
	}
	frames, records := film(time.Minute)
	if len(records) != 2 {
		t.Fatalf("played %+v", records)
	}
	for _, overflow := range []time.Duration{1 << 31 * ms, 1 << 32 * ms, 400 * 24 * time.Hour} {
		for _, into := range []time.Duration{8 * time.Second, 70 * time.Second} { // a game, and the wait for its end
			if f, r := film(overflow - into); !reflect.DeepEqual(f, frames) || !reflect.DeepEqual(r, records) {
				t.Errorf("it plays differently %v before %v", into, overflow)
			}
		}
	}
}
