// Package workbook reads and writes .xlsx files through the program workbookd. The library
// for them is slow to start and may need 200 MB, so the game does not link it.
package workbook

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"time"

	"puzzlekiosk/internal/child"
	"puzzlekiosk/internal/words/phrase"
)

// The limits of a workbook's file, and of a row.
const (
	MaxBytes   = 100 << 20
	MaxColumns = 1000
)

// Unsaved is the text of a formula's cell that has no saved value.
const Unsaved = "#UNSAVED!"

// Row is one of a visible worksheet that is not empty. Its cells are as the spreadsheet shows them, and a merged one is in each row that it spans.
type Row struct {
	Worksheet string
	// Number is from 1.
	Number int
	Cells  []string
	// Links are the addresses behind some of the Cells.
	Links map[int]string `json:",omitempty"`
}

// Message is a line of JSON that workbookd prints.
type Message struct {
	Row Row
	// Refusal, if it is set, is the last, and says why the rows must not be used.
	Refusal phrase.Phrase `json:",omitzero"`
}

// ErrMachine is wrapped by the error for a workbook that may be sound, so that it is worth trying again.
var ErrMachine = phrase.Errorf("the kiosk could not read it just now")

// These are far beyond what a workbook within its limits needs.
const (
	mostMemory = 1 << 30
	mostTime   = 30 * time.Minute
)

// Read passes on each row, until use fails. A large workbook is unpacked in the folder scratch.
func Read(file *os.File, scratch string, use func(Row) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), mostTime)
	defer cancel()
	if dir, err := os.MkdirTemp(scratch, ""); err == nil {
		scratch = dir
		defer os.RemoveAll(dir)
	}
	cmd := exec.CommandContext(ctx, child.Program("workbookd"), "read", scratch)
	cmd.Stdin = file
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = start(cmd)
	}
	if err != nil {
		return phrase.Errorf("%w: %w", ErrMachine, err)
	}
	if err := readMessages(output, use); err != nil {
		cancel()
		_ = cmd.Wait()
		return err
	}
	if err := cmd.Wait(); err != nil {
		return phrase.Errorf("%w: %w", ErrMachine, err)
	}
	return nil
}

func readMessages(output io.Reader, use func(Row) error) error {
	for decoder := json.NewDecoder(output); decoder.More(); {
		var m Message
		if err := decoder.Decode(&m); err != nil {
			return phrase.Errorf("%w: %w", ErrMachine, err)
		}
		if !m.Refusal.IsZero() {
			return m.Refusal.Err()
		}
		if err := use(m.Row); err != nil {
			return err
		}
	}
	return nil
}

// Worksheet is one to be written.
type Worksheet struct {
	Name    string
	Columns []Column
	Rows    [][]string
}

// Column holds text, so that a spreadsheet does not make a date of 1/2 or a number of 007.
type Column struct {
	Heading string
	// Width is in characters.
	Width float64
	// IsNumber lets it be sorted as such. IsAside is for one that is not meant to be read.
	IsNumber, IsAside bool
}

// Write returns a workbook's file.
func Write(ctx context.Context, worksheets []Worksheet) ([]byte, error) {
	request, _ := json.Marshal(worksheets) // it has nothing that JSON cannot hold
	var file bytes.Buffer
	cmd := exec.CommandContext(ctx, child.Program("workbookd"), "write")
	cmd.Stdin = bytes.NewReader(request)
	cmd.Stdout = &file
	err := start(cmd)
	if err == nil {
		err = cmd.Wait()
	}
	if err != nil {
		return nil, phrase.Errorf("the workbook cannot be made: %w", err)
	}
	return file.Bytes(), nil
}

func start(cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	child.Demote(cmd.Process.Pid)
	child.Limit(cmd.Process.Pid, mostMemory, mostTime)
	return nil
}
