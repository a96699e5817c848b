package commands

import (
	"context"
	"sync"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
)

// Work ends rounds on time, keeps cards up to date and posts results and
// dailies, until ctx ends. Every replica may run it.
func (h *Handlers) Work(ctx context.Context, poster chat.Poster) {
	var pruning sync.WaitGroup
	defer pruning.Wait()
	pruning.Go(func() {
		if err := h.game.StartPruning(ctx, h.now()); err != nil && ctx.Err() == nil {
			h.log.Warn("could not start pruning", "err", err)
		}
	})
	h.worker(poster).Run(ctx)
}

func (h *Handlers) worker(poster chat.Poster) *jobs.Worker {
	do := func(ctx context.Context, j jobs.Job) (time.Time, error) {
		again, err := h.upkeep.Do(ctx, poster, j)
		outcome := "ok"
		if err != nil {
			outcome = "fault"
		}
		h.jobs.WithLabelValues(string(j.Kind), outcome).Inc()
		return again, err
	}
	return &jobs.Worker{DB: h.db, Now: h.now, Log: h.log, Do: do, Lane: game.Lane, Metrics: h.metrics}
}

// Joined cancels the deletion of a server's data.
func (h *Handlers) Joined(ctx context.Context, server string) error {
	return h.upkeep.Joined(ctx, server)
}

// Left has a server's data deleted once 30 days have passed with neither the
// bot in it nor any play.
func (h *Handlers) Left(ctx context.Context, server string) error { return h.upkeep.Left(ctx, server) }

// Servers lists the servers that have stored data.
func (h *Handlers) Servers(ctx context.Context) ([]string, error) { return h.privacy.Servers(ctx) }
