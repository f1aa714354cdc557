package visit

import (
	"image"

	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/art"
	"puzzlekiosk/internal/ui/text"
	"puzzlekiosk/internal/words/visitor"
)

// addWords fills the room beside the puzzle.
func (t *attract) addWords(page *ui.Page, side image.Rectangle) {
	a := t.app
	if names := t.languageNames(); len(names) > 0 && side.Dy() > 4*page.Control && side.Dx() >= len(names)*page.MinTarget {
		row := ui.CutBottom(&side, max(page.MinTarget, page.Ems(3)), page.Gap)
		page.AddSegments(ui.Centred(row, image.Pt(min(row.Dx(), len(names)*page.Ems(7)), row.Dy())), names...)
	}
	credit := fitLabel(page.Kit, image.Pt(side.Dx(), side.Dy()/4), a.label(t.picture, 1.1, 1, text.Centre))
	page.Column(ui.CutBottom(&side, page.Height(side.Size(), credit...), page.Gap), credit...)

	invitation := "invitation"
	if t.kept != nil {
		invitation = "carry_on_invitation"
	}
	lines := a.headlines(page, 2.3, invitation, t.guest)
	if t.kept != nil {
		count := a.say.Fill("placed_of", visitor.Values{"N": len(t.kept.Arrangement.Placed), "Total": t.kept.size().Cells()})
		lines = append(lines, ui.Line{Text: count, Style: ui.Style{Font: text.Bold, Ems: page.Far, Lines: 1, Align: text.Centre, Ink: page.Accent}, Above: page.Gap})
	}
	logo, button := 0, page.Control+page.Ems(page.Far)
	if a.config.Logo != "" {
		logo = min(page.Ems(5*page.Far), side.Dy()/4)
	}
	lines = shrunk(page.Kit, side.Size().Sub(image.Pt(0, logo+button)), lines)
	height := page.Height(side.Size().Sub(image.Pt(0, logo+button)), lines...)
	side = ui.Centred(side, image.Pt(side.Dx(), logo+height+button))
	a.logo(page, ui.CutTop(&side, logo*4/5, logo/5), text.Centre)
	t.addButton(page, ui.CutBottom(&side, page.Control, 0))
	page.Column(side, lines...)
}

// shrunk makes some lines smaller until they all fit a room, or are as small as can be read.
func shrunk(k *ui.Kit, room image.Point, lines []ui.Line) []ui.Line {
	for try := 0; try < 4 && !k.Fits(room, lines...); try++ {
		for i := range lines {
			lines[i].Style.Ems = max(1, lines[i].Style.Ems*.85)
			lines[i].Above = lines[i].Above * 3 / 4
		}
	}
	return lines
}

// addButton adds what only looks like a control, since a touch acts as soon as it lands.
func (t *attract) addButton(page *ui.Page, row image.Rectangle) {
	a := t.app
	invite := ui.Control{Icon: art.Hand, Word: a.say.Say("touch_to_play"), Look: ui.Primary}
	if !a.host.Panel().Touch {
		invite.Icon, invite.Word = art.ArrowUp, a.say.Say("press_to_play")
	}
	if t.kept != nil {
		invite.Word = a.say.Say("carry_on")
	}
	page.Add(invite, ui.Centred(row, image.Pt(min(row.Dx(), page.Ems(19)), row.Dy())))
	t.button = page.Controls[len(page.Controls)-1].Rect
	page.Controls = page.Controls[:len(page.Controls)-1]
}

// languageNames returns controls that start a visit in a language. Of many, it has the exhibit's own and the one whose turn it is.
func (t *attract) languageNames() (names []ui.Control) {
	a := t.app
	all := a.languages()
	if len(all) == 1 || !a.host.Panel().Touch {
		return nil
	}
	if len(all) > mostNamed {
		all = []ui.Control{all[0], all[1+(t.round-1)/2%(len(all)-1)]}
	}
	for _, c := range all {
		names = append(names, ui.Control{ID: c.ID, Word: c.Word, Voice: c.Voice, Look: ui.Unchosen, Do: func() {
			c.Do()
			a.wake()
			a.begin()
		}})
	}
	return names
}
