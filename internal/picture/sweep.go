package picture

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
)

// Sweep removes the cached files that nothing has needed for timing.grace, since a folder may be away only for a moment.
// saved returns the files of the other exhibits, whose copies stay. It is slow, so it is called only if there is something to remove.
func (l *Library) Sweep(saved func() map[exhibit.FileID]bool) {
	unused, saved := l.unusedInCache(), sync.OnceValue(saved)
	unusedSince := map[string]time.Time{}
	for _, name := range unused {
		since := cmp.Or(l.unusedSince[name], time.Now())
		switch {
		case time.Since(since) < l.timing.grace:
			unusedSince[name] = since
		case saved()[fileOf(name)]:
		case os.Remove(filepath.Join(l.cache.dir, name)) != nil:
			unusedSince[name] = since
		}
	}
	l.unusedSince = unusedSince
}

// fileOf returns the one that a name in the cache is a copy of.
func fileOf(name string) exhibit.FileID {
	return exhibit.FileID(name[:max(0, strings.IndexAny(name, "-."))])
}

// Forget removes at once the cached copies of files that have gone for good. It passes over any that the folder has.
func (l *Library) Forget(gone map[exhibit.FileID]bool) {
	for _, name := range l.unusedInCache() {
		if gone[fileOf(name)] {
			_ = os.Remove(filepath.Join(l.cache.dir, name)) // or else it is swept
		}
	}
}

// Evict removes the cached copies of pictures, to make room. Those that stay in the folder are prepared again.
func (l *Library) Evict(names []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, it := range l.items {
		if it.Key == "" || !slices.Contains(names, it.Name) {
			continue
		}
		for _, ending := range slices.Backward(append(it.prepared.endings(), tilesEnding)) {
			_ = os.Remove(filepath.Join(l.cache.dir, it.Key+ending)) // the write that needs the room reports a failure
		}
	}
}

// unusedInCache leaves out the damaged files, which are kept for whoever looks into them.
func (l *Library) unusedInCache() (names []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	used := make(map[string]bool, 2*len(l.items))
	for _, it := range l.items {
		used[it.Key] = it.Key != ""
		used[string(it.file.ID)] = true
		used[it.partName()] = true
	}
	delete(used, "") // which is the stem of a file that a power cut left unfinished
	for _, name := range l.cached {
		stem, _, _ := strings.Cut(name, ".")
		if strings.Contains(name, partPrefix) {
			stem = name
		}
		if !used[stem] && !strings.Contains(name, files.DamagedSuffix) {
			names = append(names, name)
		}
	}
	return names
}
