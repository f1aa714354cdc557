package web

import (
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type picturePage struct {
	subject
	Warnings []error
	captionForms
	Crop        cropForm
	Place, Hide *pictureField
	// AllDetails is no input, but can be handed back.
	AllDetails *pictureField
	// Back is the picture's card in the list.
	Back string
	// Gone is set if it has left the exhibit, and the page is only for copying what was typed.
	Gone bool
	// Successor is then the address of any other picture that has its name.
	Successor string
}

func captionFields(tag string, c exhibit.Caption) pictureFields {
	return pictureFields{
		newPictureField(exhibit.FieldTitle, tag, phrase.New("Title"), c.Title),
		newPictureField(exhibit.FieldCredit, tag, phrase.New("Credit"), c.Credit),
		newPictureField(exhibit.FieldDescription, tag, phrase.New("Description"), c.Description),
		newPictureField(exhibit.FieldWhere, tag, phrase.New("Where to find it"), c.Where),
		newPictureField(exhibit.FieldLink, tag, phrase.New("Web address, shown as a QR code"), c.Link),
		newPictureField(exhibit.FieldAlt, tag, phrase.New("What it looks like, for visitors who cannot see it"), c.Alt),
	}
}

// Draft is the name under which a browser keeps what is typed in the form.
func (p picturePage) Draft() string { return draftName(p.Entry) }

func (x *exchange) picturePage(picture subject, form url.Values) picturePage {
	p := picturePage{
		subject: picture, Warnings: x.service.Exhibit.Warnings(picture.Entry),
		captionForms: x.newCaptionForms(picture.Captions, form, captionFields), Back: x.listLink(picture.At, "picture"), Crop: newCropForm(picture.Picture),
		Place:      newPictureField(staff.FieldPlace, "", phrase.New("Place in the exhibit"), strconv.Itoa(picture.Place)),
		Hide:       newPictureField(staff.FieldHidden, "", phrase.New("Hidden from visitors"), strconv.FormatBool(picture.Hidden())),
		AllDetails: &pictureField{Field: exhibit.Field{Name: exhibit.FieldDetails}},
	}
	p.label().setOrigins(x.service.Exhibit.Origins(picture.Name))
	return p
}

// label is the fields that a sheet may decide.
func (p picturePage) label() pictureFields { return p.fields(p.Crop.pictureField, p.AllDetails) }

// CanHandBackSeveral reports whether it is worth offering to hand back the whole picture.
func (p picturePage) CanHandBackSeveral() bool {
	return len(slices.DeleteFunc(p.label(), func(f *pictureField) bool { return !f.Origin.CanHandBack() })) > 1
}

// Hider says what has hidden the picture, if that is not staff.
func (p picturePage) Hider() phrase.Phrase {
	switch p.HiddenBy {
	case exhibit.BySheet:
		return phrase.New("A sheet hid it.")
	case exhibit.AsLogo:
		return phrase.New("It was the logo.")
	}
	return phrase.Phrase{}
}

// Arrangement is the fields that are not the caption's.
func (p picturePage) Arrangement() []*pictureField {
	return []*pictureField{p.Crop.pictureField, p.Place, p.Hide}
}

func showPicture(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil && x.Form.Has(versionField) { // the browser may have a draft for it
		return showGone(x)
	}
	if err != nil {
		return err
	}
	p := x.picturePage(picture, nil)
	p.Crop.Frame = x.cropFrame(x.Context(), picture.Picture, p.Crop.Text)
	return x.show("picture", p)
}

func savePicture(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil {
		return showGone(x)
	}
	p := x.picturePage(picture, x.PostForm)
	typed := p.fields(p.Arrangement()...).fill(x.PostForm)
	err = x.service.Exhibit.SavePicture(x.Context(), target(x.Form), slices.Concat(p.label().handBacks(x.PostForm, typed), typed)...)
	switch {
	case err == nil:
		return x.finish(x.listLink(picture.At, "picture"), notice{Text: phrase.New("Saved."), Saved: []string{p.Draft()}}, nil)
	case errors.Is(err, fs.ErrNotExist):
		return showGone(x)
	}
	p.Crop.Frame = x.cropFrame(x.Context(), picture.Picture, p.Crop.Text)
	if refused, ok := errors.AsType[staff.FieldErrors](err); ok {
		p.fields(p.Arrangement()...).mark(refused)
		return x.showAgain("picture", p, refusedNotice(nil))
	}
	return x.showAgain("picture", p, refusedNotice([]phrase.Phrase{phrase.Of(err)}))
}

// showGone keeps what was typed for a picture that someone has deleted or replaced meanwhile. It can be saved once that is back.
func showGone(x *exchange) error {
	picture := subject{At: positionIn(x.Form)}
	picture.Name = target(x.Form).Name
	picture.File = target(x.Form).File
	p := x.picturePage(picture, x.PostForm)
	p.Gone = true
	if _, err := x.subjectOf(url.Values{"name": {picture.Name}}); err == nil {
		p.Successor = pictureLink(picture.Name)
	}
	p.label().setOrigins(nil)
	p.fields(p.Arrangement()...).keepSent(x.PostForm)
	return x.render(http.StatusNotFound, "picture", p, new(refusedNotice([]phrase.Phrase{errNoPicture.text})))
}
