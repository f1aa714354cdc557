package settings

import (
	"puzzlekiosk/internal/files"
)

// ExhibitTOML returns every setting of the exhibit, as an ExhibitFile.
func (s Settings) ExhibitTOML() []byte {
	texts := map[string]string{}
	for _, key := range s.AllKeys() {
		v := s.Value(key)
		if Exhibit.check(v) == nil {
			texts[key.Name] = v.Text
		}
	}
	return encode(texts)
}

// ParseExhibit returns the defaults with an ExhibitFile applied, by the same rules as a Store's.
func ParseExhibit(data []byte) (Settings, []Problem) {
	text, err := files.DecodeText(data, files.Windows1252)
	if len(data) > maxFileBytes {
		err = files.TooLarge(maxFileBytes)
	}
	if err != nil {
		return Defaults(), []Problem{{Source{File: ExhibitFile}, err}}
	}
	values, malformed := parse(text.Body, ExhibitFile)
	s, wrong := Defaults().withScope(Exhibit, values)
	return s, byLine(malformed, wrong)
}

// MachineTexts returns the values that somebody has given to the machine's settings, and that staff could, by key.
func (s Settings) MachineTexts() map[string]string {
	texts := map[string]string{}
	for _, key := range s.AllKeys() {
		if v := s.Value(key); s.IsSet(key.Name) && Machine.check(v) == nil {
			texts[key.Name] = v.Text
		}
	}
	return texts
}
