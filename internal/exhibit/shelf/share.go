package shelf

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Files returns the names of an exhibit's files and links, without those that only say where it is kept.
func Files(dir string) (names []string, err error) {
	err = filepath.WalkDir(dir, func(at string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(dir, at)
		switch {
		case err != nil:
			return phrase.Errorf("the exhibit cannot be read: %w", err)
		case name == folder.TrashFolder && entry.IsDir():
			return fs.SkipDir
		case entry.Type()&^fs.ModeSymlink == 0 && !isBookkeeping(name):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// isBookkeeping is true of the kiosk's files that belong to one folder, and not to a copy of it.
func isBookkeeping(name string) bool {
	own := []string{recordFile, stampsFile, folder.ReserveFile, undoPointer, redoPointer, ".installed-v1", ".fresh-v1"}
	return slices.Contains(own, name) || folder.IsUpload(name) || files.IsUnfinished(name)
}

// maxCopied, in bytes, is the size of a sheet that is a whole collection's export. Nobody edits one, and copies would fill the card.
const maxCopied = 16 << 20

// IsShared reports whether exhibits have one such file between them. People save sheets and settings in place, so each has its own.
func IsShared(name string, size int64) bool {
	return size > maxCopied && name != folder.CatalogueFile || !sheet.IsSheet(name) && path.Ext(name) != ".toml" && !folder.HoldsEdits(name)
}

// Share gives a file of one exhibit to another.
func Share(from, to string) error {
	if IsShared(filepath.Base(to), stampOf(from).Size) {
		return files.Link(from, to)
	}
	return files.Copy(from, to)
}

func makeReadOnly(path string) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o222 != 0 {
		_ = os.Chmod(path, info.Mode()&^0o222) // Changed notices if it is written all the same
	}
}

// ShareAll gives an exhibit those files of another that are wanted, unless it has its own.
func ShareAll(from, to string, wanted func(name string) bool) error {
	names, err := Files(from)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !wanted(name) || files.Exists(filepath.Join(to, name)) {
			continue
		}
		if err := Share(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return phrase.Errorf("%s cannot be kept: %w", name, files.Cause(err))
		}
	}
	return nil
}

// stampsFile has the stamp of each shared file of a saved exhibit, by name.
const stampsFile = ".shared-v1.json"

const maxStamps = 64 << 20

// stamp keeps its Inode, and nothing else, when a file is written in place.
type stamp struct {
	Inode    uint64 `json:"inode"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

func stampOf(path string) stamp {
	info, err := os.Lstat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Sys().(*syscall.Stat_t).Ino, info.Size(), info.ModTime().UnixNano()}
}

func readStamps(dir string) (stamps map[string]stamp) {
	data, _ := files.Read(filepath.Join(dir, stampsFile), maxStamps)
	_ = json.Unmarshal(data, &stamps) // with none, no change is noticed
	return stamps
}

// Stamp notes the files that are new in a saved exhibit. Shared ones become read-only, since writing into one would change it in all.
func Stamp(dir string) {
	before, stamps := readStamps(dir), map[string]stamp{}
	names, _ := Files(dir)
	for _, name := range names {
		now := stampOf(filepath.Join(dir, name))
		if before[name].Inode == now.Inode {
			now = before[name]
		}
		if IsShared(name, now.Size) {
			makeReadOnly(filepath.Join(dir, name))
			stamps[name] = now
		}
	}
	if !maps.Equal(stamps, before) {
		data, _ := json.Marshal(stamps)
		_ = files.WriteBytes(filepath.Join(dir, stampsFile), 0o644, data) // it is only for a warning
	}
}

// Changed returns the files that have been written in place since the exhibit was saved, as they can be through another exhibit.
func (e Entry) Changed() (names []string) {
	for name, then := range readStamps(e.Dir) {
		if now := stampOf(filepath.Join(e.Dir, name)); now.Inode == then.Inode && now != then {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
