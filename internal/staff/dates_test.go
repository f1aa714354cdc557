package staff_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func TestDatesWaitForTheTimeAndForTheVisit(t *testing.T) {
	k, schools := withSchools(t)
	port := k.Exhibits.List()[0].ID
	must(t, k.Exhibits.SetDates(t.Context(), schools, staff.Dates{From: "2027-03-04", Until: "2027-03-04"}))
	follow := func(inUse bool, want string) {
		t.Helper()
		_, err := k.Exhibits.FollowDates(t.Context(), func() bool { return inUse })
		if got := k.Exhibits.List()[0].Name; got != want || err != nil {
			t.Errorf("%s is on show, want %s (%v)", got, want, err)
		}
	}
	follow(false, "Port")
	if problems := fmt.Sprint(k.Status().Problems); !strings.Contains(problems, "until the kiosk knows the time") {
		t.Errorf("staff are told %s", problems)
	}
	k.Time.Known = true
	follow(true, "Port")
	follow(false, "Schools")

	// A loan goes, even with nothing to take its place.
	must(t, k.Exhibits.SetDates(t.Context(), port, staff.Dates{Until: "2027-03-01"}))
	k.Time.Now = k.Time.Now.AddDate(0, 0, 1)
	follow(false, "Untitled")
	if len(k.Names()) > 0 || len(k.Exhibits.List()) != 3 {
		t.Errorf("it has %q, of %d exhibits", k.Names(), len(k.Exhibits.List()))
	}
}

func expectByDate(t *testing.T, k *stafftest.Kiosk, want string) {
	t.Helper()
	_, err := k.Exhibits.FollowDates(t.Context(), func() bool { return false })
	if got := k.Exhibits.List()[0].Name; got != want || err != nil {
		t.Errorf("%s is on show, want %s (%v)", got, want, err)
	}
}

func TestTheExhibitBeforeALoanComesBack(t *testing.T) {
	replace := func(k *stafftest.Kiosk) error {
		_, err := k.Exhibit.Import(t.Context(), fstest.MapFS{"c.jpg": {Data: stafftest.JPEG(70, 60)}}, staff.ImportRequest{Mode: exhibit.Replace})
		return err
	}
	for about, meanwhile := range map[string]func(*stafftest.Kiosk) error{
		"the loan is corrected": replace,
		"an import is undone":   func(k *stafftest.Kiosk) error { return errors.Join(replace(k), k.Exhibit.Undo(t.Context())) },
		"a fresh start is undone": func(k *stafftest.Kiosk) error {
			return errors.Join(k.Exhibits.StartFresh(t.Context()), k.Exhibit.Undo(t.Context()))
		},
	} {
		t.Run(about, func(t *testing.T) {
			k, loan := withSchools(t)
			k.Time.Known = true
			must(t, k.Exhibits.SetDates(t.Context(), loan, staff.Dates{From: "2027-03-04", Until: "2027-03-05"}))
			expectByDate(t, k, "Schools")
			must(t, meanwhile(k))
			k.Time.Now = k.Time.Now.AddDate(0, 0, 2)
			expectByDate(t, k, "Port")
		})
	}
}

func TestStatusSaysWhyADateWasNotFollowed(t *testing.T) {
	k := stafftest.New(t, "", staff.Options{})
	k.Time.Known = true
	must(t, k.Exhibits.SetDates(t.Context(), k.Exhibits.List()[0].ID, staff.Dates{Until: "2027-03-01"}))
	shelf := filepath.Join(filepath.Dir(k.PicturesDir), "."+filepath.Base(k.PicturesDir)+".exhibits-v1")
	must(t, errors.Join(os.RemoveAll(shelf), os.WriteFile(shelf, nil, 0o644)))
	_, err := k.Exhibits.FollowDates(t.Context(), func() bool { return false })
	if problems := fmt.Sprint(k.Status().Problems); err == nil || !strings.Contains(problems, "cannot be changed by date") {
		t.Errorf("staff are told %s (%v)", problems, err)
	}
}
