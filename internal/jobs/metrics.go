package jobs

import (
	"errors"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"leapfrog/internal/store"
)

type metrics struct {
	lateness *prometheus.HistogramVec
	overdue  *prometheus.GaugeVec
}

func newMetrics() *metrics {
	return &metrics{
		lateness: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "leapfrog_job_lateness_seconds",
			Help:    "How long after they fell due jobs started, by lane: prompt, lazy, bulk or last.",
			Buckets: []float64{.1, .5, 2, 20, 60, 300, 3600},
		}, []string{"lane"}),
		overdue: prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "leapfrog_jobs_overdue_seconds",
			Help: "How long the oldest job that has yet to start has been due, by lane.",
		}, []string{"lane"}),
	}
}

func (m *metrics) register(reg prometheus.Registerer, log *slog.Logger) (unregister func()) {
	if reg == nil {
		return func() {}
	}
	if err := errors.Join(reg.Register(m.lateness), reg.Register(m.overdue)); err != nil {
		log.Warn("this worker's lateness is not in the metrics", "err", err)
		return func() {}
	}
	return func() {
		reg.Unregister(m.lateness)
		reg.Unregister(m.overdue)
	}
}

func (m *metrics) started(lane store.Lane, late time.Duration) {
	m.lateness.WithLabelValues(lane.String()).Observe(late.Seconds())
}

func (m *metrics) waiting(lane store.Lane, late time.Duration) {
	m.overdue.WithLabelValues(lane.String()).Set(late.Seconds())
}
