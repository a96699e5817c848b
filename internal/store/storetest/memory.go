package storetest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"leapfrog/internal/store"
)

// Memory returns an empty store that lives in memory, for tests that make
// millions of calls. It answers every valid call as the real ones do, but does
// not refuse a malformed one.
func Memory() store.Store {
	return &memory{spaces: map[string][]*store.Record{}, alarms: map[store.Key]store.Alarm{}}
}

type memory struct {
	mu      sync.Mutex
	spaces  map[string][]*store.Record // sorted by name
	alarms  map[store.Key]store.Alarm
	version store.Version
	closed  error
}

func (m *memory) search(space, name string) (int, bool) {
	return slices.BinarySearchFunc(m.spaces[space], name, func(r *store.Record, name string) int { return strings.Compare(r.Name, name) })
}

func (m *memory) get(k store.Key) store.Record {
	i, found := m.search(k.Space, k.Name)
	if !found {
		return store.Record{Key: k}
	}
	return *m.spaces[k.Space][i]
}

func (m *memory) Get(_ context.Context, keys ...store.Key) ([]store.Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	records := make([]store.Record, len(keys))
	for i, k := range keys {
		records[i] = m.get(k)
	}
	return records, m.closed
}

func (m *memory) within(r store.Range) []*store.Record {
	from, to := r.Bounds()
	first, _ := m.search(r.Space, from)
	end, _ := m.search(r.Space, to)
	return m.spaces[r.Space][first:max(first, end)]
}

func (m *memory) List(_ context.Context, r store.Range) (records []store.Record, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	all := m.within(r)
	for _, rec := range all[min(r.Skip, len(all)):] {
		if records = append(records, *rec); len(records) == r.Limit {
			break
		}
	}
	return records, m.closed
}

func (m *memory) Count(_ context.Context, r store.Range) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.within(r)), m.closed
}

func (m *memory) Scan(ctx context.Context, space string, visit func(store.Record) error) error {
	records, err := m.List(ctx, store.Range{Space: space})
	for i := 0; err == nil && i < len(records); i++ {
		err = visit(records[i])
	}
	return err
}

func (m *memory) Commit(_ context.Context, c store.Commit) (store.Version, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed != nil {
		return store.Absent, m.closed
	}
	for name, version := range c.Expect {
		if m.get(store.Key{Space: c.Space, Name: name}).Version != version {
			return store.Absent, store.ErrConflict
		}
	}
	m.version++
	for _, name := range c.Deletes {
		m.delete(store.Key{Space: c.Space, Name: name})
	}
	for _, p := range c.Puts {
		m.put(store.Key{Space: c.Space, Name: p.Name}, p)
	}
	if len(m.spaces[c.Space]) == 0 {
		delete(m.spaces, c.Space)
	}
	return m.version, nil
}

func (m *memory) delete(k store.Key) {
	delete(m.alarms, k)
	if i, found := m.search(k.Space, k.Name); found {
		m.spaces[k.Space] = slices.Delete(m.spaces[k.Space], i, i+1)
	}
}

func (m *memory) put(k store.Key, p store.Put) {
	r := &store.Record{Key: k, Version: m.version, Value: bytes.Clone(p.Value)}
	delete(m.alarms, k)
	if !p.Alarm.At.IsZero() {
		r.Alarm = store.Alarm{At: time.UnixMilli(max(1, p.Alarm.At.UnixMilli())).UTC(), Lane: p.Alarm.Lane}
		m.alarms[k] = r.Alarm
	}
	i, found := m.search(k.Space, k.Name)
	if found {
		m.spaces[k.Space][i] = r
	} else {
		m.spaces[k.Space] = slices.Insert(m.spaces[k.Space], i, r)
	}
}

func (m *memory) Due(_ context.Context, lane store.Lane, now time.Time, limit int) (keys []store.Key, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for k, a := range m.alarms {
		if a.Lane == lane && !a.At.After(now) {
			keys = append(keys, k)
		}
	}
	slices.SortFunc(keys, func(a, b store.Key) int {
		return cmp.Or(m.alarms[a].At.Compare(m.alarms[b].At), strings.Compare(a.Space, b.Space), strings.Compare(a.Name, b.Name))
	})
	return keys[:min(limit, len(keys))], m.closed
}

func (m *memory) Next(context.Context) (next [store.Lanes]time.Time, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, a := range m.alarms {
		if next[a.Lane].IsZero() || a.At.Before(next[a.Lane]) {
			next[a.Lane] = a.At
		}
	}
	return next, m.closed
}

func (*memory) Mend(context.Context, ...store.Key) ([]store.Key, error) { return nil, nil }

func (m *memory) Spaces(context.Context) ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Sorted(maps.Keys(m.spaces)), m.closed
}

func (m *memory) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = errors.New("the store is closed")
	return nil
}
