package shelf

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/catalogue"
	"puzzlekiosk/internal/exhibit/folder"
	"puzzlekiosk/internal/files"
	"puzzlekiosk/internal/settings"
	"puzzlekiosk/internal/words/phrase"
)

// Unique is what one exhibit has and no other does.
type Unique struct {
	// Pictures and Labels are pictures' titles. Another exhibit has each of the Labels' pictures, but with another name, caption, crop or details.
	Pictures, Labels []string
	// Files are sheets, recordings, a logo and the like.
	Files           []string
	Order, Settings bool
}

// IsZero reports whether there is nothing.
func (u Unique) IsZero() bool {
	return len(u.Pictures)+len(u.Labels)+len(u.Files) == 0 && !u.Order && !u.Settings
}

// Digest is the same for the same Unique.
func (u Unique) Digest() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%#v", u)))
}

// Sentences names it for staff, with so many names of each kind.
func (u Unique) Sentences(most int) (all []phrase.Phrase) {
	say := func(applies bool, sentence phrase.Phrase) {
		if applies {
			all = append(all, sentence)
		}
	}
	say(u.IsZero(), phrase.New("Nothing is lost: other exhibits have all that it has."))
	say(len(u.Pictures) > 0, phrase.New("These pictures are in no other exhibit: %v.", phrase.List(u.Pictures, most)))
	say(len(u.Labels) > 0, phrase.New("These have captions, crops or details that are in no other: %v.", phrase.List(u.Labels, most)))
	say(len(u.Files) > 0, phrase.New("These files are in no other exhibit: %v.", phrase.List(u.Files, most)))
	say(u.Order, phrase.New("No other exhibit has the pictures in this order."))
	say(u.Settings, phrase.New("No other exhibit has the same title, look and settings."))
	return all
}

// OnlyIn returns what deleting an exhibit would lose.
func (s *Shelf) OnlyIn(id ID) (Unique, error) {
	all := s.List()
	e, err := all.Find(id)
	if err != nil {
		return Unique{}, err
	}
	var others []string
	for _, other := range all {
		if other.ID != id {
			others = append(others, other.Dir)
		}
	}
	return s.onlyIn(e.Dir, others...), nil
}

// Same reports whether the exhibits in two folders have all that each other does.
func (s *Shelf) Same(a, b string) bool { return s.onlyIn(a, b).IsZero() && s.onlyIn(b, a).IsZero() }

// reading is an exhibit that is being compared.
type reading struct {
	*folder.Listing
	dir      string
	settings []byte
	// files are those besides its pictures, its catalogue and its settings.
	files []string
}

func (s *Shelf) read(dir string) reading {
	f := s.Stage(dir, nil)
	r := reading{Listing: f.Read(), dir: dir, settings: f.Settings().ExhibitTOML()}
	r.files, _ = Files(dir) // a folder that cannot be read cannot be deleted or copied either
	r.files = slices.DeleteFunc(r.files, func(name string) bool {
		return r.Picture(name) != nil || name == settings.ExhibitFile || folder.IsClutter(path.Base(name))
	})
	return r
}

// onlyIn holds one of the others in memory at a time.
func (s *Shelf) onlyIn(dir string, others ...string) Unique {
	own := s.read(dir)
	u := Unique{Files: own.files, Order: true, Settings: files.Exists(filepath.Join(dir, settings.ExhibitFile))}
	pictures, labels := slices.Clone(own.Pictures), slices.Clone(own.Pictures)
	for _, dir := range others {
		other := s.read(dir)
		pictures = slices.DeleteFunc(pictures, other.bytesTest(own))
		labels = slices.DeleteFunc(labels, func(p *catalogue.Picture) bool { return other.hasWhole(own, p) })
		u.Files = slices.DeleteFunc(u.Files, other.fileTest(own))
		u.Order = u.Order && !other.hasOrderOf(own)
		u.Settings = u.Settings && !bytes.Equal(own.settings, other.settings)
	}
	isLost := map[*catalogue.Picture]bool{}
	for _, p := range pictures {
		isLost[p] = true
	}
	for _, p := range labels {
		title := cmp.Or(p.Captions[""].Title, p.Name)
		if isLost[p] {
			u.Pictures = append(u.Pictures, title)
		} else {
			u.Labels = append(u.Labels, title)
		}
	}
	for i, name := range u.Files {
		u.Files[i] = path.Base(name)
	}
	u.Order = u.Order && len(u.Pictures) == 0 // or it goes without saying
	return u
}

func (r reading) hasFile(own reading, name string) bool {
	return files.SameBytes(filepath.Join(own.dir, name), filepath.Join(r.dir, name))
}

// bytesTest returns a test of whether it has a picture under any name.
func (r reading) bytesTest(own reading) func(*catalogue.Picture) bool {
	bySize := map[int64][]*catalogue.Picture{}
	for _, p := range r.Pictures {
		bySize[p.Size] = append(bySize[p.Size], p)
	}
	return func(p *catalogue.Picture) bool {
		isCopy := func(other *catalogue.Picture) bool { return p.Sum() != "" && other.Sum() == p.Sum() }
		return r.hasFile(own, p.Name) || slices.ContainsFunc(bySize[p.Size], isCopy)
	}
}

// hasWhole reports whether it has a picture under the same name, and says the same of it.
func (r reading) hasWhole(own reading, p *catalogue.Picture) bool {
	twin := r.Picture(p.Name)
	if twin == nil || (twin.HiddenBy == exhibit.Shown) != (p.HiddenBy == exhibit.Shown) {
		return false
	}
	return maps.Equal(r.Values(twin), own.Values(p)) && r.hasFile(own, p.Name)
}

// fileTest returns a test of whether it has a file in any folder, since each import keeps its sheets in another.
func (r reading) fileTest(own reading) func(name string) bool {
	byBase := map[string][]string{}
	for _, name := range r.files {
		byBase[path.Base(name)] = append(byBase[path.Base(name)], name)
	}
	return func(name string) bool {
		isCopy := func(other string) bool {
			return files.SameBytes(filepath.Join(own.dir, name), filepath.Join(r.dir, other))
		}
		return r.hasFile(own, name) || slices.ContainsFunc(byBase[path.Base(name)], isCopy)
	}
}

// hasOrderOf reports whether it has all of another's pictures, in the same order.
func (r reading) hasOrderOf(own reading) bool {
	left := own.Pictures
	for _, p := range r.Pictures {
		if len(left) > 0 && left[0].Name == p.Name {
			left = left[1:]
		}
	}
	return len(left) == 0
}
