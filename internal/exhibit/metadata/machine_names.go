package metadata

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// A name gives no title only if nothing is left of it but codes. Each rule here needs
// a code beside its word, so that "Web", "The Master" and "NASA 1969" stay titles.

var (
	pictureExtensions = strings.Fields(".jpg .jpeg .jpe .jfif .mpo .png .tif .tiff .ptif .webp .heic .heif .hif .avif .gif .bmp .jp2 .jpx .jpf .j2k .j2c .jxl")

	// What editors, websites and imaging studios add for each version of one picture.
	versionSuffix = regexp.MustCompile(`(?i)(?:[_.~-]+(?:scaled|rotated|original|orig|enhanced|nr|sr|hdr|pano|edit|edited|bearbeitet|modifié|editado|` +
		`crop|cropped|retouched|resized|compressed|optimi[sz]ed|converted|min|web|print|master|access|derivative|preview|thumb|thumbnail|` +
		`small|medium|large|full|max|hi|lo|high|low|res|hires|lores|highres|lowres|srgb|rgb|cmyk|bw|recto|verso|front|back|` +
		`final|copy|dxo|mp|v\d|\d+x\d+|\d+(?:px|dpi|ppi)|e\d{10,}))+$`)

	// Apps and picture libraries, whose names come with a long number.
	appName = regexp.MustCompile(`(?i)^(?:snapchat|mmexport|wx_camera|wechatimg|microsoftteams|kakaotalk|received|fb_img|messenger(?:_creation)?|signal|telegram|` +
		`viber|line_album|inshot|picsart|photoroom|lrm_export|vlcsnap|instagram|tumblr|flickr|shutterstock|istock(?:photo)?|getty(?:images)?|` +
		`adobestock|depositphotos|dreamstime|fotolia|alamy|bigstock|123rf|stock[_-]photo)(?:[_ -]+(?:photo|image|img|[smlx]{1,3}))*[_ -]*(?:\d{5}|\d{4}-\d\d-\d\d[_-])[\w-]*$` +
		`|^pexels-[\w-]*\d{4}\d*$|-[\w-]{11}-unsplash$|^\d{8,}_[\da-f]{10}(?:_\w+)?$|^LC-[A-Z]+\d*-[\w-]*\d$`)

	// A register's word and a number, as in OBJ_000123.
	registerCode = regexp.MustCompile(`(?i)^(?:obj|object|inv|acc|ref|neg|asset|item|media|record|scan|id|mid)[_.-]*(?:no|nr|id)?[_.-]*(\d{3}[\d_.-]*)[a-z]?$`)
	// An app's own word or two, in any script, and a number that is as long as a timestamp.
	stamped = regexp.MustCompile(`^(?:[\pL\pM]+[_ .-]*){0,2}\d{10}[\w-]*$`)
	// An institution's initials, and then only numbers and a few letters.
	catalogueCode = regexp.MustCompile(`^\p{Lu}[\p{Ll}&]?\p{Lu}{1,5}[_ .-]+((?:(?:\p{Lu}{1,3}|\p{Ll}{1,2}|\pL*\d[\pL\d]*)(?:[_ .,-]+|$))+)$`)
	// spacedNumber is how people write the name of an engine or a squadron, as in LNER 4472.
	spacedNumber = regexp.MustCompile(`^\pL+(?: [1-9]\d{0,3})+$`)
	// years are one or a span, or a count, which follow initials in a title too.
	years       = regexp.MustCompile(`^(?:\p{Lu}+[_ ])*(?:\d{1,3}|(?:1\d|20)\d\ds?(?:-(?:1\d|20)?\d\d)?)$`)
	year        = regexp.MustCompile(`^(?:1\d|20)\d\d$`)
	sortNumber  = regexp.MustCompile(`^\d{1,3}$`)
	dateLayouts = []string{"2006.01.02", "2.1.2006", "1.2.2006", "20060102", time.DateOnly}
)

// TrimExtension removes a picture's extension, or several, and no other.
func TrimExtension(name string) string {
	for slices.Contains(pictureExtensions, strings.ToLower(path.Ext(name))) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// TrimVersionSuffixes removes endings such as _web and -scaled from a name without its extension.
func TrimVersionSuffixes(stem string) string { return versionSuffix.ReplaceAllString(stem, "") }

// IsIIIFName reports whether a name is the one that every picture has on an IIIF server.
func IsIIIFName(stem string) bool { return stem == "default" || stem == "native" }

// isMachineName reports whether a name without its extension is only an app's, a camera's or a catalogue's code.
func isMachineName(stem string) bool {
	if IsIIIFName(stem) {
		return true
	}
	if !strings.ContainsFunc(stem, unicode.IsDigit) && !strings.HasSuffix(stem, "-unsplash") {
		return false
	}
	code := TrimVersionSuffixes(stem)
	if appName.MatchString(code) || stamped.MatchString(code) {
		return true
	}
	if match := registerCode.FindStringSubmatch(code); match != nil {
		return !year.MatchString(match[1])
	}
	if match := catalogueCode.FindStringSubmatch(code); match != nil {
		return !isDate(match[1]) && !years.MatchString(match[1]) && !spacedNumber.MatchString(code)
	}
	// After a year or a number to sort by, as in 02_master, the word is the title.
	return code != stem && !year.MatchString(code) && !sortNumber.MatchString(code) && !isDate(strings.ReplaceAll(code, "-", "")) && !hasWord(code)
}

func isDate(text string) bool {
	return slices.ContainsFunc(dateLayouts, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}

func hasWord(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return slices.ContainsFunc(words, isWord)
}
