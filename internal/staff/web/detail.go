package web

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// mark is a detail as a list or a picture shows it.
type mark struct {
	exhibit.Spot
	Number      int
	Title, Link string
}

// Marks returns the picture's details.
func (p subject) Marks() (marks []mark) {
	for i, d := range p.Details {
		own := d.Captions[""]
		marks = append(marks, mark{d.Spot, i + 1, cmp.Or(own.Title, suggest.Clip(own.Description)), p.detailLink("detail", new(staff.IDOf(d)))})
	}
	return marks
}

// CanAddDetail reports whether the picture can be seen, and has room for one.
func (p subject) CanAddDetail() bool { return p.Key != "" && len(p.Details) < exhibit.MaxDetails }

func (p subject) detailLink(action string, id *staff.DetailID) string {
	if id == nil {
		return p.Link(action)
	}
	return p.Link(action) + "&" + url.Values{"spot": {id.Spot.X.String() + "," + id.Spot.Y.String()}, "words": {id.Words}}.Encode()
}

// detailIn returns the one that a request is about, or nil for a new one.
func detailIn(form url.Values) *staff.DetailID {
	across, down, _ := strings.Cut(form.Get("spot"), ",")
	x, errX := exhibit.ParsePercent(across)
	y, errY := exhibit.ParsePercent(down)
	if errX != nil || errY != nil {
		return nil
	}
	return &staff.DetailID{Spot: exhibit.Spot{X: x, Y: y}, Words: form.Get("words")}
}

type detailPage struct {
	subject
	captionForms
	// Stored is nil for a new detail.
	Stored *staff.DetailID
	X, Y   field
}

// Action is the address of an action on the detail.
func (p detailPage) Action(action string) string { return p.detailLink(action, p.Stored) }

// Draft is the name under which a browser keeps what is typed in the form.
func (p detailPage) Draft() string { return subject{Entry: p.Entry}.detailLink("detail", p.Stored) }

// Others are the picture's other details.
func (p detailPage) Others() []mark {
	return slices.DeleteFunc(p.Marks(), func(m mark) bool { return p.Stored != nil && m.Spot == p.Stored.Spot })
}

// Back is the list of details on the picture's page.
func (p detailPage) Back() string { return p.Link("") + "#details" }

var readDetail = readLabel(exhibit.FieldTitle, exhibit.FieldDescription, staff.FieldX, staff.FieldY)

// detailPage is for a new detail if the request is about none that is there.
func (x *exchange) detailPage(picture subject, f *form) detailPage {
	p := detailPage{subject: picture}
	detail := exhibit.Detail{Spot: exhibit.Spot{X: 50, Y: 50}}
	if id := detailIn(x.Form); id != nil && id.In(picture.Details) >= 0 {
		detail = picture.Details[id.In(picture.Details)]
		p.Stored = new(staff.IDOf(detail))
	}
	p.X = f.field(string(staff.FieldX), detail.X.String(), phrase.New("From left, %%"))
	p.Y = f.field(string(staff.FieldY), detail.Y.String(), phrase.New("From top, %%"))
	p.captionForms = x.newCaptionForms(f, detail.Captions, nil, exhibit.FieldTitle, exhibit.FieldDescription)
	return p
}

func showDetail(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	return x.show("detail", x.detailPage(picture, &form{}))
}

func saveDetail(x *exchange) error {
	f := readForm(x.PostForm, readDetail)
	err := x.service.Exhibit.SaveDetail(x.Context(), target(x.Form), detailIn(x.Form), f.labelChanges())
	if errors.Is(err, staff.ErrNoDetail) { // all that was sent becomes the form of a new one
		maps.DeleteFunc(x.PostForm, func(input string, values []string) bool {
			return strings.HasPrefix(input, wasPrefix) || values[0] == ""
		})
		f = readForm(x.PostForm, readDetail)
		err = phrase.Errorf("%w; save again to add it as a new one", err)
	}
	f.refuse(err)
	switch picture, err := x.subjectOf(x.Form); {
	case err != nil:
		return err
	case f.isRefused():
		return x.showRefused("detail", x.detailPage(picture, f), f)
	default:
		return x.finish(detailPage{subject: picture}.Back(), notice{Text: phrase.New("The detail is saved.")}, nil)
	}
}

func deleteDetail(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	id := detailIn(x.Form)
	if err != nil || id == nil {
		return cmp.Or(err, error(errNoPage))
	}
	err = x.service.Exhibit.DeleteDetail(x.Context(), target(x.Form), *id)
	return x.finish(detailPage{subject: picture}.Back(), notice{Text: phrase.New("The detail is deleted.")}, err)
}
