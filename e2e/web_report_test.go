package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"puzzlekiosk/internal/kiosktest/rig"
	"puzzlekiosk/internal/staff"
	"puzzlekiosk/internal/stats"
	"puzzlekiosk/puzzle"
)

// recordVisits gives a kiosk so many on each of some days.
func (c curator) recordVisits(days, each int) {
	rng := rand.New(rand.NewPCG(1, 1))
	chance := func(percent int) bool { return rng.IntN(100) < percent }
	for i := range days * each {
		c.kiosk.Time = staff.Clock{Now: time.Date(2027, 1, 1+rng.IntN(days), 10+rng.IntN(4)+rng.IntN(5), 0, 0, 0, time.UTC), Known: i > 0}
		v := c.kiosk.Plays.BeginVisit()
		v.Language, v.Duration = []string{"en", "en", "en", "fr", "ar", "ja"}[rng.IntN(6)], time.Duration(30+rng.IntN(200))*time.Second
		v.Label, v.Details, v.Listen, v.Speech, v.Aids = chance(50), chance(30), chance(15), chance(2), chance(6)
		picture := 1 + rng.IntN(1+rng.IntN(6))
		if chance(85) {
			c.kiosk.Plays.Record(stats.Play{
				Visit: v.ID, Exhibit: v.Exhibit, Picture: harbourView(picture), Game: string(puzzle.Games()[rng.IntN(3)]), Moves: 9, Won: chance(70),
			})
		}
		c.kiosk.Plays.RecordVisit(v)
	}
}

func TestWebTheReportPrintsOnOnePage(t *testing.T) {
	t.Parallel()
	for name, days := range map[string]int{"day": 1, "month": 31, "year": 365} {
		t.Run(name, func(t *testing.T) {
			c, each := newCurator(t, 6), 1+40/days
			c.recordVisits(days, each)
			for _, language := range []string{"en", "ar"} {
				c.open("/more")
				c.click("[name=language][value=" + language + "]")
				c.click(`[href$="/report"]`)
				expectEqual(t, "the visits", c.on("#visits", "return it.textContent;"), fmt.Sprint(days*each))
				c.checkPage(language)
				printed, err := chromedp.Call(c.ctx, page.PrintToPDF, page.PrintToPDFParams{})
				rig.Must(t, err)
				rig.Must(t, os.WriteFile(rig.Evidence(t, language+".pdf"), printed.Data, 0o644))
				expectEqual(t, "the pages", bytes.Count(printed.Data, []byte("/Type /Page\n")), 1)
			}
			c.enter("[name=until]", "2027-12-31")
			c.click(".scope .main")
			expectEqual(t, "the visits that have dates", c.on("#visits", "return it.textContent;"), fmt.Sprint(days*each-1))
		})
	}
}
