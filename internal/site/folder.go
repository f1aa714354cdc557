package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
)

// ledgerFile lists a folder's files that are the site's own, one to a line. Its name has the format's version.
const ledgerFile = ".kiosk-site-v1"

// WriteFolder publishes it in a folder. It removes what an earlier site left there, and touches no other file.
func (s Site) WriteFolder(ctx context.Context, dir string, o Options) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	ledger, err := root.ReadFile(ledgerFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f := folder{root: root, own: map[string]bool{}}
	for name := range strings.FieldsSeq(string(ledger)) {
		f.own[name] = false
	}
	if err := cmp.Or(f.checkFree(pageFile), f.checkFree(manifestFile)); err != nil {
		return err
	}
	if err := s.publish(ctx, o, f.put); err != nil {
		return errors.Join(err, s.withdrawIfOutdated(f))
	}
	return f.removeStale()
}

// withdrawIfOutdated removes an earlier site that could not be replaced, if it has a picture that is no longer on show.
func (s Site) withdrawIfOutdated(f folder) error {
	onShow := map[string]bool{}
	for _, p := range s.Pictures {
		onShow[smallFile(p)] = true
	}
	for name := range f.own {
		if strings.HasSuffix(name, smallEnding) && !onShow[name] {
			return cmp.Or(f.removeAll(), errors.New("the earlier site is removed, as it had a picture that is no longer on show"))
		}
	}
	return nil
}

type folder struct {
	root *os.Root
	// own has the files in the ledger, and whether each has been written this time.
	own map[string]bool
}

func (f folder) checkFree(name string) error {
	_, isOwn := f.own[name]
	if _, err := f.root.Lstat(name); err == nil && !isOwn {
		return fmt.Errorf("%s is there already, and the kiosk did not write it; choose another folder, or move that file", filepath.Join(f.root.Name(), name))
	}
	return nil
}

// put enters a file in the ledger first, so that a write which is interrupted leaves none unaccounted for.
func (f folder) put(name string, data []byte) error {
	if err := f.checkFree(name); err != nil {
		return err
	}
	if _, isOwn := f.own[name]; !isOwn {
		if err := f.enter(name); err != nil {
			return err
		}
	}
	f.own[name] = true
	if err := f.root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return f.root.WriteFile(name, data, 0o644)
}

func (f folder) enter(name string) error {
	ledger, err := f.root.OpenFile(ledgerFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(ledger, name)
	return errors.Join(err, ledger.Close())
}

func (f folder) removeAll() error {
	for name := range f.own {
		f.own[name] = false
	}
	return f.removeStale()
}

func (f folder) removeStale() error {
	var kept []string
	for name, isWritten := range f.own {
		if isWritten {
			kept = append(kept, name+"\n")
			continue
		}
		if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		_ = f.root.Remove(filepath.Dir(name)) // if it is empty
	}
	slices.Sort(kept)
	return files.WriteBytes(filepath.Join(f.root.Name(), ledgerFile), 0o644, []byte(strings.Join(kept, "")))
}
