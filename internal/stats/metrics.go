package stats

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"golang.org/x/sync/semaphore"

	"puzzlekiosk/internal/httpd"
	"puzzlekiosk/puzzle"
)

// stalled is the silence after which the loop counts as stopped. Even at rest it runs twice a second.
const stalled = 10 * time.Second

// maxScrapes is how many requests for the metrics are answered at once, as each works out the status.
const maxScrapes = 4

// Metrics tells monitoring tools how the kiosk is doing. It needs no sign-in, so it
// says nothing private: no picture's name, caption or setting. It is safe for concurrent use.
type Metrics struct {
	version   string
	start     time.Time
	lastFrame atomic.Int64 // since start; zero until the first

	counters *metrics.Set
	played   *metrics.FloatCounter
	raced    *metrics.Counter
	gauges   func() Gauges
}

// Gauges are figures from the kiosk's status.
type Gauges struct{ Pictures, Problems int }

// NewMetrics returns metrics with nothing counted. gauges is called whenever they are read.
func NewMetrics(version string, gauges func() Gauges) *Metrics {
	metrics.ExposeMetadata(true)
	m := &Metrics{version: version, start: time.Now(), counters: metrics.NewSet(), gauges: gauges}
	m.played = m.counters.NewFloatCounter("kiosk_play_seconds_total")
	m.raced = m.counters.NewCounter("kiosk_race_plays_total")
	// A series must be seen at zero for its first play to count as an increase.
	for _, game := range puzzle.Games() {
		for level := range puzzle.Hard + 1 {
			for _, outcome := range []Outcome{Won, Shown, Left} {
				m.plays(string(game), level.String(), outcome)
			}
		}
	}
	return m
}

func (m *Metrics) plays(game, level string, outcome Outcome) *metrics.Counter {
	return m.counters.GetOrCreateCounter(fmt.Sprintf("kiosk_plays_total{game=%q,level=%q,outcome=%q}", game, level, outcome))
}

// Frame notes that the frame loop has run.
func (m *Metrics) Frame() { m.lastFrame.Store(max(1, int64(time.Since(m.start)))) }

// Play counts a game that has ended.
func (m *Metrics) Play(p Play) {
	m.plays(p.Game, p.Level, p.Outcome()).Inc()
	m.played.Add(max(0, p.Duration.Seconds()))
	if p.Players > 1 {
		m.raced.Inc()
	}
}

// Serve answers /healthz and /metrics until ctx ends. With no address it returns at once.
func (m *Metrics) Serve(ctx context.Context, listen string, log *slog.Logger) {
	if listen == "" {
		return
	}
	if l, err := httpd.Listen(ctx, listen, log); err == nil {
		log.Info("serving metrics", "address", l.Addr())
		httpd.Serve(ctx, l, m.handler(), log)
	}
}

func (m *Metrics) frameAge() time.Duration {
	return time.Since(m.start) - time.Duration(m.lastFrame.Load())
}

func (m *Metrics) handler() http.Handler {
	scrapes := semaphore.NewWeighted(maxScrapes)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		if !scrapes.TryAcquire(1) {
			http.Error(w, "too many requests at once", http.StatusServiceUnavailable)
			return
		}
		defer scrapes.Release(1)
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.write(w)
	})
	mux.HandleFunc("GET /healthz", m.health)
	return mux
}

func (m *Metrics) write(w io.Writer) {
	g := m.gauges()
	metrics.WriteGaugeUint64(w, fmt.Sprintf("kiosk_build_info{version=%q}", m.version), 1)
	metrics.WriteGaugeFloat64(w, "kiosk_frame_age_seconds", m.frameAge().Seconds())
	metrics.WriteGaugeUint64(w, "kiosk_pictures", uint64(g.Pictures))
	metrics.WriteGaugeUint64(w, "kiosk_problems", uint64(g.Problems))
	m.counters.WritePrometheus(w)
	metrics.WriteProcMetrics(w)
	metrics.WriteFDMetrics(w)
}

func (m *Metrics) health(w http.ResponseWriter, _ *http.Request) {
	switch age := m.frameAge(); {
	case m.lastFrame.Load() == 0:
		http.Error(w, "nothing has been shown yet", http.StatusServiceUnavailable)
	case age > stalled:
		http.Error(w, fmt.Sprintf("the frame loop has not turned for %v", age.Round(time.Second)), http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}
