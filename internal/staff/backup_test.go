package staff_test

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

func backUp(t *testing.T, k *stafftest.Kiosk) *bytes.Buffer {
	var zip bytes.Buffer
	must(t, k.Exhibits.Backup(t.Context(), &zip))
	return &zip
}

func restoreKiosk(t *testing.T, k *stafftest.Kiosk, zip io.Reader) {
	archive, err := k.Exhibit.ReceiveZip(t.Context(), zip)
	must(t, err)
	defer archive.Close()
	_, err = k.Exhibits.Restore(t.Context(), archive, staff.ImportRequest{})
	must(t, err)
}

func TestDatesThatPassedSinceABackupAreFollowed(t *testing.T) {
	old, schools := withSchools(t)
	must(t, old.Exhibits.SetDates(t.Context(), schools, staff.Dates{From: "2027-03-01"}))
	toCome := backUp(t, old)
	_, err := old.Exhibits.Show(t.Context(), schools)
	must(t, err)
	must(t, old.Exhibits.SetDates(t.Context(), schools, staff.Dates{Until: "2027-03-01"}))
	for want, backup := range map[string]io.Reader{"Schools": toCome, "Port": backUp(t, old)} {
		k := stafftest.New(t, "", staff.Options{})
		k.Time.Known = true
		restoreKiosk(t, k, backup)
		expectByDate(t, k, want)
	}
}

func TestRestoringPutsBackNamesAndDates(t *testing.T) {
	for _, title := range []string{"", "Edited since"} {
		k, schools := withSchools(t)
		must(t, k.Exhibits.SetDates(t.Context(), schools, staff.Dates{From: "2027-09-01"}))
		backup := backUp(t, k)
		must(t, errors.Join(k.Exhibits.SetDates(t.Context(), schools, staff.Dates{}), k.Exhibits.Rename(t.Context(), schools, "Oops")))
		in, ctx := enter(t, k, schools)
		must(t, retitle(ctx, in, title))
		restoreKiosk(t, k, backup)
		in, _ = enter(t, k, schools)
		if e, _ := k.Exhibits.List().Find(schools); e.Name != "Schools" || e.Dates.From == "" || in.Exhibit.Pictures()[0].Captions[""].Title != "" {
			t.Errorf("after %q it is %+v", title, e)
		}
	}
}

func TestAnotherKiosksBackupShowsNothingThatIsHiddenHere(t *testing.T) {
	other, _ := withSchools(t)
	must(t, errors.Join(other.Exhibit.SetHidden(t.Context(), true, "a.jpg"), other.Exhibit.SetHidden(t.Context(), false, "a.jpg")))
	k, _ := withSchools(t)
	must(t, k.Exhibit.SetHidden(t.Context(), true, "a.jpg"))
	restoreKiosk(t, k, backUp(t, other))
	if p := k.Exhibit.Pictures()[0]; !p.Hidden() {
		t.Errorf("%s is shown", p.Name)
	}
}
