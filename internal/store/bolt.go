package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// The file's buckets.
const (
	recordsBucket = "records" // "SPACE NAME" → packed record
	alarmsBucket  = "alarms"  // lane, big-endian milliseconds, "SPACE NAME" → nothing
	metaBucket    = "meta"    // "layout" → its number
)

// maxGroup is how many commits may share one transaction.
const maxGroup = 256

var errClosed = errors.New("the store is closed")

type boltStore struct {
	db      *bolt.DB
	path    string
	writes  chan *boltWrite
	stop    func()
	stopped <-chan struct{}
	writer  sync.WaitGroup
}

// A boltWrite is a commit on its way to the writer. It shares no memory with
// its caller, who may give up on it.
type boltWrite struct {
	expect  map[Key]Version
	puts    []packedPut
	deletes []Key
	done    chan error
}

type packedPut struct {
	Key
	alarm  Alarm
	packed []byte
}

// OpenBolt opens the embedded store at path, creating it and its directory if
// need be. One process may have it open at a time: the next gets [ErrLocked].
func OpenBolt(path string) (Store, error) {
	db, err := openFile(path)
	if err != nil {
		return nil, explainFile(path, err)
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &boltStore{db: db, path: path, writes: make(chan *boltWrite), stop: stop, stopped: ctx.Done()}
	s.writer.Go(s.write)
	return s, nil
}

func (s *boltStore) Close() error {
	s.stop()
	s.writer.Wait()
	return s.db.Close()
}

func (s *boltStore) view(ctx context.Context, read func(*bolt.Tx)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return explainFile(s.path, guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error { read(tx); return nil })
	}))
}

// peek reads a record whose value lasts only as long as the transaction.
func peek(tx *bolt.Tx, k Key) Record {
	packed := tx.Bucket([]byte(recordsBucket)).Get([]byte(k.flat()))
	if packed == nil {
		return Record{Key: k}
	}
	return unpack(k, packed)
}

func (s *boltStore) Get(ctx context.Context, keys ...Key) ([]Record, error) {
	if err := checkKeys(keys); err != nil {
		return nil, err
	}
	records := make([]Record, len(keys))
	err := s.view(ctx, func(tx *bolt.Tx) {
		for i, k := range keys {
			records[i] = peek(tx, k)
			records[i].Value = bytes.Clone(records[i].Value)
		}
	})
	return records, err
}

func (s *boltStore) List(ctx context.Context, r Range) ([]Record, error) {
	if err := checkParts(r.Space); err != nil {
		return nil, err
	}
	from, to := r.bounds()
	start, end := []byte(Key{r.Space, from}.flat()), []byte(Key{r.Space, to}.flat())
	var records []Record
	err := s.view(ctx, func(tx *bolt.Tx) {
		c := tx.Bucket([]byte(recordsBucket)).Cursor()
		for k, v := c.Seek(start); k != nil && bytes.Compare(k, end) < 0; k, v = c.Next() {
			records = append(records, unpack(splitKey(string(k)), bytes.Clone(v)))
			if len(records) == r.Limit {
				break
			}
		}
	})
	return records, err
}

func (s *boltStore) Scan(ctx context.Context, space string, visit func(Record) error) error {
	if err := checkParts(space); err != nil {
		return err
	}
	prefix := []byte(Key{Space: space}.flat())
	var stopped error
	err := s.view(ctx, func(tx *bolt.Tx) {
		c := tx.Bucket([]byte(recordsBucket)).Cursor()
		for k, v := c.Seek(prefix); bytes.HasPrefix(k, prefix) && stopped == nil; k, v = c.Next() {
			stopped = cmp.Or(visit(unpack(splitKey(string(k)), bytes.Clone(v))), ctx.Err())
		}
	})
	return cmp.Or(err, stopped)
}

func (s *boltStore) Spaces(ctx context.Context) ([]string, error) {
	var spaces []string
	err := s.view(ctx, func(tx *bolt.Tx) {
		c := tx.Bucket([]byte(recordsBucket)).Cursor()
		for k, _ := c.First(); k != nil; {
			space := splitKey(string(k)).Space
			spaces = append(spaces, space)
			k, _ = c.Seek([]byte(Key{space, "\xff"}.flat()))
		}
	})
	return spaces, err
}

func (s *boltStore) Commit(ctx context.Context, c Commit) (Version, error) {
	if err := errors.Join(c.check(), ctx.Err()); err != nil {
		return Absent, err
	}
	version := newVersion()
	w := &boltWrite{expect: make(map[Key]Version, len(c.Expect)), done: make(chan error, 1)}
	for name, v := range c.Expect {
		w.expect[Key{c.Space, name}] = v
	}
	for _, p := range c.Puts {
		w.puts = append(w.puts, packedPut{Key{c.Space, p.Name}, p.Alarm, pack(version, p)})
	}
	for _, name := range c.Deletes {
		w.deletes = append(w.deletes, Key{c.Space, name})
	}

	select {
	case s.writes <- w:
	case <-s.stopped:
		return Absent, errClosed
	case <-ctx.Done():
		return Absent, ctx.Err()
	}
	select {
	case err := <-w.done:
		if err != nil {
			return Absent, err
		}
		return version, nil
	case <-ctx.Done():
		return Absent, ctx.Err()
	}
}

// write is the only writer. Commits that queue up during one sync of the disk
// share the next, so none waits for a timer, and a crowd costs little more than one.
func (s *boltStore) write() {
	for {
		select {
		case w := <-s.writes:
			s.writeGroup(s.gather(w))
		case <-s.stopped:
			return
		}
	}
}

func (s *boltStore) gather(first *boltWrite) []*boltWrite {
	group := []*boltWrite{first}
	for len(group) < maxGroup {
		select {
		case w := <-s.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

func (s *boltStore) writeGroup(group []*boltWrite) {
	applied := make([]bool, len(group))
	err := guard(func() error {
		return s.db.Update(func(tx *bolt.Tx) error {
			for i, w := range group {
				if applied[i] = w.holds(tx); applied[i] {
					if err := w.apply(tx); err != nil {
						return err
					}
				}
			}
			if !slices.Contains(applied, true) {
				return ErrConflict // roll back, and spare the disk
			}
			return nil
		})
	})
	err = explainFile(s.path, err)
	for i, w := range group {
		if err == nil && !applied[i] {
			w.done <- ErrConflict
		} else {
			w.done <- err
		}
	}
}

func (w *boltWrite) holds(tx *bolt.Tx) bool {
	for k, v := range w.expect {
		if v == mangled || peek(tx, k).Version != v {
			return false
		}
	}
	return true
}

func (w *boltWrite) apply(tx *bolt.Tx) error {
	records, alarms := tx.Bucket([]byte(recordsBucket)), tx.Bucket([]byte(alarmsBucket))
	for _, k := range w.deletes {
		if err := errors.Join(silence(tx, k), records.Delete([]byte(k.flat()))); err != nil {
			return err
		}
	}
	for _, p := range w.puts {
		err := errors.Join(silence(tx, p.Key), records.Put([]byte(p.flat()), p.packed))
		if err == nil && !p.alarm.At.IsZero() {
			err = alarms.Put(alarmKey(p.alarm.Lane, p.alarm.millis(), p.flat()), nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
