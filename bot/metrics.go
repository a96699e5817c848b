package bot

import (
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
)

type metrics struct {
	interactions *prometheus.CounterVec
	answerTime   prometheus.Histogram
	requests     *prometheus.CounterVec
	connects     *prometheus.CounterVec
}

func newMetrics(reg prometheus.Registerer, online *atomic.Int64) (*metrics, error) {
	counter := func(name, help, label string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	m := &metrics{
		interactions: counter("leapfrog_discord_interactions_total", "Interactions received, by what became of them.", "outcome"),
		requests:     counter("leapfrog_discord_requests_total", "REST calls, by HTTP status; 0 is no response.", "status"),
		connects:     counter("leapfrog_discord_connects_total", "Gateway connections tried, by identify or resume.", "how"),
		answerTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name:    "leapfrog_discord_answer_seconds",
			Help:    "Time from receiving an interaction to its first response.",
			Buckets: []float64{.005, .02, .05, .1, .25, .5, 1, 2, 3},
		}),
	}
	if reg == nil {
		return m, nil
	}
	shards := prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "leapfrog_discord_shards_online", Help: "Shards with a gateway session."},
		func() float64 { return float64(online.Load()) })
	for _, c := range []prometheus.Collector{m.interactions, m.answerTime, m.requests, m.connects, shards} {
		if err := reg.Register(c); err != nil {
			return nil, err
		}
	}
	return m, nil
}
