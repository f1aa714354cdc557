package metadata

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"puzzlekiosk/internal/files"
)

// IsSidecar reports whether a file has the name of a sidecar, and so is not a picture.
func IsSidecar(name string) bool { return isXMP(name) || strings.EqualFold(path.Ext(name), ".json") }

func isXMP(name string) bool { return strings.EqualFold(path.Ext(name), ".xmp") }

// ReadSidecar returns the record in a sidecar, if it has one.
func ReadSidecar(file string) ([]Record, error) {
	text, err := files.ReadText(file, maxBytes, files.Windows1252)
	if err != nil {
		return nil, err
	}
	if isXMP(file) {
		texts, err := parseXMP(strings.NewReader(text.Body))
		if err != nil {
			return nil, err
		}
		return []Record{{XMPSidecar, texts}}, nil
	}
	// Its title is only the name that the file had when it was uploaded.
	var takeout struct {
		Description string `json:"description"`
	}
	err = json.Unmarshal([]byte(text.Body), &takeout)
	if _, otherKind := errors.AsType[*json.UnmarshalTypeError](err); err != nil && !otherKind {
		return nil, err
	}
	return []Record{{TakeoutSidecar, map[string]Text{"": {Description: clip(takeout.Description)}}}}, nil
}

// Sidecars finds the sidecars that belong to pictures. Names are slash-separated paths.
type Sidecars map[string]string // by folded name

// Add takes the name of a sidecar.
func (s Sidecars) Add(name string) { s[files.FoldName(name)] = name }

// Takeout cuts a sidecar's name to so many characters, before its copy number and .json.
const takeoutNameLength = 46

var (
	takeoutCopy = regexp.MustCompile(`\(\d+\)$`)
	takeoutEdit = regexp.MustCompile(`-(?:edited|bearbeitet|modifié|editado|ha editado|編集済み|已修改)$`)
)

// Of returns the names of a picture's sidecars, best first.
func (s Sidecars) Of(picture string) (names []string) {
	if len(s) == 0 {
		return nil
	}
	dir, base := path.Split(files.FoldName(picture))
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	candidates := []string{base + ".xmp", stem + ".xmp", base + ".supplemental-metadata.json", base + ".json", stem + ".json"}

	// Takeout calls the sidecar of a(1).jpg a.jpg(1).json, and gives a-edited.jpg none of its own.
	copyNumber := takeoutCopy.FindString(stem)
	original := takeoutEdit.ReplaceAllString(strings.TrimSuffix(stem, copyNumber), "") + ext
	for _, name := range []string{original + ".supplemental-metadata", original} {
		candidates = append(candidates, fmt.Sprintf("%s%s.json", name, copyNumber), fmt.Sprintf("%.*s%s.json", takeoutNameLength, name, copyNumber))
	}
	for _, candidate := range candidates {
		if name, ok := s[dir+candidate]; ok && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
