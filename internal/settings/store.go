package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"puzzlekiosk/internal/files"
)

// What staff change is saved in two files, so that the exhibit's can travel with its pictures.
const (
	ExhibitFile = "exhibit.toml" // in the pictures folder
	MachineFile = "machine.toml" // in the data folder
)

// Store holds the settings in force: the defaults, then the technician's file,
// then what staff have saved, then the flags. It is safe for concurrent use.
type Store struct {
	base     Settings
	flags    []Value
	problems []Problem // in the technician's file
	paths    [2]string // by Scope

	// SaveExhibit writes ExhibitFile, and Changed hears of each new snapshot. Set them before sharing the Store.
	SaveExhibit func([]byte) error
	Changed     func(Settings)

	mu    sync.Mutex // for saving and reloading; readers never wait for the disk
	state atomic.Pointer[state]
}

type state struct {
	Settings
	problems []Problem
	saved    [2]map[string]string
	damaged  [2]bool
}

// Open reads every layer. The usual data folder is used if none names another.
// The error is for a wrong flag; what is wrong in a file is only a Problem.
func Open(config string, flags []Value, data string) (*Store, error) {
	values, problems := readIfThere(config)
	base, wrong := Defaults().With(values)
	flagged, wrongFlags := base.With(flags)
	if len(wrongFlags) > 0 {
		return nil, fmt.Errorf("--%w", wrongFlags[0].Err)
	}
	flagged = flagged.withFolders(data)
	base, _ = base.With([]Value{flagged.values["data"], flagged.values["pictures"]})
	s := &Store{base: base, flags: flags, problems: byLine(problems, wrong)}
	s.paths = [2]string{Exhibit: filepath.Join(base.Pictures, ExhibitFile), Machine: filepath.Join(base.Data, MachineFile)}
	s.SaveExhibit = func(data []byte) error { return save(s.paths[Exhibit], data) }
	s.Reload()
	return s, nil
}

func readIfThere(path string) ([]Value, []Problem) {
	values, problems, err := ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []Problem{{Source{File: path}, err}}
	}
	return values, problems
}

func byLine(lists ...[]Problem) []Problem {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Problem) int { return a.Source.Line - b.Source.Line })
	return all
}

// Current returns the settings in force.
func (s *Store) Current() Settings { return s.state.Load().Settings }

// Problems returns what is wrong in the files.
func (s *Store) Problems() []Problem { return s.state.Load().problems }

// Reload reads the staff's files again.
func (s *Store) Reload() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reload()
}

func (s *Store) reload() {
	next := &state{Settings: s.base, problems: slices.Clone(s.problems)}
	for scope, path := range s.paths {
		values, unread := readIfThere(path)
		var misplaced, wrong []Problem
		values = slices.DeleteFunc(values, func(v Value) bool {
			err := Scope(scope).admits(v)
			if err != nil {
				misplaced = append(misplaced, Problem{v.Source, err})
			}
			return err != nil
		})
		next.Settings, wrong = next.With(values)
		problems := byLine(unread, misplaced, wrong)
		next.problems, next.damaged[scope] = append(next.problems, problems...), len(problems) > 0
		next.saved[scope] = map[string]string{}
		for name, v := range next.values {
			if v.Source.File == path {
				next.saved[scope][name] = v.Text
			}
		}
	}
	next.Settings, _ = next.With(s.flags)
	if last := s.state.Swap(next); last != nil && s.Changed != nil && !maps.Equal(last.values, next.values) {
		s.Changed(next.Settings)
	}
}

// admits says why a staff file may not hold a value. An exhibit comes from
// outside, so it can reach nothing of the machine's.
func (scope Scope) admits(v Value) error {
	switch key, unknown := findKey(v.Key); {
	case unknown == nil && (key.Scope != scope || key.Fixed):
		return fmt.Errorf("%s cannot be set here, only in kiosk.toml", key.Name)
	case key.Name == "look.logo" && v.Text != "" && !filepath.IsLocal(v.Text):
		return errors.New("look.logo must be in the pictures folder, unless it is set in kiosk.toml")
	}
	return nil
}

// Set saves values, given by key as a flag would give them. If any is wrong, none is saved.
func (s *Store) Set(changes map[string]string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reload() // so as not to undo an edit made meanwhile
	now := s.state.Load()
	var texts [2]map[string]string
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		key, err := findKey(name)
		if err != nil {
			return err
		}
		text, was := strings.TrimSpace(changes[name]), now.Value(key)
		refused := key.Scope.admits(Value{Key: name, Text: text})
		switch _, wrong := now.With([]Value{{Key: name, Text: text}}); {
		case key.Literal(text) == key.Literal(was.Text):
			continue
		case len(wrong) > 0:
			return wrong[0].Err
		case refused != nil:
			return refused
		case was.Source.Flag:
			return fmt.Errorf("%s is set on the command line, which overrides this", key.Name)
		case texts[key.Scope] == nil:
			texts[key.Scope] = maps.Clone(now.saved[key.Scope])
		}
		texts[key.Scope][key.Name] = text
	}
	defer s.reload()
	for scope, write := range [2]func([]byte) error{Exhibit: s.SaveExhibit, Machine: func(data []byte) error { return save(s.paths[Machine], data) }} {
		if texts[scope] == nil {
			continue
		}
		var err error
		if now.damaged[scope] {
			err = files.KeepDamaged(s.paths[scope])
		}
		if err == nil {
			err = write(encode(texts[scope]))
		}
		if err != nil {
			return fmt.Errorf("the setting cannot be saved: %w", err)
		}
	}
	return nil
}

func save(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.WriteBytes(path, 0o644, data)
}
