package sheet

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/files"
)

// A sheet that staff download has a fingerprint of each row: a digest of each of its fields, and last one of the
// exhibit and the picture that it is for. So the kiosk can tell which cells have been edited, however old the sheet is.

var fingerprintColumn = column{field: fingerprintField}

// ownerEntry is the name of that last digest.
const ownerEntry = "for"

// fingerprint has the digests by the fields' headings.
type fingerprint map[string]string

// digest is "" for an empty text.
func digest(text string) string {
	if text == "" {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text)))
}

func ownerDigest(exhibit, name string) string { return digest(exhibit + "/" + plain.Text(name)) }

func (r Record) orderDigest() string { return digest(strconv.FormatFloat(r.Order, 'f', -1, 64)) }

func (r Record) hidingDigest() string { return digest(strconv.FormatBool(r.Hidden)) }

func (r NamedRecord) fingerprint(exhibit string) string {
	entries := []string{orderField + ":" + r.orderDigest(), hiddenField + ":" + r.hidingDigest()}
	for field, value := range r.Values {
		entries = append(entries, field.String()+":"+digest(value))
	}
	slices.Sort(entries)
	return strings.Join(entries, " ") + " " + ownerEntry + ":" + ownerDigest(exhibit, r.Name)
}

// fingerprintOf reports false for a row that was not downloaded from this exhibit for the picture that it names.
func (r *reader) fingerprintOf(e entry) (fingerprint, bool) {
	if r.all.Exhibit == "" || !r.has(fingerprintColumn) {
		return nil, false
	}
	sent := fingerprint{}
	for entry := range strings.FieldsSeq(r.cell(e.cells, fingerprintColumn)) {
		name, digest, _ := strings.Cut(entry, ":")
		sent[name] = digest
	}
	return sent, sent[ownerEntry] == ownerDigest(r.all.Exhibit, r.cell(e.cells, fileColumn))
}

func (r *reader) isReturned(e entry) bool {
	_, isReturned := r.fingerprintOf(e)
	return isReturned
}

// Returned is a downloaded row that has been sent back. Its Fields leave out those whose cells have mistakes.
type Returned struct {
	*Row
	// HidingIsEdited and OrderIsEdited are as IsEdited.
	HidingIsEdited, OrderIsEdited bool

	sent fingerprint
	// expectsDetails is set if its workbook has a worksheet of them, so that none there means none.
	expectsDetails bool
}

// IsEdited reports whether one of its Fields differs from what was downloaded.
func (r *Returned) IsEdited(field exhibit.Field) bool {
	return digest(r.Values[field]) != r.sent[field.String()]
}

func (r *reader) takeBack(p *picture, e entry, row *Row, sent fingerprint) {
	row.Sheet = r.Sheet
	row.Fields = slices.DeleteFunc(slices.Clone(row.Fields), func(field exhibit.Field) bool {
		hasOwnColumn := r.has(column{string(field.Name), field.Language})
		return !hasOwnColumn && row.Values[field] == ""
	})
	returned := &Returned{Row: row, sent: sent}
	returned.HidingIsEdited = (row.Hidden || row.Shows) && row.hidingDigest() != sent[hiddenField]
	for at, c := range r.columns {
		text := r.textAt(e.line, at)
		isSound := !c.isOfRecord() || newRecordBuilder().set(c, text) == nil && !strings.ContainsRune(text, files.Replacement)
		if !isSound {
			row.Fields = slices.DeleteFunc(row.Fields, func(field exhibit.Field) bool { return field == c.labelField() })
		} else if c.field == orderField {
			returned.OrderIsEdited = row.orderDigest() != sent[orderField]
		}
	}
	r.all.labels.Returned[p.name] = returned
}

// passOverReturned is for a row whose picture has been deleted or renamed since, or has another row.
func (r *reader) passOverReturned(e entry, matches []*picture, err error) {
	if len(matches) == 0 {
		r.countUnmatched(e)
	} else {
		r.mistake(e.number, err)
	}
}

func (r *reader) expectDetailsBack() {
	for _, returned := range r.all.labels.Returned {
		returned.expectsDetails = returned.expectsDetails || returned.Sheet == r.Sheet
	}
}
