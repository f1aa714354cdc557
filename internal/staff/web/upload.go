package web

import (
	"cmp"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"

	"puzzlekiosk/internal/phrase"
)

// maxParts is how many files one request may carry. The script sends one at a time.
const maxParts = 500

// result is what became of one file.
type result struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Failed bool   `json:"failed"`
	// Link leads on from it.
	Link string `json:"link,omitempty"`
}

// receive hands over each part of a form as it arrives, so that none is held in memory.
func (s *Server) receive(x *exchange, take func(*multipart.Part)) error {
	parts, err := x.MultipartReader()
	if err != nil {
		return refusal{http.StatusBadRequest, "That was not a form with files."}
	}
	release, err := acquire(x, s.transfers)
	if err != nil {
		return err
	}
	defer release()
	for count := 0; ; count++ {
		switch part, err := parts.NextPart(); {
		case err == io.EOF: // a wrapped EOF is a form that was cut short
			return nil
		case err != nil:
			return refusal{http.StatusBadRequest, "The upload was cut short."}
		case count == maxParts:
			return refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("Only %d files can be sent at once.", maxParts)}
		default:
			take(part)
		}
	}
}

func (s *Server) addPictures(x *exchange) error {
	var results []result
	err := s.receive(x, func(part *multipart.Part) {
		if part.FileName() != "" {
			results = append(results, s.addPicture(x, part))
		}
	})
	switch {
	case len(results) == 0:
		return cmp.Or[error](err, refusal{http.StatusBadRequest, "No file was chosen."})
	case err != nil:
		results = append(results, result{Name: "Any others", Text: phrase.Language{}.Sentence(err), Failed: true})
	}
	status := http.StatusOK
	if slices.ContainsFunc(results, func(r result) bool { return r.Failed }) {
		status = http.StatusUnprocessableEntity
	}
	if x.scripted() {
		return x.sendJSON(status, results)
	}
	page := s.picturesPage(1)
	page.Results = results
	return x.render(status, "pictures", page, nil)
}

func (s *Server) addPicture(x *exchange, file *multipart.Part) result {
	stored, err := s.service.AddPicture(x.Context(), file.FileName(), file)
	if err != nil {
		return result{Name: file.FileName(), Text: phrase.Language{}.Sentence(err), Failed: true}
	}
	r := result{Name: file.FileName(), Text: "Added.", Link: link(stored, "")}
	if stored != r.Name {
		r.Text = "Added as " + stored + "."
	}
	return r
}
