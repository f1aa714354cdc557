package transfer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/settings"
)

func (s *rig) plan() UndoPlan {
	s.Helper()
	plan, err := s.PlanUndo()
	s.Must(err)
	return plan
}

func TestAPlanSaysWhatWouldGo(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "b.jpg": jpg, "c.jpg": jpg, "d.jpg": jpg, "gone.jpg": jpg + "12345"})
	if _, err := s.PlanUndo(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before any import: %v", err)
	}
	s.load(exhibit.Replace, fileSet{"a.jpg": jpg, "b.jpg": jpg + "B", "c.jpg": jpg, "d.jpg": jpg, "new.jpg": jpg})
	before := s.plan()
	want := UndoPlan{ID: before.ID, Bytes: int64(3 + 8 + len(catalogue.Catalogue{}.Encode()))}
	want.Difference = exhibit.Difference{Removed: []string{"new.jpg"}, Returned: []string{"gone.jpg"}, Changed: []string{"b.jpg"}}
	if !reflect.DeepEqual(before, want) {
		t.Errorf("got %+v\nwant %+v", before, want)
	}

	s.Hide("c.jpg", true)
	s.Move("d.jpg", 0)
	s.Put(settings.ExhibitFile, "idle_seconds = 99")
	if err := s.Undo(before.ID); !errors.Is(err, ErrPlanChanged) || !s.CanUndo() {
		t.Errorf("with an old plan: %v", err)
	}
	after := s.plan()
	if !after.WorkSince || !after.Order || !after.Settings || !reflect.DeepEqual(after.Changed, []string{"b.jpg"}) {
		t.Errorf("after some work: %+v", after)
	}
	s.Must(s.Undo(after.ID))
	if back := s.plan(); !back.Redo || back.WorkSince || !back.Settings || !reflect.DeepEqual(back.Removed, after.Returned) {
		t.Errorf("after undoing: %+v", back)
	}
}

func TestAnExhibitsOwnBackupMakesNoDifference(t *testing.T) {
	s := rigWith(t, fileSet{
		"a.jpg": jpg, "crest.png": jpg + "L", "house.ttf": "F", "languages/cy.toml": "cy",
		settings.ExhibitFile: "[look]\nlogo = 'crest.png'\nfont = 'house.ttf'\ntitle_de = 'Hafen'",
	})
	s.Must(s.importZip(s.backup(), exhibit.Replace))
	if got := s.plan().Difference; !reflect.DeepEqual(got, exhibit.Difference{}) {
		t.Errorf("got %+v", got)
	}
}

func TestUndoAndRedoKeepBothExhibits(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, offered)
	s.Put("work.jpg", jpg)
	worked := exhibittest.Visible(t, s.Dir())
	for range 2 {
		id := s.plan().ID
		s.Must(errors.Join(s.Undo(id), s.Undo(id)))
		refused(t, s.Undo(""), "no import")
		s.Holds(present)
		if _, err := s.Import(t.Context(), &pulledStick{stick(offered), 9, func() error { return fs.ErrClosed }}, exhibit.AddWithSettings, decodeAny, nil); err == nil {
			t.Fatal("a pulled stick was imported")
		}
		s.restart()
		s.Must(errors.Join(s.Redo(id), s.Redo(id)))
		refused(t, s.Redo(""), "no undone import")
		s.Holds(worked)
	}
	s.Must(s.Undo(""))
	s.load(exhibit.AddWithSettings, fileSet{"z.jpg": jpg})
	s.hasBeside(1)
	s.Must(s.Undo(""))
	s.Holds(present)
}

func TestAPowerCutWhileUndoingLosesNeitherExhibit(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, offered)
	_, wrecks := s.cutPower(func() { s.Must(errors.Join(s.Undo(""), s.Redo(""))) })
	for _, wreck := range wrecks {
		wreck.restart()
		if wreck.CanRedo() {
			wreck.Holds(present)
			wreck.Must(wreck.Redo(""))
		}
		wreck.Holds(offered)
		wreck.Must(wreck.Undo(""))
		wreck.Holds(present)
	}
}

// earlierUndo returns what an earlier version left after importing offered and undoing that.
func earlierUndo(t *testing.T) *rig {
	s := rigWith(t, present)
	const undone = "../.pictures.import-v1-undone/"
	s.Put(undone+".previous", ".pictures.import-v1-ABC")
	for name, data := range offered {
		s.Put(undone+name, data)
	}
	return s
}

func TestWhatAnEarlierVersionUndidCanBeRedone(t *testing.T) {
	s := earlierUndo(t)
	s.restart()
	for range 2 {
		if plan := s.plan(); !plan.Redo || s.CanUndo() {
			t.Errorf("got %+v", plan)
		}
		s.Must(s.Redo(""))
		s.Holds(offered)
		s.Must(s.Undo(""))
		s.Holds(present)
	}
}

func TestWorkIsAssumedAfterAnEarlierVersionsImport(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, offered)
	s.Must(os.Remove(filepath.Join(s.Dir(), installedFile)))
	if !s.plan().WorkSince {
		t.Error("it claims that nothing has changed")
	}
}

func TestDiscardingIsAllOrNothing(t *testing.T) {
	imported := rigWith(t, offered)
	imported.load(exhibit.Replace, present)
	for _, s := range []*rig{imported, earlierUndo(t)} {
		_, wrecks := s.cutPower(func() { s.Must(s.DiscardUndo("")) })
		wrecks[0].restart()
		for _, after := range []*rig{s, wrecks[0]} {
			after.Holds(present)
			after.hasBeside(0)
			after.Must(after.DiscardUndo(""))
		}
	}
}
