package visit

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

// gallery is the one screen of choices. The game and level have defaults, so touching a picture starts a game.
type gallery struct {
	ui.Static
	app *App
	// pictures changes only while nobody is about to touch one.
	pictures []exhibit.Picture
	perPage  int
}

func newGallery(a *App) *gallery { return &gallery{app: a, pictures: a.pictures, perPage: 1} }

func cardID(i int) string { return "picture " + strconv.Itoa(i) }

func (g *gallery) pages() int { return ui.Rows(len(g.pictures), g.perPage) }

// onPage returns the range of pictures on the present page.
func (g *gallery) onPage() (first, end int) {
	first = min(g.app.visit.page, g.pages()-1) * g.perPage
	return first, min(first+g.perPage, len(g.pictures))
}

func (g *gallery) turnPage(step int) {
	a := g.app
	g.pictures = a.pictures
	page := min(a.visit.page, g.pages()-1)
	a.visit.page = (page + step + g.pages()) % g.pages()
	a.host.Invalidate()
}

// Handle lets the arrows run on from one page of pictures into the next.
func (g *gallery) Handle(e input.Event) bool {
	a := g.app
	if ui.Pressed(e, input.KeyBack) {
		a.EndVisit()
		return true
	}
	d, arrow := e.Key.Direction()
	if !e.Kind.IsKey() || e.Kind == input.Release || !arrow || g.pages() == 1 {
		return false
	}
	step, _ := d.Delta()
	if a.kit.Mirrored {
		step = -step
	}
	first, end := g.onPage()
	layer := a.screens.Top()
	switch on := layer.Focus.On(&layer.Page).ID; {
	case a.reader.On() && (step < 0 && first == 0 || step > 0 && end == len(g.pictures)):
		return false // on to the other choices
	case step > 0 && on == cardID(end-1):
		g.turnPage(1)
		first, _ = g.onPage()
		layer.Focus = ui.Focus(cardID(first))
	case step < 0 && on == cardID(first):
		g.turnPage(-1)
		_, end = g.onPage()
		layer.Focus = ui.Focus(cardID(end - 1))
	default:
		return false
	}
	return true
}

func (g *gallery) Compose(page *ui.Page) {
	room := page.Stage.Inset(page.Margin)
	bar := g.app.choiceBar(page, room)
	barRect := ui.CutBottom(&room, bar.height, page.Margin)
	if g.app.reader.On() { // a listener should not have to go through every picture to reach them
		bar.add(page, barRect)
	}
	header := ui.CutTop(&room, min(page.Ems(2.6*page.Far), room.Dy()/7), page.Gap)
	if room.Dy() < page.MinTarget {
		room, header = room.Union(header), image.Rectangle{}
	}

	var back, onward image.Rectangle
	grid, fits := cardGrid(page, room, len(g.pictures))
	if !fits {
		back, onward = pagers(page, &room)
		grid, _ = cardGrid(page, room, len(g.pictures))
	}
	g.perPage = grid.Cols * grid.Rows
	if page.Tall() && fits { // low, within reach, with the heading just above
		drop := (room.Max.Y - grid.Bounds().Max.Y) / 2
		grid.Origin.Y += drop
		header = header.Add(image.Pt(0, grid.Origin.Y-room.Min.Y))
	}
	if cards := grid.Bounds(); fits && cards.Dx() > room.Dx()*2/3 {
		header.Min.X, header.Max.X = cards.Min.X, cards.Max.X
	}
	first, end := g.onPage()
	titles := g.titleStyle(page, grid.Cell, g.pictures[first:end])
	for i := first; i < end; i++ {
		r := grid.At(i - first)
		if short := g.perPage - len(g.pictures); fits && (i-first)/grid.Cols == grid.Rows-1 {
			r = r.Add(image.Pt(short*(grid.Cell.X+grid.Gap)/2, 0)) // a short last row is centred
		}
		g.card(page, i, r, titles)
	}
	if !fits {
		g.addPagers(page, back, onward)
		page.Swipe, page.SwipeArea = g.turnPage, page.Flip(room)
	}
	g.heading(page, header, first, g.app.showTitleAbove(page))
	if !g.app.reader.On() {
		bar.add(page, barRect)
	}
}

func (g *gallery) heading(page *ui.Page, r image.Rectangle, first int, titleIsAbove bool) {
	a := g.app
	words := g.headline()
	page.Tell(page.Passage(words, ""))
	if g.pages() > 1 {
		page.Tell(a.passage("page_n", visitor.Values{"N": first/g.perPage + 1, "Total": g.pages()}))
	}
	if r.Empty() {
		return
	}
	if g.pages() > 1 {
		number := fmt.Sprintf("%d / %d", first/g.perPage+1, g.pages())
		page.Text(number, ui.CutRight(&r, page.Ems(4.5), 0), ui.Style{Ems: 1, Align: text.Right, Ink: page.Quiet, Silent: true})
	}
	if logo := r; !titleIsAbove {
		if size := a.logo(page, ui.CutLeft(&logo, r.Dx()/4, 0), text.Left); size.X > 0 {
			ui.CutLeft(&r, size.X, page.Em)
		}
	}
	style := ui.Style{Font: text.Heading, Ems: 1.7 * page.Far, Lines: 1, Ink: page.Ink, Silent: true}
	page.Text(words, ui.CutLeft(&r, page.Measure(words, r.Size(), style).X+1, page.Em), style)
	title := a.config.Title(a.visit.language)
	style = ui.Style{Font: text.Heading, Ems: page.Far, Lines: 1, Align: text.Right, Ink: page.Quiet}
	if !titleIsAbove && page.Measure(title, page.Screen.Size(), style).X <= r.Dx() {
		page.Text(title, r, style)
	}
}

func (g *gallery) headline() string {
	a := g.app
	switch {
	case len(g.pictures) == 1:
		return a.say.Say("invitation")
	case a.finishedAll():
		return a.say.Say("finished_all")
	}
	return a.say.Say("choose_picture")
}

// pagers takes room for turning the page: at the sides, or below on a tall stage.
func pagers(page *ui.Page, room *image.Rectangle) (back, onward image.Rectangle) {
	if page.Tall() {
		row := ui.CutBottom(room, page.Control, page.Gap)
		return ui.Share(row, 0, 2, page.Gap), ui.Share(row, 1, 2, page.Gap)
	}
	size := image.Pt(page.Control, min(room.Dy(), 2*page.Control))
	return ui.Centred(ui.CutLeft(room, size.X, page.Gap), size), ui.Centred(ui.CutRight(room, size.X, page.Gap), size)
}

func (g *gallery) addPagers(page *ui.Page, backRect, onwardRect image.Rectangle) {
	back, onward := g.app.pagerControls(g.turnPage)
	page.Add(back, backRect)
	page.Add(onward, onwardRect)
}

// cardGrid returns the grid with the largest cards that holds every picture, or
// else the one that holds the most while they can still be told apart.
func cardGrid(page *ui.Page, room image.Rectangle, pictures int) (best ui.Grid, fits bool) {
	gap, least := page.Gap*3/2, max(page.MinTarget, page.Ems(7*page.Reading))
	cols, rows := max(1, ui.Fitting(room.Dx(), least, gap)), max(1, ui.Fitting(room.Dy(), least, gap))
	shaped := func(cols, rows int) ui.Grid {
		cell := ui.NewGrid(room, cols, rows, gap).Cell
		cell = image.Pt(min(cell.X, cell.Y*27/20), min(cell.Y, cell.X*6/5))
		return ui.NewGrid(ui.Centred(room, image.Pt(ui.Span(cols, cell.X, gap), ui.Span(rows, cell.Y, gap))), cols, rows, gap)
	}
	if pictures > cols*rows {
		return shaped(cols, rows), false
	}
	most := math.MinInt
	for c := 1; c <= min(cols, pictures); c++ {
		if grid := shaped(c, ui.Rows(pictures, c)); grid.Rows <= rows && grid.Cell.X*grid.Cell.Y > most {
			best, most = grid, grid.Cell.X*grid.Cell.Y
		}
	}
	return best, true
}

// titleStyle is one for a whole page of cards. Its Lines are 0 if they are too small for titles.
func (g *gallery) titleStyle(page *ui.Page, card image.Point, pictures []exhibit.Picture) ui.Style {
	ems := min(1.4*page.Reading, max(.9, float64(card.X)/float64(page.Ems(14))))
	style := ui.Style{Font: text.Heading, Ems: ems, Firm: true, Lines: 1, Align: text.Centre, Ink: page.Ink}
	lines := 0
	for _, p := range pictures {
		switch title := g.app.caption(p).Title; {
		case title == "" || card.Y < page.Ems(5):
		case card.Y >= page.Ems(8*ems) && !page.Fits(card, ui.Line{Text: title, Style: style}):
			lines = 2
		default:
			lines = max(lines, 1)
		}
	}
	style.Lines = lines
	return style
}

func (g *gallery) card(page *ui.Page, i int, r image.Rectangle, titles ui.Style) {
	a, picture := g.app, g.pictures[i]
	title := a.caption(picture).Title
	card := ui.Control{ID: cardID(i), Word: title, Voice: a.voiceOf(picture.Captions, title), Look: ui.Bare, Do: func() { a.deal(picture) }}
	if title == "" {
		card.Spoken, card.Voice = a.say.Fill("picture_n", visitor.Values{"N": i + 1}), ""
	}
	if a.visit.finished[picture.Name] {
		card.State = a.say.Say("is_finished")
	}
	page.Add(card, r)
	titleHeight := min(titles.Lines, 1)*page.Gap/2 + titles.Lines*text.Style{Size: page.Ems(titles.Ems)}.LineHeight()
	size := thumbnailSize(page.Metrics, picture, r.Size().Sub(image.Pt(0, titleHeight)))
	if len(g.pictures) == 1 || titleHeight == 0 { // others stand on their titles
		r = ui.Centred(r, image.Pt(r.Dx(), size.Y+titleHeight))
	}
	if words := ui.CutBottom(&r, titleHeight, 0); titleHeight > 0 {
		ui.CutTop(&words, page.Gap/2, 0)
		page.Column(words, ui.Line{Text: title, Style: titles})
	}
	r = page.Drawable(ui.Centred(ui.CutBottom(&r, size.Y, 0), size))
	page.Picture(page.Uncut(picture, r.Size(), page.Radius), r, page.Radius)
	if a.visit.finished[picture.Name] {
		corner := r.Inset(page.Gap / 2)
		corner = ui.CutTop(&corner, page.Ems(1.8), 0)
		page.Badge(art.Check, ui.CutRight(&corner, corner.Dy(), 0))
	}
	if len(g.pictures) == 1 && r.Dy() > 2*page.Control && r.Dx() >= page.Control+2*page.Gap {
		strip := ui.CutBottom(&r, page.Control+2*page.Gap, 0)
		page.Add(ui.Control{Icon: art.Play, Word: a.say.Say("play"), Look: ui.Primary}, ui.Centred(strip, image.Pt(min(r.Dx()-2*page.Gap, page.Ems(14)), page.Control)))
		page.Controls = page.Controls[:len(page.Controls)-1] // the whole card is the control
	}
}

// thumbnailSize fills the room, unless that would cut into a shape that the curator chose. Even that is kept from being a sliver.
func thumbnailSize(m ui.Metrics, picture exhibit.Picture, room image.Point) image.Point {
	const longest = 1.6 // times the short side
	if picture.Crop != exhibit.Whole && !picture.Crop.IsRectangle() {
		return room
	}
	return exhibit.Fit(exhibit.Shorten(game.Shape(m, picture), longest), room)
}
