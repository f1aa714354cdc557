package files

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlekiosk/internal/words/phrase"

	"golang.org/x/net/html/charset"
)

// Replacement stands in a Text for bytes that are not a character.
const Replacement = utf8.RuneError

// Excel may save all of its 1,048,576 rows, nearly all empty.
const maxLines = 1_100_000

// Text is a file's content.
type Text struct {
	// Body is valid UTF-8, and its lines end in "\n".
	Body string
	// UsedCodePage is set if the file was not Unicode.
	UsedCodePage bool
}

// ReadText is DecodeText for a file of at most limit bytes.
func ReadText(path string, limit int64, codePage CodePage) (Text, error) {
	if path == os.DevNull {
		return Text{}, nil // the usual way to ask for no file
	}
	data, err := Read(path, limit)
	if err != nil {
		return Text{}, err
	}
	return DecodeText(data, codePage)
}

// ErrNotText is wrapped by the error for a document or other binary file under a text file's name.
var ErrNotText = phrase.Errorf("not plain text")

var documents = []struct {
	magic string
	kind  phrase.Phrase
}{
	{"PK\x03\x04", phrase.New("a spreadsheet or document (.xlsx, .ods, .numbers or .docx)")},
	{"\xd0\xcf\x11\xe0", phrase.New("a spreadsheet or document (.xls or .doc)")},
	{`{\rtf`, phrase.New("a rich text document (.rtf)")},
	{"%PDF-", phrase.New("a PDF document")},
}

// normalise removes byte-order marks everywhere, because files joined end to end have them in the middle.
func normalise(text string) string {
	text = strings.TrimPrefix(text, "\uFEFF") // the usual one, without copying the text
	text = strings.ReplaceAll(text, "\r\r\n", "\r\n")
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	text = strings.ReplaceAll(text, "\uFEFF", "")
	return strings.ReplaceAll(text, "\x00", string(Replacement))
}

// DecodeText reads UTF-8, or UTF-16 with a byte-order mark, and anything else in codePage.
// The error is for data that is not text at all.
func DecodeText(data []byte, codePage CodePage) (Text, error) {
	for _, d := range documents {
		if bytes.HasPrefix(data, []byte(d.magic)) {
			return Text{}, phrase.Errorf("it is %v, %w", d.kind, ErrNotText)
		}
	}
	encoding, name, _ := charset.DetermineEncoding(sample(data), "")
	usedCodePage := name == windows1252Name && slices.ContainsFunc(data, notASCII)
	if usedCodePage {
		encoding = codePage.encoding()
	}
	decoded := data
	if name != "utf-8" || !utf8.Valid(data) {
		var err error
		decoded, err = encoding.NewDecoder().Bytes(data)
		if err != nil {
			return Text{}, err
		}
	}
	if zeros := bytes.Count(decoded, []byte{0}); zeros > 0 && zeros > utf8.RuneCount(decoded)/10 {
		return Text{}, phrase.Errorf("it is full of zero bytes, so it is damaged, UTF-32, UTF-16 without a byte-order mark, or %w", ErrNotText)
	}
	body := normalise(strings.ToValidUTF8(string(decoded), string(Replacement)))
	if strings.Count(body, "\n") >= maxLines {
		return Text{}, phrase.Errorf("it has more than the limit of %d lines", maxLines)
	}
	return Text{Body: body, UsedCodePage: usedCodePage}, nil
}

// sample returns the part of data to give DetermineEncoding, which reads only 1,024 bytes.
func sample(data []byte) []byte {
	// Starting one byte early keeps "ÿþ" in the middle of a file from counting as a byte-order mark.
	start := max(0, slices.IndexFunc(data, notASCII)-1)
	part := data[start:min(len(data), start+1024)]
	// It would obey a <meta charset> tag that was pasted into a caption.
	part = bytes.ReplaceAll(part, []byte("<"), []byte(" "))
	if !utf8.Valid(part) {
		return part // it may only be cut off in the middle of a character, which the library allows for
	}
	// It ignores a last character that is not ASCII, which may be the only one.
	return append(part, '\n')
}

func notASCII(b byte) bool { return b >= utf8.RuneSelf }
