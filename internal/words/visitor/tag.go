package visitor

import (
	"strings"

	"golang.org/x/text/language"
)

// CanonicalTag returns the one spelling of a language's code that the kiosk uses, such as "pt-br" for pt_BR.
// Chinese goes by script, not by country: it is "zh" or "zh-hant".
func CanonicalTag(code string) (string, error) {
	tag, err := language.Parse(code)
	if err != nil {
		return "", err
	}
	base, _, _ := tag.Raw()
	if base.String() != "zh" {
		return strings.ToLower(tag.String()), nil
	}
	script, _ := tag.Script()
	if script.String() == "Hant" {
		return "zh-hant", nil
	}
	return "zh", nil
}
