package stats

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func someGauges() Gauges { return Gauges{Pictures: 15, Problems: 2} }

func get(m *Metrics, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	m.handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w
}

func TestHealthFollowsTheLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMetrics("1", someGauges)
		expect := func(when string, status int) {
			if w := get(m, "/healthz"); w.Code != status {
				t.Errorf("%s: %d %s", when, w.Code, w.Body)
			}
		}
		expect("before the first frame", 503)
		m.Frame()
		time.Sleep(stalled - time.Second)
		expect("turning", 200)
		time.Sleep(2 * time.Second)
		expect("stopped", 503)
		m.Frame()
		expect("turning again", 200)
	})
}

func TestMetricsCountAndNameNoPicture(t *testing.T) {
	m := NewMetrics("1.2", someGauges)
	m.Play(Play{Picture: "private.jpg", PowerOn: "private", Game: "slide", Level: "easy", Won: true, Duration: time.Minute})
	page := get(m, "/metrics").Body.String()
	for _, line := range []string{
		`kiosk_plays_total{game="slide",level="easy",outcome="won"} 1`, `kiosk_plays_total{game="place",level="hard",outcome="left"} 0`,
		`kiosk_play_seconds_total 60`, `kiosk_pictures 15`, `kiosk_problems 2`, `kiosk_build_info{version="1.2"} 1`,
	} {
		if !strings.Contains(page, line+"\n") {
			t.Errorf("no %s", line)
		}
	}
	if strings.Contains(page, "private") {
		t.Error(page)
	}
}

func TestFrameDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(100, NewMetrics("1", someGauges).Frame); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
