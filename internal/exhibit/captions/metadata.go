package captions

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/metadata"
	"puzzlekiosk/internal/lang"
)

// boilerplate matches what cameras, scanners and editors write where a caption belongs.
var boilerplate = regexp.MustCompile(`(?i)^(?:` + strings.Join([]string{
	`.{0,30}digital ?camera.{0,12}|(?:sony|minolta|samsung) [cd]sc|samsung|samsung camera pictures|kodak digital still camera|digicam`,
	`exif_jpeg_\w+|dcim[\\/].*|<\w+ \w+.*>|_cuva|cof|dav|mde|sdr|edf|fbt|ptr|rhdr|qrf|oznor?|smart|hdrpl|jhk`,
	`default|untitled(?:[ -]?\d+)|unknown|none|null|n/a|image|picture|photo|my beautiful picture|screenshot|description|title|caption`,
	`picasa.{0,5}|adobe photoshop.*|created with gimp|lead technologies.*|intel\(r\) jpeg library.*|file written by adobe.*|apple ?mark`,
	`(?:processed|made|created|edited|shot) (?:with|using|in|by) (?:vsco|snapseed|moldiv|repix|prisma|picsart|lightroom|camscanner|dxo|focos).*`,
	`scanned (?:with|by) camscanner|acd systems digital imaging|creator: gd-jpeg.*|maker:\w,date:.*`,
	`(?:copyright|©|\(c\))[ ,]*\d{0,4}|[^\pL\pN]*`,
}, "|") + `)$`)

// fromMetadata returns the captions in a picture's records, and the source of the best that has any.
// Each field comes from the best record that has it.
func fromMetadata(name string, records []metadata.Record) (map[string]exhibit.Caption, metadata.Source) {
	captions := map[string]exhibit.Caption{}
	var source metadata.Source
	for _, record := range records {
		for code, text := range record.Texts {
			language, err := metadataLanguage(code)
			found := captionOf(name, text)
			if err != nil || found == (exhibit.Caption{}) {
				continue
			}
			source = cmp.Or(source, record.Source)
			better := captions[language]
			captions[language] = exhibit.Caption{
				Title: cmp.Or(better.Title, found.Title), Credit: cmp.Or(better.Credit, found.Credit), Description: cmp.Or(better.Description, found.Description),
			}
		}
	}
	// Editors repeat the default under its own language.
	maps.DeleteFunc(captions, func(language string, c exhibit.Caption) bool { return language != "" && repeats(c, captions[""]) })
	return captions, source
}

func metadataLanguage(code string) (string, error) {
	if code == "" {
		return "", nil
	}
	tag, err := lang.CanonicalTag(code)
	if strings.HasPrefix(tag, "zh") {
		return tag, err
	}
	base, _, _ := strings.Cut(tag, "-") // editors write fr-FR, and an exhibit offers fr
	return base, err
}

func repeats(translation, own exhibit.Caption) bool {
	same := func(a, b string) bool { return a == "" || containsWords(b, a) }
	return same(translation.Title, own.Title) && same(translation.Credit, own.Credit) && same(translation.Description, own.Description)
}

func captionOf(name string, t metadata.Text) exhibit.Caption {
	usable := func(text string) string {
		text = plainText(stripInvisible(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")))
		if text == "" || !utf8.ValidString(text) || boilerplate.MatchString(text) || isFileName(text, name) {
			return ""
		}
		return shorten(text)
	}
	parts := creditParts{artistField: oneLine(usable(t.Creator)), creditField: oneLine(usable(t.Credit)), rightsField: oneLine(usable(t.Rights))}
	if containsWords(parts[rightsField], parts[artistField]) { // as in a copyright notice
		delete(parts, artistField)
	}
	c := exhibit.Caption{Title: oneLine(cmp.Or(usable(t.Title), usable(t.Headline))), Credit: shorten(parts.join()), Description: usable(t.Description)}
	if oneLine(c.Description) == c.Title {
		c.Description = ""
	}
	return c
}

// isFileName reports whether a text only repeats a name that a machine gave the file.
func isFileName(text, name string) bool {
	if strings.Contains(text, " ") && text != trimExtension(path.Base(name)) {
		return false
	}
	hasExtension := trimExtension(text) != text
	isCode := strings.ContainsFunc(text, unicode.IsDigit) && len(text) > len("1984") && titleFromName(text) == ""
	return hasExtension || isCode && strings.ContainsFunc(text, unicode.IsLetter) || isCode && text == trimExtension(path.Base(name))
}

// shorten keeps a text within the limit of a cell. Staff cannot mend it there, as they can in a sheet.
func shorten(text string) string {
	if utf8.RuneCountInString(text) <= maxCell {
		return text
	}
	return string([]rune(text)[:maxCell-1]) + "…"
}
