package picture

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
)

// Sweep removes the cached files that nothing has needed for timing.grace, since a folder may be away only for a moment.
func (l *Library) Sweep() {
	unused := l.unusedInCache()
	l.mu.Lock()
	defer l.mu.Unlock()
	unusedSince := map[string]time.Time{}
	for _, name := range unused {
		since := cmp.Or(l.unusedSince[name], time.Now())
		if time.Since(since) < l.timing.grace || os.Remove(filepath.Join(l.cache.dir, name)) != nil {
			unusedSince[name] = since
		}
	}
	l.unusedSince = unusedSince
}

// Forget removes at once the cached copies of files that have gone for good. It passes over any that the folder has.
func (l *Library) Forget(ids []exhibit.FileID) {
	for _, name := range l.unusedInCache() {
		id := name[:max(0, strings.IndexAny(name, "-."))]
		if slices.Contains(ids, exhibit.FileID(id)) {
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
