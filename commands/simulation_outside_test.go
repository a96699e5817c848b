package commands

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"leapfrog/internal/chat"
	"leapfrog/internal/game"
	"leapfrog/internal/store"
)

// What the bot sees of the world in a simulation: a store, Discord and a log.

var errCrashed = errors.New("the process has died")

// A fragile store lets something happen between two calls, such as the death
// of the process that makes them.
type fragile struct {
	store.Store
	left    int // calls until then
	then    func()
	steady  bool // calls are not counted, and may come from any goroutine
	dead    bool
	landing bool // a commit that meets the crash is still applied
}

func (f *fragile) after(calls int, then func()) { f.left, f.then = calls, then }

func (f *fragile) crashAfter(calls int, landing bool) {
	f.after(calls, func() { f.dead, f.landing = true, landing })
}

// revive calls off what was to happen, and reports whether the process had died.
func (f *fragile) revive() (died bool) {
	died, f.dead, f.then = f.dead, false, nil
	return died
}

// call drops the deadline of ctx, so that a slow machine changes nothing.
func (f *fragile) call(ctx context.Context) (context.Context, error) {
	if !f.steady && (f.then != nil || f.dead) {
		f.landing = false
		f.left--
	}
	if then := f.then; then != nil && f.left < 0 {
		f.then = nil
		then()
	}
	if f.dead {
		return context.WithoutCancel(ctx), errCrashed
	}
	return context.WithoutCancel(ctx), nil
}

func (f *fragile) Get(ctx context.Context, keys ...store.Key) ([]store.Record, error) {
	ctx, err := f.call(ctx)
	if err != nil {
		return nil, err
	}
	return f.Store.Get(ctx, keys...)
}

func (f *fragile) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	ctx, err := f.call(ctx)
	if err != nil {
		return nil, err
	}
	return f.Store.List(ctx, r)
}

func (f *fragile) Count(ctx context.Context, r store.Range) (int, error) {
	ctx, err := f.call(ctx)
	if err != nil {
		return 0, err
	}
	return f.Store.Count(ctx, r)
}

func (f *fragile) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	ctx, err := f.call(ctx)
	if err == nil {
		return f.Store.Commit(ctx, c)
	}
	if f.landing {
		_, _ = f.Store.Commit(ctx, c) // nobody is left to hear how it went
	}
	return store.Absent, err
}

// simShown is what the bot has done in a place on Discord.
type simShown struct {
	posts   map[string]int // by the kind of job and its round
	nonces  map[string]time.Time
	holders map[string]bool
}

func newSimShown() simShown {
	return simShown{posts: map[string]int{}, nonces: map[string]time.Time{}, holders: map[string]bool{}}
}

func (s simShown) clone() simShown {
	return simShown{maps.Clone(s.posts), maps.Clone(s.nonces), maps.Clone(s.holders)}
}

type simDiscord struct{ *sim }

// reach fails once the process is dead.
func (d simDiscord) reach() error {
	if d.fragile.dead {
		return errCrashed
	}
	return nil
}

func (d simDiscord) placeOf(space string) *simPlace {
	return d.places[slices.IndexFunc(d.places, func(p *simPlace) bool { return p.space() == space })]
}

func (d simDiscord) Member(_ context.Context, server string) (bool, error) {
	return d.in[server], d.reach()
}

func (d simDiscord) Post(_ context.Context, _, nonce string, _ chat.Message) (string, error) {
	p := d.placeOf(d.job.Space)
	if err := d.reach(); err != nil {
		return "", err
	}
	if !d.in[p.server] {
		return "", chat.ErrUnreachable
	}
	if first, repeated := p.shown.nonces[nonce]; !repeated || d.now.Sub(first) > 3*time.Minute {
		p.shown.nonces[nonce] = d.now
		what, ref := "card ", game.Subject(d.job)
		if d.job.Kind == game.ResultsJob || d.job.Kind == game.MissedJob {
			what = string(d.job.Kind) + " "
		}
		if ref.ID == "" && len(ref.Table) > 1 { // a duel's or a leg's table is named after it
			ref.ID = ref.Table[1:]
		}
		p.shown.posts[what+ref.ID]++
	}
	return "m" + nonce, nil
}

func (d simDiscord) Edit(context.Context, chat.Address, chat.Message) error { return d.reach() }

func (d simDiscord) FollowUp(_ context.Context, by chat.Address, _ chat.Message) (string, error) {
	if !d.now.Before(by.Expires) {
		return "", chat.ErrUnreachable
	}
	return "m" + by.Token, d.reach()
}

func (d simDiscord) MakeRole(context.Context, string, string, bool) (string, error) {
	return "77", d.reach()
}

func (d simDiscord) CheckRole(context.Context, string, string) error { return d.reach() }

func (d simDiscord) GiveRole(_ context.Context, server, _, user string) error {
	if d.reach() == nil {
		d.placeOf(game.Space(server, "")).shown.holders[user] = true
	}
	return d.reach()
}

func (d simDiscord) TakeRole(_ context.Context, server, _, user string) error {
	if d.reach() == nil {
		delete(d.placeOf(game.Space(server, "")).shown.holders, user)
	}
	return d.reach()
}

// simLog fails the simulation on any error that a crash does not explain.
type simLog struct{ *sim }

func (l simLog) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && !l.fragile.dead
}

func (l simLog) Handle(_ context.Context, r slog.Record) error {
	r.Attrs(func(a slog.Attr) bool {
		if a.Key == "err" {
			l.fail("the bot logged %q: %v", r.Message, a.Value)
		}
		return true
	})
	return nil
}

func (l simLog) WithAttrs([]slog.Attr) slog.Handler { return l }
func (l simLog) WithGroup(string) slog.Handler      { return l }
