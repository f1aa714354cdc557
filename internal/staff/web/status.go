package web

import (
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/words/phrase"
)

type statusPage struct {
	staff.Status
	Problems, Warnings []finding
	// Mistakes are the IDs of the problems that can be dismissed.
	Mistakes                         []string
	HasSheetProblem, CanMendSettings bool
	Date                             phrase.Phrase
	Free                             int64
}

// finding is a problem, with the page on which it can be put right, if there is one.
type finding struct {
	staff.Problem
	Link, Title string
}

func findings(problems []staff.Problem, pictures []exhibit.Entry) (all []finding) {
	titles := map[string]string{}
	for _, entry := range pictures {
		titles[entry.Name] = entry.Captions[""].Title
	}
	for _, p := range problems {
		f := finding{Problem: p}
		if p.Topic == staff.TopicPicture {
			f.Link = pictureLink(p.Where)
			f.Title = titles[p.Where]
		}
		all = append(all, f)
	}
	return all
}

func showStatus(x *exchange) error {
	_, _ = x.service.Exhibit.Logo(x.Context()) // Status has the error
	status := x.service.Status()
	p := statusPage{
		Status: status, Problems: findings(status.Problems, status.Pictures), Warnings: findings(status.Warnings, status.Pictures),
		CanMendSettings: x.service.CanMendSettings(),
		Date:            phrase.Date(status.Clock.Now), Free: int64(status.Machine.Free),
	}
	for _, problem := range status.Problems {
		if id := problem.Mistake(); id != "" {
			p.Mistakes = append(p.Mistakes, id)
		}
		p.HasSheetProblem = p.HasSheetProblem || problem.IsOfSheet()
	}
	return x.show("status", p)
}

func clearProblems(x *exchange) error {
	switch {
	case x.PostForm.Has("file"):
		done := notice{Text: phrase.New("%s is set aside. A download of the exhibit still has it.", x.FormValue("file"))}
		return x.finish("/status", done, x.service.Exhibit.SetAside(x.Context(), x.FormValue("file")))
	case x.PostForm.Has("mistakes"):
		return x.finish("/status", notice{Text: phrase.New("Saved.")}, x.service.Exhibit.Dismiss(x.Context(), strings.Fields(x.FormValue("mistakes"))...))
	}
	return x.finish("/status", notice{Text: phrase.New("Saved.")}, x.service.MendSettings(x.Context()))
}

func showMore(x *exchange) error { return x.show("more", nil) }
