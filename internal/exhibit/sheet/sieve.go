package sheet

import (
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// A table is kept whole up to these. Past them it is a whole collection, and only the rows that name a picture are of use.
const (
	wholeRows  = 20_000
	wholeBytes = 16 << 20 // in memory
)

const (
	// sampleRows are kept from the top of any table, to tell what its columns hold.
	sampleRows = 200
	// maxKeptBytes bounds the rows that name pictures.
	maxKeptBytes = 128 << 20
	// cellOverhead is the memory that an empty cell takes, in bytes.
	cellOverhead = 16
	// maxHits is how many rows are kept that name one picture in one column. It is enough to notice one detail too many.
	maxHits = exhibit.MaxDetails + 1
	// maxRepeats is how many more a column may have before it is taken for one of years or counts.
	maxRepeats = 100
)

var errTooMuchKept = phrase.Errorf("the rows that name pictures have more than the limit of %d MB; remove the columns that are not needed", maxKeptBytes>>20)

// sieve makes tables of rows as they are read.
type sieve struct {
	index *index
	// isLong is set from the start for a file that is known to be.
	isLong bool
	sifting
}

// sifting is a table that is being made.
type sifting struct {
	rows    []line
	bytes   int
	skipped int
	// header is found once there are enough rows.
	header *header
	// These are nil while every row is kept.
	hits        map[hit]int
	repeats     []int  // by column
	isLikelyKey []bool // by column
	// hasPublic is set once a row has been kept that is marked public, which gives the empty cells their meaning.
	hasPublic bool
}

type hit struct {
	column  int
	picture *picture
	hides   bool
}

func (s *sieve) add(l line) error {
	if s.hits != nil {
		s.sift(l)
	} else {
		s.keep(l)
	}
	if s.hits == nil && len(s.rows) > sampleRows && (s.isLong || len(s.rows) > wholeRows || s.bytes > wholeBytes) {
		s.startSifting()
	}
	if s.bytes > maxKeptBytes {
		return errTooMuchKept
	}
	return nil
}

func (s *sieve) keep(l line) {
	s.rows = append(s.rows, l)
	for _, cell := range l.cells {
		s.bytes += len(cell) + cellOverhead
	}
}

func (s *sieve) findHeader() {
	if s.header == nil {
		s.header = new(bestHeader(s.rows[:min(len(s.rows), headerWithin)]))
	}
}

func (s *sieve) startSifting() {
	s.findHeader()
	s.hits = map[hit]int{}
	s.repeats = make([]int, len(s.header.cells))
	for _, heading := range s.header.cells {
		s.isLikelyKey = append(s.isLikelyKey, isLikelyKey(heading))
	}
	rest := s.rows[sampleRows:]
	s.rows = slices.Clone(s.rows[:sampleRows])
	s.bytes = 0
	for _, l := range rest {
		s.sift(l)
	}
}

func (s *sieve) sift(l line) {
	if !s.isWanted(l) {
		s.skipped++
		return
	}
	for i, cell := range l.cells {
		l.cells[i] = strings.Clone(cell) // or it would keep its neighbours in memory
	}
	s.keep(l)
}

func (s *sieve) isWanted(l line) (wanted bool) {
	for at, c := range s.header.columns[:min(len(l.cells), len(s.header.columns))] {
		cell := l.cells[at]
		if cell == "" || s.repeats[at] > maxRepeats {
			continue
		}
		if c == publicColumn && !s.hasPublic && saysPublic(clean(cell)) {
			s.hasPublic = true
			wanted = true
		}
		named := s.index.picturesByKey(strings.TrimSpace(cell))
		if c == fileColumn {
			named = append(named, s.index.find(clean(cell))...)
		}
		if (c == fileColumn || s.isLikelyKey[at]) && s.header.asksToHide(l) {
			named = append(named, s.index.startingWith(strings.TrimSpace(cell))...)
		}
		for _, p := range slices.Compact(named) {
			h := hit{at, p, s.header.asksToHide(l)}
			s.hits[h]++
			wanted = wanted || s.hits[h] <= maxHits
			if s.hits[h] > maxHits && c != fileColumn && !s.isLikelyKey[at] {
				s.repeats[at]++
			}
		}
	}
	return wanted
}

// finish adds the table to some others, unless it is empty, and makes ready for another.
func (s *sieve) finish(tables []table, name string) []table {
	defer func() { s.sifting = sifting{} }()
	s.findHeader()
	if s.header.cells == nil {
		return tables
	}
	below := slices.IndexFunc(s.rows, func(l line) bool { return l.number == s.header.number }) + 1
	return append(tables, table{name: name, header: s.header.line, rows: s.rows[below:], skipped: s.skipped})
}
