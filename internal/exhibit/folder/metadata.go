package folder

import (
	"encoding/json"
	"maps"
	"sync"

	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// These are below the data folder. Another format, or a correction to what is read, gets another name.
const (
	metadataFile  = "cache/metadata-v1.json"
	workbookCache = "cache/workbooks-v1"
)

// maxMetadata bounds metadataFile. Past it, the pictures are read again.
const maxMetadata = 32 << 20

// metadataCache remembers what each picture and sidecar says, so that a warm start opens none of them.
type metadataCache struct {
	mu      sync.Mutex
	path    string
	records map[FileID][]metadata.Record // nil until it is first needed
	changed bool
}

// get returns a file's records, calling read only if it is new.
func (c *metadataCache) get(file File, read func(path string) ([]metadata.Record, error)) ([]metadata.Record, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.records == nil {
		c.records = loadMetadata(c.path)
	}
	if records, ok := c.records[file.ID]; ok {
		return records, nil
	}
	records, err := read(file.Path)
	if err != nil {
		return nil, err
	}
	c.records[file.ID] = records
	c.changed = true
	return records, nil
}

func loadMetadata(path string) map[FileID][]metadata.Record {
	var records map[FileID][]metadata.Record
	data, _ := files.Read(path, maxMetadata)
	if json.Unmarshal(data, &records) != nil || records == nil {
		return map[FileID][]metadata.Record{}
	}
	return records
}

// save writes the cache if files have been added to it, without those that have left the folder.
func (c *metadataCache) save(found walkResult) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.changed {
		return
	}
	c.changed = false
	present := map[FileID]bool{}
	for _, file := range found.byName {
		present[file.ID] = true
	}
	maps.DeleteFunc(c.records, func(id FileID, _ []metadata.Record) bool { return !present[id] })
	if data, err := json.Marshal(c.records); err == nil {
		_ = files.WriteBytes(c.path, 0o644, data) // without it, the next start is only slower
	}
}

// recordsOf returns a picture's metadata, its sidecars' first, and the errors of those that cannot be read.
func (c *metadataCache) recordsOf(found walkResult, name string) (all []metadata.Record, problems []error) {
	for _, sidecar := range found.sidecars.Of(name) {
		records, err := c.get(found.byName[sidecar], metadata.ReadSidecar)
		if err != nil {
			problems = append(problems, phrase.Errorf("%s cannot be read as the sidecar of %s: %w", sidecar, name, err))
		}
		all = append(all, records...)
	}
	embedded, _ := c.get(found.byName[name], metadata.Embedded) // the picture's decoder says what is wrong
	return append(all, embedded...), problems
}
