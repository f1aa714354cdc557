// Workbookd does the work of package workbook.
//
//	workbookd read SCRATCH < file.xlsx   prints a workbook.Message for each row
//	workbookd write < worksheets.json    prints a workbook
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io/fs"
	"log"
	"os"

	"puzzlekiosk/internal/exhibit/workbook"
	"puzzlekiosk/internal/words/phrase"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "read":
		messages := json.NewEncoder(out)
		refusal := read(os.Stdin, args[1], func(row workbook.Row) error { return messages.Encode(workbook.Message{Row: row}) })
		if _, isOfTheCard := errors.AsType[*fs.PathError](refusal); isOfTheCard {
			err = refusal
		} else if refusal != nil {
			err = messages.Encode(workbook.Message{Refusal: phrase.Of(refusal)})
		}
	case len(args) == 1 && args[0] == "write":
		err = write(os.Stdin, out)
	default:
		err = errors.New("workbookd is run by kiosk")
	}
	if err := errors.Join(err, out.Flush()); err != nil {
		log.Fatal(err)
	}
}
