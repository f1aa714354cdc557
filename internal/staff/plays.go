package staff

import (
	"context"
	"io"
	"sync/atomic"

	"puzzlekiosk/internal/stats"
)

// Count is the plays of one day, power-on, level or picture.
type Count = stats.Count

// Plays is the games that have ended.
type Plays struct {
	stats   *stats.DB
	machine *Machine
	// countingErr is from the last time that they were counted.
	countingErr atomic.Pointer[error]
}

// PlayCounts is those games, counted.
type PlayCounts struct {
	stats.Summary
	// PowerOn names the present one among the Summary's PowerOns.
	PowerOn string
}

// Record keeps a game that has ended, with when it did.
func (p *Plays) Record(play stats.Play) {
	play.At = p.machine.Clock().IfKnown()
	play.PowerOn = p.machine.hardware.PowerOn
	p.stats.Record(play)
}

// Count reads every game, so it is not part of Status.
func (p *Plays) Count(ctx context.Context) (PlayCounts, error) {
	summary, err := p.stats.Summary(ctx, p.machine.Clock().IfKnown(), p.machine.hardware.PowerOn)
	if ctx.Err() == nil {
		p.countingErr.Store(&err)
	}
	return PlayCounts{summary, p.machine.hardware.PowerOn}, err
}

// WriteCSV writes every play for a spreadsheet.
func (p *Plays) WriteCSV(ctx context.Context, w io.Writer) error { return p.stats.WriteCSV(ctx, w) }
