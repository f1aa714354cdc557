package folder

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"sync"

	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/files"
)

const hiddenVersion = 2

// hiddenRecord is the content of hiddenFile.
type hiddenRecord struct {
	Version  int              `json:"version"`
	Pictures catalogue.Hidden `json:"pictures"`
	// Folders is all that version 1 has: the names that were hidden in each pictures folder.
	Folders map[string][]string `json:"folders,omitempty"`
}

// hiddenList is what has been hidden on the machine. It outlasts every exhibit.
type hiddenList struct {
	path string

	mu      sync.Mutex
	loaded  bool
	record  hiddenRecord
	damaged bool // the file must be kept before it is replaced
	unsaved bool
}

// get returns a record that must not be changed.
func (h *hiddenList) get() hiddenRecord {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.load()
	return h.record
}

// load needs to report no damage, since the catalogue of the exhibit on show has a copy of the list.
func (h *hiddenList) load() {
	if h.loaded {
		return
	}
	h.loaded = true
	data, err := files.Read(h.path, maxStored)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if json.Unmarshal(data, &h.record) != nil || h.record.Version > hiddenVersion {
		h.record = hiddenRecord{}
		h.damaged = true
	}
}

// add takes effect even if it cannot be saved.
func (h *hiddenList) add(hidden catalogue.Hidden) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.load()
	all := h.record.Pictures.With(hidden)
	h.unsaved = h.unsaved || h.record.Version == 1 || !maps.Equal(all, h.record.Pictures)
	h.record = hiddenRecord{Version: hiddenVersion, Pictures: all}
	if !h.unsaved {
		return nil
	}
	if h.damaged && files.KeepDamaged(h.path) == nil {
		h.damaged = false
	}
	data, _ := json.Marshal(h.record)
	err := files.WriteBytes(h.path, 0o644, data)
	h.unsaved = err != nil
	return err
}
