package staff

import (
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/words/phrase"
)

type (
	// Sheet is one of captions, as it was read.
	Sheet = sheet.Sheet
	// Column is one of a Sheet's.
	Column = sheet.Column
	// Role is what a Column is for.
	Role = sheet.Role
)

var roleNames = map[sheet.Role]phrase.Phrase{
	sheet.FileRole: phrase.New("Picture"), "title": phrase.New("Title"), "artist": phrase.New("Maker"), "artist_prefix": phrase.New("Before the maker’s name"),
	"artist_suffix": phrase.New("After the maker’s name"), "artist_role": phrase.New("Maker’s role"),
	"artist_attribution": phrase.New("Attribution"), "date_prefix": phrase.New("Before the date"),
	"date": phrase.New("Date"), "date_from": phrase.New("Earliest date"), "date_to": phrase.New("Latest date"),
	"medium": phrase.New("Medium or material"), "credit": phrase.New("Credit"), "whole_credit": phrase.New("Credit"), "copyright": phrase.New("Copyright"), "rights": phrase.New("Rights"),
	"description": phrase.New("Description"), "hidden": phrase.New("Hide if it says yes"), "public": phrase.New("Hide if it says no"),
	"where": phrase.New("Where to find it"), "link": phrase.New("Link"), "alt": phrase.New("Spoken description"), "order": phrase.New("Order"), "crop": phrase.New("Crop"),
}

// RoleName is what staff know a Role as.
func RoleName(role sheet.Role) phrase.Phrase {
	own, language := role.Split()
	if language != "" {
		return phrase.New("%v (%s)", roleNames[own], language)
	}
	return roleNames[own]
}

// Assignment is a Role, and the column that has it. That has no Heading if there is none.
type Assignment struct {
	Role   sheet.Role
	Column sheet.Column
}

// IsProminent is true of one that has something to show, or that staff should think about for any sheet.
func (a Assignment) IsProminent() bool { return a.Column.Sample != "" || a.Role.IsUsual() }

// Assignments lists the Roles that staff can give a sheet's columns, in an exhibit with some languages besides its first.
func Assignments(s *sheet.Sheet, translations []string) (all []Assignment) {
	roles := slices.Clone(sheet.Roles)
	for _, tag := range translations {
		key, _ := sheet.LanguageKey(tag)
		for _, name := range []exhibit.FieldName{exhibit.FieldTitle, exhibit.FieldDescription} {
			roles = append(roles, sheet.Role(exhibit.Field{Name: name, Language: key}.String()))
		}
	}
	for _, c := range s.Columns {
		roles = append(roles, c.Role)
	}
	var others []Assignment
	for i, role := range roles {
		if own, _ := role.Split(); roleNames[own].IsZero() || slices.Index(roles, role) < i {
			continue
		}
		a := Assignment{Role: role}
		if at := slices.IndexFunc(s.Columns, func(c sheet.Column) bool { return c.Role == role }); at >= 0 {
			a.Column = s.Columns[at]
		}
		if a.IsProminent() {
			all = append(all, a)
		} else {
			others = append(others, a)
		}
	}
	return append(all, others...)
}

// CodePage is one that Excel saves in, with the languages that it is for.
type CodePage struct {
	Name  string
	Label phrase.Phrase
}

// CodePages are those that staff are offered.
var CodePages = []CodePage{
	{"windows-1252", phrase.New("Western European")}, {"windows-1250", phrase.New("Central European")},
	{"windows-1251", phrase.New("Cyrillic")}, {"windows-1253", phrase.New("Greek")},
	{"windows-1254", phrase.New("Turkish")}, {"windows-1255", phrase.New("Hebrew")},
	{"windows-1256", phrase.New("Arabic")}, {"windows-1257", phrase.New("Baltic")},
	{"windows-1258", phrase.New("Vietnamese")}, {"windows-874", phrase.New("Thai")},
	{"shift_jis", phrase.New("Japanese")}, {"gbk", phrase.New("Chinese")},
	{"big5", phrase.New("Traditional Chinese")}, {"euc-kr", phrase.New("Korean")}, {"macintosh", phrase.New("Older Macs")},
}

// CodePageName is what staff know one as.
func CodePageName(name string) phrase.Phrase {
	if i := slices.IndexFunc(CodePages, func(c CodePage) bool { return c.Name == name }); i >= 0 {
		return phrase.New("%v (%s)", CodePages[i].Label, name)
	}
	return phrase.New("%s", name)
}
