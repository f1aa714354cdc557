package game

import (
	"fmt"
	"image"
	"slices"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
)

// reward shows the whole picture with its label, and how the game went.
type reward struct {
	ui.Static
	app   *App
	plays []*play // one, or those of a race
}

func (r *reward) Handle(e input.Event) bool {
	if ui.Pressed(e, input.KeyBack) {
		r.app.goHome()
		return true
	}
	return false
}

// again plays the picture once more, or the exhibit's first if it was a bundled one that has now given way.
func (r *reward) again() {
	a := r.app
	i := slices.IndexFunc(a.pictures, func(p exhibit.Picture) bool { return p.Name == r.subject().Name })
	a.deal(a.pictures[max(i, 0)])
}

func (r *reward) controls() []ui.Control {
	a := r.app
	controls := []ui.Control{{ID: "play_again", Icon: art.Again, Look: ui.Primary, Do: r.again}}
	if c, ok := a.harder(r.plays[0]); ok && !c.race {
		controls = append(controls, ui.Control{ID: "harder", Icon: art.Rise, Do: func() {
			a.visit.choice = c
			r.again()
		}})
	}
	if len(a.pictures) > 1 {
		controls = append(controls, ui.Control{ID: "another_picture", Icon: art.Gallery, Do: a.goHome})
	} else if a.hasChoices() {
		controls = append(controls, ui.Control{ID: "home", Icon: art.Home, Do: a.goHome})
	}
	controls = append(controls, ui.Control{ID: "next_player", Icon: art.People, Do: a.EndVisit})
	for i := range controls {
		controls[i].Word = a.say.Say(controls[i].ID)
	}
	return controls
}

// rewardLayout is where the reward's parts go.
type rewardLayout struct {
	picture, words, controls image.Rectangle
	cols                     int
}

func (r *reward) layout() (l rewardLayout) {
	m := r.app.kit.Metrics
	room := m.Stage.Inset(m.Margin)
	between := m.Margin + m.Gap
	shape := r.subject().Size
	l.cols = 4
	if m.Tall() && ui.Fitting(room.Dx(), max(m.MinTarget, m.Ems(7.5)), m.Gap) < 4 {
		l.cols = 2
	}
	bar := ui.Span(ui.Rows(len(r.controls()), l.cols), m.Control, m.Gap)
	height := room.Dy() - bar - m.Margin
	if m.Tall() {
		words := min(m.Ems(17), height/2)
		size := exhibit.Fit(shape, image.Pt(room.Dx(), height-words-between))
		spare := height - size.Y - between - words
		words += min(spare, m.Ems(3))
		ui.CutBottom(&room, max(0, spare-m.Ems(3))/3, 0)
		l.controls = ui.CutBottom(&room, bar, m.Margin)
		l.words = ui.CutBottom(&room, words, between)
		l.picture = ui.Centred(ui.CutBottom(&room, size.Y, 0), size)
		return l
	}
	size := exhibit.Fit(shape, image.Pt(room.Dx()-between-min(m.Ems(19), room.Dx()/2), height))
	room = ui.Centred(room, image.Pt(min(room.Dx(), max(size.X+between+m.Ems(26), m.Ems(40))), room.Dy()))
	l.controls = ui.CutBottom(&room, bar, m.Margin)
	l.picture = ui.Centred(ui.CutLeft(&room, size.X, between), size)
	l.words = room
	return l
}

func (r *reward) view(l rewardLayout) exhibit.View {
	return exhibit.View{Key: r.subject().Key, Crop: exhibit.Whole, Size: r.app.kit.Drawable(l.picture).Size(), Radius: r.app.kit.Radius / 2}
}

// prefetch has the picture made during the celebration.
func (r *reward) prefetch() { r.app.host.Views.Get(r.view(r.layout())) }

func (r *reward) Compose(page *ui.Page) {
	a, l := r.app, r.layout()
	view := r.view(l)
	page.Picture(a.host.Views.Get(view).Image, a.kit.Drawable(l.picture), view.Radius)
	page.AddRows(l.controls, l.cols, r.controls()...)

	lines, label := r.words(page, l.words)
	need := page.Height(image.Pt(l.words.Dx(), 100*page.Em), lines...)
	// A title and a credit may shrink to fit, but a description may not.
	overflows := need > l.words.Dy() && (label[descriptionLine].Text != "" || !page.Fits(l.words.Size(), lines...))
	if overflows {
		// What does not fit is a touch away rather than lost.
		more := ui.Control{ID: "read_more", Icon: art.Lines, Word: a.say.Say("read_more"), Do: r.readMore}
		strip := ui.CutBottom(&l.words, page.Control, page.Gap)
		page.Add(more, ui.CutRight(&strip, min(strip.Dx(), page.Ems(14)), 0))
		label[titleLine].Style.Lines = labelLines // to leave room for the credit
		label[descriptionLine].Style.Firm = true
		label[descriptionLine].Style.Align = text.Left
		page.First = "play_again"
	} else {
		l.words = ui.Centred(l.words, image.Pt(l.words.Dx(), min(need, l.words.Dy())))
	}
	page.Column(l.words, lines...)
}

func (r *reward) readMore() { r.app.openDialog(&reading{app: r.app, picture: r.subject()}) }

// words returns the result followed by the label, styled for a room. label is the end of the same slice.
func (r *reward) words(page *ui.Page, room image.Rectangle) (lines, label []ui.Line) {
	result := r.result(page)
	lines = slices.Concat(result, r.app.fullLabel(r.subject()))
	for i := range lines {
		if page.Tall() {
			lines[i].Style.Align = text.Centre
		}
		if room.Dy() > page.Ems(28) { // beside a large picture
			lines[i].Style.Ems *= 1.25
		}
	}
	label = lines[len(result):]
	title, credit := &label[titleLine], &label[creditLine]
	title.Above = page.Em
	credit.Above = page.Gap / 4
	if title.Text == "" {
		credit.Above = page.Em
	}
	// One that is too long for its usual lines takes as many as it needs.
	if !page.Fits(room.Size(), *title) {
		title.Style.Ems *= longTitleScale
		title.Style.Firm = true
		title.Style.Lines = manyLines
		credit.Above = max(credit.Above, page.Gap)
	}
	if !page.Fits(room.Size(), *credit) {
		credit.Style.Firm = true
		credit.Style.Lines = manyLines
	}
	return lines, label
}

// result says how the game went, and mentions a shorter way only as an invitation.
func (r *reward) result(page *ui.Page) []ui.Line {
	say, p := r.app.say, r.plays[0]
	headline := ui.Line{Style: ui.Style{Font: text.Bold, Ems: 2, Lines: 1, Ink: page.Accent}}
	tally := ui.Style{Font: text.Bold, Ems: 1.1, Lines: 1, Ink: page.Ink}
	if p.race != nil {
		return r.raceResult(headline, tally)
	}
	headline.Text = p.win.words()
	if p.win.record.Shown {
		return []ui.Line{headline}
	}
	remark := ""
	if fewest := p.board.Fewest(); fewest == p.win.record.Moves {
		remark = say.Say("fewest")
	} else if fewest > 0 {
		remark = say.Count("shortest_way", fewest)
	}
	return []ui.Line{headline, {Text: p.tally(), Style: tally}, {Text: remark, Style: ui.Style{Ems: 1, Lines: 2, Ink: page.Quiet}}}
}

// raceResult praises both, and has a line for each who finished.
func (r *reward) raceResult(headline ui.Line, tally ui.Style) []ui.Line {
	say := r.app.say
	headline.Text = say.Say("well_done_both")
	lines := []ui.Line{headline}
	for i, p := range r.plays {
		if p.win != nil {
			lines = append(lines, ui.Line{Text: say.Say(p.race.seats[i].Name) + "  ·  " + p.tally(), Style: tally})
		}
	}
	return lines
}

// tally gives the moves and the time of a game that has been won.
func (p *play) tally() string {
	record := p.win.record
	seconds := int((record.Duration + time.Second - 1) / time.Second)
	return fmt.Sprintf("%s  ·  %d:%02d", p.app.say.Count(p.choice.game.tally, record.Moves), seconds/60, seconds%60)
}
