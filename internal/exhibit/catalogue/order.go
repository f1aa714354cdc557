package catalogue

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"puzzlekiosk/internal/exhibit/sheet"
)

// Order is the exhibit's, which is one field: staff's as a whole, or else the sheets'.
type Order struct {
	// Places is empty unless staff's order is in force. It keeps those of deleted pictures.
	Places []Place `json:"places,omitempty"`
	// SheetOrders are the last few orders that the sheets gave when staff changed it.
	SheetOrders [][]string `json:"sheet_orders,omitempty"`
	// Past has a digest of each order that was in force before.
	Past []string `json:"past,omitempty"`
}

// Place has a picture's size, which is enough to follow a file that is renamed. Hashing every picture would take hours.
type Place struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
}

const maxSheetOrders = 3

// Number is that of the newest row which has one.
func (p *Picture) Number() float64 {
	for _, row := range p.rows {
		if row.Order != sheet.Unordered {
			return row.Order
		}
	}
	return sheet.Unordered
}

func namesOf(pictures []*Picture) []string {
	names := make([]string, len(pictures))
	for i, p := range pictures {
		names[i] = p.Name
	}
	return names
}

func (e *Exhibit) arrange() {
	slices.SortStableFunc(e.Pictures, func(a, b *Picture) int { return cmp.Compare(a.Number(), b.Number()) })
	e.base = e.Pictures
	order := &e.Catalogue.Order
	if len(order.Places) == 0 {
		return
	}
	e.followRenames()
	placed := e.placed()
	if order.isNews(e.newlyNumbered(), namesOf(placed)) {
		order.handBack(namesOf(placed))
		return
	}
	e.Pictures = placed
}

// newlyNumbered returns the pictures that a changed sheet in the folder numbers, of those that were there when staff set the order.
func (e *Exhibit) newlyNumbered() (names []string) {
	known := map[string]bool{}
	if orders := e.Catalogue.Order.SheetOrders; len(orders) > 0 {
		for _, name := range orders[len(orders)-1] {
			known[name] = true
		}
	}
	numbers := func(r row) bool { return r.isNew && !r.imported && !r.MayBeCut && r.Order != sheet.Unordered }
	for _, p := range e.base {
		if known[p.Name] && slices.ContainsFunc(p.rows, numbers) {
			names = append(names, p.Name)
		}
	}
	return names
}

// isNews reports whether some pictures have never been in this order.
func (o Order) isNews(names, present []string) bool {
	agrees := func(order []string) bool { return isSubsequence(names, order) }
	return !agrees(present) && !slices.ContainsFunc(o.SheetOrders, agrees) && !slices.Contains(o.Past, digest(names))
}

func isSubsequence(part, whole []string) bool {
	for _, name := range whole {
		if len(part) > 0 && part[0] == name {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func digest(names []string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(names, "\x00"))))
}

func (o *Order) handBack(present []string) {
	o.Past = remember(o.Past, digest(present))
	o.Places = nil
}

// followRenames gives the place of a file that has gone to a new one of its size, and for choice of its name in another folder.
func (e *Exhibit) followRenames() {
	places := slices.Clone(e.Catalogue.Order.Places)
	isRemoved := setOf(e.Catalogue.Removed())
	for _, likeness := range []func(Place) Place{
		func(p Place) Place { return Place{path.Base(p.Name), p.Size} },
		func(p Place) Place { return Place{Size: p.Size} },
	} {
		isPlaced := setOf(placeNames(places))
		unplaced := map[Place][]string{}
		for _, p := range e.base {
			if like := likeness(Place{p.Name, p.Size}); !isPlaced[p.Name] {
				unplaced[like] = append(unplaced[like], p.Name)
			}
		}
		for i, place := range places {
			like := likeness(place)
			if e.byName[place.Name] == nil && !isRemoved[place.Name] && len(unplaced[like]) > 0 {
				places[i].Name = unplaced[like][0]
				unplaced[like] = unplaced[like][1:]
			}
		}
	}
	e.Catalogue.Order.Places = places
}

func placeNames(places []Place) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = place.Name
	}
	return names
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// placed returns staff's order. A picture that has come since goes before the next that its sheet numbers, or else at the end.
func (e *Exhibit) placed() (order []*Picture) {
	names := placeNames(e.Catalogue.Order.Places)
	isPlaced := setOf(names)
	before := map[string][]*Picture{}
	var newcomers []*Picture
	for _, p := range e.base {
		switch {
		case !isPlaced[p.Name]:
			newcomers = append(newcomers, p)
		case p.Number() != sheet.Unordered:
			before[p.Name] = newcomers
			newcomers = nil
		}
	}
	for _, name := range names {
		if p := e.byName[name]; p != nil && isPlaced[name] {
			order = append(append(order, before[name]...), p)
			isPlaced[name] = false // a damaged catalogue may have it twice
		}
	}
	return append(order, newcomers...)
}

// Arrange puts the pictures in the order that they are first named. Any others follow.
func (d *Draft) Arrange(named []string) {
	found, _ := d.Find(slices.Concat(named, d.order)...) // with none, there is nothing to arrange
	names := namesOf(found)
	if slices.Equal(names, d.order) {
		return
	}
	d.tick()
	order := &d.Order
	order.Past = remember(order.Past, digest(d.order))
	base := namesOf(d.exhibit.base)
	orders := slices.DeleteFunc(slices.Clone(order.SheetOrders), func(old []string) bool { return isSubsequence(old, base) })
	order.SheetOrders = slices.Concat(orders[max(0, len(orders)-maxSheetOrders+1):], [][]string{base})

	// A deleted picture keeps its index, for when it is brought back.
	places := make([]Place, len(names))
	for i, name := range names {
		places[i] = Place{name, d.exhibit.byName[name].Size}
	}
	isRemoved := setOf(d.Removed())
	for i, place := range order.Places {
		if isRemoved[place.Name] && d.exhibit.byName[place.Name] == nil {
			places = slices.Insert(places, min(i, len(places)), place)
		}
	}
	order.Places = places
	d.order = names
}

// Names returns the pictures in their order so far.
func (d *Draft) Names() []string { return slices.Clone(d.order) }

// Move takes a picture to an index, or the nearest that there is.
func (d *Draft) Move(p *Picture, to int) {
	others := slices.DeleteFunc(d.Names(), func(name string) bool { return name == p.Name })
	d.Arrange(slices.Insert(others, max(0, min(to, len(others))), p.Name))
}

// IsOldOrder reports whether some pictures were once in this order, and staff have changed it since.
func (d *Draft) IsOldOrder(names []string) bool {
	present := placeNames(d.Order.Places)
	return len(present) > 0 && !isSubsequence(names, present) && !d.Order.isNews(names, present)
}
