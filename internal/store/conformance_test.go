package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
	"leapfrog/internal/store/storetest"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func key(space, name string) store.Key { return store.Key{Space: space, Name: name} }

func put(name, value string) store.Put { return store.Put{Name: name, Value: []byte(value)} }

func putting(space string, puts ...store.Put) store.Commit {
	return store.Commit{Space: space, Puts: puts}
}

func commit(t testing.TB, s store.Store, c store.Commit) store.Version {
	t.Helper()
	v, err := s.Commit(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func get(t testing.TB, s store.Store, space, name string) store.Record {
	t.Helper()
	records, err := s.Get(t.Context(), key(space, name))
	if err != nil {
		t.Fatal(err)
	}
	return records[0]
}

func equal[T any](t testing.TB, what string, want, got T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	// Byte by byte, cmp takes seconds over a large value.
	whole := cmp.FilterValues(func(a, b []byte) bool { return len(a)+len(b) > 0 }, cmp.Comparer(bytes.Equal))
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), whole); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got error %v, want one that says %q", err, words)
	}
}

func TestConformance(t *testing.T) {
	for name, open := range map[string]func(testing.TB) store.Store{
		"bolt":     storetest.Bolt,
		"redis":    storetest.Redis,
		"sentinel": func(t testing.TB) store.Store { return storetest.Open(t, storetest.StartSentinel(t).Config()) },
		"cluster":  func(t testing.TB) store.Store { return storetest.Open(t, storetest.StartCluster(t).Config()) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t)
			// The model needs the store empty; the rest keep to their own spaces.
			t.Run("model", func(t *testing.T) { testModel(t, s) })
			t.Run("values", func(t *testing.T) { testValues(t, s) })
			t.Run("long list", func(t *testing.T) { testLongList(t, s) })
			t.Run("places", func(t *testing.T) { testPlaces(t, s) })
			t.Run("concurrent commits", func(t *testing.T) { testConcurrentCommits(t, s) })
			t.Run("refusals", func(t *testing.T) { testRefusals(t, s) })
			t.Run("close", func(t *testing.T) { testClose(t, s) })
		})
	}
}

// The way to Redis changes no rule, so these need not run the whole model.
func TestTransports(t *testing.T) {
	t.Parallel()
	for name, cfg := range map[string]redis.Config{
		"TLS":         storetest.StartTLS(t).Config(),
		"Unix socket": {URL: "unix://" + storetest.StartSocket(t)},
	} {
		t.Run(name, func(t *testing.T) {
			s := storetest.Open(t, cfg)
			testValues(t, s)
			testConcurrentCommits(t, s)
			awaitService(t, s)
		})
	}
}

// A model is the store at its plainest.
type model map[store.Key]store.Record

func (m model) sorted() []store.Record {
	return slices.SortedFunc(maps.Values(m), func(a, b store.Record) int {
		return slices.Compare([]string{a.Space, a.Name}, []string{b.Space, b.Name})
	})
}

func (m model) list(r store.Range) (records []store.Record) {
	for _, rec := range m.sorted() {
		if rec.Space == r.Space && strings.HasPrefix(rec.Name, r.Prefix) && rec.Name > r.After && (r.Before == "" || rec.Name < r.Before) {
			records = append(records, rec)
		}
	}
	records = records[min(r.Skip, len(records)):]
	if r.Limit > 0 {
		records = records[:min(r.Limit, len(records))]
	}
	return records
}

func (m model) due(lane store.Lane, now time.Time, limit int) (keys []store.Key) {
	records := m.sorted()
	slices.SortStableFunc(records, func(a, b store.Record) int { return a.Alarm.At.Compare(b.Alarm.At) })
	for _, r := range records {
		if !r.Alarm.At.IsZero() && r.Alarm.Lane == lane && !r.Alarm.At.After(now) && len(keys) < limit {
			keys = append(keys, r.Key)
		}
	}
	return keys
}

func (m model) next() (next [store.Lanes]time.Time) {
	for lane := range store.Lanes {
		for _, k := range m.due(lane, noon.Add(time.Hour), 1) {
			next[lane] = m[k].Alarm.At
		}
	}
	return next
}

func (m model) spaces() (spaces []string) {
	for _, r := range m.sorted() {
		spaces = append(spaces, r.Space)
	}
	return slices.Compact(spaces)
}

func testModel(t *testing.T, s store.Store) {
	ctx, rng := t.Context(), rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[rng.IntN(len(from))] }
	// Prefixes of one another, and what Redis's ranges give a meaning to.
	names := []string{"a", "a/", "a/1", "a/10", "a/2", "a~", "b", "!", "~", "-", "+", "(a", "[a"}
	spaces := []string{"s1", "s10", "s1!", "s2", "u1", "d:1"}
	instant := func() time.Time { return noon.Add(time.Duration(rng.IntN(6)) * time.Millisecond) }

	m, seen := model{}, map[store.Version]bool{store.Absent: true}
	former := map[store.Key]store.Version{}
	conflicts := 0
	for step := range 400 {
		c := store.Commit{Space: pick(spaces...), Expect: map[string]store.Version{}}
		holds := true
		for range rng.IntN(3) {
			k := key(c.Space, pick(names...))
			c.Expect[k.Name] = []store.Version{m[k].Version, m[k].Version, former[k], store.Absent}[rng.IntN(4)]
		}
		for name, v := range c.Expect {
			holds = holds && m[key(c.Space, name)].Version == v
		}
		sweep := rng.IntN(15) == 0
		for _, name := range names {
			switch n := rng.IntN(10); {
			case n == 0 || sweep:
				c.Deletes = append(c.Deletes, name)
			case n == 1:
				c.Puts = append(c.Puts, put(name, strconv.Itoa(step)))
			case n == 2:
				c.Puts = append(c.Puts, store.Put{Name: name, Alarm: store.Alarm{At: instant(), Lane: store.Lane(rng.IntN(int(store.Lanes)))}})
			}
		}

		v, err := s.Commit(ctx, c)
		switch {
		case !holds && errors.Is(err, store.ErrConflict):
			conflicts++
		case !holds || err != nil || seen[v]:
			t.Fatalf("step %d: Commit(%+v) = %d, %v; expectations hold: %v", step, c, v, err, holds)
		default:
			seen[v] = true
			for _, name := range c.Deletes {
				former[key(c.Space, name)] = m[key(c.Space, name)].Version
				delete(m, key(c.Space, name))
			}
			for _, p := range c.Puts {
				k := key(c.Space, p.Name)
				former[k] = m[k].Version
				m[k] = store.Record{Key: k, Version: v, Value: p.Value, Alarm: p.Alarm}
			}
		}

		var keys []store.Key
		var want []store.Record
		for range rng.IntN(6) {
			k := key(pick(spaces...), pick(names...))
			r := m[k]
			r.Key = k
			keys, want = append(keys, k), append(want, r)
		}
		got, err := s.Get(ctx, keys...)
		equal(t, fmt.Sprintf("step %d: Get", step), want, got, err)

		r := store.Range{Space: c.Space, Prefix: pick("", "", "a", "a/", pick(names...)), After: pick("", "", pick(names...)), Limit: rng.IntN(4)}
		r.Before, r.Skip = pick("", "", pick(names...)), max(0, rng.IntN(6)-3)
		got, err = s.List(ctx, r)
		equal(t, fmt.Sprintf("step %d: List(%+v)", step, r), m.list(r), got, err)

		n, err := s.Count(ctx, r)
		r.Skip, r.Limit = 0, 0
		equal(t, fmt.Sprintf("step %d: Count(%+v)", step, r), len(m.list(r)), n, err)

		lane, now, limit := store.Lane(rng.IntN(int(store.Lanes))), instant().Add(999*time.Microsecond), rng.IntN(12)
		keys, err = s.Due(ctx, lane, now, limit)
		equal(t, fmt.Sprintf("step %d: Due", step), m.due(lane, now, limit), keys, err)

		all, err := s.Spaces(ctx)
		equal(t, fmt.Sprintf("step %d: Spaces", step), m.spaces(), all, err)

		if step%5 > 0 {
			continue
		}
		next, err := s.Next(ctx)
		equal(t, fmt.Sprintf("step %d: Next", step), m.next(), next, err)

		keys, err = s.Mend(ctx, key(c.Space, pick(names...)))
		equal(t, fmt.Sprintf("step %d: Mend", step), nil, keys, err)

		got = nil
		err = s.Scan(ctx, c.Space, func(r store.Record) error { got = append(got, r); return nil })
		equal(t, fmt.Sprintf("step %d: Scan", step), m.list(store.Range{Space: c.Space}), got, err)
	}
	if conflicts < 20 || conflicts > 200 {
		t.Errorf("%d of 400 commits conflicted: the run is lopsided", conflicts)
	}
}

func testValues(t *testing.T, s store.Store) {
	for _, value := range []string{"", " ", "0 0 0 ", "\x00\xff\r\n", strings.Repeat("x", 1<<20)} {
		p := put("v", value)
		p.Alarm.At = noon.Add(1999 * time.Microsecond).In(time.FixedZone("east", 3600))
		v := commit(t, s, putting("values", p))
		clear(p.Value) // the store keeps its own copy
		want := store.Record{Key: key("values", "v"), Version: v, Value: []byte(value), Alarm: store.Alarm{At: noon.Add(time.Millisecond)}}
		equal(t, "Get", want, get(t, s, "values", "v"), nil)
	}

	commit(t, s, putting("values", store.Put{Name: "v", Alarm: store.Alarm{At: time.Unix(-5, 0)}}))
	due, err := s.Due(t.Context(), store.Prompt, noon, 1)
	equal(t, "an alarm before 1970", []store.Key{key("values", "v")}, due, err)
}

func testLongList(t *testing.T, s store.Store) {
	const n = 9000 // more than Lua can unpack at once
	c := putting("long")
	for i := range n {
		c.Puts = append(c.Puts, put(fmt.Sprintf("r/%04d", i), strconv.Itoa(i)))
	}
	commit(t, s, c)
	records, err := s.List(t.Context(), store.Range{Space: "long", Prefix: "r/"})
	equal(t, "length", n, len(records), err)
	for i, r := range records {
		if r.Name != c.Puts[i].Name || string(r.Value) != strconv.Itoa(i) {
			t.Fatalf("record %d is %s = %s", i, r.Name, r.Value)
		}
	}
	some, err := s.List(t.Context(), store.Range{Space: "long", Limit: 1500})
	if err != nil || !reflect.DeepEqual(some, records[:1500]) {
		t.Errorf("the first 1500 differ: %d, %v", len(some), err)
	}
	c.Space, c.Puts = "pages", c.Puts[:1500]
	commit(t, s, c)
	equal(t, "records scanned", len(c.Puts), len(scan(t, s, c.Space, func(int) {})), nil)
}

// testPlaces counts and skips in a range of thousands, as it grows and shrinks.
func testPlaces(t *testing.T, s store.Store) {
	rng, held := rand.New(rand.NewPCG(5, 6)), map[string]bool{}
	name := func(i int) string { return fmt.Sprintf("top/%04d", i) }
	commit(t, s, putting("places", put("a", ""), put("z", "")))
	for _, tenths := range []int{9, 5, 1, 0, 7} {
		c := putting("places")
		for _, i := range rng.Perm(6000) {
			if rng.IntN(10) < tenths {
				c.Puts, held[name(i)] = append(c.Puts, put(name(i), "")), true
			} else {
				c.Deletes = append(c.Deletes, name(i))
				delete(held, name(i))
			}
		}
		commit(t, s, c)
		names := slices.Sorted(maps.Keys(held))
		for range 40 {
			r := store.Range{Space: "places", Prefix: "top/", Before: name(rng.IntN(6100))}
			want, _ := slices.BinarySearch(names, r.Before)
			place, err := s.Count(t.Context(), r)
			equal(t, "the place of "+r.Before, want, place, err)

			r.Before, r.Skip, r.Limit = "", place, 2
			records, err := s.List(t.Context(), r)
			var got []string
			for _, rec := range records {
				got = append(got, rec.Name)
			}
			equal(t, fmt.Sprint("the page at ", place), names[place:min(place+2, len(names))], got, err)
		}
	}
}

// increment adds one to two counters of a space, and checks that it never sees them apart.
func increment(ctx context.Context, s store.Store, space string) error {
	for {
		records, err := s.Get(ctx, key(space, "a"), key(space, "b"))
		if err != nil {
			return err
		}
		if string(records[0].Value) != string(records[1].Value) {
			return fmt.Errorf("read half a commit: %s and %s", records[0].Value, records[1].Value)
		}
		n, _ := strconv.Atoi(string(records[0].Value))
		c := putting(space, put("a", strconv.Itoa(n+1)), put("b", strconv.Itoa(n+1)))
		c.Expect = map[string]store.Version{"a": records[0].Version}
		if _, err := s.Commit(ctx, c); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}

func testConcurrentCommits(t *testing.T, s store.Store) {
	var wg sync.WaitGroup
	for i := range 12 {
		wg.Go(func() {
			for range 15 {
				if err := increment(t.Context(), s, "count"+strconv.Itoa(i%2)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	equal(t, "counts", "90 90", fmt.Sprintf("%s %s", get(t, s, "count0", "a").Value, get(t, s, "count1", "b").Value), nil)
}

func testRefusals(t *testing.T, s store.Store) {
	ctx := t.Context()
	for _, bad := range []string{"", "a b", "{a}", "é", "a\n", strings.Repeat("a", 513)} {
		_, errSpace := s.Get(ctx, key(bad, "a"))
		_, errName := s.Get(ctx, key("no", bad))
		_, errList := s.List(ctx, store.Range{Space: bad})
		_, errPut := s.Commit(ctx, putting("no", put("a", ""), put(bad, "")))
		for _, err := range []error{errSpace, errName, errList, errPut} {
			wantError(t, err, "cannot name a record")
		}
	}
	_, err := s.Commit(ctx, store.Commit{Space: "no", Puts: []store.Put{put("a", "")}, Deletes: []string{"a"}})
	wantError(t, err, "both put and deleted")
	_, err = s.Commit(ctx, putting("no", store.Put{Name: "a", Alarm: store.Alarm{At: noon, Lane: store.Lanes}}))
	wantError(t, err, "no lane 4")

	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := s.Commit(cancelled, putting("no", put("a", ""))); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled commit returned %v", err)
	}
	equal(t, "after the refusals", store.Absent, get(t, s, "no", "a").Version, nil)
}

func testClose(t *testing.T, s store.Store) {
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	_, errGet := s.Get(t.Context(), key("s1", "a"))
	_, errCommit := s.Commit(t.Context(), putting("s1", put("a", "")))
	if errGet == nil || errCommit == nil {
		t.Errorf("a closed store answered: %v, %v", errGet, errCommit)
	}
}

func TestTake(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, s store.Store) {
		const sec = time.Second
		for _, step := range []struct {
			at   time.Duration
			n    int
			wait time.Duration
		}{
			{0, 2, 0}, {4 * sec, 2, 0}, {5 * sec, 2, 5 * sec}, {5 * sec, 1, 0}, {6 * sec, 1, 4 * sec},
			{6 * sec, 3, 8 * sec}, {10 * sec, 2, 0}, {10 * sec, 1, 4 * sec},
			{9 * sec, 1, 5 * sec},        // a clock a little behind gains nothing
			{time.Hour, 5, 0}, {0, 1, 0}, // one that was far ahead blocks nobody
		} {
			wait, err := store.Take(t.Context(), s, noon.Add(step.at), "steps", step.n, 5, 10*sec)
			equal(t, fmt.Sprintf("wait for %d at %v", step.n, step.at), step.wait, wait, err)
		}

		var granted atomic.Int32
		var wg sync.WaitGroup
		for range 30 {
			wg.Go(func() {
				wait, err := store.Take(t.Context(), s, noon, "crowd", 1, 7, sec)
				if err != nil {
					t.Error(err)
				} else if wait == 0 {
					granted.Add(1)
				}
			})
		}
		wg.Wait()
		equal(t, "grants to a crowd", 7, granted.Load(), nil)

		_, err := store.Take(t.Context(), s, noon, "crowd", 8, 7, sec)
		wantError(t, err, "cannot take 8 of 7")
		for _, value := range []string{`{"v":2}`, `{"v":1,"gra`, `{}`, `null`} {
			v := commit(t, s, putting(store.OwnSpace, put("budget/odd", value)))
			_, err = store.Take(t.Context(), s, noon, "odd", 1, 7, sec)
			wantError(t, err, "corrupt or from a newer")
			equal(t, "version of an unreadable budget", v, get(t, s, store.OwnSpace, "budget/odd").Version, nil)
		}
	})
}
