package sheet

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// MaxBytes is the limit of a CSV.
const MaxBytes = 1 << 30

// smallBytes is the size up to which a sheet is read at each look, so that no change to it can go unnoticed.
const smallBytes = 8 << 20

// Set is the sheets in and below a folder, as they were at one moment.
type Set struct {
	dir   string
	found map[string]foundSheets // by folder
	files map[string]loadedFile
}

type loadedFile struct {
	path string
	info fs.FileInfo
	// data is nil unless it is a small CSV.
	data []byte
	sum  exhibit.Sum
	err  error
}

// Loader reads sheets.
type Loader struct {
	// AnyName is set for an import, whose sheets need not be called captions and details.
	AnyName bool
	// SumOf gives that of a large file without reading it each time, or "" if it is being written.
	SumOf func(path string, info fs.FileInfo) exhibit.Sum
}

// Load looks at the sheets among some files of a folder, which are slash-separated paths below it.
func (l Loader) Load(dir string, names []string) Set {
	byFolder := map[string][]string{}
	for _, name := range names {
		byFolder[path.Dir(name)] = append(byFolder[path.Dir(name)], path.Base(name))
	}
	set := Set{dir: dir, found: map[string]foundSheets{}, files: map[string]loadedFile{}}
	for folder, names := range byFolder {
		found := findSheets(folder, names, l.AnyName)
		set.found[folder] = found
		for _, name := range found.toRead() {
			file := loadedFile{path: filepath.Join(dir, name)}
			file.err = l.load(&file)
			set.files[name] = file
		}
	}
	return set
}

var errBeingWritten = phrase.Errorf("it is still being copied")

// CheckSize refuses a sheet that is past its limit.
func CheckSize(name string, size int64) error {
	switch {
	case IsWorkbook(name) && size > workbook.MaxBytes:
		return phrase.Errorf("it is larger than the limit of %d MB for a workbook; %v", workbook.MaxBytes>>20, saveAsCSV)
	case size > MaxBytes:
		return phrase.Errorf("it is larger than the limit of %d MB; export fewer rows or columns", MaxBytes>>20)
	}
	return nil
}

func (l Loader) load(f *loadedFile) error {
	file, info, err := files.OpenRegular(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	f.info = info
	if err := CheckSize(f.path, info.Size()); err != nil {
		return err
	}
	if info.Size() > smallBytes {
		if f.sum = l.SumOf(f.path, info); f.sum == "" {
			return errBeingWritten
		}
		return nil
	}
	data, err := files.Read(f.path, smallBytes)
	f.sum, _ = exhibit.SumOf(bytes.NewReader(data))
	if !IsWorkbook(f.path) {
		f.data = data
	}
	return err
}

// Sums returns those of the files that were loaded.
func (set Set) Sums() (sums []exhibit.Sum) {
	for _, name := range slices.Sorted(maps.Keys(set.files)) {
		sums = append(sums, set.files[name].sum)
	}
	return sums
}

// extract has at least the rows that name any of some pictures. If it must read a large file for them, it takes those of some expected ones too.
func (f loadedFile) extract(names, expected []string, folderName string, codePage files.CodePage, cache Cache) (extract, error) {
	if f.err != nil {
		return extract{}, f.err
	}
	newSieve := func() *sieve {
		names = slices.Concat(names, expected)
		return &sieve{index: indexOfNames(folderName, names), isLong: f.info.Size() > smallBytes}
	}
	if f.data != nil {
		return extractText(bytes.NewReader(f.data), codePage, newSieve())
	}
	key := string(f.sum) + "." + codePage.String()
	if stored, ok := cache.load(key, names); ok {
		return stored.extract()
	}
	file, _, err := files.OpenRegular(f.path)
	if err != nil {
		return extract{}, err
	}
	defer file.Close()
	_ = os.MkdirAll(string(cache), 0o755) // it is done without, if need be
	var x extract
	if IsWorkbook(f.path) {
		x, err = extractWorkbook(file, string(cache), newSieve())
	} else {
		x, err = extractText(file, codePage, newSieve())
	}
	now, statErr := file.Stat()
	if statErr != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime()) {
		return extract{}, errBeingWritten
	}
	if _, isOfTheCard := errors.AsType[*fs.PathError](err); !isOfTheCard && !errors.Is(err, workbook.ErrMachine) {
		cache.save(key, newCached(x, names, err))
	}
	return x, err
}
