package screens

import (
	"cmp"
	"fmt"
	"image"

	"puzzlekiosk/internal/ui"
)

// formPage is as much of a form as is shown at once.
type formPage struct {
	blocks []block
	// counter says where in the form it is, if there are other pages.
	counter string
	// previous and next turn the page, going round at the ends. Each is nil if it is not needed.
	previous, next func()
}

// pager shares blocks among pages. It makes only those that it has to measure.
type pager struct {
	count       int
	block       func(i int) block
	height, gap int
}

// fill returns how many blocks fit on a page, taking them from one onwards or, with a step of -1, backwards.
func (p pager) fill(from, step int) (n int) {
	used := 0
	for i := from; i >= 0 && i < p.count; i += step {
		height := p.block(i).height
		if n > 0 && used+height > p.height {
			break
		}
		used += height + p.gap
		n++
	}
	return n
}

// from returns the blocks of the page that starts with one.
func (p pager) from(first int) (blocks []block) {
	for i := range p.fill(first, 1) {
		blocks = append(blocks, p.block(first+i))
	}
	return blocks
}

func (s *Staff) currentPage(page *ui.Page, sc *screen, f form, room image.Point) formPage {
	made := s.blocks(page, f, room)
	p := pager{count: len(made) + f.list.length, height: room.Y, gap: page.Gap}
	p.block = func(i int) block {
		if i < len(made) {
			return made[i]
		}
		return s.rowBlock(page, f.list.row(i-len(made)), room)
	}
	switch {
	case p.fill(0, 1) == p.count:
		return formPage{blocks: p.from(0)}
	case f.list.length > 0:
		return p.listPage(sc, f.list.length)
	}
	return p.numberedPage(sc)
}

// numberedPage measures every block, to count the pages.
func (p pager) numberedPage(sc *screen) formPage {
	var starts []int
	current := 0
	for first := 0; first < p.count; first += p.fill(first, 1) {
		if first <= sc.firstBlock {
			current = len(starts)
		}
		starts = append(starts, first)
	}
	pages := len(starts)
	turn := func(by int) func() { return func() { sc.firstBlock = starts[(current+by+pages)%pages] } }
	shown := formPage{blocks: p.from(starts[current]), counter: fmt.Sprintf("%d / %d", current+1, pages), next: turn(1)}
	if pages > 2 {
		shown.previous = turn(-1)
	}
	return shown
}

// listPage counts the rows of the list that ends a form, since to count its pages would be to measure them all.
func (p pager) listPage(sc *screen, length int) formPage {
	pageBefore := func(end int) int { return end - p.fill(end-1, -1) }
	first := sc.firstBlock
	if first >= p.count { // the list has shrunk
		first = pageBefore(p.count)
	}
	blocks := p.from(first)
	end := first + len(blocks)
	number := func(block int) int { return max(1, block+1-(p.count-length)) }
	return formPage{
		blocks:   blocks,
		counter:  fmt.Sprintf("%d–%d / %d", number(first), number(end-1), length),
		previous: func() { sc.firstBlock = pageBefore(cmp.Or(first, p.count)) },
		next:     func() { sc.firstBlock = end % p.count },
	}
}
