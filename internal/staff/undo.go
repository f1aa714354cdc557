package staff

import (
	"context"

	"puzzlekiosk/internal/exhibit/transfer"
	"puzzlekiosk/internal/words/phrase"
)

// UndoPlan says what UndoImport or RedoImport would do.
type UndoPlan = transfer.UndoPlan

var (
	// ErrPlanChanged is the error for an UndoPlan that is out of date.
	ErrPlanChanged = transfer.ErrPlanChanged
	// ErrNoBackup is StartFresh's error for an exhibit that is not backed up.
	ErrNoBackup = phrase.Errorf("the exhibit as it is now has no backup; make one first")
)

// CanUndoImport reports whether the exhibit before the last import or StartFresh is still there.
func (e *Exhibit) CanUndoImport() bool { return e.transfer.CanUndo() }

// CanRedoImport reports whether the exhibit that UndoImport displaced is still there.
func (e *Exhibit) CanRedoImport() bool { return e.transfer.CanRedo() }

// PlanUndo describes whichever of UndoImport and RedoImport can be done. If neither can, the error is an fs.ErrNotExist.
func (e *Exhibit) PlanUndo(ctx context.Context) (plan UndoPlan, err error) {
	err = e.queue.run(ctx, func() error {
		e.service.settings.Reload()
		plan, err = e.transfer.PlanUndo()
		return err
	})
	return plan, err
}

// UndoImport brings back the exhibit as it was before the last import or StartFresh. planID is that of
// the plan that staff agreed to, or "" for whatever has changed. Asking twice with one ID does it once.
func (e *Exhibit) UndoImport(ctx context.Context, planID string) error {
	return e.change(ctx, func() error { return e.transfer.Undo(planID) })
}

// RedoImport reverses UndoImport, and treats planID as that does.
func (e *Exhibit) RedoImport(ctx context.Context, planID string) error {
	return e.change(ctx, func() error { return e.transfer.Redo(planID) })
}

// DiscardUndo frees the room that the other exhibit takes, even on a full card. Nothing can then be undone or redone.
// It treats planID as UndoImport does.
func (e *Exhibit) DiscardUndo(ctx context.Context, planID string) error {
	return e.change(ctx, func() error { return e.transfer.DiscardUndo(planID) })
}

// IsBackedUp reports whether the exhibit is unchanged since a Backup or SaveToStick last completed, in this run.
func (e *Exhibit) IsBackedUp() bool {
	saved := e.backedUp.Load()
	return saved != nil && *saved == e.transfer.Version()
}

// StartFresh clears the pictures, the captions and the title, and keeps the other settings. UndoImport reverses it.
// With nothing to clear it does nothing, so asking twice does not cost the chance to undo.
func (e *Exhibit) StartFresh(ctx context.Context) error {
	return e.change(ctx, func() error {
		switch {
		case e.transfer.IsFresh():
			return nil
		case !e.IsBackedUp():
			return ErrNoBackup
		}
		return e.transfer.StartFresh(ctx)
	})
}
