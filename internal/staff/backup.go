package staff

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"slices"

	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/words/phrase"
)

// Backup writes the whole kiosk, without its secrets, as an archive for Restore.
func (all *Exhibits) Backup(ctx context.Context, w io.Writer) error {
	backup, err := all.planBackup(ctx)
	if err != nil {
		return err
	}
	return backup.WriteZip(ctx, w)
}

func (all *Exhibits) planBackup(ctx context.Context) (*transfer.Export, error) {
	s := all.onShow
	machine := transfer.Machine{Zone: s.Machine.Zone(), Settings: s.Settings().MachineTexts()}
	machine.Plays, machine.PlaysErr = s.Plays.stats.Backup(ctx)
	return s.Exhibit.plan(ctx, func() (*transfer.Export, error) { return s.Exhibit.transfer.PlanBackup(machine) })
}

// Restored is what came of restoring a whole kiosk.
type Restored struct {
	Exhibits int
	// Problems are with the parts that could not be restored. The rest has been.
	Problems []error
}

// Sentences says it for staff.
func (r Restored) Sentences() []phrase.Phrase {
	all := []phrase.Phrase{phrase.Count(r.Exhibits, "The kiosk is restored, with %d exhibit.", "The kiosk is restored, with %d exhibits.")}
	for _, problem := range r.Problems {
		all = append(all, phrase.Of(problem))
	}
	return all
}

// Restore adds all that a Backup holds to the kiosk, which loses nothing of its own but the machine's settings.
// Doing it twice is the same as once. The request's Mode and Name do not count.
func (all *Exhibits) Restore(ctx context.Context, src fs.FS, request ImportRequest) (Restored, error) {
	const mostNames = 5
	var found transfer.Restored
	err := all.change(ctx, func() (err error) {
		found, err = all.onShow.Exhibit.transfer.RestoreKiosk(ctx, src, request)
		return err
	})
	if err != nil {
		return Restored{}, err
	}
	problems := all.onShow.restoreMachine(context.WithoutCancel(ctx), found.Machine)
	if len(found.Missing) > 0 {
		problems = append(problems, phrase.Errorf("these files are no longer in the backup: %v", phrase.List(found.Missing, mostNames)))
	}
	return Restored{found.Exhibits, problems}, nil
}

// restoreMachine goes on after a failure, since a setting may not suit this machine.
func (s *Service) restoreMachine(ctx context.Context, m transfer.Machine) (problems []error) {
	if m.Plays != nil {
		problems = append(problems, s.Plays.stats.Restore(ctx, m.Plays))
	}
	for _, key := range slices.Sorted(maps.Keys(m.Settings)) {
		problems = append(problems, s.SetSettings(ctx, map[string]string{key: m.Settings[key]}))
	}
	if m.Zone != s.Machine.Zone() && slices.Contains(s.Machine.Zones(), m.Zone) {
		if err := s.Machine.SetZone(ctx, m.Zone); err != nil {
			problems = append(problems, phrase.Errorf("%v: %w", phrase.New("Time zone"), err))
		}
	}
	return slices.DeleteFunc(problems, func(err error) bool { return err == nil })
}
