package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"leapfrog/internal/store"
)

func newMetrics() *prometheus.Registry {
	reg := prometheus.NewRegistry()
	reg.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promauto.With(reg).NewGauge(prometheus.GaugeOpts{
		Name:        "leapfrog_build_info",
		Help:        "Always 1, with the version as a label.",
		ConstLabels: prometheus.Labels{"version": version()},
	}).Set(1)
	return reg
}

func metricsRoutes(metrics prometheus.Gatherer) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
	return mux
}

// monitorRoutes serves health. Anyone may be able to reach them, so
// they give no detail of a fault: the log has that.
func monitorRoutes(s store.Store, connected func() bool) *http.ServeMux {
	mux, probe := http.NewServeMux(), &storeProbe{store: s}
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		switch {
		case !connected():
			http.Error(w, "not taking interactions", http.StatusServiceUnavailable)
		case !probe.passes():
			http.Error(w, "the store is not available", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	return mux
}

// A storeProbe remembers its answer for a second, so that any number of load
// balancers cost a hosted Redis one command in that time.
type storeProbe struct {
	store store.Store

	mu    sync.Mutex
	asked time.Time
	err   error
}

func (p *storeProbe) passes() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.asked) >= time.Second {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		p.err = store.CheckImports(ctx, p.store)
		p.asked = time.Now()
	}
	return p.err == nil
}

// newServer bounds everything that a slow client could hold.
func newServer(routes http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           routes,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       10 * time.Second,
		WriteTimeout:      10 * time.Second,
		IdleTimeout:       2 * time.Minute, // longer than a load balancer's, so that it closes first
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}
