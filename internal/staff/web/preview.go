package web

import (
	"image"
	"net/http"
	"net/url"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/words/phrase"
)

// The longer sides of previews, in pixels.
const (
	thumbnailSide = 320 // which the cache's small copies can give
	smallPreview  = 400
	largePreview  = 1000
)

// keepPreview lets a browser keep one, as its address changes with its pixels.
const keepPreview = "private, max-age=86400"

func thumbnailLink(key string, crop exhibit.Crop) string {
	return "/preview?key=" + url.QueryEscape(key) + "&crop=" + url.QueryEscape(crop.String())
}

// preview sends a whole picture, or a thumbnail of one crop.
func preview(x *exchange) error {
	view := exhibit.View{Key: x.FormValue("key"), Crop: exhibit.Whole, Within: true, Size: image.Pt(smallPreview, smallPreview)}
	switch {
	case x.Form.Has("large"):
		view.Size = image.Pt(largePreview, largePreview)
	case x.Form.Has("crop"):
		crop, err := exhibit.ParseCrop(x.FormValue("crop"))
		all := x.service.Exhibit.Pictures()
		i := slices.IndexFunc(all, func(e exhibit.Entry) bool { return e.Key != "" && e.Key == view.Key })
		if err != nil || i < 0 {
			return errNoPicture
		}
		view = exhibit.View{Key: view.Key, Crop: crop, Size: exhibit.Fit(crop.Shape(all[i].Size), image.Pt(thumbnailSide, thumbnailSide))}
	}
	picture, err := x.service.Exhibit.Preview(x.Context(), view)
	if err != nil {
		return refusal{http.StatusNotFound, phrase.Of(err)}
	}
	x.w.Header().Set("Cache-Control", keepPreview)
	return x.sendJPEG(picture)
}
