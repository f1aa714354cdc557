package web

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type picturePage struct {
	subject
	Warnings []error
	captionForms
	Crop        cropForm
	Place, Hide field
	// AllDetails is no input, but can be handed back.
	AllDetails         field
	CanHandBackSeveral bool
	// Back is the picture's card in the list.
	Back string
	// Gone is set if it has left the exhibit, and the page is only for copying what was typed.
	Gone bool
	// Successor is then the address of any other picture that has its name.
	Successor string
}

// Draft is the name under which a browser keeps what is typed in the form. It is the form's address.
func (p picturePage) Draft() string { return subject{Entry: p.Entry}.Link("") }

var readPicture = readLabel(slices.Concat(exhibit.CaptionFields, []exhibit.FieldName{exhibit.FieldCrop, staff.FieldPlace, staff.FieldHidden})...)

func (x *exchange) picturePage(picture subject, f *form, origins origins) picturePage {
	crop := origins.field(f, exhibit.Field{Name: exhibit.FieldCrop}, picture.Crop.String(), phrase.New("Crop: the part that becomes the puzzle"))
	return picturePage{
		subject: picture, Warnings: x.service.Exhibit.Warnings(picture.Entry), Back: x.listLink(picture.At, "picture"),
		captionForms: x.newCaptionForms(f, picture.Captions, origins, exhibit.CaptionFields...), Crop: x.newCropForm(picture.Picture, crop),
		Place:      f.field(string(staff.FieldPlace), strconv.Itoa(picture.Place), phrase.New("Its place in the exhibit, from 1 to %d", picture.Total)),
		Hide:       f.field(string(staff.FieldHidden), strconv.FormatBool(picture.Hidden()), phrase.New("Hidden from visitors")),
		AllDetails: origins.field(f, exhibit.Field{Name: exhibit.FieldDetails}, "", phrase.Phrase{}), CanHandBackSeveral: origins.canHandBackSeveral(),
	}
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

func showPicture(x *exchange) error {
	picture, err := x.subjectOf(x.Form)
	if err != nil && x.Form.Has(versionField) { // the browser may have a draft for it
		return showGone(x)
	}
	if err != nil {
		return err
	}
	return x.show("picture", x.picturePage(picture, &form{}, x.service.Exhibit.Origins(picture.Name)))
}

func savePicture(x *exchange) error {
	f, origins := readForm(x.PostForm, readPicture), origins(x.service.Exhibit.Origins(target(x.Form).Name))
	f.refuse(x.service.Exhibit.SavePicture(x.Context(), target(x.Form), slices.Concat(origins.handBacks(f), f.labelChanges())...))
	switch picture, err := x.subjectOf(x.Form); {
	case err != nil:
		return showGone(x)
	case f.isRefused():
		return x.showRefused("picture", x.picturePage(picture, f, origins), f)
	default:
		return x.finish(x.listLink(picture.At, "picture"), notice{Text: phrase.New("“%s” is saved.", picture.Title())}, nil)
	}
}

// showGone keeps what was typed for a picture that someone has deleted or replaced meanwhile. It can be saved once that is back.
func showGone(x *exchange) error {
	picture, seen := subject{At: positionIn(x.Form)}, exhibit.Values{}
	picture.Name = target(x.Form).Name
	picture.File = target(x.Form).File
	for input := range x.PostForm {
		if name, isTwin := strings.CutPrefix(input, wasPrefix); isTwin {
			seen.Set(exhibit.ParseField(name), x.PostForm.Get(input))
		}
	}
	picture.Captions = seen.Captions()
	f := readForm(x.PostForm, readPicture)
	f.refuse(errNoPicture)
	p := x.picturePage(picture, f, nil)
	p.Gone = true
	if _, err := x.subjectOf(url.Values{"name": {picture.Name}}); err == nil {
		p.Successor = pictureLink(picture.Name)
	}
	return x.render(http.StatusNotFound, "picture", p, new(f.notice()))
}
