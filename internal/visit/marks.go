package visit

import (
	"image"
	"strconv"

	"puzzlekiosk/display/scene"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/text"
)

const noDetail = -1

// marks are the numbered discs that show where a picture's details are.
type marks struct {
	kit     *ui.Kit
	numbers []text.Block
}

func newMarks(k *ui.Kit, count int) marks {
	m := marks{kit: k}
	for i := range count {
		m.numbers = append(m.numbers, k.Set(strconv.Itoa(i+1), k.Screen.Size(), ui.Style{Font: text.Bold, Ems: k.Reading}))
	}
	return m
}

// disc returns where the mark for a point goes, within a room. It stands aside, so as not to hide what it is about.
func (m marks) disc(at image.Point, room image.Rectangle) image.Rectangle {
	radius := m.kit.Ems(.8*m.kit.Reading) + 2*m.kit.Line
	at = at.Add(image.Pt(radius, -radius))
	return keepWithin(image.Rectangle{at, at}.Inset(-radius), room)
}

func (m marks) draw(s *scene.Scene, i int, at image.Point, room image.Rectangle) {
	k, disc := m.kit, m.disc(at, room)
	for _, r := range [...]image.Rectangle{image.Rectangle{at, at}.Inset(-4 * k.Line), disc} {
		k.Box(s, r, r.Dx(), k.Ground)
		k.Box(s, r.Inset(k.Line), r.Dx(), k.Ink)
	}
	ui.PutText(s, m.numbers[i], ui.Centred(disc, m.numbers[i].Size).Min, k.Ground)
}

// find returns the nearest mark that a finger at a point could mean, or noDetail. Each takes at least a full target's room.
func (m marks) find(at image.Point, room image.Rectangle, count int, place func(i int) image.Point) int {
	nearest, least := noDetail, max(.7*float64(m.kit.MinTarget), float64(m.kit.Ems(1.6)))
	for i := range count {
		away := ui.Exact(ui.Middle(m.disc(place(i), room)).Sub(at)).Length()
		if away < least && place(i).In(room) {
			nearest, least = i, away
		}
	}
	return nearest
}

// drawRing draws one round a detail, with a rim that sets it off from any picture.
func drawRing(s *scene.Scene, k *ui.Kit, ring image.Rectangle, opacity float64) {
	k.Outline(s, ring, ring.Dx()/2, 4*k.Line, ui.Fade(k.Ground, .6*opacity))
	k.Outline(s, ring.Inset(k.Line), ring.Dx()/2-k.Line, 2*k.Line, ui.Fade(k.Ink, opacity))
}
