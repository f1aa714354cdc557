package staff

import "puzzlekiosk/internal/words/phrase"

// ExhibitSummary is an exhibit, with what it takes a look at all its files to know.
type ExhibitSummary struct {
	ExhibitEntry
	Pictures int
	// Bytes is the room that deleting it would free.
	Bytes int64
	// Changed are its files that have been written over since it was saved.
	Changed []string
}

// Summaries is in the order of List.
func (all *Exhibits) Summaries() (summaries []ExhibitSummary) {
	for _, e := range all.List() {
		summaries = append(summaries, all.summaryOf(e))
	}
	return summaries
}

// Summary returns one exhibit's.
func (all *Exhibits) Summary(id ExhibitID) (ExhibitSummary, error) {
	e, err := all.List().Find(id)
	if err != nil {
		return ExhibitSummary{}, err
	}
	return all.summaryOf(e), nil
}

func (all *Exhibits) summaryOf(e ExhibitEntry) ExhibitSummary {
	return ExhibitSummary{e, len(all.shelf.Stage(e.Dir, nil).Walk().Pictures), e.Bytes(), e.Changed()}
}

// About says how many pictures it has, when it was saved, and what deleting it would free.
func (e ExhibitSummary) About() phrase.Phrase {
	parts := []phrase.Phrase{phrase.Count(e.Pictures, "%d picture", "%d pictures")}
	if !e.OnShow && e.Saved != "" {
		parts = append(parts, phrase.New("saved %v", e.Saved))
	}
	if !e.OnShow {
		parts = append(parts, phrase.New("takes %v", phrase.Bytes(e.Bytes)))
	}
	return phrase.Join(parts, " · ")
}

// Schedule is zero if it has no Dates.
func (e ExhibitSummary) Schedule() phrase.Phrase {
	switch dates := e.Dates; {
	case dates.From != "" && dates.Until != "":
		return phrase.New("From %v to %v", dates.From, dates.Until)
	case dates.From != "":
		return phrase.New("From %v", dates.From)
	case dates.Until != "":
		return phrase.New("Until %v", dates.Until)
	}
	return phrase.Phrase{}
}

// Warning is zero unless files have changed.
func (e ExhibitSummary) Warning() phrase.Phrase { return changedWarning(e.Changed) }

func changedWarning(names []string) phrase.Phrase {
	const most = 5
	if len(names) == 0 {
		return phrase.Phrase{}
	}
	return phrase.New("These files have been overwritten since it was saved: %v.", phrase.List(names, most))
}
