package voice

import (
	"context"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/unicode/norm"
)

// plain leaves only what the synthesiser takes for words. To it, [[ starts phonemes and a control character a command.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '[':
			return '('
		case r == ']':
			return ')'
		case r == '·': // it only separates, and would be read by its name
			return ','
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsControl(r) && r != '\n':
			return ' '
		}
		return r
	}, text)
}

// Standing alone after a word, these are particles, which are not said as they are spelt.
var (
	topicParticle     = regexp.MustCompile(` (に|で|と|の|へ|から|まで)?は( |$)`)
	directionParticle = regexp.MustCompile(` へ( |$)`)
)

// toKana spells out kanji, which the synthesiser cannot read.
func toKana(ctx context.Context, text string) (string, error) {
	cmd := exec.CommandContext(ctx, kanjiReader, "-i", "utf8", "-o", "utf8", "-JH", "-s")
	cmd.Stdin = strings.NewReader(withinJIS(text) + "\n")
	var kana strings.Builder
	readErr, childErr := pipe(cmd, func(output io.Reader) error {
		_, err := io.Copy(&kana, output)
		return err
	})
	if childErr != nil {
		return "", childErr
	}
	text = strings.ReplaceAll(kana.String(), "\n", " \n")
	text = topicParticle.ReplaceAllString(text, " ${1}わ ")
	return directionParticle.ReplaceAllString(text, " え "), readErr
}

// withinJIS drops each character that Japanese's own code lacks, as kakasi would garble its neighbours too.
func withinJIS(text string) string {
	encoder := japanese.ShiftJIS.NewEncoder()
	return strings.Map(func(r rune) rune {
		if _, err := encoder.String(string(r)); err != nil {
			return ' '
		}
		return r
	}, plain(norm.NFKC.String(text)))
}
