package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

// resultJSON is a result for a script.
type resultJSON struct {
	Name      string `json:"name"`
	Text      string `json:"text"`
	Failed    bool   `json:"failed"`
	Link      string `json:"link,omitempty"`
	Duplicate bool   `json:"duplicate,omitempty"`
}

func addPictures(x *exchange) error {
	var results []resultJSON
	status := http.StatusOK
	record := func(r result) {
		x.session.uploads.record(r)
		results = append(results, resultJSON{r.Name, x.language.Sentence(r.Text), r.State == refused, r.Link, r.State == duplicate})
		if r.State == refused {
			status = http.StatusUnprocessableEntity
		}
	}
	err := x.receive(func(file upload) { record(x.addPicture(file)) })
	switch {
	case len(results) == 0:
		return cmp.Or[error](err, errNoFile)
	case err != nil && x.Context().Err() == nil:
		record(result{Name: x.language.Tr("Any others"), State: refused, Text: phrase.Of(err)})
	}
	if x.scripted() {
		return x.sendJSON(status, results)
	}
	return x.render(status, "pictures", x.picturesPage(), nil)
}

func (x *exchange) addPicture(file upload) result {
	duplicates := staff.SkipDuplicates
	if x.PostForm.Get("duplicates") == "keep" {
		duplicates = staff.KeepDuplicates
	}
	name := file.name
	stored, err := x.service.Exhibit.AddPicture(x.Context(), name, file, duplicates)
	twin, isDuplicate := errors.AsType[*staff.Duplicate](err)
	switch {
	case isDuplicate:
		return result{name, duplicate, phrase.New("Already here, as %s.", twin.Name), pictureLink(twin.Name)}
	case err != nil && x.Context().Err() != nil: // the browser has gone
		return result{Name: name, State: unsent, Text: errCutShort.text}
	case err != nil:
		return result{Name: name, State: refused, Text: phrase.Of(err)}
	case stored != name:
		return result{name, added, phrase.New("Added as %s.", stored), pictureLink(stored)}
	}
	return result{name, added, phrase.New("Added."), pictureLink(stored)}
}

func showUploads(x *exchange) error {
	return x.showPart("pictures", "uploads", x.session.uploads.summary())
}

// expectUploads refuses at once any that is too large.
func expectUploads(x *exchange) error {
	x.session.uploads.expect(x.PostForm["name"])
	x.service.Exhibit.Expect(x.PostForm["name"])
	for i, name := range x.PostForm["name"][:min(len(x.PostForm["name"]), len(x.PostForm["bytes"]))] {
		size, _ := strconv.ParseInt(x.PostForm["bytes"][i], 10, 48)
		if err := x.service.Exhibit.CheckUpload(name, size); err != nil {
			x.session.uploads.record(result{Name: name, State: refused, Text: phrase.Of(err)})
		}
	}
	return showUploads(x)
}

func clearUploads(x *exchange) error {
	x.session.uploads.clear()
	list, _ := url.Parse(localAddress(x.Referer()))
	return x.redirect("/?" + list.RawQuery)
}
