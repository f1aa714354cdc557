package screens

import (
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/staff"
)

// report is a Status, sorted away from the frame loop so that no composing has to go through every picture.
type report struct {
	staff.Status
	// problems are by topic.
	problems map[staff.Topic][]staff.Problem

	// entries and warningsFor are by a picture's name.
	entries     map[string]*exhibit.Entry
	warningsFor map[string][]error
	// These are pictures' names. listed has them all, with the refused first.
	listed, refused, hidden, warned []string
}

func newReport(status staff.Status) report {
	r := report{
		Status:      status,
		problems:    map[staff.Topic][]staff.Problem{},
		entries:     make(map[string]*exhibit.Entry, len(status.Pictures)),
		warningsFor: map[string][]error{},
	}
	for _, p := range status.Problems {
		r.problems[p.Topic] = append(r.problems[p.Topic], p)
	}
	for _, w := range status.Warnings {
		if w.Topic == staff.TopicPicture {
			r.warningsFor[w.Where] = append(r.warningsFor[w.Where], w.Err)
		}
	}
	var usable []string
	for i, entry := range status.Pictures {
		r.entries[entry.Name] = &status.Pictures[i]
		if entry.Err != nil {
			r.refused = append(r.refused, entry.Name)
		} else {
			usable = append(usable, entry.Name)
		}
		if entry.Hidden() {
			r.hidden = append(r.hidden, entry.Name)
		}
		if len(r.warningsFor[entry.Name]) > 0 {
			r.warned = append(r.warned, entry.Name)
		}
	}
	r.listed = slices.Concat(r.refused, usable)
	return r
}
