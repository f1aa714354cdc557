package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
)

func (s *rig) plan() UndoPlan {
	s.Helper()
	plan, err := s.PlanUndo()
	s.must(err)
	return plan
}

func TestAPlanSaysWhatWouldGo(t *testing.T) {
	s := rigWith(t, fileSet{"a.jpg": jpg, "b.jpg": jpg, "c.jpg": jpg, "d.jpg": jpg, "gone.jpg": jpg + "12345"})
	if _, err := s.PlanUndo(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before any import: %v", err)
	}
	s.load(exhibit.Replace, fileSet{"a.jpg": jpg, "b.jpg": jpg + "B", "c.jpg": jpg, "d.jpg": jpg, "new.jpg": jpg})
	before := s.plan()
	want := UndoPlan{ID: before.ID, Bytes: 3 + 8}
	want.Difference = exhibit.Difference{Removed: []string{"new.jpg"}, Returned: []string{"gone.jpg"}, Changed: []string{"b.jpg"}}
	if !reflect.DeepEqual(before, want) {
		t.Errorf("got %+v\nwant %+v", before, want)
	}

	s.must(s.Edit("c.jpg", func(l *captions.Label) { l.Hidden = true }))
	s.must(s.Move("d.jpg", 0))
	s.put(settingsFile, []byte("idle_seconds = 99"))
	if err := s.Undo(before.ID); !errors.Is(err, ErrPlanChanged) || !s.CanUndo() {
		t.Errorf("with an old plan: %v", err)
	}
	after := s.plan()
	if !after.WorkSince || !after.Order || !after.Settings || !reflect.DeepEqual(after.Changed, []string{"b.jpg", "c.jpg"}) {
		t.Errorf("after some work: %+v", after)
	}
	s.must(s.Undo(after.ID))
	if back := s.plan(); !back.Redo || back.WorkSince || !back.Settings || !reflect.DeepEqual(back.Removed, after.Returned) {
		t.Errorf("after undoing: %+v", back)
	}
}

func TestAnExhibitsOwnBackupMakesNoDifference(t *testing.T) {
	s := rigWith(t, fileSet{
		"a.jpg": jpg, "crest.png": jpg + "L", "house.ttf": "F", "languages/cy.toml": "cy",
		settingsFile: "[look]\nlogo = 'crest.png'\nfont = 'house.ttf'\ntitle_de = 'Hafen'",
	})
	s.must(s.importZip(s.backup(), exhibit.Replace))
	if got := s.plan().Difference; !reflect.DeepEqual(got, exhibit.Difference{}) {
		t.Errorf("got %+v", got)
	}
}

func TestUndoAndRedoKeepBothExhibits(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, offered)
	s.put("work.jpg", []byte(jpg))
	worked := visible(t, s.dir)
	for range 2 {
		id := s.plan().ID
		s.must(errors.Join(s.Undo(id), s.Undo(id)))
		refused(t, s.Undo(""), "no import")
		s.holds(present)
		if _, err := s.Import(t.Context(), &pulledStick{stick(offered), 9, func() error { return fs.ErrClosed }}, exhibit.Merge, decodeAny, nil); err == nil {
			t.Fatal("a pulled stick was imported")
		}
		s.must(s.RemoveLeftovers())
		s.must(errors.Join(s.Redo(id), s.Redo(id)))
		refused(t, s.Redo(""), "no undone import")
		s.holds(worked)
	}
	s.must(s.Undo(""))
	s.load(exhibit.Merge, fileSet{"z.jpg": jpg})
	s.hasBeside(1)
	s.must(s.Undo(""))
	s.holds(present)
}

func TestAPowerCutWhileUndoingLosesNeitherExhibit(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, offered)
	_, wrecks := s.cutPower(func() { s.must(errors.Join(s.Undo(""), s.Redo(""))) })
	for _, wreck := range wrecks {
		wreck.must(wreck.RemoveLeftovers())
		if wreck.CanRedo() {
			wreck.holds(present)
			wreck.must(wreck.Redo(""))
		}
		wreck.holds(offered)
		wreck.must(wreck.Undo(""))
		wreck.holds(present)
	}
}

// earlierUndo returns what an earlier version left after importing offered and undoing that.
func earlierUndo(t *testing.T) *rig {
	s := rigWith(t, present)
	undone := rigAt(t, filepath.Join(filepath.Dir(s.dir), ".pictures.import-v1-undone"), s.cacheDir)
	undone.put(".previous", []byte(".pictures.import-v1-ABC"))
	for name, data := range offered {
		undone.put(name, []byte(data))
	}
	return s
}

func TestWhatAnEarlierVersionUndidCanBeRedone(t *testing.T) {
	s := earlierUndo(t)
	s.must(s.RemoveLeftovers())
	for range 2 {
		if plan := s.plan(); !plan.Redo || s.CanUndo() {
			t.Errorf("got %+v", plan)
		}
		s.must(s.Redo(""))
		s.holds(offered)
		s.must(s.Undo(""))
		s.holds(present)
	}
}

func TestWorkIsAssumedAfterAnEarlierVersionsImport(t *testing.T) {
	s := rigWith(t, present)
	s.load(exhibit.Replace, offered)
	s.must(os.Remove(filepath.Join(s.dir, installedFile)))
	if !s.plan().WorkSince {
		t.Error("it claims that nothing has changed")
	}
}

func TestDiscardingIsAllOrNothing(t *testing.T) {
	imported := rigWith(t, offered)
	imported.load(exhibit.Replace, present)
	for _, s := range []*rig{imported, earlierUndo(t)} {
		_, wrecks := s.cutPower(func() { s.must(s.DiscardUndo("")) })
		wrecks[0].must(wrecks[0].RemoveLeftovers())
		for _, after := range []*rig{s, wrecks[0]} {
			after.holds(present)
			after.hasBeside(0)
			after.must(after.DiscardUndo(""))
		}
	}
}
