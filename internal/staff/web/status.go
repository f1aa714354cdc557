package web

import (
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type statusPage struct {
	staff.Status
	Problems, Warnings []finding
	Date               phrase.Phrase
	Free               int64
}

// finding is a problem, with the page on which it can be put right, if there is one.
type finding struct {
	staff.Problem
	Link string
}

func findings(problems []staff.Problem) (all []finding) {
	for _, p := range problems {
		f := finding{Problem: p}
		if p.Topic == staff.TopicPicture {
			f.Link = pictureLink(p.Where)
		}
		all = append(all, f)
	}
	return all
}

func showStatus(x *exchange) error {
	_, _ = x.service.Exhibit.Logo(x.Context()) // Status has the error
	status := x.service.Status()
	return x.show("status", statusPage{status, findings(status.Problems), findings(status.Warnings), phrase.Date(status.Clock.Now), int64(status.Machine.Free)})
}

func showMore(x *exchange) error { return x.show("more", nil) }
