package web

import (
	"errors"
	"io/fs"
	"net/http"
	"net/url"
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
	// Back is the picture's card in the list.
	Back string
	// Gone is set if it has left the exhibit, and the page is only for copying what was typed.
	Gone bool
}

func captionFields(tag string, c exhibit.Caption) pictureFields {
	return pictureFields{
		newPictureField(staff.FieldTitle, tag, phrase.New("Title"), c.Title),
		newPictureField(staff.FieldCredit, tag, phrase.New("Credit"), c.Credit),
		newPictureField(staff.FieldDescription, tag, phrase.New("Description"), c.Description),
		newPictureField(staff.FieldWhere, tag, phrase.New("Where to find it"), c.Where),
		newPictureField(staff.FieldLink, tag, phrase.New("Web address, shown as a QR code"), c.Link),
		newPictureField(staff.FieldAlt, tag, phrase.New("What it looks like, for visitors who cannot see it"), c.Alt),
	}
}

// Draft is the name under which a browser keeps what is typed in the form.
func (p picturePage) Draft() string { return pictureLink(p.Name) }

func (s *Server) picturePage(picture subject, form url.Values) picturePage {
	return picturePage{
		subject: picture, Warnings: s.service.Warnings(picture.Entry),
		captionForms: s.newCaptionForms(picture.Captions, form, captionFields), Back: s.listLink(picture.At, "picture"), Crop: newCropForm(picture.Picture),
		Place: newPictureField(staff.FieldPlace, "", phrase.New("Place in the exhibit"), strconv.Itoa(picture.Place)),
		Hide:  newPictureField(staff.FieldHidden, "", phrase.New("Hidden from visitors"), strconv.FormatBool(picture.Hidden)),
	}
}

// Arrangement is the fields that are not the caption's.
func (p picturePage) Arrangement() []*pictureField {
	return []*pictureField{p.Crop.pictureField, p.Place, p.Hide}
}

func (s *Server) showPicture(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return err
	}
	p := s.picturePage(picture, nil)
	p.Crop.Frame = s.cropFrame(x.Context(), picture.Picture, p.Crop.Text)
	return x.show("picture", p)
}

func (s *Server) savePicture(x *exchange) error {
	picture, err := s.subjectOf(x.Form)
	if err != nil {
		return s.showGone(x)
	}
	p := s.picturePage(picture, x.PostForm)
	err = s.service.SavePicture(x.Context(), picture.Name, p.fields(p.Arrangement()...).fill(x.PostForm))
	switch {
	case err == nil:
		return x.finish(s.listLink(picture.At, "picture"), notice{Text: phrase.New("Saved."), Saved: []string{p.Draft()}}, nil)
	case errors.Is(err, fs.ErrNotExist):
		return s.showGone(x)
	}
	p.Crop.Frame = s.cropFrame(x.Context(), picture.Picture, p.Crop.Text)
	if refused, ok := errors.AsType[staff.FieldErrors](err); ok {
		p.fields(p.Arrangement()...).mark(refused)
		return x.showAgain("picture", p, refusedNotice(nil))
	}
	return x.showAgain("picture", p, refusedNotice([]phrase.Phrase{phrase.Of(err)}))
}

// showGone keeps what was typed for a picture that someone has deleted meanwhile. It can be saved once that is back.
func (s *Server) showGone(x *exchange) error {
	picture := subject{At: positionIn(x.Form)}
	picture.Name = x.FormValue("name")
	p := s.picturePage(picture, x.PostForm)
	p.Gone = true
	p.fields(p.Arrangement()...).keepSent(x.PostForm)
	return x.render(http.StatusNotFound, "picture", p, new(refusedNotice([]phrase.Phrase{errNoPicture.text})))
}
