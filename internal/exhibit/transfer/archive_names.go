package transfer

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/sheet"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// decodeNames makes an archive's names Unicode, and returns the code page that it read them in, if any.
// That is the captions_encoding of the archive's own settings, or else the kiosk's.
func decodeNames(archive *zip.Reader, codePage files.CodePage) *files.CodePage {
	var unmarked []*zip.File
	for _, entry := range archive.File {
		if name, ok := unicodePath(entry); ok {
			entry.Name = name
		} else if entry.NonUTF8 {
			unmarked = append(unmarked, entry)
		}
	}
	// A Mac does not mark its UTF-8. Some names in a code page pass for it, so one that does not decides for all.
	if !slices.ContainsFunc(unmarked, func(entry *zip.File) bool { return !utf8.ValidString(entry.Name) }) {
		return nil
	}
	if own, ok := ownSettings(archive); ok {
		codePage = own.CodePage()
	}
	for _, entry := range unmarked {
		entry.Name = codePage.DecodeZipName(entry.Name)
	}
	return &codePage
}

// unicodePath returns the UTF-8 name that 7-Zip, WinZip and WinRAR may keep beside the other.
func unicodePath(entry *zip.File) (string, bool) {
	// The field has an ID and a length of two bytes each, a version byte, the other name's checksum, and the name.
	const id, nameAt = 0x7075, 5
	for extra := entry.Extra; len(extra) >= 4; {
		end := min(len(extra), 4+int(binary.LittleEndian.Uint16(extra[2:])))
		field := extra[4:end]
		if binary.LittleEndian.Uint16(extra) == id && len(field) > nameAt {
			current := binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name))
			return string(field[nameAt:]), current && utf8.Valid(field[nameAt:])
		}
		extra = extra[end:]
	}
	return "", false
}

// ownSettings reads the settings at the top of an archive, or of a folder there.
// It does not use the archive as an fs.FS, which would fix the names as they are now.
func ownSettings(archive *zip.Reader) (settings.Settings, bool) {
	for _, entry := range archive.File {
		if strings.Count(entry.Name, "/") > 1 || !strings.EqualFold(path.Base(entry.Name), settings.ExhibitFile) {
			continue
		}
		file, err := entry.Open()
		if err != nil {
			break // the import reports it
		}
		toml, _ := io.ReadAll(io.LimitReader(file, maxSettings))
		_ = file.Close()
		own, _ := settings.ParseExhibit(toml)
		return own, true
	}
	return settings.Settings{}, false
}

// checkNames fails if a row and a picture have probably missed each other by the code page, as the row may hide the picture.
// The row may be one of the exhibit that is kept.
func (archive Archive) checkNames(a *assembly) error {
	rows := slices.Sorted(maps.Keys(waitingIn(a.offered)))
	if a.Request.Mode != exhibit.Replace {
		rows = slices.AppendSeq(rows, maps.Keys(waitingIn(a.present)))
	}
	hasRow := func(name string) bool { return len(a.offered.Sheets.Rows[name]) > 0 }
	pictures := slices.DeleteFunc(a.names(pictureRole), hasRow)
	rows = slices.DeleteFunc(rows, isASCII)
	pictures = slices.DeleteFunc(pictures, isASCII)
	if len(rows) == 0 || len(pictures) == 0 {
		return nil
	}
	return phrase.Errorf("the archive's file names are not Unicode. Read for %v, they leave %v with no picture, such as %q, and %v with no row, such as %q. Under Settings, set “Letters in older files” to the language of the computer that made it, and try again",
		archive.codePage, phrase.Count(len(rows), "%d row", "%d rows"), suggest.Clip(sheet.Given(rows[0])), phrase.Count(len(pictures), "%d picture", "%d pictures"), suggest.Clip(pictures[0]))
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
