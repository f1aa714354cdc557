package settings

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/words/phrase"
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

	mu    *sync.Mutex // for saving and reloading; readers never wait for the disk
	state atomic.Pointer[state]
}

type state struct {
	Settings
	problems []Problem
	saved    [2]map[string]string // by Scope: the values in its file
	damaged  [2]bool              // by Scope: whether its file has a problem
}

// Open reads the files and applies the flags. data is the data folder, unless config or a flag names another.
// The error is for a wrong flag; what is wrong in a file is only a Problem.
func Open(config string, flags []Value, data string) (*Store, error) {
	values, problems := readIfThere(config)
	base, wrong := Defaults().With(values)
	flagged, wrongFlags := base.With(flags)
	if len(wrongFlags) > 0 {
		return nil, phrase.Errorf("--%w", wrongFlags[0].Err)
	}
	flagged = flagged.withFolders(data)
	base, _ = base.With([]Value{flagged.values["data"], flagged.values["pictures"]})
	base.beneath = base.values
	s := &Store{base: base, flags: flags, problems: byLine(problems, wrong), mu: &sync.Mutex{}}
	s.paths = [2]string{Exhibit: filepath.Join(base.Pictures, ExhibitFile), Machine: filepath.Join(base.Data, MachineFile)}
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
		values, malformed := readIfThere(path)
		applied, wrong := next.withScope(Scope(scope), values)
		problems := byLine(malformed, wrong)
		next.Settings = applied
		next.problems = append(next.problems, problems...)
		next.damaged[scope] = len(problems) > 0
		next.saved[scope] = applied.textsFrom(path)
	}
	next.Settings, _ = next.With(s.flags) // Open has checked them
	s.state.Store(next)
}

// withScope is With for a staff file, which may hold only the keys of one scope.
func (s Settings) withScope(scope Scope, values []Value) (Settings, []Problem) {
	var allowed []Value
	var refused []Problem
	for _, v := range values {
		if err := scope.check(v); err != nil {
			refused = append(refused, Problem{v.Source, err})
		} else {
			allowed = append(allowed, v)
		}
	}
	s, wrong := s.With(allowed)
	return s, append(refused, wrong...)
}

// textsFrom returns the values that came from one file, by key.
func (s Settings) textsFrom(file string) map[string]string {
	texts := map[string]string{}
	for name, v := range s.values {
		if v.Source.File == file {
			texts[name] = v.Text
		}
	}
	return texts
}

// check returns an error if a staff file of this scope may not hold a value.
// An exhibit can come from anyone's stick, so it must not change the machine or name its files.
func (scope Scope) check(v Value) error {
	key, err := FindKey(v.Key)
	known := err == nil // With reports an unknown key
	switch {
	case known && (key.Scope != scope || key.Fixed):
		return phrase.Errorf("%s cannot be set here, only in kiosk.toml", key.Name)
	case key.Name == "look.logo" && v.Text != "" && !filepath.IsLocal(v.Text):
		return phrase.Errorf("look.logo must be one of the exhibit's own files, such as logo.png, unless it is set in kiosk.toml")
	case key.Name == "look.font" && v.Text != "" && !filepath.IsLocal(v.Text):
		return phrase.Errorf("look.font must be one of the exhibit's own files, such as house.ttf, unless it is set in kiosk.toml")
	}
	return nil
}

// Set saves values, given by key as a flag would give them. If any is wrong, none is saved, and the error is a KeyErrors.
func (s *Store) Set(changes map[string]string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reload() // so as not to undo an edit made meanwhile
	now := s.state.Load()
	var texts [2]map[string]string
	refused := KeyErrors{}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		key, err := FindKey(name)
		if err != nil {
			return err
		}
		text := strings.TrimSpace(changes[name])
		if key.Literal(text) == key.Literal(now.Text(key.Name)) {
			continue
		}
		if err := now.checkChange(key, text); err != nil {
			refused[key.Name] = err
		}
		if texts[key.Scope] == nil {
			texts[key.Scope] = maps.Clone(now.saved[key.Scope])
		}
		texts[key.Scope][key.Name] = text
	}
	if len(refused) > 0 {
		return refused
	}
	return s.write(texts)
}

// IsDamaged reports whether a file that Set writes has mistakes.
func (s *Store) IsDamaged() bool { return slices.Contains(s.state.Load().damaged[:], true) }

// Mend writes each such file again without them.
func (s *Store) Mend() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reload()
	now := s.state.Load()
	var texts [2]map[string]string
	for scope, isDamaged := range now.damaged {
		if isDamaged {
			texts[scope] = maps.Collect(maps.All(now.saved[scope]))
		}
	}
	return s.write(texts)
}

// write takes the values of each Scope's file, or nil if that does not change.
func (s *Store) write(texts [2]map[string]string) error {
	now := s.state.Load()
	defer s.reload()
	for scope, path := range s.paths {
		if texts[scope] == nil {
			continue
		}
		if now.damaged[scope] {
			if err := files.KeepDamaged(path); err != nil {
				return phrase.Errorf("the setting cannot be saved: %w", err)
			}
		}
		if err := save(path, encode(texts[scope])); err != nil {
			return phrase.Errorf("the setting cannot be saved: %w", err)
		}
	}
	return nil
}

// checkChange returns an error if staff may not give a key this value.
func (s Settings) checkChange(key Key, text string) error {
	v := Value{Key: key.Name, Text: text}
	if err := key.set(&s, text); err != nil {
		return err
	}
	if err := key.Scope.check(v); err != nil {
		return err
	}
	if s.Value(key).Source.Flag {
		return phrase.Errorf("it is set on the command line, which overrides this")
	}
	return nil
}

func save(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.WriteBytes(path, 0o644, data)
}

// For returns the settings of the exhibit in another folder.
func (s *Store) For(dir string) *Store {
	other := &Store{base: s.base, problems: s.problems, paths: s.paths, mu: s.mu}
	other.flags = slices.Concat(s.flags, []Value{{Key: "pictures", Text: dir}})
	other.paths[Exhibit] = filepath.Join(dir, ExhibitFile)
	other.Reload()
	return other
}
