package library

import (
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"puzzlekiosk/assets"
	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/ui/art"
)

// Cache is a folder of prepared pictures. The names hold all there is to know,
// so one listing reads it and a power cut cannot leave an index out of step:
//
//	ID-SIDE-WxH.jpg        the picture, prepared for a screen whose short side is SIDE
//	ID-SIDE-WxH.small.jpg  the same, for galleries
//	ID.refused             why it cannot be shown
//	….damaged              one that could not be read, kept for whoever looks into it
type Cache struct{ dir string }

// Dir returns the folder.
func (c Cache) Dir() string { return c.dir }

const (
	// cacheFormat is the folder's name. Another format gets another folder.
	cacheFormat = "pictures-v1"

	smallSide   = 320
	smallEnding = ".small.jpg"
	refusedEnd  = ".refused"
)

// OpenCache returns the cache in a data folder. If that cannot be written, it
// returns a temporary one, which works as well until the next boot, and the reason.
func OpenCache(data string) (Cache, error) {
	lasting := Cache{dir: filepath.Join(data, "cache", cacheFormat)}
	err := makeWritable(lasting.dir)
	if err == nil {
		return lasting, nil
	}
	temporary := Cache{dir: filepath.Join(os.TempDir(), fmt.Sprintf("puzzle-kiosk-%d-%s", os.Geteuid(), cacheFormat))}
	if makeWritable(temporary.dir) != nil {
		return lasting, err
	}
	return temporary, err
}

// prepared is a picture in the cache.
type prepared struct {
	id   folder.FileID
	side int
	size image.Point
}

func (p prepared) key() string { return fmt.Sprintf("%s-%d-%dx%d", p.id, p.side, p.size.X, p.size.Y) }

func parseKey(key string) (p prepared, ok bool) {
	id, rest, _ := strings.Cut(key, "-")
	p.id = folder.FileID(id)
	_, err := fmt.Sscanf(rest, "%d-%dx%d", &p.side, &p.size.X, &p.size.Y)
	return p, err == nil && p.key() == key && !strings.ContainsAny(id, "./") && p.size.X > 0 && p.size.Y > 0
}

// inventory is what the cache knows of each file.
type inventory struct {
	ready   map[folder.FileID]prepared
	refused map[folder.FileID]error
	names   []string
}

func (c Cache) list() inventory {
	known := inventory{ready: map[folder.FileID]prepared{}, refused: map[folder.FileID]error{}}
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		name := entry.Name()
		known.names = append(known.names, name)
		if id, ok := strings.CutSuffix(name, refusedEnd); ok {
			if reason, _ := os.ReadFile(filepath.Join(c.dir, name)); len(reason) > 0 {
				known.refused[folder.FileID(id)] = errors.New(string(reason))
			}
		} else if p, ok := parseKey(strings.TrimSuffix(name, ".jpg")); ok && p.side > known.ready[p.id].side {
			known.ready[p.id] = p
		}
	}
	return known
}

func (c Cache) refusalPath(id folder.FileID) string {
	return filepath.Join(c.dir, string(id)+refusedEnd)
}

// refuse records why a file cannot be shown.
func (c Cache) refuse(id folder.FileID, reason error) error {
	if err := os.MkdirAll(c.dir, 0o755); err != nil { // it may have been cleared out
		return err
	}
	return files.WriteBytes(c.refusalPath(id), 0o644, []byte(reason.Error()))
}

// remove deletes every prepared copy of a file.
func (c Cache) remove(id folder.FileID) (err error) {
	copies, _ := filepath.Glob(filepath.Join(c.dir, string(id)+"-*.jpg"))
	for _, path := range copies {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// add puts a decoded picture in the cache.
func (c Cache) add(id folder.FileID, side int, pixels *image.RGBA) (prepared, error) {
	p := prepared{id, side, pixels.Rect.Size()}
	_ = os.Remove(c.refusalPath(id))
	_ = os.MkdirAll(c.dir, 0o755) // it may have been cleared out; saving reports a failure
	// The small one goes first, as the other's name is what says that both are there.
	err := c.save(p.key()+smallEnding, art.Scale(pixels, exhibit.Whole, p.smallSize()))
	if err == nil {
		err = c.save(p.key()+".jpg", pixels)
	}
	if err != nil {
		return prepared{}, fmt.Errorf("it cannot be cached: %w", err)
	}
	return p, nil
}

// rename gives a prepared picture to another file.
func (c Cache) rename(p prepared, id folder.FileID) error {
	renamed := prepared{id, p.side, p.size}
	for _, ending := range []string{smallEnding, ".jpg"} {
		if err := os.Rename(filepath.Join(c.dir, p.key()+ending), filepath.Join(c.dir, renamed.key()+ending)); err != nil {
			return err
		}
	}
	return nil
}

func (p prepared) smallSize() image.Point {
	short := min(p.size.X, p.size.Y)
	return p.size.Mul(min(short, smallSide)).Div(short)
}

func (c Cache) save(name string, pixels image.Image) error {
	return files.Write(filepath.Join(c.dir, name), 0o644, func(w io.Writer) error {
		return jpeg.Encode(w, pixels, &jpeg.Options{Quality: 93})
	})
}

// sourceName returns the name of the smallest file that has the detail for a view.
func sourceName(v exhibit.View) string {
	if p, ok := parseKey(v.Key); ok {
		if part := v.Crop.Part(image.Rectangle{Max: p.smallSize()}, v.Size); part.Dx() >= v.Size.X {
			return v.Key + smallEnding
		}
		return v.Key + ".jpg"
	}
	return v.Key
}

// load decodes a file that sourceName named. A damaged one is renamed, so that it is prepared again.
func (c Cache) load(name string) (image.Image, error) {
	if name, bundled := strings.CutPrefix(name, bundledPrefix); bundled {
		return decodeJPEG(assets.Files, "pictures/"+name)
	}
	decoded, err := decodeJPEG(os.DirFS(c.dir), name)
	if err != nil {
		key, _, _ := strings.Cut(name, ".")
		_ = files.KeepDamaged(filepath.Join(c.dir, name))
		_ = os.Remove(filepath.Join(c.dir, key+".jpg"))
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
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return decoded, nil
}

func makeWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := unix.Access(dir, unix.W_OK); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}
