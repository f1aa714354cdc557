package exhibit

import (
	"encoding/json"
	"strings"
)

// FieldName is one thing that can be said of a picture.
type FieldName string

// The fields of a picture's label. The first six have a value in each language.
const (
	FieldTitle       FieldName = "title"
	FieldCredit      FieldName = "credit"
	FieldDescription FieldName = "description"
	FieldWhere       FieldName = "where"
	FieldLink        FieldName = "link"
	FieldAlt         FieldName = "alt"
	FieldCrop        FieldName = "crop"    // as ParseCrop reads it
	FieldDetails     FieldName = "details" // all of them, as EncodeDetails writes them
)

// CaptionFields are those of a Caption.
var CaptionFields = []FieldName{FieldTitle, FieldCredit, FieldDescription, FieldWhere, FieldLink, FieldAlt}

// Field is a FieldName in one language.
type Field struct {
	Name FieldName
	// Language is "" for the exhibit's own.
	Language string
}

// String names it as a sheet names its column, such as title_ja.
func (f Field) String() string { return strings.TrimSuffix(string(f.Name)+"_"+f.Language, "_") }

// ParseField reverses String.
func ParseField(text string) Field {
	name, language, _ := strings.Cut(text, "_")
	return Field{FieldName(name), language}
}

// MarshalText lets it be a key in JSON.
func (f Field) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reverses MarshalText.
func (f *Field) UnmarshalText(text []byte) error {
	*f = ParseField(string(text))
	return nil
}

// Values is a label as text, so that every field can be compared, overruled and stored in the same way. An empty field is left out.
type Values map[Field]string

// Set takes an empty value too.
func (v Values) Set(field Field, value string) {
	if value == "" {
		delete(v, field)
	} else {
		v[field] = value
	}
}

// Values returns the fields that are not empty.
func (c Captions) Values() Values {
	values := Values{}
	for language, caption := range c {
		for _, name := range CaptionFields {
			values.Set(Field{name, language}, *caption.text(name))
		}
	}
	return values
}

// Captions has an entry for the exhibit's own language, even if that is empty.
func (v Values) Captions() Captions {
	captions := Captions{"": {}}
	for field, value := range v {
		caption := captions[field.Language]
		if text := caption.text(field.Name); text != nil {
			*text = value
			captions[field.Language] = caption
		}
	}
	return captions
}

// text is nil for a field that is no part of a Caption.
func (c *Caption) text(name FieldName) *string {
	switch name {
	case FieldTitle:
		return &c.Title
	case FieldCredit:
		return &c.Credit
	case FieldDescription:
		return &c.Description
	case FieldWhere:
		return &c.Where
	case FieldLink:
		return &c.Link
	case FieldAlt:
		return &c.Alt
	}
	return nil
}

// Crop is Unset if there is none.
func (v Values) Crop() Crop {
	crop, _ := ParseCrop(v[Field{Name: FieldCrop}]) // it was checked when it was set
	return crop
}

// encodedDetail is a Detail in JSON.
type encodedDetail struct {
	X     Percent `json:"x"`
	Y     Percent `json:"y"`
	Texts Values  `json:"texts"`
}

// EncodeDetails gives the same text for the same details, and "" for none.
func EncodeDetails(details []Detail) string {
	if len(details) == 0 {
		return ""
	}
	var encoded []encodedDetail
	for _, d := range details {
		encoded = append(encoded, encodedDetail{d.X, d.Y, d.Captions.Values()})
	}
	text, _ := json.Marshal(encoded) // which fails only for a number that is not finite
	return string(text)
}

// Details reverses EncodeDetails.
func (v Values) Details() (details []Detail) {
	text := v[Field{Name: FieldDetails}]
	if text == "" {
		return nil
	}
	var encoded []encodedDetail
	_ = json.Unmarshal([]byte(text), &encoded)
	for _, e := range encoded {
		details = append(details, Detail{Spot: Spot{e.X, e.Y}, Captions: e.Texts.Captions()})
	}
	return details
}

// Origin is where the value of a picture's field comes from.
type Origin struct {
	Kind OriginKind
	// Sheet names the one that it is from, if any.
	Sheet    string
	Imported bool
	// Unedited is the value that handing the field back would give.
	Unedited string
}

// OriginKind is zero for a field of which nothing is said.
type OriginKind uint8

// The kinds.
const (
	FromName OriginKind = iota + 1
	FromMetadata
	FromSheet
	FromStaff
	// LeftOver is for a cell that is not used, because it was written for a picture that has been deleted.
	LeftOver
)

// CanHandBack reports whether staff's doing stands between the field and the sheets.
func (o Origin) CanHandBack() bool { return o.Kind == FromStaff || o.Kind == LeftOver }
