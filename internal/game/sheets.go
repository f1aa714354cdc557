package game

import (
	"image"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/input"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
)

// still is the part of a screen that has no motion and no clock.
type still struct{}

func (still) update()           {}
func (still) draw(*scene.Scene) {}

// openSheet lays a screen over the present one, which lets go of whatever was held.
func (a *App) openSheet(s screen) {
	if p, ok := a.base.screen.(*play); ok {
		p.pause()
	}
	a.base.Presses = ui.Presses{}
	a.sheet.reset(s)
	a.stale = true
	a.hands.StopRepeats()
}

func (a *App) closeSheet() {
	a.sheet.reset(nil)
	a.stale = true
	a.hands.StopRepeats()
}

// sheetCard adds a card. It returns the room inside, which is the size wanted if that fits.
func sheetCard(page *ui.Page, want image.Point) image.Rectangle {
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

// menu is a sheet of controls.
type menu struct {
	still
	app      *App
	controls func() []ui.Control
	room     image.Rectangle
}

func (a *App) openMenu(controls func() []ui.Control) { a.openSheet(&menu{app: a, controls: controls}) }

func (a *App) closeControl() ui.Control {
	return ui.Control{ID: "close", Icon: art.Cross, Word: a.say.Say("close"), Do: a.closeSheet}
}

func (m *menu) compose(page *ui.Page) {
	controls := append(m.controls(), m.app.closeControl())
	room := page.Stage.Inset(page.Margin)
	height := max(page.MinTarget, page.Ems(4.8))
	options := len(controls) - 1
	cols := ui.Rows(options, ui.Rows(options, min(page.Columns(room.Dx()*5/6, 3), 4)))
	cols = max(cols, ui.Rows(len(controls), ui.Fitting(room.Dy(), height, page.Gap)))
	rows := ui.Rows(len(controls), cols)
	r := sheetCard(page, image.Pt(ui.Span(cols, max(page.MinTarget, page.Ems(8)), page.Gap), ui.Span(rows, height, page.Gap)))
	m.room = page.Flip(r.Inset(-page.Margin))
	grid := ui.NewGrid(r, cols, rows, page.Gap)
	for i, c := range controls {
		cell := grid.At(i)
		if i == options { // closing takes the rest of its row
			cell.Max.X = grid.Bounds().Max.X
		}
		page.Add(c, cell)
		if c.Look == ui.Chosen && c.Icon == art.Globe {
			page.First = c.ID
		}
	}
}

func (m *menu) handle(e input.Event) bool {
	closes := ui.Pressed(e, input.KeyBack) || e.Kind == input.Down && !e.At.Pixel().In(m.room)
	if closes {
		m.app.closeSheet()
	}
	return closes
}

// comforts returns the controls for language and aids, which are offered wherever there is a choice to make.
func (a *App) comforts() (controls []ui.Control) {
	if len(a.config.Languages) > 1 {
		controls = append(controls, ui.Control{ID: "language", Icon: art.Globe, Word: a.say.Say("language"), Do: func() { a.openMenu(a.languages) }})
	}
	return append(controls, ui.Control{ID: "aids", Icon: art.Person, Word: a.say.Say("aids"), Do: func() { a.openMenu(a.aids) }})
}

func (a *App) languages() (controls []ui.Control) {
	for _, tag := range a.config.Languages {
		controls = append(controls, ui.Control{
			ID: tag, Icon: art.Globe, Word: a.book.In(tag).Name(), Look: ui.ChosenIf(tag == a.visit.language),
			Do: func() {
				a.visit.language = tag
				a.closeSheet()
			},
		})
	}
	return controls
}

func (a *App) aids() []ui.Control {
	toggle := func(id string, icon art.Icon, on *bool) ui.Control {
		return ui.Control{ID: id, Icon: icon, Word: a.say.Say(id), Look: ui.ChosenIf(*on), Do: func() { *on, a.stale = !*on, true }}
	}
	v := &a.visit
	controls := []ui.Control{
		toggle("large_text", art.LargeText, &v.largeText),
		toggle("high_contrast", art.Contrast, &v.highContrast),
		toggle("less_motion", art.Rest, &v.lessMotion),
	}
	if !a.config.Sound {
		return controls
	}
	sound := toggle("sound", art.Sound, &v.muted)
	if sound.Look = ui.ChosenIf(!v.muted); v.muted {
		sound.Icon = art.Muted
	}
	return append(controls, sound)
}
