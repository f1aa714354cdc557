package visit

import (
	"slices"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/jigsaw"
	"puzzlekiosk/puzzle"
	pieces "puzzlekiosk/puzzle/jigsaw"
)

const (
	// largeJigsaw is the fewest pieces of one that outlives its visitor.
	largeJigsaw = 24
	// KeepTime is how long it waits with nobody working on it.
	KeepTime = 24 * time.Hour
	// keepEvery is the most work that a power cut loses.
	keepEvery = 30 * time.Second
)

// Jigsaw is a large one that has been left unfinished, as it is stored. The same Seed gives the same cut.
type Jigsaw struct {
	Picture     string             `json:"picture"`
	File        exhibit.FileID     `json:"file"`
	Crop        string             `json:"crop"`
	Cols        int                `json:"cols"`
	Rows        int                `json:"rows"`
	Level       string             `json:"level"`
	Seed        uint64             `json:"seed,string"`
	Arrangement pieces.Arrangement `json:"pieces"`
}

func (j Jigsaw) size() puzzle.Size { return puzzle.Size{Cols: j.Cols, Rows: j.Rows} }

func (j Jigsaw) joins() int { return j.size().Cells() - len(j.Arrangement.Loose) }

func (j Jigsaw) level() puzzle.Level {
	for level := range puzzle.Hard + 1 {
		if level.String() == j.Level {
			return level
		}
	}
	return puzzle.Normal
}

// keptJigsaw is the one that passers-by can carry on with.
type keptJigsaw struct {
	Jigsaw
	until time.Duration
	// wasOnShow is set once its picture has been, since at the start the pictures may come later than it does.
	wasOnShow bool
}

// keeping is a game's part in that.
type keeping struct {
	isResumed bool
	// earlierMoves were made by other visitors.
	earlierMoves int
	// changes is the board's count when it was last kept, and due when it is next kept if that has risen.
	changes int
	due     time.Duration
}

// RestoreJigsaw gives the one that was kept before a restart, and how long ago it was left. One that makes no sense is passed over.
func (a *App) RestoreJigsaw(j Jigsaw, age time.Duration) {
	if a.kept == nil && min(j.Cols, j.Rows) >= puzzle.MinSide && j.Arrangement.Fits(j.size()) {
		a.kept = &keptJigsaw{Jigsaw: j, until: a.clock.Now + KeepTime - age}
		a.checkKeptPicture()
	}
}

func (k *keptJigsaw) isOf(picture exhibit.Picture) bool {
	return k != nil && picture.Name == k.Picture && picture.File == k.File && table[puzzle.Jigsaw].framed(picture).Crop.String() == k.Crop
}

// isFor reports whether it is the very game that a visitor has chosen.
func (k *keptJigsaw) isFor(picture exhibit.Picture, c choice, size puzzle.Size) bool {
	return k.isOf(picture) && c.game.name == puzzle.Jigsaw && size == k.size() && c.level == k.level()
}

// keptPicture reports false unless there is a jigsaw to carry on with.
func (a *App) keptPicture() (exhibit.Picture, bool) {
	if a.kept == nil || !slices.Contains(a.config.Games, puzzle.Jigsaw) {
		return exhibit.Picture{}, false
	}
	if i := slices.IndexFunc(a.pictures, a.kept.isOf); i >= 0 {
		return table[puzzle.Jigsaw].framed(a.pictures[i]), true
	}
	return exhibit.Picture{}, false
}

func (a *App) checkKeptPicture() {
	switch {
	case a.kept == nil:
	case slices.ContainsFunc(a.pictures, a.kept.isOf):
		a.kept.wasOnShow = true
	case a.kept.wasOnShow:
		a.dropKept()
	}
}

func (a *App) expireKept() {
	if a.kept != nil && !a.visit.present && a.clock.Reached(a.kept.until) {
		a.dropKept()
	}
}

func (a *App) dropKept() {
	a.kept = nil
	a.request(KeepJigsaw{})
}

// carryOn plays the kept jigsaw, whose picture must be on show.
func (a *App) carryOn() {
	picture, _ := a.keptPicture()
	kept := a.kept
	p := &play{
		app: a, picture: picture, choice: choice{game: table[puzzle.Jigsaw], difficulty: difficulty{level: kept.level()}},
		size: kept.size(), seed: kept.Seed, usingKeys: a.host.Hands.UsingKeys, started: a.clock.Now,
		keeping: keeping{isResumed: true, earlierMoves: kept.joins()},
	}
	p.board = jigsaw.Resume(p.services(), p.dealt(), kept.Arrangement)
	p.coach = newCoach(p)
	p.openCloseup()
	a.show(p)
}

func (p *play) isTheKeptOne() bool { return p.app.kept != nil && p.app.kept.Seed == p.seed }

// isWorthKeeping is true of a large jigsaw that has been worked on, unless another that is kept has come further.
func (p *play) isWorthKeeping() bool {
	if p.choice.game.name != puzzle.Jigsaw || p.race != nil || p.size.Cells() < largeJigsaw || p.board.Solved() {
		return false
	}
	_, isOther := p.app.keptPicture()
	return p.isTheKeptOne() || jigsaw.Changes(p.board) > 0 && (!isOther || p.board.Moves() >= p.app.kept.joins())
}

func (p *play) hasUnkeptWork() bool {
	return p.isWorthKeeping() && jigsaw.Changes(p.board) != p.keeping.changes
}

func (p *play) keep() {
	if !p.hasUnkeptWork() {
		return
	}
	a := p.app
	p.keeping.changes = jigsaw.Changes(p.board)
	p.keeping.due = 0
	j := Jigsaw{
		Picture: p.picture.Name, File: p.picture.File, Crop: p.picture.Crop.String(), Cols: p.size.Cols, Rows: p.size.Rows,
		Level: p.choice.level.String(), Seed: p.seed, Arrangement: jigsaw.ArrangementOf(p.board),
	}
	a.kept = &keptJigsaw{Jigsaw: j, until: a.clock.Now + KeepTime, wasOnShow: true}
	a.request(KeepJigsaw{&j})
}

func (p *play) keepInTime() {
	clock := p.app.clock
	if p.keeping.due == 0 && p.choice.game.name == puzzle.Jigsaw && jigsaw.Changes(p.board) != p.keeping.changes {
		p.keeping.due = clock.Now + keepEvery
	}
	if p.keeping.due != 0 && clock.Reached(p.keeping.due) {
		p.keep()
		p.keeping.due = 0
	}
}

func (p *play) finishKept() {
	if p.isTheKeptOne() {
		p.app.dropKept()
	}
}
