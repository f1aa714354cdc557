package folder

import (
	"fmt"
	"strings"
	"testing"

	"puzzlekiosk/internal/exhibit"
)

func withDetails(t *testing.T) *rig {
	return rigWith(t, fileSet{
		"a.jpg": jpg + "a", "room/b:c.jpg": jpg + "b",
		"captions.csv":     "file,where,link,alt_fr\na.jpg,Room 2,https://museum.example/?a=1&copy=2,Un moulin\n",
		"details.csv":      "file,x,y,title,text_ja,note\na,1,2,Ship,船,mine\na,3,4,=Dog,,\nlater.jpg,5,6,Waits,,\n",
		"room/details.csv": "file;x;y;title\nb:c;7,5;8;Tree\n",
	})
}

func (s *rig) hasDetails(want string) {
	s.Helper()
	var got []string
	for _, p := range s.List().Pictures {
		for _, d := range p.Details {
			got = append(got, fmt.Sprintf("%s:%s", p.Name, d.Captions[""].Title))
		}
	}
	if strings.Join(got, " ") != want {
		s.Errorf("the details are %q, want %q", got, want)
	}
}

func TestDetailsGoThroughABackup(t *testing.T) {
	for _, mode := range []exhibit.ImportMode{exhibit.Replace, exhibit.Merge} {
		other := withDetails(t).restoredElsewhere(mode)
		sheet := visible(t, other.dir)["details.csv"]
		if !strings.Contains(sheet, "mine") || !strings.Contains(sheet, "Waits") || !strings.Contains(sheet, "'=Dog") {
			t.Errorf("mode %d: the sheet is\n%s", mode, sheet)
		}
	}
}

func TestDetailsGoToTheTrashAndComeBack(t *testing.T) {
	s := withDetails(t)
	tickets := s.delete("a.jpg")
	s.put("a.jpg", []byte(jpg+"another"))
	s.hasDetails("room/b:c.jpg:Tree")
	s.must(s.undelete(tickets...))
	s.hasDetails("a (2).jpg:Ship a (2).jpg:=Dog room/b:c.jpg:Tree")
}

func TestImportedDetailsReplaceOnlyTheirPicturesOwn(t *testing.T) {
	s := withDetails(t)
	s.load(exhibit.Merge, fileSet{"a.png": jpg + "namesake", "new.jpg": jpg + "n", "details.csv": "file,x,y,title\nnew,1,1,Fresh\nroom/b:c.jpg,2,2,Oak\n"})
	s.hasDetails("a.jpg:Ship a.jpg:=Dog room/b:c.jpg:Oak new.jpg:Fresh")
}
