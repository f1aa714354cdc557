package web

import (
	"io"

	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type captionsPage struct {
	HasSheets bool
	Notes     []phrase.Phrase
}

func showCaptions(x *exchange) error {
	return x.show("captions", captionsPage{x.service.Exhibit.HasSheets(), x.service.Overview().SheetNotes})
}

func (x *exchange) sendCaptions(extension, kind string, data []byte) error {
	here, _ := x.exhibits()
	return x.sendFile(x.dated(staff.FileName(here.Name)+"-captions", extension), kind, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func downloadCSV(x *exchange) error {
	data, err := x.service.Exhibit.Captions().CSV()
	if err != nil {
		return err
	}
	return x.sendCaptions(".csv", "text/csv; charset=utf-8", data)
}

func downloadWorkbook(x *exchange) error {
	release, err := acquire(x, x.server.transfers)
	if err != nil {
		return err
	}
	defer release()
	data, err := x.service.Exhibit.Captions().Workbook(x.Context())
	if err != nil {
		return err
	}
	return x.sendCaptions(".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", data)
}

func receiveCaptions(x *exchange) error {
	if err := x.checkUpload("captions.csv", x.ContentLength); err != nil {
		return err
	}
	receive := func(file upload) (staff.OfferID, error) {
		return x.service.Exhibit.OfferSheet(x.Context(), file.name, file)
	}
	id, err := receiveOne(x, receive, x.service.Exhibits.Discard)
	if err != nil {
		return err
	}
	if x.asksForReview() {
		return x.goToReview(id, nil)
	}
	return x.finishUnseen(x.service.Exhibits.AcceptUnseen(x.Context(), id))
}

func reviewOwnSheets(x *exchange) error { return x.goToReview(x.service.Exhibit.OfferOwnSheets()) }
