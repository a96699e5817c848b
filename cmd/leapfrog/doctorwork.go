package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"leapfrog/bot"
	"leapfrog/internal/game"
	"leapfrog/internal/jobs"
	"leapfrog/internal/store"
)

// checkOwner says what the bot will make of the store's binding when it starts.
func (d *doctor) checkOwner(ctx context.Context, s store.Store, b *bot.Bot) {
	ctx, cancel := context.WithTimeout(ctx, 3*discordTimeout)
	defer cancel()
	c, err := checkBinding(ctx, d.cfg, s, b)
	switch {
	case !d.passes(err):
	case c.grounds != "":
		d.say("ok", "Owner: the bot will bind the store to application "+c.application+", because "+c.grounds)
	default:
		d.say("ok", "Owner: the store is bound to this application, "+c.application)
		if d.cfg.AdoptStore != "" {
			d.warn("LEAPFROG_ADOPT_STORE has done its work; remove it")
		}
	}
}

// usualLateness is how far each lane may fall behind on a healthy bot.
var usualLateness = [store.Lanes]time.Duration{
	store.Prompt: 5 * time.Second, store.Lazy: 2 * time.Minute, store.Bulk: 10 * time.Minute, store.Last: time.Hour,
}

func (d *doctor) checkJobs(ctx context.Context, s store.Store, now time.Time) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	next, err := s.Next(ctx)
	if !d.passes(err) {
		return
	}
	var overdue []string
	late := false
	for lane := range store.Lanes {
		if by := jobs.Overdue(next[lane], now).Round(time.Second); by > 0 {
			overdue = append(overdue, fmt.Sprintf("%v in the %v lane", by, lane))
			late = late || by > usualLateness[lane]
		}
	}
	text := "Jobs: overdue by " + strings.Join(overdue, ", ")
	switch {
	case len(overdue) == 0:
		d.say("ok", "Jobs: none is overdue")
	case d.cfg.Redis.URL == "": // the file could be opened, so the bot is stopped
		d.say("ok", text+"; they run when the bot starts")
	case late:
		d.warn(text + ". Unless the bot is stopped, its log says why")
	default:
		d.say("ok", text)
	}
}

func (d *doctor) checkDeletions(ctx context.Context, s store.Store) {
	pending, err := pendingDeletions(ctx, s)
	if !d.passes(err) {
		return
	}
	if len(pending) == 0 {
		d.say("ok", "Deletions: none is pending")
		return
	}
	lines := []string{"Deletions: at each of these times, a place's games go if the bot is no member there and nobody has played for 30 days"}
	for _, r := range pending {
		place := r.Space
		if id, ok := game.Server(place); ok {
			place = "server " + id
		} else if id, ok := game.DM(place); ok {
			place = "DM " + id
		}
		lines = append(lines, r.Alarm.At.Format("2006-01-02 15:04 MST")+"  "+place)
	}
	d.warn(strings.Join(lines, "\n"))
}

// pendingDeletions returns the purge jobs, soonest first.
func pendingDeletions(ctx context.Context, s store.Store) (pending []store.Record, err error) {
	spaces, err := s.Spaces(ctx)
	if err != nil {
		return nil, err
	}
	for some := range slices.Chunk(spaces, 500) {
		keys := make([]store.Key, len(some))
		for i, space := range some {
			keys[i] = store.Key{Space: space, Name: game.PurgeID().Name()}
		}
		records, err := s.Get(ctx, keys...)
		if err != nil {
			return nil, err
		}
		pending = append(pending, slices.DeleteFunc(records, func(r store.Record) bool { return r.Alarm.At.IsZero() })...)
	}
	slices.SortFunc(pending, func(a, b store.Record) int {
		return cmp.Or(a.Alarm.At.Compare(b.Alarm.At), strings.Compare(a.Space, b.Space))
	})
	return pending, nil
}
