package ui

import (
	"cmp"
	"image"

	"puzzlekiosk/internal/ui/text"
)

// Line is one text of a Column, with the space that it wants above it.
type Line struct {
	Text  string
	Style Style
	Above int
}

// Height returns how much of room a Column of these lines would take.
func (k *Kit) Height(room image.Point, lines ...Line) int {
	return k.stack(image.Rectangle{Max: room}, lines, func(Line, image.Rectangle) {})
}

// Column adds texts one under another from the top of r, and returns their height.
// Those that find no room are left out.
func (p *Page) Column(r image.Rectangle, lines ...Line) int {
	return p.stack(r, lines, func(l Line, at image.Rectangle) { p.Text(l.Text, at, l.Style) })
}

func (k *Kit) stack(r image.Rectangle, lines []Line, place func(Line, image.Rectangle)) int {
	top := r.Min.Y
	for _, l := range lines {
		rest := r
		if r.Min.Y > top {
			CutTop(&rest, l.Above, 0)
		}
		if height := k.Measure(l.Text, rest.Size(), l.Style).Y; l.Text != "" && height <= rest.Dy() {
			place(l, CutTop(&rest, height, 0))
			r = rest
		}
	}
	return r.Min.Y - top
}

// Fits reports whether a Column of these lines would show every one of them to its end.
func (k *Kit) Fits(room image.Point, lines ...Line) bool {
	unread := 0
	for _, l := range lines {
		if l.Text != "" {
			unread++
		}
	}
	k.stack(image.Rectangle{Max: room}, lines, func(l Line, at image.Rectangle) {
		if !k.Type.Measure(l.Text, k.fit(l.Text, at.Size(), l.Style)).Shortened {
			unread--
		}
	})
	return unread == 0
}

// Wrap returns a Line for each line that texts take at a width and at their full size.
//
// A line can be wider on its own than within its paragraph. So each is given a little
// spare room, and may shrink if that is not enough.
func (k *Kit) Wrap(width int, texts ...Line) (lines []Line) {
	for _, t := range texts {
		size := k.Ems(t.Style.Ems)
		style := text.Style{Font: t.Style.Font, Size: size, Width: width - size/4, Language: cmp.Or(t.Style.Language, k.Language)}
		t.Style.Firm = false
		t.Style.Lines = 1
		above := t.Above
		for _, words := range k.Type.Lines(t.Text, style) {
			if words == "" {
				above += style.LineHeight()
				continue
			}
			lines = append(lines, Line{Text: words, Style: t.Style, Above: above})
			above = 0
		}
	}
	return lines
}

// Part is as much of a long Column as is shown at once.
type Part struct {
	Lines  []Line
	Height int
}

// Paginate shares lines that came from Wrap among parts of at most a height. There is always one part.
// A paragraph that would be split starts a new part instead, if that leaves less than a third empty.
func (k *Kit) Paginate(lines []Line, height int) (parts []Part) {
	var part Part
	for i, l := range lines {
		left := height - part.Height
		need := l.Above + k.lineHeight(l)
		if l.Above > 0 && left < height/3 {
			need = l.Above + k.paragraphHeight(lines[i:])
		}
		if part.Height > 0 && need > left {
			parts = append(parts, part)
			part = Part{}
		}
		if part.Height > 0 {
			part.Height += l.Above
		}
		part.Height += k.lineHeight(l)
		part.Lines = append(part.Lines, l)
	}
	return append(parts, part)
}

func (k *Kit) lineHeight(l Line) int { return text.Style{Size: k.Ems(l.Style.Ems)}.LineHeight() }

// paragraphHeight measures as far as the next line that has space above it.
func (k *Kit) paragraphHeight(lines []Line) int {
	height := k.lineHeight(lines[0])
	for _, l := range lines[1:] {
		if l.Above > 0 {
			break
		}
		height += k.lineHeight(l)
	}
	return height
}
