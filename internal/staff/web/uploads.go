package web

import (
	"slices"
	"sync"

	"puzzlekiosk/internal/words/phrase"
)

// maxResults is how many files' results a session keeps. Past it, the oldest go.
const maxResults = 2000

// uploadState is what has become of a file.
type uploadState uint8

const (
	unsent uploadState = iota
	added
	duplicate
	refused
)

// result is what became of one file.
type result struct {
	Name  string
	State uploadState
	Text  phrase.Phrase
	// Link is the page of its picture, if it has one.
	Link string
}

// uploads are a session's results, which stay until they are cleared. It is safe for concurrent use.
type uploads struct {
	mu      sync.Mutex
	results []result
}

// expect lists files that are about to be sent, so that any which never arrive are known. Each is a new try at one that was not added.
func (u *uploads) expect(names []string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	waiting := map[string]bool{}
	for _, name := range names {
		waiting[name] = true
	}
	u.results = slices.DeleteFunc(u.results, func(r result) bool { return r.State != added && waiting[r.Name] })
	for _, name := range names {
		u.append(result{Name: name, State: unsent})
	}
}

func (u *uploads) record(r result) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if i := slices.IndexFunc(u.results, func(other result) bool { return other.State == unsent && other.Name == r.Name }); i >= 0 {
		u.results[i] = r
	} else {
		u.append(r)
	}
}

func (u *uploads) append(r result) {
	u.results = append(u.results[max(0, len(u.results)+1-maxResults):], r)
}

func (u *uploads) clear() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.results = nil
}

// uploadSummary is the results by their state.
type uploadSummary struct {
	Total                              int
	Unsent, Added, Duplicates, Refused []result
}

func (u *uploads) summary() uploadSummary {
	u.mu.Lock()
	defer u.mu.Unlock()
	byState := map[uploadState][]result{}
	for _, r := range u.results {
		byState[r.State] = append(byState[r.State], r)
	}
	return uploadSummary{len(u.results), byState[unsent], byState[added], byState[duplicate], byState[refused]}
}
