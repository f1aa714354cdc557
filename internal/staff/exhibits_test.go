package staff_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// withSchools has two pictures on show, and a saved copy.
func withSchools(t *testing.T) (k *stafftest.Kiosk, schools staff.ExhibitID) {
	k = stafftest.New(t, "", staff.Options{})
	k.Put("a.jpg", stafftest.JPEG(80, 60))
	k.Put("b.jpg", stafftest.JPEG(90, 60))
	k.Set("look.title", "Port")
	k.PrepareAll()
	schools, err := k.Exhibits.Copy(t.Context(), k.Exhibits.List()[0].ID, "Schools")
	must(t, err)
	return k, schools
}

func enter(t *testing.T, k *stafftest.Kiosk, id staff.ExhibitID) (*staff.Service, context.Context) {
	in, ctx, leave, err := k.Exhibits.Enter(t.Context(), id)
	must(t, err)
	t.Cleanup(leave)
	return in, ctx
}

func retitle(ctx context.Context, in *staff.Service, title string) error {
	return in.Exhibit.SavePicture(ctx, staff.Subject{Name: "a.jpg"}, staff.FieldChange{Field: exhibit.ParseField("title"), Now: title})
}

func TestASavedExhibitIsEditedWhileAnotherIsOnShow(t *testing.T) {
	k, schools := withSchools(t)
	in, ctx := enter(t, k, schools)
	must(t, retitle(ctx, in, "For children"))
	must(t, in.SetSettings(ctx, map[string]string{"level": "easy", "hours.2027-12-25": "closed"}))
	_, err := in.Exhibit.AddPicture(ctx, "c.jpg", bytes.NewReader(stafftest.JPEG(70, 60)), staff.SkipDuplicates)
	must(t, err)
	must(t, in.Exhibit.SetHidden(ctx, true, "b.jpg"))

	onShow := k.Exhibit.Pictures()
	if len(onShow) != 2 || onShow[0].Captions[""].Title != "" || len(k.Settings().Levels) != 3 {
		t.Errorf("the exhibit on show has become %+v", onShow)
	}
	if !onShow[1].Hidden() || len(k.Settings().Hours.Exceptions) != 1 {
		t.Error("hiding, or a date's hours, has not reached the exhibit on show")
	}

	answer, err := k.Exhibits.Show(t.Context(), schools)
	must(t, err)
	if said := fmt.Sprint(answer); !strings.Contains(said, "1 picture stays hidden") {
		t.Errorf("the answer is %s", said)
	}
	if status := k.Status(); status.Playable != 2 || status.Pictures[0].Captions[""].Title != "For children" || len(k.Settings().Levels) != 1 {
		t.Errorf("with no picture prepared again, the exhibit is %+v", status.Pictures)
	}
}

func TestAChangeNeverReachesTheExhibitThatHasTakenTheFolder(t *testing.T) {
	k, schools := withSchools(t)
	inPort, portCtx := enter(t, k, k.Exhibits.List()[0].ID)
	inSchools, schoolsCtx := enter(t, k, schools)
	_, err := k.Exhibits.Show(t.Context(), schools)
	must(t, err)
	for _, err := range []error{retitle(portCtx, inPort, "Wrong"), retitle(schoolsCtx, inSchools, "Wrong")} {
		if !errors.Is(err, staff.ErrExhibitMoved) {
			t.Errorf("got %v", err)
		}
	}
}

func TestDeletingAnExhibitLosesOnlyWhatStaffWereTold(t *testing.T) {
	k, schools := withSchools(t)
	told, err := k.Exhibits.OnlyIn(t.Context(), schools)
	must(t, err)
	in, ctx := enter(t, k, schools)
	_, err = in.Exhibit.AddPicture(ctx, "c.jpg", bytes.NewReader(stafftest.JPEG(70, 60)), staff.SkipDuplicates)
	must(t, err)
	if err := k.Exhibits.Delete(t.Context(), schools, told.Digest()); !errors.Is(err, staff.ErrLosesMore) {
		t.Fatalf("got %v", err)
	}
	told, err = k.Exhibits.OnlyIn(t.Context(), schools)
	must(t, err)
	must(t, k.Exhibits.Delete(t.Context(), schools, told.Digest()))
	if prepared, _ := filepath.Glob(filepath.Join(k.Data, "cache", "pictures-v*", "*.small.jpg")); len(prepared) != 2 || k.Status().Playable != 2 {
		t.Errorf("the cache has %q", prepared)
	}
}

func TestStatusSaysWhenEveryPictureIsHidden(t *testing.T) {
	k, _ := withSchools(t)
	for _, name := range []string{"a.jpg", "b.jpg"} {
		must(t, k.Exhibit.SetHidden(t.Context(), true, name))
		if isSaid := strings.Contains(fmt.Sprint(k.Status().Warnings), "all the exhibit’s pictures are hidden"); isSaid != (name == "b.jpg") {
			t.Errorf("after hiding %s: %v", name, k.Status().Warnings)
		}
	}
}

func BenchmarkSwitching(b *testing.B) {
	k := stafftest.New(b, "", staff.Options{})
	first := k.Exhibits.List()[0].ID
	k.Fill(1000)
	must(b, k.Exhibits.StartFresh(b.Context()))
	k.Fill(1000)
	ids := []staff.ExhibitID{first, k.Exhibits.List()[0].ID}
	for i := 0; b.Loop(); i++ {
		_, err := k.Exhibits.Show(b.Context(), ids[i%2])
		if playable := k.Exhibit.Library().State().Playable; err != nil || playable != 1000 {
			b.Fatalf("%d can be played: %v", playable, err)
		}
	}
}

func TestEnteringAnExhibitAsItComesOnShowLosesNoEdit(t *testing.T) {
	k := stafftest.New(t, "", staff.Options{})
	k.Fill(300)
	port := k.Exhibits.List()[0].ID
	schools, err := k.Exhibits.Copy(t.Context(), port, "Schools")
	must(t, err)
	k.Edit(k.Names()[0], "title", "Typed in Port")
	visit := func() {
		if _, _, leave, err := k.Exhibits.Enter(t.Context(), schools); err == nil {
			leave()
		}
	}
	for round := range 12 {
		visit()
		must(t, k.Exhibit.SetHidden(t.Context(), true, k.Names()[1+round]))
		var visiting sync.WaitGroup
		visiting.Go(func() {
			time.Sleep(time.Duration(round) * time.Millisecond / 2)
			visit()
		})
		_, showErr := k.Exhibits.Show(t.Context(), schools)
		visiting.Wait()
		_, backErr := k.Exhibits.Show(t.Context(), port)
		if got := k.Exhibit.Pictures()[0].Captions[""].Title; got != "Typed in Port" || showErr != nil || backErr != nil {
			t.Fatalf("in round %d the title became %q (%v, %v)", round, got, showErr, backErr)
		}
	}
}
