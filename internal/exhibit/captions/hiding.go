package captions

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/words/phrase"
)

// A sheet that cannot be read in full must not put a withdrawn picture back on show.

// mayHideMore reports whether the sheet may be meant to hide pictures that it has not hidden.
func (s *sheet) mayHideMore() bool {
	labelsNone := !slices.ContainsFunc(s.entries, func(e *entry) bool { return !e.absent })
	return s.unreadable || s.misread || s.unmatched > 0 && labelsNone
}

// knowsShown reports whether a row of this sheet, or of one nearer to the picture, says for certain that it is not hidden.
func (s *sheet) knowsShown(p *picture) bool {
	if p.row == nil {
		return false
	}
	own := p.row.sheet
	switch {
	case strings.Count(own.file, "/") < strings.Count(s.file, "/"):
		return false
	case own.edits == nil:
		return true
	case p.row.number == 0: // the row was added for an edit, and does not know what the workbook says
		return own.edits.has(p.row.name, hiddenColumn)
	}
	return !own.edits.damaged
}

// keepHidden hides the pictures that were hidden before and are not known to be shown now, and returns a note if there are any.
func (s *sheet) keepHidden(below []*picture, before map[string]bool) (notes []phrase.Phrase) {
	// It stands for the rows that could not be read, so rewriting the sheet gives each picture a row of its own.
	lost := &entry{sheet: s, broken: true}
	for _, p := range below {
		if before[p.Name] && !p.Hidden && !s.knowsShown(p) {
			p.Hidden = true
			lost.hides = append(lost.hides, p)
		}
	}
	if len(lost.hides) == 0 {
		return nil
	}
	s.entries = append(s.entries, lost)
	staying := phrase.Count(len(lost.hides), "%d picture that was hidden stays hidden", "%d pictures that were hidden stay hidden")
	return []phrase.Phrase{phrase.New("%v until the captions in %v can be read in full.", staying, folderName(s.file))}
}

func folderName(file string) phrase.Phrase {
	if dir := path.Dir(file); dir != "." {
		return phrase.New("%s", dir)
	}
	return phrase.New("the pictures folder")
}

// checkPassedOver reports a workbook that is not read, if it would hide a picture that is on show.
func (ed *Editor) checkPassedOver(file string) []Problem {
	var shown []string
	for _, p := range ed.below[path.Dir(file)] {
		if !p.Hidden {
			shown = append(shown, p.Name)
		}
	}
	trial := newEditor(ed.dir, shown, Options{})
	trial.addSheet(file).read(filepath.Join(ed.dir, file), ed.options)
	for _, p := range trial.ordered() {
		if p.Hidden {
			err := phrase.Errorf("it hides %s, which is on show because %s is read instead; keep only one of them", p.Name, ed.sheets[path.Dir(file)].file)
			return []Problem{{File: file, Err: err}}
		}
	}
	return nil
}
