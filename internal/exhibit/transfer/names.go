package transfer

import (
	"path"
	"regexp"
	"strings"

	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
)

var (
	copyNumber = regexp.MustCompile(` \(\d+\)(\.[^./]*)?$`)
	partName   = regexp.MustCompile(`(^|/)` + partPrefix + `\d+/`)
)

// family is the same for the names that one file may get on its way to a stick and back.
func family(name string) string {
	parts := strings.Split(partName.ReplaceAllString(name, "$1"), "/")
	for i, part := range parts {
		parts[i] = strings.TrimLeft(files.FoldName(copyNumber.ReplaceAllString(folder.Portable(part), "$1")), "_")
	}
	return strings.Join(parts, "/")
}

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
			leftOutFile: true, ReportFile: true, sheet.FileName: true, sheet.StatisticsName: true,
		},
	}
}

func (n namer) name(original string) string {
	if name, ok := n.given[original]; ok {
		return name
	}
	dir := n.name(path.Dir(original))
	if strings.Count(dir, "/") >= maxDepth-2 { // an import goes no deeper, and a part may add a level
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
