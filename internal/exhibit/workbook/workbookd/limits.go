package main

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of a workbook, besides that of its file.
const (
	maxUnpacked = 600 << 20
	// Larger worksheets and lists of texts are unpacked to the card. The library holds all other parts in memory.
	maxPartInMemory = 4 << 20
	maxInMemory     = 64 << 20
	// maxStyles is in bytes of XML, for each of which the library may use eighty.
	maxStyles = 2 << 20
)

var (
	saveAsCSV        = phrase.New(`save it as "CSV UTF-8"`)
	shrinkWorkbook   = phrase.New("remove the rows, worksheets and pictures that are not needed, or %v", saveAsCSV)
	errUnpacksTooFar = phrase.Errorf("it unpacks to more than the limit of %d MB; %s", maxUnpacked>>20, shrinkWorkbook)
)

// openParts judges a workbook by its index, before the library is given it.
func openParts(file *os.File) (*zip.Reader, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	const oldMagic = "\xd0\xcf\x11\xe0"
	if magic, _ := io.ReadAll(io.LimitReader(file, int64(len(oldMagic)))); string(magic) == oldMagic {
		return nil, phrase.Errorf("it has a password, or is in Excel's old .xls form; save it as a workbook (.xlsx) with no password")
	}
	parts, err := zip.NewReader(file, info.Size())
	if err != nil {
		return nil, notAWorkbook(err)
	}
	var unpacked, inMemory uint64
	for _, part := range parts.File {
		size, name := min(part.UncompressedSize64, maxUnpacked+1), strings.ToLower(part.Name)
		unpacked += size
		if isTable := strings.HasPrefix(name, "xl/worksheets/sheet") || name == "xl/sharedstrings.xml"; !isTable || size <= maxPartInMemory {
			inMemory += size
		}
		switch {
		case unpacked > maxUnpacked:
			return nil, errUnpacksTooFar
		case inMemory > maxInMemory || name == "xl/styles.xml" && size > maxStyles:
			return nil, phrase.Errorf("it has too many pictures, styles or worksheets; %s", shrinkWorkbook)
		}
	}
	return parts, nil
}

func notAWorkbook(cause error) error {
	if _, isOfTheCard := errors.AsType[*fs.PathError](cause); isOfTheCard && !errors.Is(cause, fs.ErrNotExist) {
		return cause
	}
	return phrase.Errorf("it is damaged, only partly copied or not a workbook%v; copy it again, or %s", phrase.Technical(suggest.Clip(cause.Error())), saveAsCSV)
}
