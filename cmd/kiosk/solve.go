package main

import (
	"bufio"
	"context"
	"fmt"
	"strings"

	"puzzlekiosk/puzzle"
)

func solve(_ context.Context, c *call) error {
	if len(c.args) > 0 {
		return solveOne(c, c.args[0])
	}
	var result error
	lines := bufio.NewScanner(c.in)
	number := 1
	for ; lines.Scan(); number++ {
		board := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if board == "" {
			continue
		}
		if err := solveOne(c, board); err != nil {
			fmt.Fprintf(c.err, "kiosk: line %d: %v\n", number, err)
			result = errReported
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return result
}

func solveOne(c *call, text string) error {
	board, err := puzzle.ParseBoard(text)
	if err != nil {
		return fmt.Errorf("malformed board: %w", err)
	}
	path, err := puzzle.Solve(board)
	if err != nil {
		return fmt.Errorf("unsolvable board: %w", err)
	}
	_, err = fmt.Fprintln(c.out, strings.TrimSpace(fmt.Sprint(len(path), " ", path)))
	return err
}
