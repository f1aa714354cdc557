// Package visit is the visit: the invitation, the gallery, play and the reward.
// It has no SDL, clock or files, so a seed and a script of events replay any visit.
package visit

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/sound/speech"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/visit/reader"
	"puzzlekiosk/internal/words/visitor"
	"puzzlekiosk/puzzle"
)

// Config is what staff have decided. Only Sizes may be an empty list.
type Config struct {
	Games     []puzzle.Game
	Sizes     []puzzle.Cut
	Levels    []puzzle.Level
	Languages []string
	// CaptionLanguages start with that of the captions which name none. If it is empty, they are the Languages.
	CaptionLanguages []string
	Bilingual        bool // the first two are shown together

	Race       bool // two players are offered one
	FaceToFace bool // across a table, rather than side by side

	Idle       time.Duration // before "Still there?"; 0 for never
	VisitLimit time.Duration // 0 for none

	// Title gives the exhibit's name in a language, or "" if it has none.
	Title func(language string) string `json:"-"`
	Logo  string                       // the key of its views, or "" for none
	// Headings are in BrandingFont, unless it is nil or lacks a character, and otherwise in HeadingFont.
	HeadingFont  text.Font
	BrandingFont *text.BrandingFont `json:"-"`

	Ground, Accent color.NRGBA
	Reach          float64 // the fraction of the screen's height that play keeps to

	Sound, Muted bool // whether there is any, and whether it starts off
	SteerGap     bool // arrows move the gap rather than a tile

	// Speech is how each visit starts. With no volume, there is none.
	Speech     speech.Manner
	SpeechKeys SpeechKeys
}

// App is all the screens that a visitor sees. It is for its Host's goroutine.
type App struct {
	// NotePicture hears the key of each picture that a screen starts to lay out.
	NotePicture func(key string)

	host    *ui.Host
	screens *ui.Stack
	kit     *ui.Kit
	clock   *ui.Clock
	rng     *rand.Rand

	config   Config
	theme    ui.Theme // the exhibit's own
	catalog  *visitor.Catalog
	say      visitor.Language
	pictures []exhibit.Picture

	visit    visit
	base     ui.Screen // the one under any dialog
	fadeIn   ui.Motion
	notice   notice
	requests []Request

	reader  *reader.Reader
	speaker *reader.Speaker

	// readingTime is what the screen's text needs, as it was last composed.
	readingTime time.Duration
	kept        *keptJigsaw // or nil

	closed bool // outside opening hours
	footer bool // the invitation leaves room for a control below it
	rounds int  // of all invitations, so that each picture is shown in time
}

// New adds the visitor's screens to a Host. They wait for SetPictures.
func New(host *ui.Host, config Config, catalog *visitor.Catalog, rng *rand.Rand) *App {
	a := &App{NotePicture: func(string) {}, host: host, clock: &host.Clock, rng: rng}
	a.screens = host.AddStack(overlay{a}, a.style)
	a.kit = &a.screens.Kit
	a.addReader()
	a.Configure(config, catalog)
	return a
}

// Configure changes the settings. A visit in progress goes on, and a game keeps its board.
func (a *App) Configure(config Config, catalog *visitor.Catalog) {
	if len(config.CaptionLanguages) == 0 {
		config.CaptionLanguages = config.Languages
	}
	a.config = config
	a.theme = ui.NewTheme(config.Ground, config.Accent)
	a.host.UseForHeadings(config.HeadingFont, config.BrandingFont)
	a.catalog = catalog
	a.say = catalog.In(a.visit.language)
	a.host.Invalidate()
	if !a.visit.present {
		a.EndVisit()
		return
	}
	if a.reader.On() && !a.offersSpeech() {
		a.returnToSight()
	}
	v := &a.visit
	for _, level := range []*puzzle.Level{&v.choice.level, &v.raceLevels[0], &v.raceLevels[1]} {
		if !slices.Contains(config.Levels, *level) {
			*level = config.Levels[0]
		}
	}
}

// SetPictures gives the exhibit, which must not be empty. A picture that has left it comes off the
// screen at once, as it may be a loan that must. Other changes wait, so that nothing moves under a finger.
func (a *App) SetPictures(pictures []exhibit.Picture) {
	a.pictures = pictures
	defer a.checkKeptPicture() // last, since leaving a jigsaw keeps it
	switch s := a.base.(type) {
	case *attract:
		s.dropWithdrawnPicture()
	case *gallery:
		if a.anyWithdrawn(s.pictures...) {
			a.goHome()
		}
	case onePicture:
		if a.anyWithdrawn(s.subject()) {
			a.leaveWithdrawnPicture()
		}
	}
}

// onePicture is a screen that a visitor has chosen a picture for.
type onePicture interface{ subject() exhibit.Picture }

func (p *play) subject() exhibit.Picture       { return p.picture }
func (l *lineup) subject() exhibit.Picture     { return l.picture }
func (r *race) subject() exhibit.Picture       { return r.plays[0].picture }
func (z *zoomScreen) subject() exhibit.Picture { return z.story.subject() }
func (s *story) subject() exhibit.Picture      { return s.plays[0].picture }

// anyWithdrawn reports whether any of the exhibit's own pictures has left it, or been replaced. A bundled one need not come down.
func (a *App) anyWithdrawn(showing ...exhibit.Picture) bool {
	own := map[string]exhibit.FileID{}
	for _, p := range a.pictures {
		if !p.IsBundled() {
			own[p.Name] = p.File
		}
	}
	return slices.ContainsFunc(showing, func(p exhibit.Picture) bool {
		file, isOnShow := own[p.Name]
		return !p.IsBundled() && (!isOnShow || file != p.File)
	})
}

// SetClosed makes the screen dark whenever nobody is playing. A touch still wakes it.
func (a *App) SetClosed(closed bool) {
	if closed == a.closed {
		return
	}
	a.closed = closed
	if !a.visit.present {
		a.EndVisit()
	}
}

// SetFooter has the invitation leave room for one control at the bottom.
func (a *App) SetFooter(on bool) {
	if on != a.footer {
		a.footer = on
		a.host.Invalidate()
	}
}

// show changes the screen. Fingers that are down mean nothing to the new one.
func (a *App) show(s ui.Screen) {
	a.leavePlay(playsOf(s)...)
	if _, zoomed := a.base.(*zoomScreen); zoomed {
		a.request(FreeMemory{})
	}
	if !a.reader.On() && (!tellsStory(a.base) || !tellsStory(s)) {
		a.speaker.Hush()
	}
	a.base = s
	a.notice = notice{}
	a.screens.Truncate(0)
	a.screens.Push(s)
	switch s.(type) {
	case *race, *lineup: // which face both ways
		a.screens.Overlay.UpsideDown = false
	default:
		a.screens.Top().UpsideDown = a.visit.isAcross
		a.screens.Overlay.UpsideDown = a.visit.isAcross
	}
	a.fadeIn = a.clock.Animate(220 * time.Millisecond)
}

// tellsStory reports whether someone who has touched Listen goes on hearing it on a screen.
func tellsStory(s ui.Screen) bool {
	switch s.(type) {
	case *story, *zoomScreen:
		return true
	}
	return false
}

// control returns one whose ID is that of its word.
func (a *App) control(id string, icon art.Icon, do func()) ui.Control {
	return ui.Control{ID: id, Icon: icon, Word: a.say.Say(id), Do: do}
}

// largeText is how much larger "Larger text" is.
const largeText = 1.25

// style fits the kit to the panel, and to the visitor's language and aids.
func (a *App) style(k *ui.Kit) {
	v := &a.visit
	if a.say.Tag != v.language {
		a.say = a.catalog.In(v.language)
	}
	k.Language = v.language
	k.Mirrored = text.RightToLeft(a.say.Name())
	scale := 1.0
	if v.largeText {
		scale = largeText
	}
	reach := 1.0 // an invitation is for seeing, and a touch anywhere accepts it
	if v.present {
		reach = a.config.Reach
	}
	panel := a.host.Panel()
	k.Metrics = ui.NewMetrics(panel.Size, panel.Inches, reach, scale)
	a.readingTime = 0
	if _, racing := a.base.(*race); racing {
		k.Metrics = k.Shared()
	}
	k.Theme = a.theme
	if v.highContrast {
		k.Theme = ui.HighContrast()
		k.Line++
	}
}
