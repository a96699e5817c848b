package record

import (
	"context"
	"errors"
	"slices"

	"leapfrog/internal/store"
)

// A Tx reads records and gathers changes to one space. It sees its own writes.
//
// After a read fails, all records look absent, nothing is committed, and
// [DB.Update] returns that failure whatever was decided.
type Tx struct {
	ctx     context.Context
	db      *DB
	space   string
	seen    map[store.Key]store.Record // a nil Value is an absent record
	expect  map[string]store.Version
	written []string
	err     error
}

// Key returns the key of a name in the transaction's space.
func (tx *Tx) Key(name string) store.Key { return store.Key{Space: tx.space, Name: name} }

// Fail makes the transaction fail with err, unless it has failed already.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// Fetch reads records in one round trip, so that loading them later costs none.
func (tx *Tx) Fetch(keys ...store.Key) {
	var missing []store.Key
	for _, k := range keys {
		if _, ok := tx.seen[k]; !ok {
			missing = append(missing, k)
		}
	}
	if len(missing) == 0 || tx.err != nil {
		return
	}
	records, err := tx.db.Get(tx.ctx, missing...)
	tx.Fail(err)
	for i, r := range records {
		if r.Version != store.Absent && r.Value == nil {
			r.Value = []byte{}
		}
		tx.seen[missing[i]] = r
	}
}

// Raw returns a record undecoded, and whether it exists.
func (tx *Tx) Raw(k store.Key) (store.Record, bool) {
	tx.Fetch(k)
	r := tx.seen[k]
	r.Key = k
	return r, r.Value != nil && tx.err == nil
}

// Peek reads a record of any space into v, and reports whether it exists. The
// commit does not depend on it.
func (tx *Tx) Peek(k store.Key, v Value) bool {
	r, ok := tx.Raw(k)
	if ok {
		tx.Fail(Decode(r, v))
	}
	return ok && tx.err == nil
}

// Load reads a record into v, and reports whether it exists. The commit
// happens only if the record is still the same, or still absent.
func (tx *Tx) Load(name string, v Value) bool {
	tx.Watch(name)
	return tx.Peek(tx.Key(name), v)
}

// Watch is [Tx.Load] without the decoding.
func (tx *Tx) Watch(name string) (store.Record, bool) {
	r, ok := tx.Raw(tx.Key(name))
	if !slices.Contains(tx.written, name) {
		tx.expect[name] = r.Version
	}
	return r, ok
}

// Put writes a record with no alarm.
func (tx *Tx) Put(name string, v Value) { tx.PutAlarm(name, v, store.Alarm{}) }

// PutAlarm writes a record with an alarm.
func (tx *Tx) PutAlarm(name string, v Value, alarm store.Alarm) {
	value, err := Encode(v)
	tx.Fail(err)
	tx.write(name, value, alarm)
}

// Delete removes a record, if it exists.
func (tx *Tx) Delete(name string) { tx.write(name, nil, store.Alarm{}) }

func (tx *Tx) write(name string, value []byte, alarm store.Alarm) {
	tx.seen[tx.Key(name)] = store.Record{Value: value, Alarm: alarm}
	if !slices.Contains(tx.written, name) {
		tx.written = append(tx.written, name)
	}
}

func (tx *Tx) commit() store.Commit {
	c := store.Commit{Space: tx.space, Expect: tx.expect}
	for _, name := range tx.written {
		if r := tx.seen[tx.Key(name)]; r.Value != nil {
			c.Puts = append(c.Puts, store.Put{Name: name, Value: r.Value, Alarm: r.Alarm})
		} else {
			c.Deletes = append(c.Deletes, name)
		}
	}
	return c
}

// List returns the stored values in a range of the transaction's space, in the
// order of their names. The commit depends on none until it is loaded. One
// damaged record must not stop a whole round, so it is logged and left out.
func List[T any, P interface {
	*T
	Value
}](tx *Tx, r store.Range) []T {
	if tx.err != nil {
		return nil
	}
	r.Space = tx.space
	records, err := tx.db.List(tx.ctx, r)
	tx.Fail(err)
	values := make([]T, 0, len(records))
	for _, rec := range records {
		if _, ok := tx.seen[rec.Key]; !ok {
			tx.seen[rec.Key] = rec
		}
		var v T
		switch err := Decode(rec, P(&v)); {
		case errors.Is(err, ErrDamaged):
			tx.db.log.Error("left out a damaged record", "err", err)
		case err != nil:
			tx.Fail(err)
		default:
			values = append(values, v)
		}
	}
	return values
}
