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

func TestMetricsHaveTheUsualSeries(t *testing.T) {
	page := get(NewMetrics("1", someGauges), "/metrics").Body.String()
	for _, name := range []string{
		"kiosk_frame_age_seconds", "kiosk_race_plays_total", "process_cpu_seconds_total", "process_resident_memory_bytes",
		"process_virtual_memory_bytes", "process_start_time_seconds", "process_open_fds", "process_max_fds",
	} {
		if !strings.Contains(page, "\n"+name+" ") || !strings.Contains(page, "# TYPE "+name+" ") {
			t.Errorf("no %s", name)
		}
	}
}

func TestScrapesAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		handler := NewMetrics("1", func() Gauges {
			<-release
			return Gauges{}
		}).handler()
		scrape := func() int {
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/metrics", nil))
			return w.Code
		}
		for range maxScrapes {
			go scrape()
		}
		synctest.Wait()
		whileBusy := scrape()
		close(release)
		synctest.Wait()
		if after := scrape(); whileBusy != 503 || after != 200 {
			t.Errorf("it answered %d while busy, and then %d", whileBusy, after)
		}
	})
}

func TestFrameDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(100, NewMetrics("1", someGauges).Frame); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
