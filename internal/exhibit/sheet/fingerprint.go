package sheet

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// A sheet that staff download has a fingerprint of each row: a digest of each of its fields, and last one of the
// exhibit and the picture that it is for. So the kiosk can tell which cells have been edited, however old the sheet is.

var fingerprintColumn = column{field: fingerprintField}

// The entries that are not of a field. partEntry goes before the heading of a part of the credit.
const ownerEntry, sizeEntry, downloadEntry, partEntry = "for", "size", "at", "part."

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

func (r Record) orderText() string { return strconv.FormatFloat(r.Order, 'f', -1, 64) }

func (r Record) hidingDigest() string { return digest(strconv.FormatBool(r.Hidden)) }

func (r NamedRecord) fingerprint(d Download) string {
	entries := []string{orderField + ":" + r.orderText(), hiddenField + ":" + r.hidingDigest()}
	for field, value := range r.Values {
		entries = append(entries, field.String()+":"+digest(value))
	}
	for field, part := range r.creditCells() {
		if part != "" {
			entries = append(entries, partEntry+field+":"+digest(part))
		}
	}
	slices.Sort(entries)
	return fmt.Sprintf("%s %s:%d %s:%d %s:%s", strings.Join(entries, " "), sizeEntry, r.Size, downloadEntry, d.At, ownerEntry, ownerDigest(d.Exhibit, r.Name))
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

// Had reports whether a field was downloaded with a value.
func (r *Returned) Had(field exhibit.Field, value string) bool {
	return digest(value) == r.sent[field.String()]
}

// IsOf is false if the picture has been replaced by a file of another size.
func (r *Returned) IsOf(size int64) bool { return r.sent[sizeEntry] == strconv.FormatInt(size, 10) }

// WasRaised reports whether its order is higher than it was.
func (r *Returned) WasRaised() bool {
	was, _ := strconv.ParseFloat(r.sent[orderField], 64)
	return r.Order > was
}

// Receipt stands for one edit in one download, however often that is sent.
func (r *Returned) Receipt(field exhibit.Field, value string) string {
	return digest(r.sent[downloadEntry] + " " + field.String() + " " + value)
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
			returned.OrderIsEdited = row.orderText() != sent[orderField]
		}
	}
	r.checkCreditColumns(e, returned)
	r.all.labels.Returned[p.name] = returned
}

// checkCreditColumns leaves a credit as it is if a column with a part of it has been deleted.
func (r *reader) checkCreditColumns(e entry, returned *Returned) {
	missing, isEdited := "", false
	for _, field := range slices.Sorted(maps.Keys(returned.creditCells())) {
		sent := returned.sent[partEntry+field]
		if c := (column{field: field}); r.has(c) {
			isEdited = isEdited || digest(plain.FromHTML(r.cell(e.cells, c))) != sent
		} else if sent != "" {
			missing = field
		}
	}
	if missing != "" {
		returned.Fields = slices.DeleteFunc(returned.Fields, func(field exhibit.Field) bool { return field == creditValue })
	}
	if missing != "" && isEdited {
		r.mistake(e.number, phrase.Errorf("the credit is not changed, since the column %q has been deleted", missing))
	}
}

// passOverReturned is for a row whose picture has been deleted or renamed since, or has another row.
func (r *reader) passOverReturned(e entry, matches []*picture, err error) {
	sent, _ := r.fingerprintOf(e)
	isNewlyHidden := r.asksToHide(e.line) && sent[hiddenField] != Record{Hidden: true}.hidingDigest()
	if len(matches) == 0 && !isNewlyHidden {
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
