// Package migrate knows every old format, so that no other package has to.
//
// Records of formats 1 and 2 whose shape has not changed are read as they are.
// [Run] rewrites the others, and adds the records that format 3 keeps so that a
// request need not search: a crowd's rows, a match's totals, and each player's
// rounds and spaces.
package migrate

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"leapfrog/internal/game"
	"leapfrog/internal/game/score"
	"leapfrog/internal/record"
	"leapfrog/internal/store"
)

const (
	batch        = 200 // records to a commit
	spacesAtOnce = 16
)

// doneName is the record that says which format all the others have been brought
// up to. Its prefix keeps it out of backups.
const doneName = "import/migrated"

// Upgrade is [Run], unless that has been done.
func Upgrade(ctx context.Context, s store.Store, log *slog.Logger, now time.Time) error {
	done, err := s.Get(ctx, store.Key{Space: store.OwnSpace, Name: doneName})
	if err != nil || formatOf(done[0]) == record.Format {
		return err
	}
	return Run(ctx, s, log, now)
}

// Run brings every record of a store up to [record.Format]. It also has each
// profile name all of its player's spaces, which one from a backup may not. It
// may be cut off and repeated, and several may run at once. A damaged record is
// logged and left as it is.
func Run(ctx context.Context, s store.Store, log *slog.Logger, now time.Time) error {
	// The mark comes first, so that no earlier release opens what is half changed.
	if b, marked := s.(store.Backend); marked {
		if err := b.SetMark(ctx, store.Mark{Format: record.Format}); err != nil {
			return err
		}
	}
	db := record.New(s, log)
	g := game.New(db, score.Rules{}, rand.Reader, 0)
	spaces, err := s.Spaces(ctx)
	if err != nil {
		return err
	}
	// A profile that is written loses its old fields, so those go first.
	for _, shared := range []bool{false, true} {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(spacesAtOnce)
		for _, name := range spaces {
			if name != store.OwnSpace && game.IsShared(name) == shared {
				group.Go(func() error { return space{name, db, g, log, now}.run(ctx, shared) })
			}
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return db.Update(ctx, store.OwnSpace, func(tx *record.Tx) error {
		tx.Put(doneName, &old[bool]{true})
		return nil
	})
}

// A space is one that is being migrated.
type space struct {
	name string
	db   *record.DB
	game *game.Game
	log  *slog.Logger
	now  time.Time
}

func (s space) run(ctx context.Context, shared bool) error {
	steps := []func(context.Context) error{s.nameStyle, s.listOpenRounds}
	if shared {
		steps = []func(context.Context) error{
			s.sortJobs, s.dateAnswers, s.recount, s.packGames, s.noteLastDaily,
			s.convertArchives, s.joinParts, s.listOpenRounds, s.finishRounds, s.findTrophies, s.dropVouchers, s.listMembers,
		}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return fmt.Errorf("bringing %s up to format %d: %w", s.name, record.Format, err)
		}
	}
	return nil
}

// spare lets the work go on past a damaged record.
func (s space) spare(err error) error {
	if errors.Is(err, record.ErrDamaged) {
		s.log.Error("could not bring a record up to date", "err", err)
		return nil
	}
	return err
}

func (s space) update(ctx context.Context, change func(*record.Tx)) error {
	return s.spare(s.db.Update(ctx, s.name, func(tx *record.Tx) error {
		change(tx)
		return nil
	}))
}

// old holds a record in a shape that only this package knows.
type old[T any] struct{ value T }

func (*old[T]) Check() error                      { return nil }
func (o *old[T]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &o.value) }
func (o *old[T]) MarshalJSON() ([]byte, error)    { return json.Marshal(o.value) }

// load is [record.View.Load] for any shape.
func load[T any](in *record.View, name string) (T, bool) {
	var o old[T]
	found := in.Load(name, &o)
	return o.value, found
}

// names lists the records under a prefix that are older than a format.
func (s space) names(ctx context.Context, prefix string, format int) (names []string, err error) {
	for r := (store.Range{Space: s.name, Prefix: prefix, Limit: 5 * batch}); ; {
		records, err := s.db.List(ctx, r)
		for _, found := range records {
			if r.After = found.Name; formatOf(found) < format {
				names = append(names, found.Name)
			}
		}
		if err != nil || len(records) < r.Limit {
			return names, err
		}
	}
}

// anyFormat has [space.names] list every record.
const anyFormat = record.Format + 1

func formatOf(r store.Record) int {
	var envelope struct{ V int }
	_ = json.Unmarshal(r.Value, &envelope) // whoever reads a damaged one reports it
	return envelope.V
}

// each changes the records under a prefix that are older than a format, a batch to a commit.
func each[T any](ctx context.Context, s space, prefix string, format int, change func(tx *record.Tx, name string, value T)) error {
	names, err := s.names(ctx, prefix, format)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(names, batch) {
		err := s.update(ctx, func(tx *record.Tx) {
			var keys []store.Key
			for _, name := range some {
				keys = append(keys, tx.Key(name))
			}
			tx.Fetch(keys...)
			for _, name := range some {
				var o old[T]
				if r, found := tx.Watch(name); found && formatOf(r) < format {
					if err := record.Decode(r, &o); err == nil {
						change(tx, name, o.value)
					} else {
						tx.Fail(s.spare(err))
					}
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
