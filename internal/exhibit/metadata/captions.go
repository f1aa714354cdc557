package metadata

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/plain"
	"puzzlekiosk/internal/words/visitor"
)

// boilerplate matches what cameras, scanners and editors write where a caption belongs.
// Letter case counts in the first two lines, so that "Man with a Digital Camera" and "Smart" are kept.
var boilerplate = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`[A-Z ]*DIGITAL (?:STILL )?CAMERA[A-Z0-9 ]*|(?:SONY|MINOLTA|SAMSUNG) [CD]SC|SAMSUNG(?: CAMERA PICTURES)?|DIGICAM|DCF \d\.\d`,
	`_cuva|cof|dav|mde|sdr|edf|fbt|ptr|rhdr|qrf|oznor?|nor|bst|btf|smart|hdrpl|jhk|default|image|picture|photo|title|caption|description`,
	`(?i)digital ?(?:still ?)?camera|exif_jpeg_\w+|dcim[\\/].*|<\w+ \w+.*>|untitled-\d+|unknown|none|null|n/a|my beautiful picture|screenshot`,
	`picasa[ \d.]*|adobe photoshop.*|created with gimp|lead technologies.*|intel\(r\) jpeg library.*|file written by adobe.*|apple ?mark`,
	`(?:processed|made|created|edited|shot) (?:with|using|in|by) (?:vsco|snapseed|moldiv|repix|prisma|picsart|lightroom|camscanner|dxo|focos).*`,
	`scanned (?:with|by) camscanner|acd systems digital imaging|creator: gd-jpeg.*|maker:\w,date:.*`,
	`(?:copyright|©|\(c\))[ ,]*(?:nikon corporation[ ,]*)?\d{0,4}|[^\pL\pN]*`,
}, "|") + `)$`)

// Captions returns the captions in a picture's records, and the source of the best that has any.
// Each field comes from the best record that has it.
func Captions(name string, records []Record) (exhibit.Captions, Source) {
	captions := exhibit.Captions{}
	var source Source
	for _, record := range records {
		for _, code := range slices.Sorted(maps.Keys(record.Texts)) {
			language, err := languageOf(code)
			found := captionOf(name, record.Texts[code])
			if err != nil || found == (exhibit.Caption{}) {
				continue
			}
			source = cmp.Or(source, record.Source)
			captions[language] = captions[language].Or(found)
		}
		if record.Texts[""].Artwork != (Artwork{}) { // the others know only of the photograph
			break
		}
	}
	// Editors repeat the default under its own language.
	maps.DeleteFunc(captions, func(language string, c exhibit.Caption) bool { return language != "" && repeats(c, captions[""]) })
	return captions, source
}

// IsBoilerplate reports whether a text is only what a camera or a program writes by itself.
func IsBoilerplate(text string) bool { return boilerplate.MatchString(text) }

func languageOf(code string) (string, error) {
	if code == "" {
		return "", nil
	}
	tag, err := visitor.CanonicalTag(code)
	if strings.HasPrefix(tag, "zh") {
		return tag, err
	}
	base, _, _ := strings.Cut(tag, "-") // editors write fr-FR, and an exhibit offers fr
	return base, err
}

func repeats(translation, own exhibit.Caption) bool {
	same := func(a, b string) bool { return a == "" || exhibit.SaysAlready(b, a) }
	return same(translation.Title, own.Title) && same(translation.Credit, own.Credit) && same(translation.Description, own.Description) && same(translation.Alt, own.Alt)
}

func captionOf(name string, t Text) exhibit.Caption {
	usable := func(text string) string {
		text = plain.FromHTML(plain.Paragraphs(text))
		if text == "" || !utf8.ValidString(text) || boilerplate.MatchString(text) || isFileName(text, name) {
			return ""
		}
		return shorten(text)
	}
	line := func(text string) string { return plain.OneLine(usable(text)) }
	credit := exhibit.Credit{Artist: line(t.Creator), Line: line(t.Credit), Rights: line(t.Rights)}
	if exhibit.SaysAlready(credit.Rights, credit.Artist) { // as in a copyright notice
		credit.Artist = ""
	}
	title := line(t.Title)
	if title == "" || isCode(title) {
		title = line(t.Headline)
	}
	c := exhibit.Caption{Title: title, Description: usable(t.Description), Alt: line(t.Alt)}
	if art := t.Artwork; art != (Artwork{}) { // the rest is about the photograph of it
		c.Title = cmp.Or(line(art.Title), c.Title)
		c.Description = usable(art.Description)
		if line(art.Title) == "" || line(art.Title) == title {
			c.Description = cmp.Or(c.Description, usable(t.Description))
		}
		credit.Artist = line(art.Creator)
		credit.Date = line(art.Date)
		credit.Copyright = line(art.Rights)
	}
	c.Credit = shorten(credit.String())
	if plain.OneLine(c.Description) == c.Title {
		c.Description = ""
	}
	return c
}

// isCode reports whether a title is only an agency's or a catalogue's number, which is what the IPTC standard has that field for.
func isCode(title string) bool {
	return strings.ContainsFunc(title, unicode.IsDigit) && !strings.Contains(title, " ") && !year.MatchString(title) && TitleFromName(strings.ReplaceAll(title, "/", "_")) == ""
}

// cameraName matches what an editor leaves as the title after the file has been renamed, or the name of a working file.
var cameraName = regexp.MustCompile(`(?i)^_?(?:img|mg|dsc[nf]?|pxl|dji|gopr|imgp|p\d|scan)[_-]?\d{3}\S*$|^\S+\.(?:psd|psb|dng|cr[23]|nef|arw|raf|orf|rw2)$`)

// isFileName reports whether a text is only the name of the picture's file, or of another.
func isFileName(text, name string) bool {
	isOwn := text == TrimExtension(path.Base(name)) && (TitleFromName(name) != text && strings.ContainsAny(text, "_.-0123456789"))
	isYear := len(text) == len("1984")
	return isOwn && !isYear || TrimExtension(text) != text || cameraName.MatchString(text)
}

// shorten keeps a text within the limit of a cell. Staff cannot mend it there, as they can in a sheet.
func shorten(text string) string {
	if utf8.RuneCountInString(text) <= exhibit.MaxCaption {
		return text
	}
	return string([]rune(text)[:exhibit.MaxCaption-1]) + "…"
}
