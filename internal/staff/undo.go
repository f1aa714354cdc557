package staff

import (
	"context"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// UndoPlan says what UndoImport or RedoImport would do.
type UndoPlan = folder.UndoPlan

var (
	// ErrPlanChanged is the error for an UndoPlan that is out of date.
	ErrPlanChanged = folder.ErrPlanChanged
	// ErrNoBackup is StartFresh's error for an exhibit that is not backed up.
	ErrNoBackup = phrase.Errorf("the exhibit as it is now has no backup; make one first")
)

// CanUndoImport reports whether the exhibit before the last import or StartFresh is still there.
func (s *Service) CanUndoImport() bool { return s.folder.CanUndo() }

// CanRedoImport reports whether the exhibit that UndoImport displaced is still there.
func (s *Service) CanRedoImport() bool { return s.folder.CanRedo() }

// PlanUndo describes whichever of UndoImport and RedoImport can be done. If neither can, the error is an fs.ErrNotExist.
func (s *Service) PlanUndo(ctx context.Context) (plan UndoPlan, err error) {
	err = s.inOrder(ctx, settings.Exhibit, func() error {
		s.settings.Reload()
		plan, err = s.folder.PlanUndo()
		return err
	})
	return plan, err
}

// UndoImport brings back the exhibit as it was before the last import or StartFresh. planID is that of
// the plan that staff agreed to, or "" for whatever has changed. Asking twice with one ID does it once.
func (s *Service) UndoImport(ctx context.Context, planID string) error {
	return s.change(ctx, func() error { return s.folder.Undo(planID) })
}

// RedoImport reverses UndoImport, and treats planID as that does.
func (s *Service) RedoImport(ctx context.Context, planID string) error {
	return s.change(ctx, func() error { return s.folder.Redo(planID) })
}

// DiscardUndo frees the room that the other exhibit takes, even on a full card. Nothing can then be undone or redone.
// It treats planID as UndoImport does.
func (s *Service) DiscardUndo(ctx context.Context, planID string) error {
	return s.change(ctx, func() error { return s.folder.DiscardUndo(planID) })
}

// IsBackedUp reports whether the exhibit is unchanged since a Backup or SaveToStick last completed, in this run.
func (s *Service) IsBackedUp() bool {
	saved := s.backedUp.Load()
	return saved != nil && *saved == s.folder.Fingerprint()
}

// StartFresh clears the pictures, the captions and the title, and keeps the other settings. UndoImport reverses it.
// With nothing to clear it does nothing, so asking twice does not cost the chance to undo.
func (s *Service) StartFresh(ctx context.Context) error {
	return s.change(ctx, func() error {
		switch {
		case s.folder.IsFresh():
			return nil
		case !s.IsBackedUp():
			return ErrNoBackup
		}
		return s.folder.StartFresh(ctx)
	})
}
