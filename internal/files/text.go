package files

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"unicode/utf8"

	"puzzlekiosk/internal/words/phrase"

	"golang.org/x/net/html/charset"
)

// Replacement stands in a Text for bytes that are not a character.
const Replacement = utf8.RuneError

const (
	// Excel may save all of its 1,048,576 rows, nearly all empty.
	maxLines = 1_100_000
	// A TextReader takes so many bytes at a time, or a whole line if that is longer.
	pieceBytes, maxLineBytes = 256 << 10, 8 << 20
)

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

// DecodeText reads all of a TextReader.
func DecodeText(data []byte, codePage CodePage) (Text, error) {
	r, err := NewTextReader(bytes.NewReader(data), codePage)
	if err != nil {
		return Text{}, err
	}
	var body strings.Builder
	for piece := r.Next(); piece != ""; piece = r.Next() {
		body.WriteString(piece)
	}
	if r.Err != nil {
		return Text{}, r.Err
	}
	return Text{Body: body.String(), UsedCodePage: r.UsedCodePage}, nil
}

// TextReader gives the Body of a Text in pieces, and so needs little memory however long that is.
type TextReader struct {
	UsedCodePage bool
	// Err is why it ended early, if it did.
	Err error

	pieces *bufio.Scanner
	lines  int
}

// NewTextReader reads UTF-8, or UTF-16 with a byte-order mark, and anything else in codePage. The error is for a file that is not text at all.
func NewTextReader(file io.ReaderAt, codePage CodePage) (*TextReader, error) {
	for _, d := range documents {
		if bytes.HasPrefix(readAt(file, 0, len(d.magic)), []byte(d.magic)) {
			return nil, phrase.Errorf("it is %v, %w", d.kind, ErrNotText)
		}
	}
	telling := sample(file)
	encoding, name, _ := charset.DetermineEncoding(telling, "")
	r := &TextReader{UsedCodePage: name == windows1252Name && telling != nil}
	if r.UsedCodePage {
		encoding = codePage.encoding()
	}
	r.pieces = bufio.NewScanner(encoding.NewDecoder().Reader(io.NewSectionReader(file, 0, math.MaxInt64)))
	r.pieces.Buffer(nil, maxLineBytes)
	r.pieces.Split(splitPieces)
	return r, nil
}

// Next returns some whole lines, or "" at the end.
func (r *TextReader) Next() string {
	for r.Err == nil && r.pieces.Scan() {
		raw := r.pieces.Bytes()
		piece := normalise(strings.ToValidUTF8(string(raw), string(Replacement)))
		r.lines += strings.Count(piece, "\n")
		switch zeros := bytes.Count(raw, []byte{0}); {
		case zeros > 0 && zeros > utf8.RuneCount(raw)/10:
			r.Err = phrase.Errorf("it is full of zero bytes, so it is damaged, UTF-32, UTF-16 without a byte-order mark, or %w", ErrNotText)
		case r.lines >= maxLines:
			r.Err = phrase.Errorf("it has more than the limit of %d lines", maxLines)
		case piece != "":
			return piece
		}
	}
	if r.Err = cmp.Or(r.Err, r.pieces.Err()); errors.Is(r.Err, bufio.ErrTooLong) {
		r.Err = phrase.Errorf("it has a line of more than %d MB, so it is damaged or %w", maxLineBytes>>20, ErrNotText)
	}
	return ""
}

// splitPieces ends each piece after a line, and never between the bytes of one line end.
func splitPieces(data []byte, atEOF bool) (advance int, piece []byte, _ error) {
	switch {
	case atEOF:
		advance = len(data)
	case len(data) >= pieceBytes:
		advance = bytes.LastIndexAny(bytes.TrimRight(data, "\r"), "\r\n") + 1
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

// readAt returns less at the end of a file. A failure is reported when the text is read.
func readAt(file io.ReaderAt, offset int64, size int) []byte {
	data := make([]byte, size)
	n, _ := file.ReadAt(data, offset)
	return data[:n]
}

// sample returns the part of a file to give DetermineEncoding, which reads only 1,024 bytes. It is nil if all is ASCII.
func sample(file io.ReaderAt) []byte {
	ahead := bufio.NewReader(io.NewSectionReader(file, 0, math.MaxInt64))
	var start int64
	for ; ; start++ {
		b, err := ahead.ReadByte()
		if err != nil {
			return nil
		}
		if b >= utf8.RuneSelf {
			break
		}
	}
	// Starting one byte early keeps "ÿþ" in the middle of a file from counting as a byte-order mark.
	part := readAt(file, max(0, start-1), 1024)
	// It would obey a <meta charset> tag that was pasted into a caption.
	part = bytes.ReplaceAll(part, []byte("<"), []byte(" "))
	if !utf8.Valid(part) {
		return part // it may only be cut off in the middle of a character, which the library allows for
	}
	// It ignores a last character that is not ASCII, which may be the only one.
	return append(part, '\n')
}
