package shelf

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/sys/unix"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// recordFile is in each exhibit's folder, so that the rename which moves an exhibit moves its name too.
const recordFile = ".exhibit.json"

const (
	recordVersion = 1
	maxRecord     = 1 << 16
)

// ID stays with an exhibit through every change, and onto a new card.
type ID string

var idPattern = regexp.MustCompile(`^[a-z0-9]{1,32}$`)

func newID() ID { return ID(strings.ToLower(rand.Text()[:8])) }

// Record is what the kiosk knows of an exhibit as a whole.
type Record struct {
	Version int `json:"version"`
	ID      ID  `json:"id"`
	// OwnName is "" while it goes by its title.
	OwnName string `json:"name,omitempty"`
	// Automatic is set if it was kept only so that an import could be undone.
	Automatic bool `json:"automatic,omitempty"`
	// Saved is when it was made or last left the screen, if the time was known.
	Saved settings.Date `json:"saved,omitempty"`
	// When an exhibit leaves by date, that with the highest Turn takes its place. One gets a Turn when it makes way for another.
	Turn int `json:"turn,omitempty"`

	Dates Dates `json:"dates,omitzero"`
	// HasArrived is set once Dates.From has been acted on, after which staff may show another.
	HasArrived bool `json:"has_arrived,omitempty"`

	Undo Undo `json:"undo,omitzero"`
}

// Undo leads back from an exhibit's last import.
type Undo struct {
	To ID `json:"to"`
	// InPlace is set if To is a copy of the same exhibit, rather than one that it replaced.
	InPlace bool `json:"in_place,omitempty"`
}

// IsValid is false for one that is damaged, or from a later version.
func (r Record) IsValid() bool {
	return r.Version == recordVersion && idPattern.MatchString(string(r.ID))
}

func readRecord(dir string) (r Record, err error) {
	data, err := files.Read(filepath.Join(dir, recordFile), maxRecord)
	if err != nil {
		return Record{}, err
	}
	if json.Unmarshal(data, &r) != nil || !r.IsValid() {
		return Record{}, fs.ErrInvalid
	}
	return r, nil
}

// standInID is for a folder that has no Record of its own. It too lasts through a rename.
func standInID(dir string) ID {
	var stat unix.Stat_t
	_ = unix.Stat(dir, &stat) // only the pictures folder can be missing, so 0 is unique too
	return ID(fmt.Sprint("0", stat.Ino))
}

// save writes nothing if the file says the same already.
func (s *Shelf) save(dir string, r Record) error {
	r.Version = recordVersion
	path := filepath.Join(dir, recordFile)
	switch stored, err := readRecord(dir); {
	case stored == r:
		return nil
	case errors.Is(err, fs.ErrInvalid):
		_ = files.KeepDamaged(path) // it holds no picture or caption
	}
	data, _ := json.Marshal(r)
	return s.onShow.WithRoom(func() error { return files.WriteBytes(path, 0o644, data) })
}
