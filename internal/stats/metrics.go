package stats

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"puzzlekiosk/internal/httpd"
	"puzzlekiosk/puzzle"
)

// stalled is the silence after which the loop counts as stopped. Even at rest it runs twice a second.
const stalled = 10 * time.Second

// Metrics tells monitoring tools how the kiosk is doing. It needs no sign-in, so it
// says nothing private: no picture's name, caption or setting. It is safe for concurrent use.
type Metrics struct {
	version   string
	start     time.Time
	lastFrame atomic.Int64 // since start; zero until the first

	plays  *prometheus.CounterVec
	played prometheus.Counter
	raced  prometheus.Counter
	gauges func() Gauges
}

// Gauges are figures from the kiosk's status.
type Gauges struct{ Pictures, Problems int }

// NewMetrics returns metrics with nothing counted. gauges is called whenever they are read.
func NewMetrics(version string, gauges func() Gauges) *Metrics {
	return &Metrics{
		version: version, start: time.Now(),
		plays:  prometheus.NewCounterVec(prometheus.CounterOpts{Name: "kiosk_plays_total", Help: "Games that have ended."}, []string{"game", "level", "outcome"}),
		played: prometheus.NewCounter(prometheus.CounterOpts{Name: "kiosk_play_seconds_total", Help: "Time spent in games that have ended."}),
		raced:  prometheus.NewCounter(prometheus.CounterOpts{Name: "kiosk_race_plays_total", Help: "Games that have ended that were one side of a race."}),
		gauges: gauges,
	}
}

// Frame notes that the frame loop has run.
func (m *Metrics) Frame() { m.lastFrame.Store(max(1, int64(time.Since(m.start)))) }

// Play counts a game that has ended.
func (m *Metrics) Play(p Play) {
	m.plays.WithLabelValues(p.Game, p.Level, string(p.Outcome())).Inc()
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

func (m *Metrics) collectGauges(into chan<- prometheus.Metric) {
	gauge := func(name, help string, value int) {
		into <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), prometheus.GaugeValue, float64(value))
	}
	g := m.gauges()
	gauge("kiosk_pictures", "Pictures on offer.", g.Pictures)
	gauge("kiosk_problems", "Problems that the staff's Status lists.", g.Problems)
}

func (m *Metrics) frameAge() time.Duration {
	return time.Since(m.start) - time.Duration(m.lastFrame.Load())
}

func (m *Metrics) handler() http.Handler {
	// A series must be seen at zero for its first play to count as an increase.
	for _, game := range puzzle.Games() {
		for level := range puzzle.Hard + 1 {
			for _, outcome := range []Outcome{Won, Shown, Left} {
				m.plays.WithLabelValues(string(game), level.String(), string(outcome))
			}
		}
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.plays, m.played, m.raced, prometheus.CollectorFunc(m.collectGauges),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{Name: "kiosk_build_info", Help: "Always 1, with the version as a label.", ConstLabels: prometheus.Labels{"version": m.version}},
			func() float64 { return 1 }),
		prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{Name: "kiosk_frame_age_seconds", Help: "Time since the frame loop last turned."},
			func() float64 { return m.frameAge().Seconds() }),
	)
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4, DisableCompression: true}))
	mux.HandleFunc("GET /healthz", m.health)
	return mux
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
