package staff

import (
	"context"
	"io"

	"puzzlekiosk/internal/stats"
)

// Count is the plays of one day, power-on, level or picture.
type Count = stats.Count

// Plays is the games that have ended, counted.
type Plays struct {
	stats.Summary
	// PowerOn names the present one among the Summary's PowerOns.
	PowerOn string
}

// RecordPlay keeps a game that has ended, with when it did.
func (s *Service) RecordPlay(p stats.Play) {
	p.At = s.Clock().IfKnown()
	p.PowerOn = s.machine.PowerOn
	s.stats.Record(p)
}

// Plays counts the games. It first saves those that are waiting, which wears the card, so it is not part of Status.
func (s *Service) Plays(ctx context.Context) (Plays, error) {
	summary, err := s.stats.Summary(ctx, s.Clock().IfKnown(), s.machine.PowerOn)
	if ctx.Err() == nil {
		s.playsErr.Store(&err)
	}
	return Plays{summary, s.machine.PowerOn}, err
}

// WritePlays writes every play for a spreadsheet.
func (s *Service) WritePlays(ctx context.Context, w io.Writer) error { return s.stats.WriteCSV(ctx, w) }
