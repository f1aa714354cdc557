package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Lost stands in a Text for characters that could not be read with confidence.
const Lost = '\uFFFD'

// Excel may save all of its 1,048,576 rows, nearly all empty.
const maxLines = 1_100_000

// Text is a file's content.
type Text struct {
	// Body is valid UTF-8, and its lines end in "\n".
	Body string
	// Garbled says why Body has Lost in it, and Line where that shows first.
	// The rest of Body is sound.
	Garbled error
	Line    int
}

// ReadText reads a file of at most limit bytes. The error is for a file that yields no text at all.
func ReadText(path string, limit int64) (Text, error) {
	// Opening a named pipe would otherwise wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return Text{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return Text{}, err
	case path == os.DevNull:
		return Text{}, nil // the usual way to ask for no file
	case !info.Mode().IsRegular():
		return Text{}, errors.New("it is a folder, a pipe or a device, not a file")
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return Text{}, err
	}
	if int64(len(data)) > limit {
		return Text{}, fmt.Errorf("it is larger than the limit of %d KB", limit>>10)
	}
	return DecodeText(data)
}

// ErrNotText is wrapped by the error for a document or other binary file under a text file's name.
var ErrNotText = errors.New("not plain text")

var documents = []struct{ magic, kind string }{
	{"PK\x03\x04", "a spreadsheet or document (.xlsx, .ods, .numbers or .docx)"},
	{"\xd0\xcf\x11\xe0", "a spreadsheet or document (.xls or .doc)"},
	{`{\rtf`, "a rich text document (.rtf)"},
	{"%PDF-", "a PDF document"},
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// DecodeText reads UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
func DecodeText(data []byte) (Text, error) {
	for _, d := range documents {
		if bytes.HasPrefix(data, []byte(d.magic)) {
			return Text{}, fmt.Errorf("it is %s, %w", d.kind, ErrNotText)
		}
	}
	marked := bytes.HasPrefix(data, []byte("\uFEFF"))
	if !marked {
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return Text{}, err
		}
	}
	if bytes.Count(data, []byte{0}) > len(data)/10 { // a stray one costs only the text around it
		return Text{}, fmt.Errorf("it is full of zero bytes, so it is damaged, UTF-32, UTF-16 without a byte-order mark, or %w", ErrNotText)
	}
	// Files joined end to end have marks in the middle too.
	lines := strings.SplitN(strings.ReplaceAll(lineEnds.Replace(string(data)), "\uFEFF", ""), "\n", maxLines+1)
	if len(lines) > maxLines {
		return Text{}, fmt.Errorf("it has more than the limit of %d lines", maxLines)
	}
	var text Text
	text.Line, text.Garbled = toUTF8(lines, marked)
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(maskMojibake(line), "\x00", string(Lost))
		if text.Garbled == nil && strings.ContainsRune(lines[i], Lost) {
			text.Line, text.Garbled = i+1, ErrDamaged
		}
	}
	text.Body = strings.Join(lines, "\n")
	return text, nil
}
