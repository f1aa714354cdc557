package sheet

import (
	"maps"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/suggest"
)

// Role is what a column is for, under the kiosk's own heading for that, such as "title_ja".
type Role string

// FileRole is that of the column which names the pictures.
const FileRole Role = fileField

// Roles are those that staff can give a column, besides translations.
var Roles = []Role{
	FileRole, titleField, artistField, prefixField, dateField, mediumField, creditField, copyrightField, rightsField, descriptionField,
	hiddenField, publicField, whereField, linkField, altField, orderField, cropField,
}

// IsUsual is true of those that staff should think about for any sheet.
func (r Role) IsUsual() bool {
	return slices.Contains([]Role{FileRole, titleField, artistField, dateField, descriptionField, rightsField, hiddenField}, r)
}

func (c column) role() Role { return Role(c.heading()) }

func (r Role) column() column { return columnOf(string(r)) }

// Split returns a translation's own Role and its language.
func (r Role) Split() (_ Role, language string) { return Role(r.column().field), r.column().language }

// Column is one of a sheet's, as it was read.
type Column struct {
	Heading string
	// Sample is from a row that names a picture, if it can be.
	Sample string
	// Role is "" if it is not used.
	Role Role
}

// Choice is what staff have said of the columns of a sheet, where the kiosk guessed wrong.
type Choice struct {
	Headings []string `json:"headings"`
	// Columns has a heading for each Role, or "" for none.
	Columns map[Role]string `json:"columns"`
}

// Choices are oldest first.
type Choices []Choice

// fits allows for a column or two that a later export has gained or lost.
func (c Choice) fits(headings []string) bool {
	own, others := foldAll(c.Headings), foldAll(headings)
	shared := 0
	for heading := range own {
		if others[heading] {
			shared++
		}
	}
	return 4*shared >= 3*max(len(own), len(others))
}

func foldAll(headings []string) map[string]bool {
	folded := map[string]bool{}
	for _, heading := range headings {
		folded[foldHeading(heading)] = true
	}
	delete(folded, "")
	return folded
}

// With returns the Choices with one more, which adds to any that was made for such a sheet.
func (all Choices) With(added Choice) Choices {
	columns := maps.Collect(maps.All(all.of(added.Headings).Columns))
	maps.DeleteFunc(columns, func(_ Role, heading string) bool {
		return heading != "" && slices.Contains(slices.Collect(maps.Values(added.Columns)), heading)
	})
	maps.Copy(columns, added.Columns)
	isSame := func(c Choice) bool { return slices.Equal(c.Headings, added.Headings) }
	return append(slices.DeleteFunc(slices.Clone(all), isSame), Choice{added.Headings, columns})
}

func (all Choices) of(headings []string) Choice {
	for _, c := range slices.Backward(all) {
		if c.fits(headings) {
			return c
		}
	}
	return Choice{}
}

const noColumn = -1

// choosing is a Choice as it applies to one header.
type choosing struct {
	// places has where each chosen column is.
	places map[Role]int
	// seen has the folded headings that staff had to choose from.
	seen map[string]bool
}

// overrules reports whether a guess is dropped. One for a column that staff have never seen stands if it hides, or has no rival.
func (c choosing) overrules(guessed column, heading string) bool {
	at, isChosen := c.places[guessed.role()]
	return isChosen && (c.seen[foldHeading(suggest.Clip(heading))] || at != noColumn && !guessed.hides())
}

// choosing is empty for a sheet that the kiosk wrote.
func (all Choices) choosing(h header) choosing {
	if len(all) == 0 || h.has(fingerprintColumn) {
		return choosing{}
	}
	headings := h.headings()
	choice := all.of(headings)
	c := choosing{map[Role]int{}, foldAll(choice.Headings)}
	for role, heading := range choice.Columns {
		at := slices.Index(headings, heading)
		if at < 0 {
			at = slices.IndexFunc(headings, func(other string) bool { return foldHeading(other) == foldHeading(heading) })
		}
		if heading == "" {
			at = noColumn
		}
		if at != noColumn || heading == "" || role != FileRole {
			c.places[role] = at
		}
	}
	return c
}

// headings returns them as staff see them.
func (h *header) headings() (all []string) {
	for _, cell := range h.cells {
		all = append(all, strings.Clone(suggest.Clip(plain.OneLine(clean(cell)))))
	}
	return all
}
