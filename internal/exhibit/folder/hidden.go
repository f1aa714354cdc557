package folder

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// hiddenFile is in the data folder, since whatever spoils a sheet may replace the whole pictures folder.
const (
	hiddenFile    = "hidden.json"
	hiddenVersion = 1
	maxHidden     = 16 << 20 // bytes
)

// hiddenRecord is the content of hiddenFile.
type hiddenRecord struct {
	Version int `json:"version"`
	// Folders has the hidden names of each pictures folder, as kiosk check may be given another.
	Folders map[string][]string `json:"folders"`
}

// hiddenMemory remembers which pictures were hidden, for when their sheet cannot be read.
type hiddenMemory struct {
	mu        sync.Mutex
	path, dir string
	names     map[string]bool // nil until it is first needed; replaced, and never changed
	unsaved   bool
}

func (h *hiddenMemory) get() map[string]bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.names == nil {
		h.names = map[string]bool{}
		for _, name := range h.read().Folders[h.dir] {
			h.names[name] = true
		}
	}
	return h.names
}

func (h *hiddenMemory) read() hiddenRecord {
	var record hiddenRecord
	data, _ := files.Read(h.path, maxHidden)
	if json.Unmarshal(data, &record) != nil || record.Version != hiddenVersion || record.Folders == nil {
		return hiddenRecord{hiddenVersion, map[string][]string{}}
	}
	return record
}

// update takes in a listing. A picture that is not in it is still remembered, as it may be away only for a moment.
func (h *hiddenMemory) update(labels []captions.Label) {
	before := h.get()
	names := map[string]bool{}
	if len(before) <= MaxFiles {
		maps.Copy(names, before)
	}
	for _, label := range labels {
		if label.Hidden {
			names[label.Name] = true
		} else {
			delete(names, label.Name)
		}
	}

	h.mu.Lock()
	defer h.mu.Unlock()
	h.names = names
	if h.unsaved || !maps.Equal(names, before) {
		h.unsaved = h.save() != nil // a card that cannot be written is reported elsewhere
	}
}

func (h *hiddenMemory) save() error {
	record := h.read()
	maps.DeleteFunc(record.Folders, func(dir string, _ []string) bool { return !exists(dir) })
	record.Folders[h.dir] = slices.Sorted(maps.Keys(h.names))
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return files.WriteBytes(h.path, 0o644, data)
}
