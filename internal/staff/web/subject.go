package web

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// subject is the picture that a request is about.
type subject struct {
	exhibit.Entry
	// Place is from 1 to Total.
	Place, Total int
	At           position
}

// Title is what staff know the picture by.
func (p subject) Title() string { return titleOf(p.Entry) }

func titleOf(e exhibit.Entry) string { return cmp.Or(e.Captions[""].Title, path.Base(e.Name)) }

// Link is the address of the picture's page, or of an action on it.
func (p subject) Link(action string) string {
	return p.At.link(path.Join("/picture", action), "name", p.Name, versionField, string(p.File))
}

// DeleteLink is the address that deletes it.
func (p subject) DeleteLink() string {
	return p.At.link("/pictures/change", "action", "delete", "name", p.Name, versionField, string(p.File))
}

// versionField says which file a form was shown for, so that it is never saved onto another that takes the name.
const versionField = "version"

// target is the picture as the form knew it.
func target(form url.Values) staff.Subject {
	return staff.Subject{Name: form.Get("name"), File: exhibit.FileID(form.Get(versionField))}
}

// pictureLink is the address of a picture's page, from no place in the list.
func pictureLink(name string) string { return position{}.link("/picture", "name", name) }

var errNoPicture = refusal{http.StatusNotFound, phrase.New("That picture is no longer in the exhibit.")}

func (x *exchange) subjectOf(form url.Values) (subject, error) {
	all := x.service.Exhibit.Pictures()
	wanted := target(form)
	i := slices.IndexFunc(all, func(e exhibit.Entry) bool { return e.Name == wanted.Name })
	if i < 0 || wanted.File != "" && wanted.File != all[i].File {
		return subject{}, errNoPicture
	}
	return subject{Entry: all[i], Place: i + 1, Total: len(all), At: x.positionOf(positionIn(form), all[i].Name)}, nil
}
