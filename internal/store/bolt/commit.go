package bolt

import (
	"context"
	"errors"
	"slices"

	"go.etcd.io/bbolt"

	"leapfrog/internal/store"
)

// maxGroup is how many commits may share one transaction.
const maxGroup = 256

var errClosed = errors.New("the store is closed")

// A write is a commit on its way to the writer. It shares no memory with
// its caller, who may give up on it.
type write struct {
	expect  map[store.Key]store.Version
	puts    []packedPut
	deletes []store.Key
	done    chan error
}

type packedPut struct {
	store.Key
	alarm  store.Alarm
	packed []byte
}

// Commit implements [store.Store].
func (s *Store) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	if err := errors.Join(c.Check(), ctx.Err()); err != nil {
		return store.Absent, err
	}
	version := store.NewVersion()
	w := &write{expect: make(map[store.Key]store.Version, len(c.Expect)), done: make(chan error, 1)}
	for name, v := range c.Expect {
		w.expect[store.Key{Space: c.Space, Name: name}] = v
	}
	for _, p := range c.Puts {
		w.puts = append(w.puts, packedPut{store.Key{Space: c.Space, Name: p.Name}, p.Alarm, store.Pack(version, p)})
	}
	for _, name := range c.Deletes {
		w.deletes = append(w.deletes, store.Key{Space: c.Space, Name: name})
	}

	select {
	case s.writes <- w:
	case <-s.stopped:
		return store.Absent, errClosed
	case <-ctx.Done():
		return store.Absent, ctx.Err()
	}
	select {
	case err := <-w.done:
		if err != nil {
			return store.Absent, err
		}
		return version, nil
	case <-ctx.Done():
		return store.Absent, ctx.Err()
	}
}

// writeAll is the only writer. Commits that queue up during one sync of the disk
// share the next, so none waits for a timer, and a crowd costs little more than one.
func (s *Store) writeAll() {
	for {
		select {
		case w := <-s.writes:
			s.writeGroup(s.gather(w))
		case <-s.stopped:
			return
		}
	}
}

func (s *Store) gather(first *write) []*write {
	group := []*write{first}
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

func (s *Store) writeGroup(group []*write) {
	applied := make([]bool, len(group))
	err := s.update(func(tx *bbolt.Tx) error {
		for i, w := range group {
			if applied[i] = w.holds(tx); applied[i] {
				if err := w.apply(tx); err != nil {
					return err
				}
			}
		}
		if !slices.Contains(applied, true) {
			return store.ErrConflict // roll back, and spare the disk
		}
		return nil
	})
	for i, w := range group {
		if err == nil && !applied[i] {
			w.done <- store.ErrConflict
		} else {
			w.done <- err
		}
	}
}

func (w *write) holds(tx *bbolt.Tx) bool {
	for k, v := range w.expect {
		if v == store.Mangled || peek(tx, k).Version != v {
			return false
		}
	}
	return true
}

func (w *write) apply(tx *bbolt.Tx) error {
	records, alarms := tx.Bucket([]byte(recordsBucket)), tx.Bucket([]byte(alarmsBucket))
	for _, k := range w.deletes {
		old, key := peek(tx, k), []byte(k.Flat())
		if old.Version == store.Absent {
			continue
		}
		if err := errors.Join(silence(tx, old), records.Delete(key), countOut(tx, key)); err != nil {
			return err
		}
	}
	for _, p := range w.puts {
		old, key := peek(tx, p.Key), []byte(p.Flat())
		err := errors.Join(silence(tx, old), records.Put(key, p.packed))
		if err == nil && old.Version == store.Absent {
			err = countIn(tx, key)
		}
		if err == nil && !p.alarm.At.IsZero() {
			err = alarms.Put(alarmKey(p.alarm.Lane, p.alarm.Millis(), p.Flat()), nil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
