package metadata

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/files"
)

var (
	// Only a machine puts the time of day, or a long hexadecimal number, in a name.
	machineMade = regexp.MustCompile(`(?i)\d{4}-?\d\d-?\d\d\D{1,10}\d\d?[.:_ -]?\d\d[.:_ -]?\d\d|(?:19|20)\d{12}|[\da-f]{8}-[\da-f]{4}-|[\da-f]{16}`)
	// A camera's counter, or a number that is there to sort by.
	counter = regexp.MustCompile(`(?i)^(?:_?(?:img|dsc[nf]?)[_ -]?\d+[ _-]+|0\d+[ _.-]+|\d\d?(?:_|\. | - ))`)
	// What a file manager adds to a second file of one name.
	copyMark = regexp.MustCompile(`(?i)(?: \(\d\d?\)| - copy| copy(?: \d+)?)+$`)

	machineWords = strings.Fields(`img image dsc dscn dscf pxl mvimg dji gopr imgp cimg sam pict pic picture photo foto
		pano burst cover hdr raw scan scanned screenshot screen shot capture whatsapp untitled unnamed download file
		fullsizerender edit edited copy final jpg jpeg png tif tiff bild unbenannt imagen imagem immagine afbeelding zdjęcie
		图片 圖片 照片 截图 屏幕截图 未命名 画像 写真 無題 スクリーンショット 사진 이미지 스크린샷 фото изображение скан снимок صورة`)
)

// TitleFromName returns the title that a person wrote in a file's name, or "" if a machine chose it.
func TitleFromName(name string) string {
	if !utf8.ValidString(name) || strings.ContainsRune(name, files.Replacement) {
		return ""
	}
	title := TrimExtension(plain.Text(path.Base(name)))
	title = copyMark.ReplaceAllString(title, "")
	if machineMade.MatchString(title) || isMachineName(title) {
		return ""
	}
	title = counter.ReplaceAllString(title, "")
	title = restoreSpaces(strings.ReplaceAll(title, "%20", " "))
	if !hasWord(title) {
		return ""
	}
	first, size := utf8.DecodeRuneInString(title)
	return norm.NFC.String(string(unicode.ToTitle(first)) + title[size:])
}

// restoreSpaces replaces the underscores and hyphens that stand for spaces.
func restoreSpaces(title string) string {
	runes := []rune(title)
	hasSpaces := strings.Contains(title, " ")
	hasUnderscores := strings.Contains(title, "_")
	for i, r := range runes {
		between := func(is func(rune) bool) bool { return i > 0 && i+1 < len(runes) && is(runes[i-1]) && is(runes[i+1]) }
		hyphenIsMeant := hasSpaces || between(unicode.IsDigit) || (hasUnderscores && between(unicode.IsLetter))
		if r == '_' || (r == '-' && !hyphenIsMeant) {
			runes[i] = ' '
		}
	}
	return plain.OneLine(string(runes))
}

// isWord tells a word from a number, a camera's prefix or a code such as DP1234 or SK.
func isWord(word string) bool {
	letters := strings.TrimRight(word, "0123456789")
	switch {
	case slices.Contains(machineWords, strings.ToLower(letters)):
		return false
	case strings.ContainsFunc(letters, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }):
		return true
	case strings.ContainsFunc(letters, unicode.IsNumber):
		return false
	}
	endsInDigits := letters != word
	if letters == strings.ToUpper(letters) {
		return len(letters) > 2 && !endsInDigits
	}
	if endsInDigits {
		return len(letters) > 2
	}
	return len(letters) >= 2
}
