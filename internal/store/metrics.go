package store

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type measured struct {
	Store
	seconds *prometheus.HistogramVec
}

// Measure returns s with its calls counted and timed.
func Measure(s Store, reg prometheus.Registerer) Store {
	return measured{s, promauto.With(reg).NewHistogramVec(prometheus.HistogramOpts{
		Name:    "leapfrog_store_seconds",
		Help:    "Calls to the store, by outcome: ok, conflict or error.",
		Buckets: []float64{.0005, .002, .01, .05, .25, 1},
	}, []string{"call", "outcome"})}
}

func (m measured) observe(call string, start time.Time, err *error) {
	outcome := "ok"
	if errors.Is(*err, ErrConflict) {
		outcome = "conflict"
	} else if *err != nil {
		outcome = "error"
	}
	m.seconds.WithLabelValues(call, outcome).Observe(time.Since(start).Seconds())
}

func (m measured) Get(ctx context.Context, keys ...Key) (_ []Record, err error) {
	defer m.observe("get", time.Now(), &err)
	return m.Store.Get(ctx, keys...)
}

func (m measured) List(ctx context.Context, r Range) (_ []Record, err error) {
	defer m.observe("list", time.Now(), &err)
	return m.Store.List(ctx, r)
}

func (m measured) Count(ctx context.Context, r Range) (_ int, err error) {
	defer m.observe("count", time.Now(), &err)
	return m.Store.Count(ctx, r)
}

func (m measured) Commit(ctx context.Context, c Commit) (_ Version, err error) {
	defer m.observe("commit", time.Now(), &err)
	return m.Store.Commit(ctx, c)
}

func (m measured) Due(ctx context.Context, lane Lane, now time.Time, limit int) (_ []Key, err error) {
	defer m.observe("due", time.Now(), &err)
	return m.Store.Due(ctx, lane, now, limit)
}

func (m measured) Next(ctx context.Context) (_ [Lanes]time.Time, err error) {
	defer m.observe("next", time.Now(), &err)
	return m.Store.Next(ctx)
}

func (m measured) Mend(ctx context.Context, keys ...Key) (_ []Key, err error) {
	defer m.observe("mend", time.Now(), &err)
	return m.Store.Mend(ctx, keys...)
}

func (m measured) Spaces(ctx context.Context) (_ []string, err error) {
	defer m.observe("spaces", time.Now(), &err)
	return m.Store.Spaces(ctx)
}
