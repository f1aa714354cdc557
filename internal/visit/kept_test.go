package visit

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"reflect"
	"testing"
	"time"

	"puzzlekiosk/input"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/game/jigsaw"
	"puzzlekiosk/internal/ui"
	"puzzlekiosk/internal/ui/uitest"
	"puzzlekiosk/puzzle"
)

// jigsawOf is a rig in which a hard jigsaw of the first of two pictures has some pieces in place.
func jigsawOf(t *testing.T, placed int) *rig {
	t.Helper()
	r := newRig(t, only(puzzle.Jigsaw, puzzle.Hard), largeTable, somePictures(2))
	r.Tap(image.Pt(1, 1))
	r.touch(cardID(0))
	r.place(placed)
	return r
}

func (r *rig) place(pieces int) {
	for range pieces {
		r.Press(input.KeyHint, input.KeyHint)
	}
}

// carriesOn touches the kept jigsaw when the invitation shows it, and reports whether it did.
func (r *rig) carriesOn() bool {
	r.Helper()
	for range 60 {
		r.expectScreen("attract")
		if r.Wait(time.Second); r.says("Carry on") {
			r.Tap(ui.Middle(r.base.(*attract).frame.Rect))
			return true
		}
	}
	return false
}

func TestPassersByFinishALargeJigsawTogether(t *testing.T) {
	r := jigsawOf(t, 30)
	left, all := jigsaw.ArrangementOf(r.game().board), r.game().size.Cells()
	r.Wait(5 * time.Minute)
	if !r.carriesOn() || !r.says(fmt.Sprint("30 of ", all, " placed")) || !reflect.DeepEqual(jigsaw.ArrangementOf(r.game().board), left) {
		t.Fatalf("it says %v", r.screens.Top().Page.Labels)
	}
	if r.touch("menu"); r.has("start_over") || r.has("show_me") {
		t.Error("one touch can spoil other people's work")
	}
	r.touch("close")
	r.place(all - 30)
	r.Wait(5 * time.Second)
	if r.expectScreen("reward"); !r.saysPart("We did it together!") || r.stored != nil {
		t.Errorf("it says %v, and stores %v", r.screens.Top().Page.Labels, r.stored)
	}
	if first, second := r.records[0], r.records[1]; first.Won || first.Moves != 30 || !second.Won || second.Moves != all-30 {
		t.Errorf("it recorded %+v", r.records)
	}
	if r.EndVisit(); r.carriesOn() {
		t.Error("it is still offered")
	}
}

func TestAPowerCutLosesHalfAMinuteOfAJigsawAtMost(t *testing.T) {
	before := jigsawOf(t, 12)
	before.Wait(keepEvery + time.Second)
	data, err := json.Marshal(before.stored)
	if err != nil {
		t.Fatal(err)
	}
	var stored Jigsaw
	if err := json.Unmarshal(data, &stored); err != nil {
		t.Fatal(err)
	}

	// It may be read before its picture is ready, and the screen may have been changed.
	r := newRig(t, usual(), panel(1080, 1920, 32), somePictures(2)[1:])
	r.RestoreJigsaw(stored, time.Hour)
	r.SetPictures(somePictures(2))
	if !r.carriesOn() || r.game().board.Moves() != 12 || r.game().size != before.game().size {
		t.Fatalf("it is on %s", r.showing())
	}
	r.winByHints()
}

func TestSortingAloneKeepsAJigsaw(t *testing.T) {
	r := jigsawOf(t, 0)
	if r.touch("home"); r.stored != nil {
		t.Error("an untouched one is kept")
	}
	r.touch(cardID(0), "tidy_up", "home")
	if r.expectScreen("gallery"); r.stored == nil {
		t.Error("the sorting is lost")
	}
}

func TestAGlanceAtAnotherJigsawDoesNotReplaceTheKeptOne(t *testing.T) {
	r := jigsawOf(t, 30)
	r.touch("home", cardID(1))
	r.place(2)
	if r.Wait(5 * time.Minute); r.stored.Picture != "0.jpg" {
		t.Errorf("it keeps that of %s", r.stored.Picture)
	}
}

func TestAKeptJigsawGoes(t *testing.T) {
	replaced := somePictures(2)
	replaced[0].File = "another"
	for name, happen := range map[string]func(*rig){
		"with its picture":         func(r *rig) { r.SetPictures(somePictures(2)[1:]) },
		"when that is replaced":    func(r *rig) { r.SetPictures(replaced) },
		"when that goes in a game": func(r *rig) { r.carriesOn(); r.place(1); r.SetPictures(somePictures(2)[1:]); r.EndVisit() },
		"after a day":              func(r *rig) { r.SetClosed(true); r.Wait(KeepTime); r.SetClosed(false) },
	} {
		r := jigsawOf(t, 5)
		r.EndVisit()
		happen(r)
		if r.carriesOn() || r.stored != nil {
			t.Errorf("it does not go %s", name)
		}
	}
}

func TestADamagedJigsawIsPassedOver(t *testing.T) {
	before := jigsawOf(t, 5)
	before.touch("home")
	damaged := *before.stored
	damaged.Cols++
	r := newRig(t, usual(), largeTable, somePictures(2))
	if r.RestoreJigsaw(damaged, 0); r.carriesOn() {
		t.Error("it is offered")
	}
}

func TestAJigsawTakesTheWholePictureUnlessItHasACrop(t *testing.T) {
	for crop, want := range map[exhibit.Crop]float64{exhibit.Unset: 4. / 3, exhibit.Centre: 1} {
		pictures := somePictures(1)
		pictures[0].Crop = crop
		r := newRig(t, only(puzzle.Jigsaw, puzzle.Easy), largeTable, pictures)
		r.Tap(image.Pt(1, 1))
		if frame := r.game().layout.Rect; math.Abs(float64(frame.Dx())/float64(frame.Dy())-want) > .02 {
			t.Errorf("with the crop %q, the frame is %v", crop, frame)
		}
	}
}

func TestAJigsawsLevelsAreNamedByTheirPiecesAndRiseSteadily(t *testing.T) {
	for _, p := range []ui.Panel{sevenInch, panel(720, 1280, 7), panel(1920, 1080, 22), largeTable} {
		config := usual()
		config.Games = []puzzle.Game{puzzle.Jigsaw}
		r := newRig(t, config, p, somePictures(2))
		r.Tap(image.Pt(1, 1))
		var counts []int
		for i, c := range r.difficultyControls() {
			c.Do()
			r.deal(r.pictures[0])
			counts = append(counts, r.game().size.Cells())
			if c.Word != fmt.Sprint(counts[i], " pieces") || i > 0 && (counts[i] <= counts[i-1] || counts[i] > 3*counts[i-1]) {
				t.Errorf("%s: %q comes last in %v", uitest.Name(p), c.Word, counts)
			}
		}
		if len(counts) < 3 {
			t.Errorf("%s has only %v", uitest.Name(p), counts)
		}
	}
}
