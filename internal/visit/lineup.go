package visit

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/sound/chime"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

const countdownTime = 3 * time.Second

// lineup comes before a race. Each player picks a level, and either starts the countdown.
type lineup struct {
	ui.Static
	app       *App
	picture   exhibit.Picture
	countdown ui.Countdown // its End is 0 until it has started
	touched   [racers]bool // a finger has used the seat
}

func (l *lineup) Handle(e input.Event) bool {
	if ui.Pressed(e, input.KeyBack) {
		l.app.goHome()
		return true
	}
	return false
}

func (l *lineup) Update() {
	if l.countdown.End == 0 {
		return
	}
	a, before := l.app, l.countdown.Seconds
	if a.host.CountDown(&l.countdown) {
		a.sound(chime.Place)
		a.show(newRace(a, l.picture, l.touched))
	} else if l.countdown.Seconds != before {
		a.sound(chime.Count)
	}
}

func (l *lineup) Compose(page *ui.Page) {
	all := l.app.addSeats(page)
	l.app.showPictureAbove(page, l.picture)
	for i, seat := range all {
		seat.Compose(page, func() { l.addSeat(page, i, seat) })
	}
	page.First = all[0].Name + " start"
}

func (l *lineup) addSeat(page *ui.Page, i int, seat ui.Seat) {
	a := l.app
	room := seat.Area.Inset(page.Margin)
	width := min(room.Dx(), page.Ems(30*page.Reading))
	var picture image.Rectangle
	if room.Dx() > width+room.Dy() { // the picture goes beside the rest
		room = ui.Centred(room, image.Pt(room.Dy()+page.Margin+width, room.Dy()))
		picture = ui.CutLeft(&room, room.Dy(), page.Margin)
	} else { // all is kept together, and low
		room = ui.CutBottom(&room, page.Ems(44*page.Far), 0)
		room = ui.Centred(room, image.Pt(width, room.Dy()))
	}
	for _, row := range [][]ui.Control{l.actions(i), l.levels(i)} {
		if len(row) > 1 {
			page.AddRows(ui.CutBottom(&room, page.Control, page.Gap), len(row), row...)
		}
	}
	page.Text(a.say.Say(seat.Name), ui.CutTop(&room, page.Ems(2.4), page.Gap), ui.Style{Font: text.Heading, Ems: 1.7, Lines: 1, Align: text.Centre, Ink: page.Ink})
	ui.CutBottom(&room, page.Gap, 0)
	l.addPicture(page, cmp.Or(picture, room))
}

// addPicture shows what is to be mended, until the countdown takes its place.
func (l *lineup) addPicture(page *ui.Page, r image.Rectangle) {
	if l.countdown.End != 0 {
		ems := min(9, float64(r.Dy())/float64(page.Ems(1.5)))
		page.Text(strconv.Itoa(l.countdown.Seconds), r, ui.Style{Font: text.Bold, Ems: ems, Align: text.Centre, Ink: page.Accent})
		return
	}
	picture := l.app.visit.choice.game.framed(l.picture)
	size := exhibit.Fit(game.Shape(page.Metrics, picture), r.Size())
	page.Picture(page.Uncut(picture, size, page.Radius), ui.Centred(r, size), page.Radius)
}

// control notes which seats are taken by fingers, so that buttons get the other.
func (l *lineup) control(seat int, id string, icon art.Icon, look ui.Look, do func()) ui.Control {
	return ui.Control{ID: id, Icon: icon, Word: l.app.say.Say(id), Look: look, Do: func() {
		l.app.noteSeat(seat)
		l.touched[seat] = l.touched[seat] || !l.app.host.Hands.UsingKeys()
		do()
	}}
}

func (l *lineup) levels(seat int) (controls []ui.Control) {
	chosen := &l.app.visit.raceLevels[seat]
	for _, level := range l.app.config.Levels {
		c := l.control(seat, level.String(), levelIcon(level), ui.ChosenIf(level == *chosen), func() { *chosen = level })
		if choice := l.app.visit.choice; l.app.goesByPieces(choice.game) {
			choice.difficulty = difficulty{level: level}
			c.Word = l.app.say.Count("pieces", l.app.boardSize(choice, l.picture).Cells())
		}
		if !slices.ContainsFunc(controls, func(other ui.Control) bool { return other.Word == c.Word }) {
			controls = append(controls, c)
		}
	}
	return controls
}

func (l *lineup) actions(seat int) []ui.Control {
	a := l.app
	start := l.control(seat, "start", art.Flag, ui.Primary, func() { l.countdown.End = a.clock.Now + countdownTime })
	if l.countdown.End != 0 {
		start = l.control(seat, "start", art.Flag, ui.Dormant, func() {})
	}
	return []ui.Control{l.control(seat, "home", art.Home, ui.Plain, a.goHome), start}
}
