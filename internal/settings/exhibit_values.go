package settings

import "maps"

// WithValues returns an ExhibitFile like data with some values changed, by key. Comments and lines with mistakes are dropped.
func WithValues(data []byte, changes map[string]string) []byte {
	s, _ := ParseExhibit(data)
	texts := s.textsFrom(ExhibitFile)
	maps.Copy(texts, changes)
	return encode(texts)
}

// ForExhibit returns the settings of another exhibit on this kiosk, given its folder and its ExhibitFile.
// A key that only the present exhibit's file sets goes back to its default.
func (s Settings) ForExhibit(dir string, data []byte) Settings {
	other, _ := ParseExhibit(data)
	own := other.textsFrom(ExhibitFile)
	present := s.textsFrom(s.inPictures(ExhibitFile))
	var inherited []Value
	for name, v := range s.values {
		_, overridden := own[name]
		_, leaves := present[name]
		if v.Source.Flag || !overridden && !leaves {
			inherited = append(inherited, v)
		}
	}
	other, _ = other.With(inherited) // they are in force, so they are right
	other.Pictures = dir
	return other
}
