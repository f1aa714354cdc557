package boot

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/staff"
)

// Partition is the part of a Pi's card that any PC can write.
const Partition = "/boot/firmware"

// Card is a boot partition, and the kiosk that it sets up. What is on it counts
// as something that staff did, once: their later changes are not undone at the next boot.
type Card struct {
	Dir     string
	Service *staff.Service
}

// PickUpSettings applies puzzle-kiosk.toml if it has changed. A mistake in it costs only its own line.
func (c Card) PickUpSettings(ctx context.Context) (applied bool, err error) {
	path := filepath.Join(c.Dir, "puzzle-kiosk.toml")
	if _, err := os.Stat(path + ".txt"); err == nil { // as Notepad saves it
		path += ".txt"
	}
	var mistakes []error
	applied, err = c.once(path, func(r *record) *string { return &r.Settings }, func(r *record) error {
		values, problems, err := settings.ReadFile(path)
		for _, problem := range problems {
			mistakes = append(mistakes, problem)
		}
		for _, v := range values {
			if err := c.apply(ctx, v, r); err != nil {
				mistakes = append(mistakes, settings.Problem{Source: v.Source, Err: err})
			}
		}
		return err
	})
	return applied, withoutPINs(errors.Join(append(mistakes, err)...))
}

var pinPattern = regexp.MustCompile(`\d{4,}`)

// withoutPINs keeps the PIN out of the log, as a mistake quotes its line.
func withoutPINs(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(pinPattern.ReplaceAllString(err.Error(), "…"))
}

func (c Card) apply(ctx context.Context, v settings.Value, r *record) error {
	switch name := strings.ToLower(v.Key); {
	case name != "pin" && !strings.HasSuffix(name, ".pin"):
		return c.Service.SetSettings(ctx, map[string]string{v.Key: v.Text})
	case v.Text != "":
		return c.Service.Access.SetPIN(ctx, v.Text)
	}
	r.SetUp = nil
	return c.Service.Access.ClearPIN(ctx)
}

// PickUpPictures adds the folder puzzle-kiosk to the exhibit if it has changed.
func (c Card) PickUpPictures(ctx context.Context) (applied bool, err error) {
	dir := filepath.Join(c.Dir, "puzzle-kiosk")
	return c.once(dir, func(r *record) *string { return &r.Pictures }, func(*record) error {
		_, err := c.Service.Exhibit.Import(ctx, os.DirFS(dir), staff.ImportRequest{Mode: exhibit.AddWithSettings})
		return err
	})
}

// once runs do, unless path is missing or just as it was the last time that do succeeded.
func (c Card) once(path string, seen func(*record) *string, do func(*record) error) (bool, error) {
	now := fingerprint(path)
	if now == "" {
		return false, nil
	}
	data := c.Service.Settings().Data
	r, err := readRecord(data)
	if err != nil {
		r = record{Version: formatVersion}
		if files.KeepDamaged(recordPath(data)) != nil {
			return false, err
		}
	}
	if *seen(&r) == now {
		return false, nil
	}
	if err := do(&r); err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	*seen(&r) = now
	return true, r.save(data)
}

// fingerprint is empty if there is no file at or below path.
func fingerprint(path string) string {
	sum, files := sha256.New(), 0
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			// FAT keeps local time, so a new time zone shifts it by quarters of an hour.
			fmt.Fprintln(sum, name, info.Size(), info.ModTime().Unix()%(15*60))
			files++
		}
		return nil
	})
	if files == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}
