package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"leapfrog/internal/store"
)

const (
	// patience bounds each call, so that a player hears of a frozen store
	// within Discord's three seconds.
	patience = 1700 * time.Millisecond
	maxTries = 100
)

// A DB is a store whose every call has a deadline.
type DB struct {
	store store.Store
	log   *slog.Logger
	seed  maphash.Seed
	turns [256]chan struct{} // by a hash of the space

	mu        sync.RWMutex
	listeners []*func(store.Alarm)
}

// New wraps s. Damaged records that a list leaves out are reported to log.
func New(s store.Store, log *slog.Logger) *DB {
	db := &DB{store: s, log: log, seed: maphash.MakeSeed()}
	for i := range db.turns {
		db.turns[i] = make(chan struct{}, 1)
	}
	return db
}

// View runs read once, on a view of a space.
func (db *DB) View(ctx context.Context, space string, read func(*View) error) error {
	in := db.newView(ctx, space)
	err := read(in)
	return cmp.Or(in.err, err)
}

// Update runs decide and commits what it wrote, provided that nothing it
// loaded has changed. Otherwise it runs decide again, so decide must be safe
// to repeat, and do no I/O but through tx.
func (db *DB) Update(ctx context.Context, space string, decide func(*Tx) error) error {
	after, err := db.try(ctx, space, decide)
	if errors.Is(err, store.ErrConflict) {
		after, err = db.retry(ctx, space, decide)
	}
	for _, f := range after {
		if err := f(ctx); err != nil {
			db.log.Warn("left to a job what follows a commit", "space", space, "err", err)
		}
	}
	return err
}

func (db *DB) try(ctx context.Context, space string, decide func(*Tx) error) (after []func(context.Context) error, err error) {
	tx := &Tx{View: db.newView(ctx, space)}
	err = decide(tx)
	if err = cmp.Or(tx.err, err); err != nil || len(tx.written) == 0 {
		return nil, err
	}
	if _, err := db.Commit(ctx, tx.commit()); err != nil {
		return nil, err
	}
	return tx.after, nil
}

// retry has those who lost a conflict in a space take turns. If n of them all
// tried again at once, only one would win each time, at a cost of n² tries.
func (db *DB) retry(ctx context.Context, space string, decide func(*Tx) error) (after []func(context.Context) error, err error) {
	turn := db.turns[maphash.String(db.seed, space)%uint64(len(db.turns))]
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return nil, fmt.Errorf("%w: %w", ErrStore, ctx.Err())
	}
	for try := range maxTries {
		if after, err = db.try(ctx, space, decide); !errors.Is(err, store.ErrConflict) {
			return after, err
		}
		time.Sleep(rand.N(time.Duration(try+1) * 200 * time.Microsecond)) // so that replicas fall out of step
	}
	return nil, fmt.Errorf("%w: %d conflicts in a row in space %s", ErrStore, maxTries, space)
}

// Get is [store.Store.Get].
func (db *DB) Get(ctx context.Context, keys ...store.Key) ([]store.Record, error) {
	return call(ctx, func(ctx context.Context) ([]store.Record, error) { return db.store.Get(ctx, keys...) })
}

// List is [store.Store.List].
func (db *DB) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	return call(ctx, func(ctx context.Context) ([]store.Record, error) { return db.store.List(ctx, r) })
}

// Commit is [store.Store.Commit].
func (db *DB) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	version, err := call(ctx, func(ctx context.Context) (store.Version, error) { return db.store.Commit(ctx, c) })
	if !errors.Is(err, store.ErrConflict) { // after any other error, it may have happened
		db.announce(c.Puts)
	}
	return version, err
}

// OnAlarm calls heard with each alarm that a commit through db sets, until stop
// is called. The commit waits for it, so it must not block.
func (db *DB) OnAlarm(heard func(store.Alarm)) (stop func()) {
	db.mu.Lock()
	defer db.mu.Unlock()
	db.listeners = append(db.listeners, &heard)
	return func() {
		db.mu.Lock()
		defer db.mu.Unlock()
		db.listeners = slices.DeleteFunc(db.listeners, func(l *func(store.Alarm)) bool { return l == &heard })
	}
}

func (db *DB) announce(puts []store.Put) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	for _, p := range puts {
		if p.Alarm.At.IsZero() {
			continue
		}
		for _, heard := range db.listeners {
			(*heard)(p.Alarm)
		}
	}
}

// Due is [store.Store.Due].
func (db *DB) Due(ctx context.Context, lane store.Lane, now time.Time, limit int) ([]store.Key, error) {
	return call(ctx, func(ctx context.Context) ([]store.Key, error) { return db.store.Due(ctx, lane, now, limit) })
}

// Next is [store.Store.Next].
func (db *DB) Next(ctx context.Context) ([store.Lanes]time.Time, error) {
	return call(ctx, db.store.Next)
}

// Mend is [store.Store.Mend].
func (db *DB) Mend(ctx context.Context, keys ...store.Key) ([]store.Key, error) {
	return call(ctx, func(ctx context.Context) ([]store.Key, error) { return db.store.Mend(ctx, keys...) })
}

// Spaces is [store.Store.Spaces].
func (db *DB) Spaces(ctx context.Context) ([]string, error) { return call(ctx, db.store.Spaces) }

func call[T any](ctx context.Context, f func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	v, err := f(ctx)
	if err != nil && !errors.Is(err, store.ErrConflict) {
		err = fmt.Errorf("%w: %w", ErrStore, err)
	}
	return v, err
}
