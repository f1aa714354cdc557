// Package secrets keeps the staff PIN and the web password, hashed. There is no default for either.
package secrets

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
)

// Kind is one of the secrets.
type Kind string

// The kinds.
const (
	PIN      Kind = "pin"
	Password Kind = "password"
)

// The fewest and the most digits in a PIN.
const (
	ShortestPIN = 4
	LongestPIN  = 8
)

const formatVersion = 1

// File is secrets.json in a data folder. It is read at each use, so that a command can change it under a running kiosk.
type File struct {
	path    string
	writing sync.Mutex
}

type stored struct {
	Version int             `json:"version"`
	Hashes  map[Kind]string `json:"bcrypt"`
}

// Open returns the secrets of a data folder, without reading them.
func Open(data string) *File { return &File{path: filepath.Join(data, "secrets.json")} }

func (f *File) read() (stored, error) {
	s := stored{Hashes: map[Kind]string{}}
	data, err := os.ReadFile(f.path)
	if err != nil {
		return s, err
	}
	if json.Unmarshal(data, &s) != nil || s.Version != formatVersion || s.Hashes == nil {
		return stored{Hashes: map[Kind]string{}}, phrase.Errorf("%s is damaged, or from a later version", f.path)
	}
	return s, nil
}

// Hash changes whenever a secret does, and is empty if it is not set.
func (f *File) Hash(k Kind) string {
	s, _ := f.read()
	return s.Hashes[k]
}

// IsSet reports whether there is a secret that a guess could match.
func (f *File) IsSet(k Kind) bool { return f.Hash(k) != "" }

// Check is slow on purpose. Nothing matches a secret that is not set.
func (f *File) Check(k Kind, guess string) bool {
	return bcrypt.CompareHashAndPassword([]byte(f.Hash(k)), []byte(Trim(guess))) == nil
}

// Trim removes what an editor adds to a secret that is saved in a file: a byte-order mark and line ends.
func Trim(saved string) string {
	return strings.TrimRight(strings.TrimPrefix(saved, "\ufeff"), "\r\n")
}

// Validate says why a secret would not be accepted.
func (k Kind) Validate(secret string) error {
	allDigits := strings.Trim(secret, "0123456789") == ""
	switch {
	case k == PIN && (len(secret) < ShortestPIN || len(secret) > LongestPIN || !allDigits):
		return phrase.Errorf("a PIN is %d to %d digits", ShortestPIN, LongestPIN)
	case k == Password && (utf8.RuneCountInString(secret) < 8 || len(secret) > 72):
		return phrase.Errorf("a password has at least 8 characters and at most 72 bytes")
	}
	return nil
}

// Set replaces a secret.
func (f *File) Set(k Kind, secret string) error {
	if err := k.Validate(secret); err != nil {
		return err
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(secret), bcrypt.DefaultCost)
	if err != nil {
		return err
	}
	return f.change(func(hashes map[Kind]string) { hashes[k] = string(hash) })
}

// Clear removes a secret.
func (f *File) Clear(k Kind) error {
	return f.change(func(hashes map[Kind]string) { delete(hashes, k) })
}

func (f *File) change(edit func(map[Kind]string)) error {
	f.writing.Lock()
	defer f.writing.Unlock()
	s, err := f.read()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if err := files.KeepDamaged(f.path); err != nil {
			return err
		}
	}
	s.Version = formatVersion
	edit(s.Hashes)
	data, _ := json.MarshalIndent(s, "", "  ")
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	return files.WriteBytes(f.path, 0o600, data)
}
