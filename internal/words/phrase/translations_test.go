package phrase

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

var listMissing = flag.Bool("missing", false, "print the phrases that a language lacks, as lines for its file")

// neededForms has the plural forms that each language has for whole numbers.
var neededForms = map[string][]string{
	"ja": {"other"}, "zh": {"other"}, "es": {"one", "other"}, "fr": {"one", "other"}, "de": {"one", "other"},
	"ar": {"few", "many", "one", "other", "two", "zero"},
}

var verbPattern = regexp.MustCompile(`%(?:\.\d+)?(?:\[(\d+)\])?([a-zA-Z%])`)

// verbs returns the letter that each argument is printed with, by its number.
func verbs(format string) map[int]string {
	found := map[int]string{}
	next := 1
	for _, match := range verbPattern.FindAllStringSubmatch(strings.ReplaceAll(format, "%w", "%v"), -1) {
		if match[2] == "%" {
			continue
		}
		if index, err := strconv.Atoi(match[1]); err == nil {
			next = index
		}
		found[next] = match[2]
		next++
	}
	return found
}

// hasWords is false for a format such as "%s: %v", which a language may change but need not.
func hasWords(format string) bool {
	return strings.ContainsFunc(verbPattern.ReplaceAllString(format, ""), unicode.IsLetter)
}

func TestEveryPhraseIsTranslated(t *testing.T) {
	all := findSources(t)
	for tag, forms := range neededForms {
		t.Run(tag, func(t *testing.T) {
			l, err := Load(os.DirFS("../../../assets/staff"), tag)
			if err != nil {
				t.Fatal(err)
			}
			for key := range l.translations {
				if all[key] == nil {
					t.Errorf("%q is no longer used", key)
				}
			}
			var missing []string
			for _, key := range slices.Sorted(maps.Keys(all)) {
				translation, translated := l.translations[key]
				if translated {
					checkTranslation(t, key, all[key], translation, forms)
				} else if hasWords(key) {
					missing = append(missing, key)
				}
			}
			if len(missing) > 0 {
				t.Errorf("%d phrases have no translation, such as %q; -missing lists them", len(missing), missing[0])
			}
			if *listMissing {
				printMissing(all, missing, forms)
			}
		})
	}
}

func checkTranslation(t *testing.T, key string, from *source, translation any, needed []string) {
	t.Helper()
	if from.singular == "" {
		if text, _ := translation.(string); text == "" || !maps.Equal(verbs(text), verbs(key)) {
			t.Errorf("%q does not have the verbs of %q", translation, key)
		}
		return
	}
	forms, _ := translation.(map[string]any)
	if got := slices.Sorted(maps.Keys(forms)); !slices.Equal(got, needed) {
		t.Errorf("%q has the forms %q, and needs %q", key, got, needed)
	}
	for _, form := range forms {
		// A form may have its number as a word.
		if text, _ := form.(string); text == "" || len(verbs(text)) > 0 && !maps.Equal(verbs(text), verbs(key)) {
			t.Errorf("%q does not have the verbs of %q", form, key)
		}
	}
}

func printMissing(all sources, keys, forms []string) {
	slices.SortStableFunc(keys, func(a, b string) int { return strings.Compare(all[a].files[0], all[b].files[0]) })
	file := ""
	for _, key := range keys {
		if all[key].files[0] != file {
			file = all[key].files[0]
			fmt.Printf("\n# %s\n", strings.TrimPrefix(file, "../../"))
		}
		if all[key].singular == "" {
			fmt.Printf("%q = \"\"\n", key)
		} else {
			fmt.Printf("%q = { %s = \"\" }\n", key, strings.Join(forms, ` = "", `))
		}
	}
}
