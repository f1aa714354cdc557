package stats

import (
	"context"
	"database/sql"
	"encoding/csv"
	"io"
	"strings"
	"unicode"
)

var columns = []string{"date", "time", "power_on", "picture", "game", "level", "size", "language", "moves", "hints", "seconds", "outcome", "players", "visit", "exhibit", "title"}

// WriteCSV writes every play that is kept, oldest first, for a spreadsheet.
func (db *DB) WriteCSV(ctx context.Context, w io.Writer) error {
	sheet := csv.NewWriter(w)
	// Without a byte order mark, Excel does not take the file for UTF-8.
	_ = sheet.Write(append([]string{"\ufeff" + columns[0]}, columns[1:]...)) // buffered; Error reports it
	err := db.read(ctx, func(tx *sql.Tx) error {
		rows, err := tx.QueryContext(ctx, `SELECT substr(time, 1, 10), substr(time, 12, 8), power_on, picture, game, level, size, language,
			moves, hints, (millis + 500) / 1000, outcome, players, visit, exhibit, title FROM plays ORDER BY id`)
		if err != nil {
			return err
		}
		defer rows.Close()
		cells := make([]string, len(columns))
		targets := make([]any, len(columns))
		for i := range cells {
			targets[i] = &cells[i]
		}
		for sheet.Error() == nil && rows.Next() {
			if err := rows.Scan(targets...); err != nil {
				return err
			}
			for i, cell := range cells {
				cells[i] = asText(cell)
			}
			_ = sheet.Write(cells)
		}
		return rows.Err()
	})
	if err != nil {
		return err
	}
	sheet.Flush()
	return sheet.Error()
}

// asText keeps a spreadsheet from taking a cell for a formula, even one that splits rows at semicolons.
func asText(cell string) string {
	var text strings.Builder
	atStart := true
	for _, r := range cell {
		if unicode.IsControl(r) {
			r = ' '
		}
		if atStart && strings.ContainsRune("=+-@", r) {
			text.WriteByte('\'')
		}
		atStart = r == ';' || atStart && (r == '"' || unicode.IsSpace(r))
		text.WriteRune(r)
	}
	return text.String()
}
