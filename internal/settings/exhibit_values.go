package settings

import (
	"maps"

	"puzzlekiosk/internal/files"
)

// WithValues returns an ExhibitFile like data with some values changed, by key. Comments and lines with mistakes are dropped.
func WithValues(data []byte, changes map[string]string) []byte {
	texts := exhibitTexts(data)
	maps.Copy(texts, changes)
	return encode(texts)
}

// exhibitTexts returns the sound values of an ExhibitFile, by key. An empty title is one, since it may override kiosk.toml's.
func exhibitTexts(data []byte) map[string]string {
	texts := map[string]string{}
	text, _ := files.DecodeText(data, files.Windows1252) // what is not text has no values
	values, _ := parse(text.Body, ExhibitFile)
	for _, v := range values {
		if key, err := FindKey(v.Key); err == nil && IsTitleKey(key.Name) {
			texts[key.Name] = v.Text
		}
	}
	s, _ := ParseExhibit(data)
	maps.Copy(texts, s.textsFrom(ExhibitFile))
	return texts
}

// ForExhibit returns the settings of another exhibit on this kiosk, given its folder and its ExhibitFile.
// A key that only the present exhibit's file sets goes back to what kiosk.toml says, or its default.
func (s Settings) ForExhibit(dir string, data []byte) Settings {
	other, _ := ParseExhibit(data)
	own := exhibitTexts(data)
	present := s.textsFrom(s.inPictures(ExhibitFile))
	var inherited []Value
	for name, v := range s.values {
		_, overridden := own[name]
		if _, leaves := present[name]; leaves {
			v = s.beneath[name]
		}
		if v.Source.Flag || !overridden && v.Key != "" {
			inherited = append(inherited, v)
		}
	}
	other, _ = other.With(inherited) // they are in force, so they are right
	other.Pictures = dir
	return other
}
