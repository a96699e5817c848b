package record

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"leapfrog/internal/store"
)

// A Tx is a [View] that also gathers changes to its space, and sees them.
type Tx struct {
	*View
	after []func(context.Context) error
}

// Then has f run after the commit, if this try is the one that commits. Its error is
// only logged, and a crash may come between the two, so whatever must
// happen also needs a job.
func (tx *Tx) Then(f func(context.Context) error) { tx.after = append(tx.after, f) }

// Log writes a line to the log if this try is the one that commits.
func (tx *Tx) Log(message string, attrs ...slog.Attr) {
	tx.Then(func(ctx context.Context) error {
		tx.db.log.LogAttrs(ctx, slog.LevelInfo, message, attrs...)
		return nil
	})
}

// Put writes a record with no alarm.
func (tx *Tx) Put(name string, v Value) { tx.PutAlarm(name, v, store.Alarm{}) }

// PutAlarm writes a record with an alarm.
func (tx *Tx) PutAlarm(name string, v Value, alarm store.Alarm) {
	value, err := Encode(v)
	tx.Fail(err)
	tx.write(name, value, alarm)
}

// DeleteAll removes the records whose names start with prefix.
func (tx *Tx) DeleteAll(prefix string) {
	records, _ := tx.Records(store.Range{Prefix: prefix})
	for _, r := range records {
		tx.Delete(r.Name)
	}
}

// Delete removes a record, if it exists.
func (tx *Tx) Delete(name string) { tx.write(name, nil, store.Alarm{}) }

func (tx *Tx) write(name string, value []byte, alarm store.Alarm) {
	tx.seen[tx.Key(name)] = store.Record{Value: value, Alarm: alarm}
	tx.written[name] = true
}

func (tx *Tx) commit() store.Commit {
	c := store.Commit{Space: tx.space, Expect: tx.expect}
	for _, name := range slices.Sorted(maps.Keys(tx.written)) {
		if r := tx.seen[tx.Key(name)]; r.Value != nil {
			c.Puts = append(c.Puts, store.Put{Name: name, Value: r.Value, Alarm: r.Alarm})
		} else {
			c.Deletes = append(c.Deletes, name)
		}
	}
	return c
}
