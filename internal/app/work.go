package app

import (
	"context"
	"sync"
	"time"

	"leapfrog/internal/game"
	"leapfrog/internal/game/contest"
	"leapfrog/internal/jobs"
	"leapfrog/internal/wait"
)

// Publish is a front end's part of the jobs: cards, posts and roles. It returns
// when to run a job again. With a nil one, such jobs are dropped.
type Publish func(context.Context, jobs.Job) (again time.Time, err error)

// Work does what no request waits for, until ctx ends: it ends rounds on time,
// files them, and deletes what may no longer be kept. Every replica may run it.
func (a *App) Work(ctx context.Context, publish Publish) {
	var chores sync.WaitGroup
	defer chores.Wait()
	chores.Go(func() {
		if err := a.game.StartPruning(ctx, a.Now()); err != nil && ctx.Err() == nil {
			a.Log.Warn("could not start pruning", "err", err)
		}
	})
	if a.reachable != nil {
		chores.Go(func() { a.stayOnline(ctx) })
	}
	a.Worker(publish).Run(ctx)
}

// onlineEvery is how often a replica says that it can be played. An outage
// begins once all have missed three turns.
const onlineEvery = 20 * time.Second

// Online records that the bot can be played now.
func (a *App) Online(ctx context.Context) error {
	now := a.Now().UTC()
	return a.game.Online(ctx, now, now.Add(3*onlineEvery))
}

func (a *App) stayOnline(ctx context.Context) {
	for ctx.Err() == nil {
		pause := time.Second
		if a.reachable() && a.Online(ctx) == nil { // a store that fails is an outage too
			pause = onlineEvery
		}
		wait.For(ctx, pause)
	}
}

// Worker returns the worker that [App.Work] runs.
func (a *App) Worker(publish Publish) *jobs.Worker {
	do := func(ctx context.Context, j jobs.Job) (time.Time, error) {
		again, err := a.do(ctx, j, publish)
		outcome := "ok"
		if err != nil {
			outcome = "fault"
		}
		a.jobsRun.WithLabelValues(string(j.Kind), outcome).Inc()
		return again, err
	}
	return &jobs.Worker{DB: a.DB, Now: a.Now, Log: a.Log, Do: do, Metrics: a.Metrics}
}

func (a *App) do(ctx context.Context, j jobs.Job, publish Publish) (again time.Time, err error) {
	ref, now := game.Subject(j), a.Now().UTC()
	switch j.Kind {
	case game.ClockJob:
		return again, a.game.Tick(ctx, ref, now)
	case game.DoneJob:
		return a.game.EndIfDone(ctx, ref, now)
	case game.FileJob:
		return a.game.File(ctx, ref, now)
	case game.EventJob:
		return again, a.contests.RunEvent(ctx, j.Space, j.Subject, now, func(e contest.Event) ([]game.Puzzle, error) { return a.dealMatch(ctx, j.Space, e, now) })
	case game.WinnerJob:
		return again, a.contests.Rejudge(ctx, ref, now)
	case game.ListJob:
		return again, a.game.ListSpace(ctx, j.Space, j.Subject)
	case game.FirstJob:
		return again, a.game.CountFirst(ctx, j.Space, j.Subject)
	case game.RescoreJob:
		return again, a.scores.Rescore(ctx, j.Space, j.Subject, now)
	case game.PurgeJob:
		return a.purge(ctx, j, now)
	case game.PruneJob:
		return a.game.Prune(ctx, j.Space, now)
	}
	if publish == nil {
		return again, nil
	}
	return publish(ctx, j)
}
