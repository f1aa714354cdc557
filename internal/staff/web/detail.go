package web

import (
	"cmp"
	"errors"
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
		marks = append(marks, mark{d.Spot, i + 1, cmp.Or(own.Title, suggest.Clip(own.Description)), p.detailLink("detail", &d.Spot)})
	}
	return marks
}

// CanAddDetail reports whether the picture can be seen, and has room for one.
func (p subject) CanAddDetail() bool { return p.Key != "" && len(p.Details) < exhibit.MaxDetails }

func (p subject) detailLink(action string, at *exhibit.Spot) string {
	if at == nil {
		return p.Link(action)
	}
	return p.Link(action) + "&" + url.Values{"spot": {at.X.String() + "," + at.Y.String()}}.Encode()
}

// spotIn returns that of the detail which a request is about, or nil for a new one.
func spotIn(form url.Values) *exhibit.Spot {
	across, down, _ := strings.Cut(form.Get("spot"), ",")
	x, errX := exhibit.ParsePercent(across)
	y, errY := exhibit.ParsePercent(down)
	if errX != nil || errY != nil {
		return nil
	}
	return &exhibit.Spot{X: x, Y: y}
}

type detailPage struct {
	subject
	captionForms
	// Stored is nil for a new detail.
	Stored *exhibit.Spot
	X, Y   *pictureField
}

// Action is the address of an action on the detail.
func (p detailPage) Action(action string) string { return p.detailLink(action, p.Stored) }

// Draft is the name under which a browser keeps what is typed in the form.
func (p detailPage) Draft() string {
	return subject{Entry: p.Entry}.detailLink("detail", p.Stored)
}

// Others are the picture's other details.
func (p detailPage) Others() []mark {
	return slices.DeleteFunc(p.Marks(), func(m mark) bool { return p.Stored != nil && m.Spot == *p.Stored })
}

// Back is the list of details on the picture's page.
func (p detailPage) Back() string { return p.Link("") + "#details" }

// detailPage is for a new detail if there is none at the spot.
func (x *exchange) detailPage(picture subject, at *exhibit.Spot, form url.Values) detailPage {
	p := detailPage{subject: picture}
	detail := exhibit.Detail{Spot: exhibit.Spot{X: 50, Y: 50}}
	if i := slices.IndexFunc(picture.Details, func(d exhibit.Detail) bool { return at != nil && d.Spot == *at }); i >= 0 {
		detail = picture.Details[i]
		p.Stored = at
	}
	p.X = newPictureField(staff.FieldX, "", phrase.New("From left, %%"), detail.X.String())
	p.Y = newPictureField(staff.FieldY, "", phrase.New("From top, %%"), detail.Y.String())
	p.captionForms = x.newCaptionForms(detail.Captions, form, func(tag string, c exhibit.Caption) pictureFields {
		return pictureFields{
			newPictureField(exhibit.FieldTitle, tag, phrase.New("Title"), c.Title),
			newPictureField(exhibit.FieldDescription, tag, phrase.New("Description"), c.Description),
		}
	})
	return p
}

func showDetail(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	return x.show("detail", x.detailPage(picture, spotIn(x.Form), nil))
}

func saveDetail(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return err
	}
	at := spotIn(x.Form)
	p := x.detailPage(picture, at, x.PostForm)
	draft := subject{Entry: picture.Entry}.detailLink("detail", at)
	err = x.service.Exhibit.SaveDetail(x.Context(), target(x.Form), at, p.fields(p.X, p.Y).fill(x.PostForm))
	if err == nil {
		return x.finish(p.Back(), notice{Text: phrase.New("Saved."), Saved: []string{draft}}, nil)
	}
	if refused, ok := errors.AsType[staff.FieldErrors](err); ok {
		p.fields(p.X, p.Y).mark(refused)
		return x.showAgain("detail", p, refusedNotice(nil))
	}
	reasons := []phrase.Phrase{phrase.Of(err)}
	if errors.Is(err, staff.ErrNoDetail) { // all that was sent becomes the form of a new one
		p = x.detailPage(picture, nil, x.PostForm)
		for _, f := range p.fields(p.X, p.Y) {
			f.Text = x.PostForm.Get(f.Input())
		}
		reasons = append(reasons, phrase.New("Save again to add it as a new one."))
	}
	return x.showAgain("detail", p, refusedNotice(reasons))
}

func deleteDetail(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	at := spotIn(x.Form)
	if err != nil || at == nil {
		return cmp.Or(err, error(errNoPage))
	}
	err = x.service.Exhibit.DeleteDetail(x.Context(), target(x.Form), *at)
	return x.finish(detailPage{subject: picture}.Back(), notice{Text: phrase.New("The detail is deleted.")}, err)
}
