package folder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"sync"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// fileCache remembers something of each file, so that a warm start opens none of them.
type fileCache[T any] struct {
	path string

	mu      sync.Mutex
	values  map[string]T // nil until it is first needed
	changed bool
}

// get calls read only for a key that is new.
func (c *fileCache[T]) get(key string, read func() (T, error)) (T, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.values == nil {
		data, _ := files.Read(c.path, maxStored)
		if json.Unmarshal(data, &c.values) != nil || c.values == nil {
			c.values = map[string]T{}
		}
	}
	if value, ok := c.values[key]; ok {
		return value, nil
	}
	value, err := read()
	if err == nil {
		c.values[key] = value
		c.changed = true
	}
	return value, err
}

// maxOthers is how many files a cache may know besides those of one exhibit: other exhibits', or ones that have gone.
const maxOthers = exhibit.MaxPictures

// save writes the cache if files have been added to it.
func (c *fileCache[T]) save(found Contents, keyOf func(File) string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.changed {
		return
	}
	c.changed = false
	if len(c.values) > len(found.Files)+maxOthers {
		present := map[string]bool{}
		for _, file := range found.Files {
			present[keyOf(file)] = true
		}
		maps.DeleteFunc(c.values, func(key string, _ T) bool { return !present[key] })
	}
	if data, err := json.Marshal(c.values); err == nil {
		_ = files.WriteBytes(c.path, 0o644, data) // without it, the next start is only slower
	}
}

func (file File) metadataKey() string { return string(file.ID) }

// sumKey leaves out the folder, so that a file is not hashed again for each exhibit that links to it.
func (file File) sumKey() string {
	return fmt.Sprint(file.inode, " ", file.Size, " ", file.modified.UnixNano(), " ", filepath.Base(file.Path))
}

// sumOf is "" for a file that cannot be read, or is no longer the one that was listed.
func (m *Machine) sumOf(file File) exhibit.Sum {
	if file.Size == 0 { // it is about to be written, and is no copy of another such
		return ""
	}
	sum, _ := m.sums.get(file.sumKey(), func() (exhibit.Sum, error) {
		opened, _, err := files.OpenRegular(file.Path)
		if err != nil {
			return "", err
		}
		defer opened.Close()
		sum, err := exhibit.SumOf(opened)
		if err != nil || file.HasChanged() {
			return "", cmp.Or(err, fs.ErrNotExist)
		}
		return sum, nil
	})
	return sum
}

// metadataOf returns a picture's records, its sidecars' first.
func (m *Machine) metadataOf(found Contents, name string) (all []metadata.Record) {
	for _, sidecar := range found.sidecars.Of(name) {
		records, _ := m.records(found.Files[sidecar], metadata.ReadSidecar) // sidecarProblems reports it
		all = append(all, records...)
	}
	embedded, _ := m.records(found.Files[name], metadata.Embedded) // the picture's decoder says what is wrong
	return append(all, embedded...)
}

func (m *Machine) records(file File, read func(path string) ([]metadata.Record, error)) ([]metadata.Record, error) {
	return m.metadata.get(file.metadataKey(), func() ([]metadata.Record, error) { return read(file.Path) })
}

func (m *Machine) sidecarProblems(found Contents) (problems []error) {
	for _, name := range found.Pictures {
		for _, sidecar := range found.sidecars.Of(name) {
			if _, err := m.records(found.Files[sidecar], metadata.ReadSidecar); err != nil {
				problems = append(problems, Stray{sidecar, phrase.Errorf("%s cannot be read as the sidecar of %s: %w", sidecar, name, err)})
			}
		}
	}
	return problems
}
