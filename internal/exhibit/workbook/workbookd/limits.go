package main

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"golang.org/x/net/html/charset"

	"puzzlekiosk/internal/suggest"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of a workbook, besides that of its file. The library holds all of its parts in memory.
const (
	maxUnpacked = 16 << 20
	// maxElements is for the XML outside the worksheets, where each text takes two. The library uses 400 bytes for one.
	maxElements = 150_000
	// maxCells counts the empty cells within a row too.
	maxCells = 2_000_000
	// maxText is in bytes. A text that is stored once may fill any number of cells.
	maxText = 2 * maxUnpacked
)

var saveAsCSV = phrase.New(`save it as "CSV UTF-8"`)

var shrinkWorkbook = phrase.New("remove the rows, worksheets and pictures that are not needed, or %v", saveAsCSV)

// inspectWorkbook judges a workbook before the library is given it. It reports whether there are
// merged cells, in a workbook small enough for the library to load whole, as it must to list them.
func inspectWorkbook(data []byte) (mergesFit bool, err error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return false, phrase.Errorf("it has a password, or is in Excel's old .xls form; save it as a workbook (.xlsx) with no password")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false, notAWorkbook(err)
	}
	room := uint64(maxUnpacked)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return false, phrase.Errorf("it unpacks to more than the limit of %d MB; %s", maxUnpacked>>20, shrinkWorkbook)
		}
		room -= part.UncompressedSize64
	}

	var inWorksheets, elsewhere int
	hasMerges := false
	for _, part := range archive.File {
		if path.Ext(part.Name) != ".xml" {
			continue
		}
		text, err := readPart(part)
		if err != nil {
			return false, notAWorkbook(err)
		}
		elements := bytes.Count(text, []byte("<")) - bytes.Count(text, []byte("</"))
		if strings.Contains(part.Name, "worksheets") {
			inWorksheets += elements
			hasMerges = hasMerges || bytes.Contains(text, []byte("mergeCell "))
			err = checkXML(text) // the library would stop at a mistake, and say nothing
		} else {
			elsewhere += elements
		}
		if err != nil {
			return false, notAWorkbook(err)
		}
		if elsewhere > maxElements {
			return false, phrase.Errorf("it has more than the limit of about %d different texts and styles; %s", maxElements/2, shrinkWorkbook)
		}
	}
	return hasMerges && inWorksheets+elsewhere <= maxElements, nil
}

func readPart(part *zip.File) ([]byte, error) {
	file, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func checkXML(text []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder.Decode(new(struct{}))
}

func notAWorkbook(cause error) error {
	return phrase.Errorf("it is damaged, only partly copied or not a workbook (%s); copy it again, or %s", suggest.Clip(cause.Error()), saveAsCSV)
}
