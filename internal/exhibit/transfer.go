package exhibit

// ImportMode says what an import does with the pictures that are already there.
type ImportMode int

// The modes.
const (
	// Add adds the source's pictures and sheets, and leaves the settings, logo, font and languages alone.
	Add ImportMode = iota
	// AddWithSettings takes those too, if the source has settings.
	AddWithSettings
	// Replace makes the source an exhibit of its own, and puts that on show.
	Replace
	// New is Replace, but leaves the exhibit on show where it is.
	New
)

// Adds reports whether the mode adds to an exhibit, rather than making one.
func (m ImportMode) Adds() bool { return m == Add || m == AddWithSettings }

// Progress hears how many bytes of a copy are done.
type Progress func(done, total int64)

// Contents is what a stick, a folder or an archive holds.
type Contents struct {
	// Others are the files that are left behind, not counting clutter.
	Pictures, Others int
	// Damaged counts those of the Others that have a picture's name.
	Damaged int
	// Bytes is the size of what would be copied.
	Bytes              int64
	Captions, Settings bool
	// Folder is the one that is taken for the exhibit, or "." for the whole source.
	Folder string
	// Names are those of the first few pictures.
	Names []string
}

// Importable reports whether an import has anything to take. Settings will do
// without pictures, as in the backup of an exhibit that shows the bundled ones, and so will captions that are added.
func (c Contents) Importable(mode ImportMode) bool {
	if c.Pictures > 0 {
		return true
	}
	return c.Damaged == 0 && (c.Settings && mode != Add || c.Captions && mode.Adds())
}
