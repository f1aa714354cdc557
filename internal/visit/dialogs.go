package visit

import (
	"image"
	"slices"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// openDialog lays a screen over the base one, in place of any other.
func (a *App) openDialog(s ui.Screen) {
	a.letGo()
	a.closeDialog()
	a.pushDialog(s)
}

func (a *App) pushDialog(s ui.Screen) {
	a.screens.PushDialog(s)
	a.screens.Top().UpsideDown = a.visit.isAcross
}

// letGo has the base screen drop whatever is held, as it will not hear those fingers lift.
func (a *App) letGo() {
	for _, p := range a.plays() {
		p.pause()
	}
	if z, ok := a.base.(*zoomScreen); ok {
		z.viewer.LetGo()
	}
}

func (a *App) closeOnBack(e input.Event) bool {
	if ui.Pressed(e, input.KeyBack) {
		a.closeDialog()
		return true
	}
	return false
}

func (a *App) closeDialog() { a.screens.Truncate(1) }

// dialogCard adds a card. It returns the room inside, which is the size wanted if that fits.
func dialogCard(page *ui.Page, want image.Point) image.Rectangle {
	pad, stage := page.Margin, page.Stage
	if pad > page.Gap { // any but the smallest panel can spare an edge
		stage = stage.Inset(page.Gap)
	}
	size := image.Pt(min(want.X+2*pad, stage.Dx()), min(want.Y+2*pad, stage.Dy()))
	if page.Screen.Dy() > page.Screen.Dx() {
		stage = ui.CutBottom(&stage, max(size.Y, page.Screen.Dy()/2), 0)
	}
	card := ui.Centred(stage, size)
	page.Panel(card, page.Radius+pad/2, page.Ground)
	page.Frame(card, page.Radius+pad/2, page.Line, page.Edge)
	return card.Inset(pad)
}

// menu is a dialog of controls.
type menu struct {
	ui.Static
	app      *App
	name     string // the ID of a message, which is only ever spoken
	controls func() []ui.Control
	room     image.Rectangle
	// oneAnswer is for a menu that is a question: the focus starts on its answer, and choosing closes it.
	oneAnswer bool
}

func (a *App) openMenu(name string, controls func() []ui.Control) {
	a.openDialog(&menu{app: a, name: name, controls: controls})
}

// openRest opens a menu of those controls that the screen under it does not have.
func (a *App) openRest(controls func() []ui.Control) {
	a.openMenu("menu", func() []ui.Control {
		return slices.DeleteFunc(controls(), func(c ui.Control) bool { return a.screens.Bottom().Page.Find(c.ID) != nil })
	})
}

// ask opens a menu of the answers to a question.
func (a *App) ask(name string, answers func() []ui.Control) {
	a.openDialog(&menu{app: a, name: name, controls: answers, oneAnswer: true})
}

func (a *App) closeControl() ui.Control { return a.control("close", art.Cross, a.closeDialog) }

func (m *menu) Compose(page *ui.Page) {
	page.Tell(m.app.passage(m.name, nil))
	controls := append(m.controls(), m.app.closeControl())
	room := page.Stage.Inset(page.Margin)
	height := max(page.MinTarget, page.Ems(4.8))
	options := len(controls) - 1
	cols := ui.Rows(options, ui.Rows(options, min(page.Columns(room.Dx()*5/6, 3), 4)))
	cols = max(cols, ui.Rows(len(controls), ui.Fitting(room.Dy(), height, page.Gap)))
	rows := ui.Rows(len(controls), cols)
	r := dialogCard(page, image.Pt(ui.Span(cols, max(page.MinTarget, page.Ems(8)), page.Gap), ui.Span(rows, height, page.Gap)))
	m.room = page.Flip(r.Inset(-page.Margin))
	grid := ui.NewGrid(r, cols, rows, page.Gap)
	for i, c := range controls {
		cell := grid.At(i)
		if i == options { // closing takes the rest of its row
			cell.Max.X = grid.Bounds().Max.X
		}
		if c.Look == ui.Quiet || c.Look == ui.Primary { // a menu's controls are all alike
			c.Look = ui.Plain
		}
		if answer := c.Do; m.oneAnswer {
			c.Do = func() {
				m.app.closeDialog()
				answer()
			}
		}
		page.Add(c, cell)
		if c.Look == ui.Chosen && m.oneAnswer {
			page.First = c.ID
		}
	}
}

func (m *menu) Handle(e input.Event) bool {
	closes := ui.Pressed(e, input.KeyBack) || e.Kind == input.Down && !e.At.Pixel().In(m.room)
	if closes {
		m.app.closeDialog()
	}
	return closes
}

func (a *App) aidsControl() ui.Control {
	return quiet(a.control("aids", art.Person, func() { a.openMenu("aids", a.aids) }))
}

func (a *App) languageAndAids() []ui.Control { return append(a.languageControl(), a.aidsControl()) }

// quiet is for a control that few visitors need.
func quiet(c ui.Control) ui.Control {
	c.Look = ui.Quiet
	return c
}

func (a *App) aids() []ui.Control {
	toggle := func(id string, icon art.Icon, on *bool) ui.Control {
		return ui.Control{ID: id, Icon: icon, Word: a.say.Say(id), Look: ui.ChosenIf(*on), Do: func() { *on = !*on }}
	}
	v := &a.visit
	controls := []ui.Control{
		toggle("large_text", art.LargeText, &v.largeText),
		toggle("high_contrast", art.Contrast, &v.highContrast),
		toggle("less_motion", art.Rest, &a.clock.ReduceMotion),
	}
	if a.reader.On() { // there are no chimes, and the voice's own settings may be needed to hear the rest
		return append(a.speechControls(), controls...)
	}
	controls = append(controls, a.speechControls()...)
	if !a.config.Sound {
		return controls
	}
	sound := toggle("sound", art.Sound, &v.muted)
	sound.Look = ui.ChosenIf(!v.muted)
	if v.muted {
		sound.Icon = art.Muted
	}
	return append(controls, sound)
}

// confirmation asks before a game that has taken some work is thrown away.
type confirmation struct {
	ui.Static
	app      *App
	question string // its ID
	// actions are the answers besides playing on.
	actions []ui.Control
	onStay  func() // may be nil
}

func (c *confirmation) Handle(e input.Event) bool { return c.app.closeOnBack(e) }

func (c *confirmation) Compose(page *ui.Page) {
	a := c.app
	stay := a.control("keep_playing", art.Play, func() {
		a.closeDialog()
		if c.onStay != nil {
			c.onStay()
		}
	})
	stay.Look = ui.Primary
	answers := []ui.Control{stay}
	for _, action := range c.actions {
		action.Look = ui.Plain
		answers = append(answers, action)
	}
	room := dialogCard(page, image.Pt(page.Ems(26), page.Ems(5)+page.Gap+page.Control))
	page.AddRows(ui.CutBottom(&room, page.Control, page.Gap), len(answers), answers...)
	page.Text(a.say.Say(c.question), room, ui.Style{Font: text.Heading, Ems: 1.7, Lines: 2, Align: text.Centre, Ink: page.Ink})
}
