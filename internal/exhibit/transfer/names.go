package transfer

import (
	"path"
	"strings"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

// namer gives files portable paths that differ by more than letter case.
type namer struct {
	given map[string]string
	taken map[string]bool // folded
}

func newNamer() namer {
	return namer{
		given: map[string]string{".": "."},
		taken: map[string]bool{
			settings.ExhibitFile: true, folder.LanguagesFolder: true, folder.OriginalsFolder: true,
			leftOutFile: true, ReportFile: true, VisitsFile: true, sheet.FileName: true, sheet.StatisticsName: true,
		},
	}
}

func (n namer) name(original string) string {
	if name, ok := n.given[original]; ok {
		return name
	}
	dir := n.name(path.Dir(original))
	if strings.Count(dir, "/") >= maxDepth-1 { // an import goes no deeper
		dir = path.Dir(dir)
	}
	name := path.Join(dir, folder.Portable(path.Base(original)))
	if saveNumber(name) > 0 || files.FoldName(name) == exhibitFolder {
		name = "_" + name // an import would take it for the whole exhibit
	}
	name = folder.Numbered(name, func(name string) bool { return n.taken[files.FoldName(name)] })
	n.given[original], n.taken[files.FoldName(name)] = name, true
	return name
}
