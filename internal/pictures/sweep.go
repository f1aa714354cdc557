package pictures

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"puzzlekiosk/internal/files"
)

// sweeper removes cached files that nothing in the folder needs any more.
type sweeper struct {
	unusedSince map[string]time.Time
}

// sweep waits for a grace, because a game may still be showing a picture that
// has gone, and because a folder may be away only for a moment.
func (w *sweeper) sweep(cache Cache, s Survey, grace time.Duration) {
	used := map[string]bool{}
	for _, item := range s.Items {
		used[item.Key], used[string(item.file.id)] = true, true
	}
	unused := map[string]time.Time{}
	for _, name := range s.cached {
		if stem, _, _ := strings.Cut(name, "."); stem != "" && used[stem] || strings.Contains(name, files.DamagedSuffix) {
			continue
		}
		since, known := w.unusedSince[name]
		if !known {
			since = time.Now()
		}
		if time.Since(since) < grace || os.Remove(filepath.Join(cache.dir, name)) != nil {
			unused[name] = since
		}
	}
	w.unusedSince = unused
}
