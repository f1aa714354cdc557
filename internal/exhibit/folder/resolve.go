package folder

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/files"
)

// importsFolder has a folder for each import that added sheets, with those as they came.
const importsFolder = ".imports-v1"

// ImportDir returns the folder of an import's sheets, below that of an exhibit.
func ImportDir(dir string, at int) string { return filepath.Join(dir, importsFolder, strconv.Itoa(at)) }

// retryWorkbooks is how long a workbook is left after the machine has failed to read it.
const retryWorkbooks = 10 * time.Minute

// labels is what the sheets said when they were last matched to the pictures.
type labels struct {
	// key changes with anything that they are made from.
	key      [sha256.Size]byte
	at       time.Time
	sheets   *sheet.Labels
	imported map[int]*sheet.Labels
}

// resolve reads what the catalogue needs of some files.
func (f *Folder) resolve(found Contents, c catalogue.Catalogue, keepWaiting bool) *Listing {
	f.updateLabels(found, c, keepWaiting || f.staged)
	l := &Listing{Contents: found, Sheets: f.labels.sheets, Imported: f.labels.imported}
	l.Problems = slices.Clone(found.Problems)
	l.Notes = slices.Clone(l.Sheets.Notes)

	in := catalogue.Inputs{Sheets: l.Sheets, Imported: l.Imported, Hidden: f.machine.Hidden()}
	in.Files = make([]catalogue.File, 0, len(found.Pictures))
	for _, name := range inNaturalOrder(found.Pictures) {
		file := found.Files[name]
		in.Files = append(in.Files, catalogue.File{
			Name: name, ID: file.ID, Size: file.Size,
			Sum: sync.OnceValue(func() exhibit.Sum { return f.machine.sumOf(file) }),
			Metadata: sync.OnceValues(func() (exhibit.Captions, metadata.Source) {
				return metadata.Captions(name, f.machine.metadataOf(found, name))
			}),
		})
	}
	l.Exhibit = catalogue.Resolve(in, c, f.machine.onShow.Load())

	l.Problems = append(l.Problems, f.machine.sidecarProblems(found)...)
	l.addSheetProblems()
	var strays []error
	l.Recordings, strays = MatchRecordings(found.Pictures, found.Recordings)
	l.Problems = append(l.Problems, strays...)
	return l
}

// Expect tells of the pictures that are about to be added, so that a whole collection's sheet is read once for them all.
func (f *Folder) Expect(names []string) { f.expected.Store(&names) }

// updateLabels parses the sheets only if their bytes, or the names that their rows may fit, have changed.
func (f *Folder) updateLabels(found Contents, c catalogue.Catalogue, keepWaiting bool) {
	set := sheet.Loader{SumOf: f.machine.sumOfSheet}.Load(f.dir, found.Sheets)
	setting := f.settings().CodePage()
	options := sheet.Options{Cache: f.machine.sheets, Choices: c.Choices, Removed: c.Removed(), Preferred: c.Preferred, KeepWaiting: keepWaiting}
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q %q %v %v %v",
		found.Sheets, set.Sums(), found.Pictures, options.Removed, options.Preferred, c.CodePages(setting), c.Imports, c.Choices, keepWaiting))
	if key == f.labels.key && !f.labels.isWorthRetrying() {
		return
	}
	if expected := f.expected.Load(); expected != nil {
		options.Expected = *expected
	}
	options.CodePage = func(s *sheet.Sheet) files.CodePage { return c.CodePageOf(s, setting) }
	f.labels = labels{key: key, at: time.Now(), sheets: set.Label(found.Pictures, options), imported: map[int]*sheet.Labels{}}
	options.Preferred = nil
	for _, i := range c.Imports {
		dir := ImportDir(f.dir, i.At)
		options.CodePage = func(*sheet.Sheet) files.CodePage { return i.CodePage }
		options.Imported = i.Pictures
		options.Exhibit = i.Exhibit
		f.labels.imported[i.At] = f.machine.LoadImported(dir, FilesBelow(dir)).Label(found.Pictures, options)
	}
}

// LoadImported loads some sheets below a folder, whatever their names.
func (m *Machine) LoadImported(dir string, names []string) sheet.Set {
	return sheet.Loader{AnyName: true, SumOf: m.sumOfSheet}.Load(dir, names)
}

// SheetCache is for Options that are given to such a Set.
func (m *Machine) SheetCache() sheet.Cache { return m.sheets }

func (m *Machine) sumOfSheet(path string, info fs.FileInfo) exhibit.Sum {
	return m.sumOf(newFile(path, "", info))
}

func (l labels) isWorthRetrying() bool {
	if time.Since(l.at) < retryWorkbooks {
		return false
	}
	problems := slices.Clone(l.sheets.Problems)
	for _, imported := range l.imported {
		problems = append(problems, imported.Problems...)
	}
	return slices.ContainsFunc(problems, func(p sheet.Problem) bool { return errors.Is(p, workbook.ErrMachine) })
}

// FilesBelow returns the paths of the ordinary files in and below a folder, from there.
func FilesBelow(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

// inNaturalOrder sorts names as a file manager does: 2 before 10, in any letter case.
func inNaturalOrder(names []string) []string {
	collator := collate.New(language.Und, collate.Numeric)
	var buffer collate.Buffer
	keys := make(map[string][]byte, len(names))
	for _, name := range names {
		keys[name] = collator.KeyFromString(&buffer, files.Stem(files.FoldName(name)))
	}
	return slices.SortedFunc(slices.Values(names), func(a, b string) int { return cmp.Or(bytes.Compare(keys[a], keys[b]), strings.Compare(a, b)) })
}
