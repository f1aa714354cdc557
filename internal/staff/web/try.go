package web

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"path"

	"puzzlekiosk/internal/site"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type tryPage struct {
	// Speech names the control that starts it, as visitors know it.
	Speech string
	// Err is why there can be no download yet.
	Err error
}

func showTry(x *exchange) error {
	snapshot := x.service.Snapshot()
	return x.show("try", tryPage{Speech: snapshot.Catalog.In(snapshot.Languages[0]).Say("speech"), Err: x.service.Exhibit.CheckSite()})
}

func sendProgram(x *exchange) error {
	program, err := site.Program()
	if err != nil {
		return refusal{http.StatusNotFound, phrase.Of(err)}
	}
	x.w.Header().Set("Cache-Control", "private, no-cache")
	http.ServeFileFS(x.w, x.Request, program, x.PathValue("file"))
	return nil
}

// sendSiteFile takes "text" for a preview, which has only the first picture, and fonts that can draw that text too.
func sendSiteFile(x *exchange) error {
	s, name := x.service.Exhibit.Site(), x.PathValue("file")
	if x.Form.Has("text") {
		s.Pictures = s.Pictures[:1]
		s.MoreText = x.FormValue("text")
	}
	data, err := s.Read(x.Context(), name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errNoPage
	case err != nil:
		return err
	case path.Dir(name) != ".":
		x.w.Header().Set("Cache-Control", keepPreview)
	}
	return x.sendBytes(http.DetectContentType(data), data)
}

func downloadSite(x *exchange) error {
	if err := x.service.Exhibit.CheckSite(); err != nil {
		return refusal{http.StatusServiceUnavailable, phrase.Of(err)}
	}
	here, _ := x.exhibits()
	return x.sendZip(staff.FileName(here.Name)+"-site", func(ctx context.Context, w io.Writer) error {
		return x.service.Exhibit.Site().WriteZip(ctx, w, site.Options{})
	})
}
