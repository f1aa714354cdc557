package pictures

import (
	"context"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/captions"
	"puzzlekiosk/internal/files"
)

// Item is one file of the folder, and what became of it.
type Item struct {
	// Picture has a Key once it can be shown.
	exhibit.Picture
	Hidden bool
	// Err is why it is left out.
	Err error

	file     file
	prepared prepared
}

// Survey is the state of a pictures folder at one moment.
type Survey struct {
	// Items are in the order of the exhibit.
	Items []Item
	// Problems are those with the folder or the captions, rather than with one picture.
	Problems []error
	// Notes are advice that needs no action if all looks right, such as the code page that a sheet was read in.
	Notes []string

	folders []string
	cached  []string // the names in the cache
}

// Survey reads the folder's names and captions and the cache's names, but no picture.
// An item with neither Key nor Err is still to be prepared.
func (s *Store) Survey() Survey {
	found := s.survey()
	if failed := s.failed.Load(); failed != nil {
		for i, item := range found.Items {
			if item.Key == "" && item.Err == nil {
				found.Items[i].Err = (*failed)[item.file.id].err
			}
		}
	}
	return found
}

// survey is Survey without the failures that may pass, which are to be tried again.
func (s *Store) survey() Survey {
	logo := s.logo()
	s.mu.RLock()
	defer s.mu.RUnlock()
	return survey(s.dir, walk(s.dir, logo, s.cache), s.cache.list(), s.codePage())
}

func survey(dir string, found listing, known inventory, codePage files.CodePage) Survey {
	byName := make(map[string]file, len(found.files))
	for _, f := range found.files {
		byName[f.name] = f
	}
	s := Survey{Problems: found.problems, folders: found.folders, cached: known.names}
	labels, problems, notes := captions.Read(dir, found.names(), codePage)
	s.Notes = notes
	for _, problem := range problems {
		s.Problems = append(s.Problems, problem)
	}
	for _, label := range labels {
		item := Item{
			Picture: exhibit.Picture{Name: label.Name, Crop: label.Crop, Captions: label.Captions},
			Hidden:  label.Hidden, file: byName[label.Name],
		}
		if p, ok := known.ready[item.file.id]; ok {
			item.use(p)
		} else {
			item.Err = known.refused[item.file.id]
		}
		s.Items = append(s.Items, item)
	}
	return s
}

func (item *Item) use(p prepared) {
	item.prepared, item.Key, item.Size, item.Err = p, p.key(), p.size, nil
}

// Playable returns the pictures that visitors may see.
func (s Survey) Playable() (pictures []exhibit.Picture) {
	for _, item := range s.Items {
		if item.Key != "" && !item.Hidden {
			pictures = append(pictures, item.Picture)
		}
	}
	return pictures
}

// checkSide is the screen that Check prepares for, as it has none.
const checkSide = 1080

// Check tries every picture that is not yet known to work, even those refused
// before, and calls progress before each.
func Check(ctx context.Context, store *Store, progress func(done, total int, name string)) (Survey, error) {
	s := store.survey()
	for i := range s.Items {
		item := &s.Items[i]
		if item.Key != "" {
			continue
		}
		progress(i, len(s.Items), item.Name)
		p, err := store.prepare(ctx, item.file, checkSide)
		if ctx.Err() != nil {
			return s, ctx.Err()
		}
		if item.Err = err; err == nil {
			item.use(p)
		}
	}
	return s, nil
}
