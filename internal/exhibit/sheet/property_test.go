package sheet_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"puzzlekiosk/internal/exhibit"
	"puzzlekiosk/internal/exhibit/exhibittest"
	"puzzlekiosk/internal/exhibit/sheet"
)

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }

func randomText(r *rand.Rand, between ...string) string {
	word := func() string {
		return pick(r, "Vase", "été", "Größe", `"Wave"`, `12"`, "a,b", "c;", "|", "“x”", "1890", "title", `""`)
	}
	text := word()
	for range r.IntN(4) {
		text += pick(r, between...) + word()
	}
	return text
}

// save writes a table in one of the ways that people and programs do.
func save(t *testing.T, r *rand.Rand, table [][]string) string {
	t.Helper()
	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = pick(r, ',', ';', '\t')
	b.WriteString(pick(r, "", "sep="+string(w.Comma)+"\n", "Captions; spring, 2025\n\n"))
	columns := r.Perm(len(table[0]))
	for _, cells := range table {
		var shuffled []string
		for _, i := range columns {
			shuffled = append(shuffled, pick(r, "", " ")+cells[i]+pick(r, "", " "))
		}
		rows := [][]string{shuffled}
		if r.IntN(2) == 0 {
			rows = append(rows, make([]string, r.IntN(4))) // an empty row
		}
		if err := w.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
	}
	e := pick[encoding.Encoding](r, unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))
	saved, err := e.NewEncoder().String(strings.ReplaceAll(b.String(), "\n", pick(r, "\n", "\r\n", "\r")))
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestASheetReadsTheSameHoweverItIsSaved(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		table := [][]string{{"file", "TITLE", "Credit", "description", "crop", "order", "hidden", "location"}}
		var want []label
		var names []string
		for i, n := range r.Perm(1 + r.IntN(6)) {
			name := fmt.Sprintf("Pièce %d", n)
			c := exhibit.Caption{Title: randomText(r, " "), Credit: randomText(r, " ", ", "), Description: randomText(r, " ", "\n", "\n\n")}
			l := label{Name: norm.NFD.String("hall/" + name + ".jpg"), Captions: exhibit.Captions{"": c}, Crop: randomCrop(r), Hidden: r.IntN(2) == 0, Source: sheet.FileName}
			want = append(want, l)
			names = append(names, l.Name)
			file := pick(r, name, strings.ToUpper(name)+".JPG", `hall\`+name+".jpg")
			cells := []string{file, c.Title, c.Credit, c.Description, l.Crop.String(), strconv.Itoa(i) + pick(r, "", ".0", ",00"), strconv.FormatBool(l.Hidden), randomText(r, "\n")}
			table = slices.Insert(table, 1+r.IntN(len(table)), cells)
		}
		slices.Sort(names)
		saved := save(t, r, table)
		if got, problems := read(t, fileSet{sheet.FileName: saved}, names...); !reflect.DeepEqual(got, want) || problems != nil {
			t.Fatalf("seed %d: %q\n got %+v, %v\nwant %+v", seed, saved, got, problems, want)
		}
	}
}

func TestABadRowCostsNoOther(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		bad := "b,"
		for range r.IntN(12) {
			bad += pick(r, `"`, `"`, ",", " ", "x", ";")
		}
		text := "file,title,credit\na,A,X\n" + bad + "\n" + pick(r, `c,12",Y`, `"c","12""","Y"`, `c,"12""",Y`) + "\n"
		labels, problems := read(t, fileSet{sheet.FileName: text}, "a.jpg", "b.jpg", "c.jpg")
		expect(t, slices.Delete(labels, 1, 2), slices.DeleteFunc(problems, func(p sheet.Problem) bool { return p.Row == 3 }), `A/X|12"/Y`)
		if t.Failed() {
			t.Fatalf("seed %d: %q", seed, text)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		var names []string
		for i := range count {
			names = append(names, fmt.Sprintf("hall %d/Blue_vase %d.jpg", i%10, i))
		}
		dir := exhibittest.New(b, fileSet{sheet.FileName: "file,credit\n" + strings.Join(names, ",Musée\n")}).Dir()
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				resolve(b, loader.Load(dir, []string{sheet.FileName}), sheet.Options{Cache: "unused"}, names...)
			}
		})
	}
}

func randomCrop(r *rand.Rand) exhibit.Crop {
	crop, _ := exhibit.ParseCrop(pick(r, "centre", "left", "right", "top", "bottom", "whole", "10 5.5 60 80.25"))
	return crop
}
