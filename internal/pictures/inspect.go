package pictures

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/exhibit/vips"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// exhibitFolder holds the exhibit on a stick that has other things too.
const exhibitFolder = "puzzle-kiosk"

// The limits of a source.
const (
	maxEntries  = 50_000 // files and folders of any kind
	maxDepth    = 20
	maxSettings = 1 << 20 // bytes
	namesShown  = 8
)

// Contents is what a stick, a folder or an archive holds.
type Contents struct {
	// Others are the files that are left behind, not counting clutter.
	Pictures, Others int
	// Bytes is the size of what would be copied.
	Bytes              int64
	Captions, Settings bool
	// Folder is the one that is taken for the exhibit, or "" for the whole source.
	Folder string
	// Names are those of the first few pictures.
	Names []string
}

// role is what a file is to an exhibit.
type role uint8

const (
	noRole role = iota
	pictureRole
	logoRole
	sheetRole
	settingsRole
	languageRole
)

// piece is a file of a source that belongs in the exhibit.
type piece struct {
	role role
	path string // in the source
	name string // in the exhibit
	size int64
}

// offer is the exhibit in a source.
type offer struct {
	Contents
	src    fs.FS
	pieces []piece
	// logo is the name of the piece that its settings make the logo, if any.
	logo string
	// codePage is the captions_encoding of its settings, if it has settings.
	codePage files.CodePage
}

// Inspect says what Import would take from a source. It knows a picture by its first bytes, and follows no link.
func Inspect(src fs.FS) (Contents, error) {
	o, err := inspect(context.Background(), src)
	return o.Contents, err
}

func inspect(ctx context.Context, src fs.FS) (offer, error) {
	o := offer{src: src}
	err := o.findFolder()
	if err == nil {
		err = o.list(ctx)
	}
	if err == nil {
		err = o.readSettings()
	}
	if err != nil {
		return offer{}, err
	}
	for _, p := range o.pieces {
		o.Bytes += p.size
		o.Captions, o.Settings = o.Captions || p.role == sheetRole, o.Settings || p.role == settingsRole
	}
	names := o.names(pictureRole)
	o.Pictures, o.Names = len(names), slices.Clone(names[:min(len(names), namesShown)])
	if o.Pictures > MaxFiles {
		return offer{}, errTooMany
	}
	return o, nil
}

func (o *offer) names(r role) (names []string) {
	for _, p := range o.pieces {
		if p.role == r {
			names = append(names, p.name)
		}
	}
	return names
}

// findFolder prefers the newest export, then exhibitFolder, then a lone folder with
// settings in it, which is what zipping an exhibit makes.
func (o *offer) findFolder() error {
	entries, err := fs.ReadDir(o.src, ".")
	if err != nil {
		return unread("the source", err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return clutter(e.Name()) })
	newest := 0
	for _, entry := range entries {
		switch n, export := exportNumber(entry.Name()); {
		case !entry.IsDir():
		case export && n > newest:
			o.Folder, newest = entry.Name(), n
		case newest == 0 && fold(entry.Name()) == exhibitFolder:
			o.Folder = entry.Name()
		case len(entries) == 1:
			if _, err := fs.Lstat(o.src, path.Join(entry.Name(), settingsFile)); err == nil {
				o.Folder = entry.Name()
			}
		}
	}
	return nil
}

func (o *offer) list(ctx context.Context) error {
	top, seen := cmp.Or(o.Folder, "."), 0
	return fs.WalkDir(o.src, top, func(at string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(at, top+"/")
		switch seen++; {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return unread(name, err)
		case seen > maxEntries || strings.Count(name, "/") > maxDepth:
			return fmt.Errorf("it has more than %d files or %d levels of folders; put the pictures in a folder named %s", maxEntries, maxDepth, exhibitFolder)
		case at == top:
			return nil
		case clutter(entry.Name()) || fold(name) == captions.StatisticsName:
			// It is not even counted.
		case !fs.ValidPath(at) || !entry.IsDir() && !entry.Type().IsRegular():
			o.Others++
		case entry.IsDir():
			return nil
		default:
			return o.add(at, name, entry)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

func (o *offer) add(at, name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return unread(name, err)
	}
	p := piece{path: at, name: name, size: info.Size()}
	switch top, rest, _ := strings.Cut(name, "/"); {
	case p.size > vips.MaxBytes:
	case fold(name) == settingsFile:
		p.role, p.name = settingsRole, settingsFile
	case fold(top) == languagesFolder && isLanguage(rest):
		p.role, p.name = languageRole, path.Join(languagesFolder, rest)
	case top == languagesFolder || top == settingsFile:
	case captions.IsRead(name):
		p.role = sheetRole
	case !captions.IsSheet(name):
		if p.role, err = o.sniff(at); err != nil {
			return unread(name, err)
		}
	}
	if p.role == noRole {
		o.Others++
	} else {
		o.pieces = append(o.pieces, p)
	}
	return nil
}

func isLanguage(name string) bool { return path.Ext(name) == ".toml" && path.Dir(name) == "." }

func (o *offer) sniff(at string) (role, error) {
	f, err := o.src.Open(at)
	if err != nil {
		return noRole, err
	}
	defer f.Close()
	if picture, err := vips.Recognises(at, f); !picture || err != nil {
		return noRole, err
	}
	return pictureRole, nil
}

func (o *offer) readSettings() error {
	i := slices.IndexFunc(o.pieces, func(p piece) bool { return p.role == settingsRole })
	if i < 0 {
		return nil
	}
	if o.pieces[i].size > maxSettings {
		return fmt.Errorf("%s is larger than the limit of %d KB", settingsFile, maxSettings>>10)
	}
	f, err := o.src.Open(o.pieces[i].path)
	if err != nil {
		return unread(settingsFile, err)
	}
	defer f.Close()
	toml, err := io.ReadAll(io.LimitReader(f, maxSettings))
	if err != nil {
		return unread(settingsFile, err)
	}
	offered, _ := settings.ParseExhibit(toml)
	o.codePage = offered.CaptionsEncoding
	named := logoIn(toml)
	if i := slices.IndexFunc(o.pieces, func(p piece) bool { return p.role == pictureRole && p.name == named }); i >= 0 {
		o.pieces[i].role, o.logo = logoRole, named
	}
	return nil
}

func unread(name string, err error) error { return fmt.Errorf("%s cannot be read: %w", name, err) }
