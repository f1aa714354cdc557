package plain

import (
	"strings"
	"testing"
)

func TestHTMLBecomesPlainText(t *testing.T) {
	for cell, want := range map[string]string{
		"<p>One <em>wave</em>.</p>\n<p>Two&nbsp;boats &amp; Fuji.</p>": "One wave.\n\nTwo\u00a0boats & Fuji.",
		"&lt;p&gt;One &amp;amp; two&lt;/p&gt;":                         "One & two",
		"<p>if a<b then c</p><p>next</p>":                              "if a<b then c\n\nnext",
		`One.` + "\n\n" + `Two<br class="x">three`:                     "One.\n\nTwo\nthree",
		"One<br>two<BR/>three":                                         "One\ntwo\nthree",
		"<ul><li>Oil</li><li>Canvas</li></ul>":                         "Oil\nCanvas",
		"<p>Sea<script>alert(1)</script><!-- x --></p>":                "Sea",
		`<a href="https://example.org">A gift</a>, 1931`:               "A gift, 1931",
		"Caf&eacute; &#8211; 1890":                                     "Café – 1890",
	} {
		if got := FromHTML(cell); got != want {
			t.Errorf("%q became %q, want %q", cell, got, want)
		}
	}
	for _, typed := range []string{"a < b", "a<b and b>c", "Sketch <title lost>", "R&D; Smith & Sons", "<3", "x <i and j> y"} {
		if got := FromHTML(typed); got != typed {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

// What staff type is exported so that it reads back the same, however much it looks like HTML.
func FuzzHTML(f *testing.F) {
	f.Add("<p>a < b &amp; <i>c</i></p><script>d</script>&notes;")
	f.Add("&lt;br&gt;&#60;")
	f.Fuzz(func(t *testing.T, typed string) {
		text := Text(strings.ToValidUTF8(typed, ""))
		if again := FromHTML(EscapeHTML(text)); again != text {
			t.Errorf("%q is read back as %q", text, again)
		}
	})
}
