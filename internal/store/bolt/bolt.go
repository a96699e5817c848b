// Package bolt keeps a store in one bbolt file, for one process at a time.
package bolt

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"sync"

	"go.etcd.io/bbolt"

	"leapfrog/internal/store"
)

// The file's buckets.
const (
	recordsBucket = "records" // "SPACE NAME" → packed record
	alarmsBucket  = "alarms"  // lane, big-endian milliseconds, "SPACE NAME" → nothing
	fencesBucket  = "fences"  // "SPACE NAME" → how many records there are since the fence before
	metaBucket    = "meta"    // markKey → the mark
)

const markKey = "layout"

// A Store is an open file.
type Store struct {
	db      *bbolt.DB
	path    string
	writes  chan *write
	stop    func()
	stopped <-chan struct{}
	writer  sync.WaitGroup
}

// Open opens the embedded store at path, creating it and its directory if
// need be. One process may have it open at a time: the next gets [ErrLocked].
func Open(path string) (*Store, error) {
	db, err := openFile(path)
	if err != nil {
		return nil, explain(path, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Store{db: db, path: path, writes: make(chan *write), stop: stop, stopped: ctx.Done()}
	s.writer.Go(s.writeAll)
	return s, nil
}

// Close implements [store.Store].
func (s *Store) Close() error {
	s.stop()
	s.writer.Wait()
	return s.db.Close()
}

func (s *Store) String() string { return "the embedded file " + s.path }

// Mark implements [store.Backend].
func (s *Store) Mark(ctx context.Context) (store.Mark, error) {
	var text string
	if err := s.view(ctx, func(tx *bbolt.Tx) { text = string(tx.Bucket([]byte(metaBucket)).Get([]byte(markKey))) }); err != nil {
		return store.Mark{}, err
	}
	m, err := store.ParseMark(text)
	return m, explain(s.path, err)
}

// SetMark implements [store.Backend].
func (s *Store) SetMark(_ context.Context, m store.Mark) error {
	return s.update(func(tx *bbolt.Tx) error { return putMark(tx, m) })
}

func putMark(tx *bbolt.Tx, m store.Mark) error {
	return tx.Bucket([]byte(metaBucket)).Put([]byte(markKey), []byte(m.String()))
}

func (s *Store) view(ctx context.Context, read func(*bbolt.Tx)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return explain(s.path, guard(func() error {
		return s.db.View(func(tx *bbolt.Tx) error { read(tx); return nil })
	}))
}

// update makes every change to an open file.
func (s *Store) update(change func(*bbolt.Tx) error) error {
	return explain(s.path, guard(func() error {
		return s.db.Update(func(tx *bbolt.Tx) error {
			if err := keepFences(tx); err != nil {
				return err
			}
			return change(tx)
		})
	}))
}

// peek reads a record whose value lasts only as long as the transaction.
func peek(tx *bbolt.Tx, k store.Key) store.Record {
	packed := tx.Bucket([]byte(recordsBucket)).Get([]byte(k.Flat()))
	if packed == nil {
		return store.Record{Key: k}
	}
	return store.Unpack(k, packed)
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, keys ...store.Key) ([]store.Record, error) {
	if err := store.CheckKeys(keys); err != nil {
		return nil, err
	}
	records := make([]store.Record, len(keys))
	err := s.view(ctx, func(tx *bbolt.Tx) {
		for i, k := range keys {
			records[i] = peek(tx, k)
			records[i].Value = bytes.Clone(records[i].Value)
		}
	})
	return records, err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, r store.Range) ([]store.Record, error) {
	if err := store.CheckParts(r.Space); err != nil {
		return nil, err
	}
	start, end := bounds(r)
	var records []store.Record
	err := s.view(ctx, func(tx *bbolt.Tx) {
		if r.Skip > 0 {
			start, _ = pass(tx, start, end, r.Skip)
		}
		c := tx.Bucket([]byte(recordsBucket)).Cursor()
		for k, v := c.Seek(start); k != nil && bytes.Compare(k, end) < 0; k, v = c.Next() {
			records = append(records, store.Unpack(store.SplitKey(string(k)), bytes.Clone(v)))
			if len(records) == r.Limit {
				break
			}
		}
	})
	return records, err
}

// Count implements [store.Store].
func (s *Store) Count(ctx context.Context, r store.Range) (n int, err error) {
	if err := store.CheckParts(r.Space); err != nil {
		return 0, err
	}
	start, end := bounds(r)
	err = s.view(ctx, func(tx *bbolt.Tx) { _, n = pass(tx, start, end, math.MaxInt) })
	return n, err
}

func bounds(r store.Range) (start, end []byte) {
	from, to := r.Bounds()
	return []byte(store.Key{Space: r.Space, Name: from}.Flat()), []byte(store.Key{Space: r.Space, Name: to}.Flat())
}

// Scan implements [store.Store].
func (s *Store) Scan(ctx context.Context, space string, visit func(store.Record) error) error {
	if err := store.CheckParts(space); err != nil {
		return err
	}
	prefix := []byte(store.Key{Space: space}.Flat())
	var stopped error
	err := s.view(ctx, func(tx *bbolt.Tx) {
		c := tx.Bucket([]byte(recordsBucket)).Cursor()
		for k, v := c.Seek(prefix); bytes.HasPrefix(k, prefix) && stopped == nil; k, v = c.Next() {
			stopped = cmp.Or(visit(store.Unpack(store.SplitKey(string(k)), bytes.Clone(v))), ctx.Err())
		}
	})
	return cmp.Or(err, stopped)
}

// Spaces implements [store.Store].
func (s *Store) Spaces(ctx context.Context) ([]string, error) {
	var spaces []string
	err := s.view(ctx, func(tx *bbolt.Tx) {
		c := tx.Bucket([]byte(recordsBucket)).Cursor()
		for k, _ := c.First(); k != nil; {
			space := store.SplitKey(string(k)).Space
			spaces = append(spaces, space)
			k, _ = c.Seek([]byte(store.Key{Space: space, Name: "\xff"}.Flat()))
		}
	})
	return spaces, err
}
