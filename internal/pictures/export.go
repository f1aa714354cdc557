package pictures

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/vips"
)

const (
	// Exports are numbered, since the clock may be wrong.
	exportPrefix = "puzzle-kiosk-export-"
	// unfinishedExport is hidden, so that no import takes what a pulled stick was left with.
	unfinishedExport = ".puzzle-kiosk-unfinished"
)

func exportNumber(name string) (int, bool) {
	digits, ok := strings.CutPrefix(fold(name), exportPrefix)
	n, err := strconv.ParseUint(digits, 10, 30)
	return int(n), ok && err == nil
}

// parcel is one file of an export: either a file on the kiosk, or data.
type parcel struct {
	name string
	size int64
	path string
	id   fileID
	data []byte
}

func made(name string, data []byte) parcel {
	return parcel{name: name, size: int64(len(data)), data: data}
}

func (p parcel) copyTo(ctx context.Context, w io.Writer, count func(int64)) error {
	var from io.Reader = bytes.NewReader(p.data)
	if p.path != "" {
		f, info, err := openRegular(p.path)
		if err != nil {
			return err
		}
		defer f.Close()
		if from = f; identify(p.path, info) != p.id {
			return errors.New("it was changed meanwhile; try again")
		}
	}
	_, err := io.Copy(w, &meter{ctx, from, count})
	return err
}

// picked returns a file as a parcel with no name yet. It has no path either if an import would leave the file behind.
func picked(path string, mustBePicture bool) (parcel, error) {
	f, info, err := openRegular(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errIrregular) {
		return parcel{}, nil
	} else if err != nil {
		return parcel{}, err
	}
	defer f.Close()
	if picture, err := vips.Recognises(path, f); err != nil || mustBePicture && !picture {
		return parcel{}, err
	}
	return parcel{size: info.Size(), path: path, id: identify(path, info)}, nil
}

// pack lists the exhibit as it is at one moment, under names that any stick can hold.
func (s *Store) pack(settings []byte) (parcels []parcel, err error) {
	logo := s.logo()
	s.mu.RLock()
	defer s.mu.RUnlock()
	found, namer, names := walk(s.dir, logo, s.cache), newNamer(), map[string]string{}
	if len(found.problems) > 0 {
		return nil, found.problems[0] // a backup must not be partial in silence
	}
	for _, f := range found.files {
		p, err := picked(f.path, true)
		if err != nil {
			return nil, err
		}
		if p.path != "" {
			p.name = namer.name(f.name)
			parcels, names[f.name] = append(parcels, p), p.name
		}
	}
	sheet, err := captions.Open(s.dir, found.names(), s.codePage()).Export(names)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", captions.FileName, err)
	}
	look, err := s.packSettings(settings, logo, namer)
	return append(append(parcels, made(captions.FileName, sheet)), look...), err
}

// packSettings lists exhibit.toml, the languages, and the logo from wherever it lies.
func (s *Store) packSettings(settings []byte, logo string, namer namer) (parcels []parcel, err error) {
	p, err := picked(logo, true)
	if err != nil {
		return nil, err
	}
	if p.path != "" {
		name := within(s.dir, logo)
		if name == "" || strings.HasPrefix(name, ".") {
			name = numbered("logo"+filepath.Ext(logo), func(name string) bool { return namer.given[name] != "" })
		}
		p.name = namer.name(name)
		settings = withLogo(settings, p.name)
		parcels = append(parcels, p)
	}
	namer.given[languagesFolder] = languagesFolder
	entries, _ := os.ReadDir(filepath.Join(s.dir, languagesFolder))
	for _, entry := range entries {
		if !isLanguage(entry.Name()) || clutter(entry.Name()) {
			continue
		}
		name := path.Join(languagesFolder, entry.Name())
		if p, err = picked(filepath.Join(s.dir, name), false); err != nil {
			return nil, err
		}
		if p.path != "" {
			p.name = namer.name(name)
			parcels = append(parcels, p)
		}
	}
	return append(parcels, made(settingsFile, settings)), nil
}

// ExportZip writes the exhibit as an archive for ImportZip.
func (s *Store) ExportZip(ctx context.Context, w io.Writer, settingsTOML []byte) error {
	parcels, err := s.pack(settingsTOML)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, p := range parcels {
		header := &zip.FileHeader{Name: p.name, Method: zip.Store, Modified: time.Now()} // pictures do not shrink
		header.SetMode(0o644)
		to, err := archive.CreateHeader(header)
		if err == nil {
			err = p.copyTo(ctx, to, nil)
		}
		if err != nil {
			return fmt.Errorf("%s cannot be saved: %w", p.name, err)
		}
	}
	return archive.Close()
}

// ExportDir writes the exhibit as plain files in a new folder of root, and returns its
// name once it is all on the disk. progress counts bytes, and may be nil.
func (s *Store) ExportDir(ctx context.Context, root *os.Root, settingsTOML []byte, progress func(done, total int64)) (folder string, err error) {
	parcels, err := s.pack(settingsTOML)
	if err != nil {
		return "", err
	}
	if folder, err = nextExport(root); err != nil {
		return "", err
	}
	if err := root.RemoveAll(unfinishedExport); err != nil {
		return "", err
	}
	var total int64
	for _, p := range parcels {
		total += p.size
	}
	if free, err := s.free(root.Name()); err == nil && free < total {
		return "", fmt.Errorf("%w on the stick: %s is needed and %s is free", ErrFull, megabytes(total), megabytes(free))
	}
	defer func() { _ = root.RemoveAll(unfinishedExport) }()
	t := newTally(total, progress)
	for _, p := range parcels {
		if err := p.deliver(ctx, root, t); err != nil {
			return "", fmt.Errorf("%s cannot be saved: %w", p.name, err)
		}
		s.reached("delivered")
	}
	if err := fs.WalkDir(root.FS(), unfinishedExport, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return syncIn(root, name)
	}); err != nil {
		return "", err
	}
	if err := root.Rename(unfinishedExport, folder); err != nil {
		return "", err
	}
	return folder, syncIn(root, ".")
}

func nextExport(root *os.Root) (string, error) {
	entries, err := fs.ReadDir(root.FS(), ".")
	last := 0
	for _, entry := range entries {
		if n, ok := exportNumber(entry.Name()); ok {
			last = max(last, n)
		}
	}
	return fmt.Sprintf("%s%03d", exportPrefix, last+1), err
}

func (p parcel) deliver(ctx context.Context, root *os.Root, t *tally) error {
	name := path.Join(unfinishedExport, p.name)
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	to, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	if err = p.copyTo(ctx, to, t.add); err == nil {
		err = to.Sync()
	}
	return errors.Join(err, to.Close())
}

func syncIn(root *os.Root, name string) error {
	folder, err := root.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
