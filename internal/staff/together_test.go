package staff_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/staff/stafftest"
)

// Two staff keep forms open while each other and a spreadsheet make changes.
func TestEveryConfirmedChangeIsKept(t *testing.T) {
	clashes := 0
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			o := newOffice(t, seed)
			for step := 0; step < 80 && !t.Failed(); step++ {
				o.act()
				o.check()
			}
			for len(o.tickets) > 0 {
				o.undelete()
			}
			o.check()
			clashes += o.clashes
		})
	}
	if clashes == 0 {
		t.Error("no form clashed with another")
	}
}

// cells are a picture's values by heading.
type cells map[string]string

type openForm struct {
	picture string
	shown   cells
}

// office is a kiosk, those who edit it, and what they have been told is saved.
type office struct {
	t      *testing.T
	kiosk  *stafftest.Kiosk
	random *rand.Rand
	forms  [2]*openForm

	confirmed map[string]cells // deleted pictures too
	order     []string
	tickets   []string

	// rows are the curator's own copy of the sheet, which has none of staff's edits.
	rows           [][]string
	texts, clashes int
}

func newOffice(t *testing.T, seed uint64) *office {
	o := &office{t: t, random: rand.New(rand.NewPCG(seed, 0)), confirmed: map[string]cells{}}
	o.order = []string{"a.jpg", "b.jpg", "c.jpg", "d.jpg", "e.jpg"}
	sheet := "file,title,credit\n"
	for _, name := range o.order {
		o.confirmed[name] = cells{"title": "Title", "credit": "Credit", "hidden": ""}
		sheet += name + ",Title,Credit\n"
		o.rows = append(o.rows, []string{name, "Title", "Credit"})
	}
	o.kiosk = kioskWith(t, sheet, o.order...)
	return o
}

func (o *office) pick(from ...string) string { return from[o.random.IntN(len(from))] }

func (o *office) newText() string {
	o.texts++
	return fmt.Sprintf(`Text %d, "new"`, o.texts)
}

func (o *office) act() {
	actions := []func(){o.useForm, o.useForm, o.useForm, o.useForm, o.hide, o.move, o.delete, o.undelete, o.saveSpreadsheet}
	actions[o.random.IntN(len(actions))]()
}

// useForm has one of the staff open a form, or save the one that they have open.
func (o *office) useForm() {
	who := o.random.IntN(len(o.forms))
	form := o.forms[who]
	if form == nil || !slices.Contains(o.order, form.picture) {
		name := o.pick(o.order[:2]...) // so that they often choose the same
		o.forms[who] = &openForm{name, maps.Clone(o.confirmed[name])}
		return
	}
	o.forms[who] = nil

	edited, kept := exhibit.FieldTitle, exhibit.FieldCredit
	if o.random.IntN(2) == 0 {
		edited, kept = kept, edited
	}
	was, now, untouched := form.shown[string(edited)], o.newText(), form.shown[string(kept)]
	err := o.kiosk.Exhibit.SavePicture(o.t.Context(), staff.Subject{Name: form.picture}, changed(edited, was, now), changed(kept, untouched, untouched))
	stored := o.confirmed[form.picture][string(edited)]
	if stored == was {
		must(o.t, err)
		o.confirmed[form.picture][string(edited)] = now
		return
	}
	o.clashes++
	refused, _ := errors.AsType[staff.FieldErrors](err)
	if clash, ok := errors.AsType[*staff.Clash](refused[exhibit.Field{Name: edited}]); !ok || clash.Stored != stored {
		o.t.Errorf("%s: saving over %q gave %v", form.picture, stored, err)
	}
}

func (o *office) hide() {
	names, hidden := []string{o.pick(o.order...), o.pick(o.order...)}, o.pick("", "yes")
	must(o.t, o.kiosk.Exhibit.SetHidden(o.t.Context(), hidden != "", names...))
	for _, name := range names {
		o.confirmed[name]["hidden"] = hidden
	}
}

func (o *office) move() {
	from, to := o.random.IntN(len(o.order)), o.random.IntN(len(o.order))
	name := o.order[from]
	must(o.t, o.kiosk.Exhibit.SavePicture(o.t.Context(), staff.Subject{Name: name}, changed(staff.FieldPlace, strconv.Itoa(from+1), strconv.Itoa(to+1))))
	o.order = slices.Insert(slices.Delete(o.order, from, from+1), to, name)
}

func (o *office) delete() {
	if len(o.order) <= 2 {
		return
	}
	at := o.random.IntN(len(o.order))
	tickets, err := o.kiosk.Exhibit.Delete(o.t.Context(), o.order[at])
	must(o.t, err)
	o.tickets = append(o.tickets, tickets...)
	o.order = slices.Delete(o.order, at, at+1)
}

// undelete accepts any place for the picture, but the others must keep their order.
func (o *office) undelete() {
	if len(o.tickets) == 0 {
		return
	}
	at := o.random.IntN(len(o.tickets))
	names, err := o.kiosk.Exhibit.Undelete(o.t.Context(), o.tickets[at])
	if err != nil {
		o.t.Fatal(err)
	}
	o.tickets = slices.Delete(o.tickets, at, at+1)
	o.order = slices.Insert(o.order, slices.Index(o.kiosk.Names(), names[0]), names[0])
}

// saveSpreadsheet changes one cell of a picture that is there, and rewrites the whole sheet.
func (o *office) saveSpreadsheet() {
	header, name := []string{"file", "title", "credit"}, o.pick(o.order...)
	column, text := 1+o.random.IntN(2), o.newText()
	o.rows[slices.IndexFunc(o.rows, func(row []string) bool { return row[0] == name })][column] = text
	var sheet bytes.Buffer
	must(o.t, csv.NewWriter(&sheet).WriteAll(append([][]string{header}, o.rows...)))
	o.kiosk.Put("captions.csv", sheet.Bytes())
	o.confirmed[name][header[column]] = text
}

func (o *office) check() {
	o.kiosk.Refresh()
	if got := o.kiosk.Names(); !slices.Equal(got, o.order) {
		o.t.Errorf("the order is %q, want %q", got, o.order)
	}
	for _, e := range o.kiosk.Exhibit.Pictures() {
		got := cells{"title": e.Captions[""].Title, "credit": e.Captions[""].Credit, "hidden": ""}
		if e.Hidden() {
			got["hidden"] = "yes"
		}
		if !maps.Equal(got, o.confirmed[e.Name]) {
			o.t.Errorf("%s has %q, want %q", e.Name, got, o.confirmed[e.Name])
		}
	}
}
