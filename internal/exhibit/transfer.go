package exhibit

// ImportMode says what an import does with the pictures that are already there.
type ImportMode int

// The modes.
const (
	Merge ImportMode = iota
	Replace
)

// Progress hears how many bytes of a copy are done.
type Progress func(done, total int64)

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
