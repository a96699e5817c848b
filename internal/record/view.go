package record

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"leapfrog/internal/store"
)

// A View reads the records of one space, and cannot write.
//
// After a read fails, all records look absent, and [DB.View] or [DB.Update]
// returns that failure whatever was decided.
type View struct {
	ctx     context.Context
	db      *DB
	space   string
	seen    map[store.Key]store.Record // a nil Value is an absent record
	expect  map[string]store.Version
	written map[string]bool
	err     error
}

func (db *DB) newView(ctx context.Context, space string) *View {
	const move = 12 // the keys that a move looks up
	return &View{ctx: ctx, db: db, space: space, seen: make(map[store.Key]store.Record, move), expect: map[string]store.Version{}, written: map[string]bool{}}
}

// Key returns the key of a name in the view's space.
func (in *View) Key(name string) store.Key { return store.Key{Space: in.space, Name: name} }

// Fail makes the view fail with err, unless it has failed already.
func (in *View) Fail(err error) {
	if in.err == nil {
		in.err = err
	}
}

// Fetch reads records in one round trip, so that loading them later costs none.
func (in *View) Fetch(keys ...store.Key) {
	var missing []store.Key
	for i, k := range keys {
		if _, ok := in.seen[k]; !ok {
			missing = append(slices.Grow(missing, len(keys)-i), k)
		}
	}
	if len(missing) == 0 || in.err != nil {
		return
	}
	records, err := in.db.Get(in.ctx, missing...)
	in.Fail(err)
	for i, r := range records {
		if r.Version != store.Absent && r.Value == nil {
			r.Value = []byte{}
		}
		in.seen[missing[i]] = r
	}
}

// Raw returns a record undecoded, and whether it exists.
func (in *View) Raw(k store.Key) (store.Record, bool) {
	in.Fetch(k)
	r := in.seen[k]
	r.Key = k
	return r, r.Value != nil && in.err == nil
}

// Peek reads a record of any space into v, and reports whether it exists. The
// commit does not depend on it.
func (in *View) Peek(k store.Key, v Value) bool {
	r, ok := in.Raw(k)
	if ok {
		in.Fail(Decode(r, v))
	}
	return ok && in.err == nil
}

// Load reads a record into v, and reports whether it exists. The commit
// happens only if the record is still the same, or still absent.
func (in *View) Load(name string, v Value) bool {
	in.Watch(name)
	return in.Peek(in.Key(name), v)
}

// Watch is [View.Load] without the decoding.
func (in *View) Watch(name string) (store.Record, bool) {
	r, ok := in.Raw(in.Key(name))
	if !in.written[name] {
		in.expect[name] = r.Version
	}
	return r, ok
}

// List returns the stored values in a range (of the view's space, unless it names
// another), in the order of their names. The commit depends on none until it
// is loaded. One damaged record must not stop a whole round, so it is logged
// and left out.
func List[T any, P interface {
	*T
	Value
}](in *View, r store.Range) []T {
	page, _ := Page[T, P](in, r)
	values := make([]T, len(page))
	for i, named := range page {
		values[i] = named.Value
	}
	return values
}

// A Named value comes with the name of its record.
type Named[T any] struct {
	Name  string
	Value T
}

// Page is [List] with the names. If the range's limit was reached, next is the
// name to go on after.
func Page[T any, P interface {
	*T
	Value
}](in *View, r store.Range) (page []Named[T], next string) {
	records, next := in.Records(r)
	for _, rec := range records {
		var v T
		err := Decode(rec, P(&v))
		switch {
		case errors.Is(err, ErrDamaged):
			in.db.log.Error("left out a damaged record", "err", err)
		case err != nil:
			in.Fail(err)
		default:
			page = append(page, Named[T]{rec.Name, v})
		}
	}
	return page, next
}

// Records is [Page] without the decoding.
func (in *View) Records(r store.Range) (records []store.Record, next string) {
	if in.err != nil {
		return nil, ""
	}
	r.Space = cmp.Or(r.Space, in.space)
	records, err := in.db.List(in.ctx, r)
	in.Fail(err)
	for _, rec := range records {
		if _, ok := in.seen[rec.Key]; !ok {
			in.seen[rec.Key] = rec
		}
	}
	if r.Limit > 0 && len(records) == r.Limit {
		next = records[r.Limit-1].Name
	}
	return records, next
}

// Count returns how many stored records a range of the view's space holds.
func (in *View) Count(r store.Range) int {
	if in.err != nil {
		return 0
	}
	r.Space = in.space
	n, err := call(in.ctx, func(ctx context.Context) (int, error) { return in.db.store.Count(ctx, r) })
	in.Fail(err)
	return n
}

// Read is [DB.View] for a read that gives one value.
func Read[T any](ctx context.Context, db *DB, space string, read func(*View) (T, error)) (v T, err error) {
	err = db.View(ctx, space, func(in *View) (err error) {
		v, err = read(in)
		return err
	})
	return v, err
}

// Get reads one record. If it is absent, the value is zero.
func Get[T any, P interface {
	*T
	Value
}](ctx context.Context, db *DB, space, name string) (T, error) {
	return Read(ctx, db, space, func(in *View) (v T, err error) {
		in.Load(name, P(&v))
		return v, nil
	})
}
