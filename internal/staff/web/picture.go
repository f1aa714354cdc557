package web

import (
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/phrase"
	"puzzlekiosk/internal/staff"
)

// wasPrefix names the hidden twin of a field, which has the value that the form first showed.
// Only what differs from that is saved, so what others have changed meanwhile is left alone.
const wasPrefix = "was."

type picturePage struct {
	subject
	Warnings     []error
	Own          captionForm
	Translations []captionForm
	Crop         cropForm
	Place, Hide  *pictureField
	// Back is the picture's card in the list.
	Back string
	// Gone is set if it has left the exhibit, and the page is only for copying what was typed.
	Gone bool
}

// pictureField is one input of the form.
type pictureField struct {
	staff.Field
	Label     phrase.Phrase
	Text, Was string
	Err       error
	// Clash is set in place of Err if someone else has changed the field meanwhile.
	Clash *clash
}

// clash is the value that someone else has saved. Saving again means to replace it.
type clash struct {
	Value string
	Label phrase.Phrase
	// Input is the field that it can be put in, if that is one of text.
	Input string
}

// NeedsLook reports whether it kept the form from being saved.
func (f *pictureField) NeedsLook() bool { return f.Err != nil || f.Clash != nil }

// Input names it as captions.csv names its column.
func (f *pictureField) Input() string { return strings.TrimSuffix(string(f.Name)+"_"+f.Language, "_") }

// Limit is the most characters of a caption's field.
func (*pictureField) Limit() int { return staff.MaxCaption }

func newPictureField(name staff.FieldName, language string, label phrase.Phrase, stored string) *pictureField {
	return &pictureField{Field: staff.Field{Name: name, Language: language}, Label: label, Text: stored, Was: stored}
}

// captionForm is the caption in one language.
type captionForm struct {
	Tag      string
	Language phrase.Phrase
	// Fields are the title, the credit and the description.
	Fields  []*pictureField
	Lacking bool
}

func (s *Server) newCaptionForm(p exhibit.Picture, tag string) captionForm {
	caption := p.Captions[tag]
	return captionForm{Tag: tag, Language: s.languageName(tag), Lacking: staff.LacksTranslation(p, tag), Fields: []*pictureField{
		newPictureField(staff.FieldTitle, tag, phrase.New("Title"), caption.Title),
		newPictureField(staff.FieldCredit, tag, phrase.New("Credit"), caption.Credit),
		newPictureField(staff.FieldDescription, tag, phrase.New("Description"), caption.Description),
	}}
}

// NeedsLook reports whether any field was refused, or has text that is not saved.
func (c captionForm) NeedsLook() bool {
	return slices.ContainsFunc(c.Fields, func(f *pictureField) bool { return f.NeedsLook() || f.Text != f.Was })
}

// Draft is the name under which a browser keeps what is typed in the form.
func (p picturePage) Draft() string { return pictureLink(p.Name) }

func (s *Server) picturePage(picture subject, form url.Values) picturePage {
	p := picturePage{
		subject: picture, Warnings: s.service.Warnings(picture.Entry),
		Own: s.newCaptionForm(picture.Picture, ""), Back: s.listLink(picture.At, "picture"), Crop: newCropForm(picture.Picture),
		Place: newPictureField(staff.FieldPlace, "", phrase.New("Place in the exhibit"), strconv.Itoa(picture.Place)),
		Hide:  newPictureField(staff.FieldHidden, "", phrase.New("Hidden from visitors"), strconv.FormatBool(picture.Hidden)),
	}
	// The first language is the exhibit's own. One that was taken off offer while the form was open keeps its text.
	tags := slices.Concat(s.service.Settings().Languages[1:], slices.Sorted(maps.Keys(picture.Captions)), languagesIn(form))
	for _, tag := range tags {
		if tag != "" && !slices.ContainsFunc(p.Translations, func(c captionForm) bool { return c.Tag == tag }) {
			p.Translations = append(p.Translations, s.newCaptionForm(picture.Picture, tag))
		}
	}
	return p
}

func languagesIn(form url.Values) (tags []string) {
	const most = 100
	for _, name := range slices.Sorted(maps.Keys(form)) {
		if tag, ok := strings.CutPrefix(name, wasPrefix+"title_"); ok && len(tags) < most {
			tags = append(tags, tag)
		}
	}
	return tags
}

// Arrangement is the fields that are not the caption's.
func (p picturePage) Arrangement() []*pictureField {
	return []*pictureField{p.Crop.pictureField, p.Place, p.Hide}
}

func (p picturePage) fields() []*pictureField {
	fields := append(p.Arrangement(), p.Own.Fields...)
	for _, translation := range p.Translations {
		fields = append(fields, translation.Fields...)
	}
	return fields
}

// fill takes what was sent in the form, and returns it as changes. A field that was not touched goes on showing what is stored.
func (p picturePage) fill(form url.Values) (changes []staff.FieldChange) {
	for _, f := range p.fields() {
		values := form[f.Input()]
		if len(values) == 0 {
			continue
		}
		change := staff.FieldChange{Field: f.Field, Now: values[len(values)-1]} // a ticked box follows its unticked value
		if f.Name == staff.FieldCrop {
			change.Now = cropIn(form)
		}
		if form.Has(wasPrefix + f.Input()) {
			change.Was = new(form.Get(wasPrefix + f.Input()))
			if *change.Was == change.Now {
				continue
			}
			f.Was = *change.Was
		}
		f.Text = change.Now
		changes = append(changes, change)
	}
	return changes
}

// mark puts each refusal beside its field.
func (p picturePage) mark(refused staff.FieldErrors) {
	for _, f := range p.fields() {
		f.Err = refused[f.Field]
		theirs, ok := errors.AsType[*staff.Clash](f.Err)
		if !ok {
			continue
		}
		f.Err = nil
		f.Was = theirs.Stored
		f.Clash = &clash{Value: theirs.Stored, Label: phrase.New("%s", theirs.Stored), Input: f.Input()}
		if f.Name == staff.FieldCrop {
			f.Clash = &clash{Value: theirs.Stored, Label: cropLabel(theirs.Stored)}
		}
	}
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
	err = s.service.SavePicture(x.Context(), picture.Name, p.fill(x.PostForm))
	switch {
	case err == nil:
		return x.finish(s.listLink(picture.At, "picture"), notice{Text: phrase.New("Saved."), Saved: []string{p.Draft()}}, nil)
	case errors.Is(err, fs.ErrNotExist):
		return s.showGone(x)
	}
	p.Crop.Frame = s.cropFrame(x.Context(), picture.Picture, p.Crop.Text)
	if refused, ok := errors.AsType[staff.FieldErrors](err); ok {
		p.mark(refused)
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
	for _, f := range p.fields() {
		f.Was = x.PostForm.Get(wasPrefix + f.Input())
		f.Text = f.Was
	}
	p.fill(x.PostForm)
	return x.render(http.StatusNotFound, "picture", p, new(refusedNotice([]phrase.Phrase{errNoPicture.text})))
}
