package visit

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

func newHearingRig(t testing.TB, config Config, p ui.Panel, pictures []exhibit.Picture) *rig {
	t.Helper()
	r := newRig(t, config, p, pictures)
	r.hears = true
	return r
}

// hear lets speech run to its end, and returns what was said, a passage to a line.
func (r *rig) hear() string {
	var lines []string
	for _, request := range r.finishSpeech() {
		for _, p := range request.Passages {
			lines = append(lines, p.Text)
		}
		if request.Recording != "" {
			lines = append(lines, "♪ "+request.Recording)
		}
	}
	return strings.Join(lines, "\n")
}

func (r *rig) finishSpeech() (said []Speak) {
	for r.Wait(ms); r.speaking != nil; r.Wait(ms) {
		request := *r.speaking
		r.speaking = nil
		said = append(said, request)
		request.Done(true)
	}
	return said
}

func (r *rig) pressNamed(name string) {
	for _, kind := range []input.Kind{input.Press, input.Release} {
		r.Host.Handle(input.Event{Kind: kind, Source: input.Keyboard, Key: input.KeyOther, Name: name, Time: r.Now})
	}
	r.Wait(ms)
}

func TestWaysToStartAndStopSpeech(t *testing.T) {
	r := newHearingRig(t, usual(), sevenInch, storiedPictures())
	l := newListener(r, true)
	r.Wait(0)
	for name, start := range map[string]func(){
		"S": func() { r.pressNamed("S") }, "headphones": func() { r.pressNamed("F15") },
		"Access": func() {
			r.Tap(image.Pt(5, 5))
			r.Wait(10 * time.Second)
			r.touch("aids", "speech")
		},
		"an arrow": func() {
			r.Key(input.Press, input.KeyDown)
			r.Wait(3100 * ms)
			r.Key(input.Release, input.KeyDown)
		},
	} {
		r.EndVisit()
		start()
		if heard := r.hear(); !strings.HasPrefix(heard, "Speech is on") || !strings.Contains(heard, "Choose a picture") {
			t.Errorf("%s gave %q", name, heard)
		}
		r.pressNamed("F16")
		l.expect(r.hear(), "Speech is off")
	}
	l.expect(l.start(), "Speech is on")
	l.expect(l.start(), "Speech is off")
	if heard := l.twoFingers(2900 * ms); heard != "" {
		t.Errorf("less than three seconds gave %q", heard)
	}
}

func TestSpeechStartsInTheFirstLanguageWhateverTheInvitationShows(t *testing.T) {
	r := newHearingRig(t, usual(), sevenInch, storiedPictures())
	r.until("an invitation in Arabic", func() bool { return r.base.(*attract).guest == "ar" }, func() { r.Wait(time.Second) })
	r.pressNamed("S")
	if said := r.finishSpeech()[0].Passages; !slices.Contains(said, speech.Passage{Text: "Choose a picture", Language: "en"}) {
		t.Errorf("it said %+v", said)
	}
	if r.kit.Mirrored {
		t.Error("the page still reads from the right")
	}
}

func TestOrdinaryPlayDoesNotStartSpeech(t *testing.T) {
	r := playing(t, only(puzzle.Jigsaw, puzzle.Easy))
	r.Wait(time.Second)
	for name, play := range map[string]func(){
		"two hands, one after the other": func() {
			r.Finger(input.Down, 0, image.Pt(100, 100))
			r.Wait(time.Second)
			r.Finger(input.Down, 1, image.Pt(300, 300))
		},
		"two fingers that move": func() {
			r.Finger(input.Down, 0, image.Pt(100, 100))
			r.Finger(input.Down, 1, image.Pt(300, 300))
			r.Finger(input.Move, 1, image.Pt(400, 300))
		},
		"a palm": func() {
			for id := range int64(3) {
				r.Finger(input.Down, id, image.Pt(100+30*int(id), 100))
			}
		},
		"a held arrow": func() { r.Key(input.Press, input.KeyRight) },
	} {
		play()
		r.Wait(5 * time.Second)
		if r.reader.On() {
			t.Fatalf("%s started speech", name)
		}
		for id := range int64(3) {
			r.Finger(input.Cancel, id, image.Point{})
		}
		r.Key(input.Release, input.KeyRight)
	}
}

func TestGamesThatNeedSightAreNotOffered(t *testing.T) {
	r := newHearingRig(t, usual(), panel(1920, 1080, 32), storiedPictures())
	l := newListener(r, true)
	r.Wait(0)
	r.Tap(image.Pt(5, 5))
	r.touch("jigsaw", cardID(0))
	r.Wait(10 * time.Second)
	jigsaw := r.game()

	l.expect(l.start(), "Speech is on", "played by eye", "Keep playing")
	l.expect(l.choose(), "Speech is off")
	if r.game() != jigsaw || r.showing() != "play" {
		t.Fatal("speech that was started by chance ended the game")
	}
	l.start()
	l.expect(l.pick("Play by ear"), "Choose a picture")
	for _, id := range []string{"jigsaw", "two_players"} {
		if r.screens.Top().Page.Find(id) != nil {
			t.Errorf("%s is offered", id)
		}
	}
	l.expect(l.pick("Vase"), "Slide", "Row 1")
}

func TestAnyActionInterruptsAndOneRepeats(t *testing.T) {
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		l.start()
		dealt := l.boardIn(l.pick("Vase"))
		r.reader.Repeat()
		r.Wait(ms)
		if l.byTouch {
			r.Finger(input.Down, 5, image.Point{})
		} else {
			r.Key(input.Press, input.KeySelect)
		}
		r.Wait(ms)
		if r.speaking != nil {
			r.Error("it did not stop")
		}
		r.Finger(input.Cancel, 5, image.Point{})
		r.Wait(1100 * ms) // so that letting go of select chooses nothing
		r.Key(input.Release, input.KeySelect)
		r.hear()
		if got := l.boardIn(l.again()); got != dealt || r.showing() != "play" {
			r.Errorf("repeating read %v on the screen %s, want %v", got, r.showing(), dealt)
		}
	})
}

func TestVolumeAndSpeedAreSetByEarAndReset(t *testing.T) {
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		l.start()
		l.pick("Access")
		l.expect(l.choose(), "Speech", "Louder")
		l.expect(l.choose(), "Volume 70")
		l.expect(l.pick("Faster"), "Speed 190")
		r.pressNamed("F17")
		if got := r.speaking.Manner; got != (speech.Manner{Volume: 90, Speed: 190}) {
			r.Errorf("it speaks at %+v", got)
		}
		l.find("Quieter")
		for range 12 {
			l.choose()
		}
		l.expect(l.choose(), "Volume 20")
		r.EndVisit()
		l.expect(r.hear(), "Goodbye")
		r.pressNamed("S")
		if got := r.speaking.Manner; got != usual().Speech {
			r.Errorf("the next visit starts at %+v", got)
		}
	})
}

func TestTimeOutsAreSpokenAndLonger(t *testing.T) {
	config := usual()
	config.VisitLimit = 10 * time.Minute
	r := newHearingRig(t, config, sevenInch, storiedPictures())
	l := newListener(r, false)
	r.pressNamed("S")
	r.Wait(10 * time.Minute) // it is still speaking
	r.expectScreen("gallery")
	r.hear()
	r.Wait(134 * time.Second)
	r.expectScreen("gallery")
	r.Wait(2 * time.Second)
	l.expect(r.hear(), "Still there?", "within 60 seconds")
	r.Wait(50 * time.Second)
	if heard := r.hear(); heard != "" {
		t.Errorf("the countdown said %q", heard)
	}
	l.expect(l.choose(), "Choose a picture")
	var heard string
	r.until("the end of the turn", func() bool { return !r.visit.present }, func() {
		heard += l.next()
		r.Wait(20 * time.Second)
		heard += r.hear()
	})
	l.expect(heard, "Your turn ends in 60 seconds", "Your time is up", "Goodbye")
}

func TestWithNoVoiceTheGamePlaysOn(t *testing.T) {
	r := newHearingRig(t, usual(), sevenInch, storiedPictures())
	r.pressNamed("S")
	r.speaking.Done(false)
	r.Wait(ms)
	if !strings.Contains(r.notice.words, "no speech") {
		t.Errorf("the notice is %q", r.notice.words)
	}
	r.touch(cardID(0))
	r.winByHints()
}

func TestSpeechCanBeTurnedOff(t *testing.T) {
	config := usual()
	config.Speech.Volume = 0
	r := newHearingRig(t, config, sevenInch, storiedPictures())
	r.pressNamed("S")
	r.touch("aids")
	if heard := newListener(r, true).start(); heard != "" || r.screens.Top().Page.Find("speech") != nil {
		t.Errorf("it is offered, and said %q", heard)
	}
}

func wonAlone(t *testing.T, picture exhibit.Picture) *rig {
	r := newHearingRig(t, only(puzzle.Slide, puzzle.Easy, square(2)), panel(1920, 1080, 24), []exhibit.Picture{picture})
	r.Wait(0)
	r.Tap(image.Pt(5, 5))
	r.winByHints()
	r.Wait(5 * time.Second)
	return r
}

func TestAnyoneCanListen(t *testing.T) {
	r := wonAlone(t, storiedPictures()[1])
	l := newListener(r, true)
	r.touch("listen")
	l.expect(r.hear(), "Vase", "Unknown potter", "A tall blue jar", "The end.", "The crack")
	r.touch("listen", "listen")
	if heard := r.hear(); heard != "" {
		t.Errorf("after Stop it said %q", heard)
	}
	r.touch("listen", "look_closer")
	l.expect(r.hear(), "The end.")
}

func TestARecordingIsPlayedInItsOwnLanguageOnly(t *testing.T) {
	picture := storiedPictures()[1]
	picture.Recordings = exhibit.Recordings{"": "vase.mp3"}
	picture.Captions["fr"] = exhibit.Caption{Title: "Le vase"}
	r := wonAlone(t, picture)
	r.touch("listen")
	if heard := r.hear(); heard != "♪ vase.mp3" {
		t.Errorf("Listen gave %q", heard)
	}
	r.pressNamed("S")
	if heard := r.hear(); !strings.Contains(heard, "A tall blue jar.\nWe did it together!\n4 moves\n4 hints\n♪ vase.mp3") || strings.Contains(heard, "oil") {
		t.Errorf("speech gave %q", heard)
	}
	r.pressNamed("F16")
	r.touch("language", "fr", "listen")
	want := []speech.Passage{{Text: "Le vase", Language: "fr"}, {Text: "Unknown potter", Language: "en"}}
	if got := r.finishSpeech()[0]; got.Recording != "" || !slices.Equal(got.Passages[:2], want) {
		t.Errorf("in French it gave %+v", got.Utterance)
	}
}

// A screen that knows nothing of speech.
type weather struct{ ui.Static }

func (weather) Handle(input.Event) bool { return false }

func (weather) Compose(page *ui.Page) {
	page.Text("Rain today", image.Rect(0, 0, 400, 100), ui.Style{Ems: 1})
	page.Add(ui.Control{ID: "coat", Word: "Coat", Look: ui.Dormant, Do: func() {}}, image.Rect(0, 200, 200, 300))
}

func TestANewScreenSpeaksWithNoMoreCode(t *testing.T) {
	r := newHearingRig(t, usual(), sevenInch, storiedPictures())
	r.pressNamed("S")
	r.hear()
	r.show(weather{})
	if heard := r.hear(); heard != "Rain today\nCoat\nnot available\n1 of 1" {
		t.Errorf("it said %q", heard)
	}
}

func TestMashingByEarAlwaysHasWords(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, language := range shipped {
		config := usual()
		config.Languages = []string{language, "en"}
		r := newHearingRig(t, config, sevenInch, storiedPictures())
		r.Mash(rng, 1500, func() image.Point { return uitest.PointIn(rng, image.Rect(0, 0, 800, 480)) }, func() {
			if !r.reader.On() {
				r.pressNamed("S")
			}
			for _, request := range r.finishSpeech() {
				for _, p := range request.Passages {
					if p.Text == "" || p.Language == "" || strings.ContainsAny(p.Text, "_{<") {
						t.Fatalf("on %s it said %+v", r.showing(), p)
					}
				}
			}
		})
	}
}

func TestAnsweringStillThereChoosesNothingElse(t *testing.T) {
	eachWayOfListening(t, sevenInch, func(r *rig, l listener) {
		l.start()
		l.find("Vase")
		r.Wait(140 * time.Second)
		l.expect(r.hear(), "Still there?")
		l.expect(l.choose(), "Choose a picture")
		r.expectScreen("gallery")
	})
}

func TestStoppingSpeechLeavesAShareOfTheTurn(t *testing.T) {
	config := usual()
	config.Idle, config.VisitLimit = time.Hour, 2*time.Minute
	r := newHearingRig(t, config, sevenInch, storiedPictures())
	r.pressNamed("S")
	r.Wait(3 * time.Minute)
	r.pressNamed("F16")
	r.Wait(59 * time.Second)
	r.expectScreen("gallery")
	r.Wait(2 * time.Second)
	r.expectScreen("attract")
}

func TestATouchStopsShowMeByEar(t *testing.T) {
	r := newHearingRig(t, only(puzzle.Slide, puzzle.Hard), sevenInch, somePictures(1))
	l := newListener(r, true)
	r.Wait(0)
	l.start()
	l.pick("Menu")
	l.pick("Show me")
	r.Wait(time.Second)
	l.expect(r.hear(), "Gap")
	r.Tap(image.Pt(1, 1))
	moves := r.game().board.Moves()
	r.Wait(5 * time.Second)
	if r.game().board.Moves() != moves || !strings.Contains(r.notice.words, "hold two fingers") {
		t.Errorf("it went on to move %d, with the notice %q", r.game().board.Moves(), r.notice.words)
	}
}
