package web

import (
	"cmp"
	"html/template"
	"io"
	"net/http"

	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type reportPage struct {
	staff.Report
	Body template.HTML
}

// showReport takes an exhibit by its ID or its name.
func showReport(x *exchange) error {
	scope := staff.ReportScope{Exhibit: x.FormValue("exhibit")}
	if named, err := x.service.Exhibits.List().Named(scope.Exhibit); err == nil {
		scope.Exhibit = string(named.ID)
	}
	from, fromErr := settings.ParseDate(x.FormValue("from"))
	until, untilErr := settings.ParseDate(x.FormValue("until"))
	if err := cmp.Or(fromErr, untilErr); err != nil {
		return refusal{http.StatusBadRequest, phrase.Of(err)}
	}
	if until != "" && until < from {
		from, until = until, from
	}
	scope.From, scope.Until = string(from), string(until)

	release, err := acquire(x, x.server.transfers)
	if err != nil {
		return err
	}
	defer release()
	p := reportPage{Report: x.service.Plays.Report(x.Context(), scope)}
	if p.Body, err = p.Report.Body(x.language); err != nil {
		return err
	}
	return x.show("report", p)
}

func sendReportStyle(x *exchange) error { return x.sendBytes("text/css", []byte(staff.ReportCSS)) }

func downloadPlays(x *exchange) error {
	release, err := acquire(x, x.server.transfers)
	if err != nil {
		return err
	}
	defer release()
	return x.sendFile(x.dated("plays", ".csv"), "text/csv; charset=utf-8", func(w io.Writer) error { return x.service.Plays.WriteCSV(x.Context(), w) })
}
