package pictures

import (
	"context"

	"puzzlekiosk/internal/captions"
	"puzzlekiosk/internal/exhibit"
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

	folders []string
	cached  []string // the names in the cache
}

// survey reads the folder's names and captions and the cache's names, but no picture.
func survey(folder Folder, cache Cache) Survey {
	known, found := cache.list(), walk(folder, cache)
	names, byName := make([]string, len(found.files)), make(map[string]file, len(found.files))
	for i, f := range found.files {
		names[i], byName[f.name] = f.name, f
	}
	s := Survey{Problems: found.problems, folders: found.folders, cached: known.names}
	labels, problems := captions.Read(folder.Dir, names)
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
func Check(ctx context.Context, folder Folder, cache Cache, progress func(done, total int, name string)) (Survey, error) {
	s := survey(folder, cache)
	for i := range s.Items {
		item := &s.Items[i]
		if item.Key != "" {
			continue
		}
		progress(i, len(s.Items), item.Name)
		p, err := cache.prepare(ctx, item.file, checkSide)
		if ctx.Err() != nil {
			return s, ctx.Err()
		}
		if item.Err = err; err == nil {
			item.use(p)
		}
	}
	return s, nil
}
