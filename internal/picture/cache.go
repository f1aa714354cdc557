package picture

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/picture/decoder"
	"puzzlekiosk/internal/words/phrase"
)

// Cache is a folder of prepared pictures. The names hold all there is to know,
// so one listing reads it and a power cut cannot leave an index out of step:
//
//	KEY.jpg        the whole picture; see prepared for the key
//	KEY.small.jpg  the same, for galleries
//	KEY.CROP.jpg   one of the three squares of a long picture
//	KEY.part_….jpg a rectangular crop, cut from the original
//	KEY.tiles.zip  the picture in tiles, for zooming in, once it has been played
//	ID.refused     why it cannot be shown, as a phrase in JSON
//	….damaged      one that could not be read, kept for whoever looks into it
type Cache struct{ dir string }

// Dir returns the folder.
func (c Cache) Dir() string { return c.dir }

const (
	// cacheVersion goes up when the names change or decoding is corrected. Every picture is then prepared again.
	cacheVersion = 2

	refusedEnd = ".refused"
)

// OpenCache returns the cache in a data folder. If that cannot be written, it
// returns a temporary one, which works as well until the next boot, and the reason.
func OpenCache(data string) (Cache, error) {
	lasting := lastingCache(data, cacheVersion)
	err := makeWritable(lasting.dir)
	if err == nil {
		return lasting, nil
	}
	temporary := temporaryCache(cacheVersion)
	if makeWritable(temporary.dir) != nil {
		return lasting, err
	}
	return temporary, err
}

// RemoveOldCaches removes those of earlier versions. Failing that, the next start tries again.
func RemoveOldCaches(data string) {
	for version := 1; version < cacheVersion; version++ {
		_ = os.RemoveAll(lastingCache(data, version).dir)
		_ = os.RemoveAll(temporaryCache(version).dir)
	}
}

func lastingCache(data string, version int) Cache {
	return Cache{dir: filepath.Join(data, "cache", fmt.Sprintf("pictures-v%d", version))}
}

func temporaryCache(version int) Cache {
	return Cache{dir: filepath.Join(os.TempDir(), fmt.Sprintf("puzzle-kiosk-%d-pictures-v%d", os.Geteuid(), version))}
}

// SmallCopies returns the path of each prepared picture's small JPEG, by the picture's name.
func (l *Library) SmallCopies() map[string]string {
	paths := map[string]string{}
	for _, entry := range l.State().Entries {
		if entry.Key != "" {
			paths[entry.Name] = filepath.Join(l.cache.dir, entry.Key+smallEnding)
		}
	}
	return paths
}

// inventory is what the cache knows of each file.
type inventory struct {
	ready   map[exhibit.FileID]prepared
	refused map[exhibit.FileID]error
	names   []string
}

func (c Cache) list() inventory {
	names, _ := files.Names(c.dir)
	known := inventory{names: names, refused: map[exhibit.FileID]error{}}
	known.ready = make(map[exhibit.FileID]prepared, len(known.names)/2)
	for _, name := range known.names {
		switch stem, _, _ := strings.Cut(name, "."); name[len(stem):] {
		case refusedEnd:
			var reason phrase.Phrase
			if data, _ := os.ReadFile(filepath.Join(c.dir, name)); json.Unmarshal(data, &reason) == nil {
				known.refused[exhibit.FileID(stem)] = reason.Err()
			}
		case wholeEnding:
			if p, ok := parseKey(stem); ok && p.side > known.ready[p.id].side {
				known.ready[p.id] = p
			}
		}
	}
	return known
}

func (c Cache) refusalPath(id exhibit.FileID) string {
	return filepath.Join(c.dir, string(id)+refusedEnd)
}

// refuse records why a file cannot be shown.
func (c Cache) refuse(id exhibit.FileID, reason error) error {
	if err := os.MkdirAll(c.dir, 0o755); err != nil { // it may have been cleared out
		return err
	}
	data, err := json.Marshal(phrase.Of(reason))
	if err != nil {
		return err
	}
	return files.WriteBytes(c.refusalPath(id), 0o644, data)
}

// remove deletes every prepared copy of a file.
func (c Cache) remove(id exhibit.FileID) (err error) {
	copies, _ := filepath.Glob(filepath.Join(c.dir, string(id)+"-*.jpg"))
	for _, path := range copies {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// add puts a decoded picture in the cache.
func (c Cache) add(id exhibit.FileID, side int, picture decoder.Picture) (prepared, error) {
	p := newPrepared(id, side, picture)
	_ = os.Remove(c.refusalPath(id))
	_ = os.MkdirAll(c.dir, 0o755) // it may have been cleared out; saving reports a failure
	// The small one goes first and the whole one last, as its name is what says that all are there.
	err := c.save(p.key()+smallEnding, picture.Small)
	for i, crop := range p.squares() {
		if err == nil {
			err = c.save(p.key()+squareEnding(crop), picture.Squares[i])
		}
	}
	if err == nil {
		err = c.save(p.key()+wholeEnding, picture.Whole)
	}
	if err != nil {
		return prepared{}, phrase.Errorf("the card cannot be written: %w", files.Cause(err))
	}
	return p, nil
}

// rename gives a prepared picture to another file.
func (c Cache) rename(p prepared, id exhibit.FileID) error {
	renamed := p
	renamed.id = id
	for _, ending := range p.endings() {
		if err := os.Rename(filepath.Join(c.dir, p.key()+ending), filepath.Join(c.dir, renamed.key()+ending)); err != nil {
			return err
		}
	}
	return nil
}

func (c Cache) save(name string, jpeg decoder.Copy) error {
	return files.WriteBytes(filepath.Join(c.dir, name), 0o644, jpeg.Data)
}

// load decodes a file that sourceName named. A damaged one is renamed, so that it is prepared again.
func (c Cache) load(name string) (image.Image, error) {
	if name, bundled := strings.CutPrefix(name, bundledPrefix); bundled {
		return decodeJPEG(assets.Pictures, "pictures/"+name)
	}
	decoded, err := decodeJPEG(os.DirFS(c.dir), name)
	if err != nil {
		key, _, _ := strings.Cut(name, ".")
		_ = files.KeepDamaged(filepath.Join(c.dir, name))
		_ = os.Remove(filepath.Join(c.dir, key+wholeEnding))
	}
	return decoded, err
}

func decodeJPEG(dir fs.FS, name string) (image.Image, error) {
	f, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	decoded, err := jpeg.Decode(f)
	if err != nil {
		return nil, phrase.Errorf("%s: %w", name, err)
	}
	return decoded, nil
}

func makeWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := unix.Access(dir, unix.W_OK); err != nil {
		return phrase.Errorf("%s: %w", dir, err)
	}
	return nil
}
