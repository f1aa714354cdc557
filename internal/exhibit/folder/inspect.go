package folder

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit"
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

// sourceFile is a file of a source that belongs in the exhibit.
type sourceFile struct {
	role role
	path string // in the source
	name string // in the exhibit
	size int64
}

// source is the exhibit on a stick, in a folder or in an archive.
type source struct {
	exhibit.Contents
	src   fs.FS
	files []sourceFile
	// logo is the name of the file that its settings make the logo, if any.
	logo string
	// codePage is the captions_encoding of its settings, if it has settings.
	codePage files.CodePage
}

// Inspect says what Import would take from a source. It knows a picture by its first bytes, and follows no link.
func Inspect(ctx context.Context, src fs.FS) (exhibit.Contents, error) {
	o, err := inspect(ctx, src)
	return o.Contents, err
}

func inspect(ctx context.Context, src fs.FS) (source, error) {
	o := source{src: src}
	err := o.findFolder()
	if err == nil {
		err = o.list(ctx)
	}
	if err == nil {
		err = o.readSettings()
	}
	if err != nil {
		return source{}, err
	}
	for _, p := range o.files {
		o.Bytes += p.size
		o.Captions = o.Captions || p.role == sheetRole
		o.Settings = o.Settings || p.role == settingsRole
	}
	names := o.names(pictureRole)
	o.Pictures = len(names)
	o.Names = slices.Clone(names[:min(len(names), namesShown)])
	if o.Pictures > MaxFiles {
		return source{}, errTooMany
	}
	return o, nil
}

func (o *source) names(r role) (names []string) {
	for _, p := range o.files {
		if p.role == r {
			names = append(names, p.name)
		}
	}
	return names
}

// findFolder prefers the newest export, then exhibitFolder, then a lone folder with
// settings in it, which is what zipping an exhibit makes.
func (o *source) findFolder() error {
	entries, err := fs.ReadDir(o.src, ".")
	if err != nil {
		return unreadable("the source", err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isClutter(e.Name()) })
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

func (o *source) list(ctx context.Context) error {
	top, seen := cmp.Or(o.Folder, "."), 0
	return fs.WalkDir(o.src, top, func(at string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(at, top+"/")
		seen++
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return unreadable(name, err)
		case seen > maxEntries || strings.Count(name, "/") > maxDepth:
			return fmt.Errorf("it has more than %d files or %d levels of folders; put the pictures in a folder named %s", maxEntries, maxDepth, exhibitFolder)
		case at == top:
			return nil
		case isClutter(entry.Name()) || fold(name) == captions.StatisticsName:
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

func (o *source) add(at, name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return unreadable(name, err)
	}
	p := sourceFile{path: at, name: name, size: info.Size()}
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
		p.role, err = o.sniff(at)
		if err != nil {
			return unreadable(name, err)
		}
	}
	if p.role == noRole {
		o.Others++
	} else {
		o.files = append(o.files, p)
	}
	return nil
}

func isLanguage(name string) bool { return path.Ext(name) == ".toml" && path.Dir(name) == "." }

func (o *source) sniff(at string) (role, error) {
	file, err := o.src.Open(at)
	if err != nil {
		return noRole, err
	}
	defer file.Close()
	if picture, err := vips.Recognises(at, file); !picture || err != nil {
		return noRole, err
	}
	return pictureRole, nil
}

func (o *source) readSettings() error {
	i := slices.IndexFunc(o.files, func(p sourceFile) bool { return p.role == settingsRole })
	if i < 0 {
		return nil
	}
	if o.files[i].size > maxSettings {
		return fmt.Errorf("%s is larger than the limit of %d KB", settingsFile, maxSettings>>10)
	}
	file, err := o.src.Open(o.files[i].path)
	if err != nil {
		return unreadable(settingsFile, err)
	}
	defer file.Close()
	toml, err := io.ReadAll(io.LimitReader(file, maxSettings))
	if err != nil {
		return unreadable(settingsFile, err)
	}
	offered, _ := settings.ParseExhibit(toml)
	o.codePage = offered.CaptionsEncoding
	named := logoIn(toml)
	if i := slices.IndexFunc(o.files, func(p sourceFile) bool { return p.role == pictureRole && p.name == named }); i >= 0 {
		o.files[i].role = logoRole
		o.logo = named
	}
	return nil
}

func unreadable(name string, err error) error { return fmt.Errorf("%s cannot be read: %w", name, err) }
