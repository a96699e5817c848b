package store_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"reflect"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
	"leapfrog/internal/store/storetest"
)

// scan returns a space's records, and calls meanwhile with the index of each.
func scan(t testing.TB, s store.Store, space string, meanwhile func(i int)) (records []store.Record) {
	t.Helper()
	err := s.Scan(t.Context(), space, func(r store.Record) error {
		meanwhile(len(records))
		records = append(records, r)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// largeSpace starts a Redis whose space s1 takes a scan three pages.
func largeSpace(t *testing.T) (*storetest.Server, store.Store, []store.Record) {
	server := storetest.StartRedis(t)
	s := storetest.Open(t, server.Config())
	c := putting("s1")
	for i := range 2500 {
		c.Puts = append(c.Puts, put(fmt.Sprintf("r%04d", 2*i), "old"))
	}
	commit(t, s, c)
	records, err := s.List(t.Context(), store.Range{Space: "s1"})
	equal(t, "records", len(c.Puts), len(records), err)
	return server, s, records
}

func redisKey(server *storetest.Server, pattern string) string {
	return strings.Trim(server.Do("KEYS", pattern), "[]")
}

func TestScanSeesOneInstant(t *testing.T) {
	t.Parallel()
	server, s, want := largeSpace(t)
	writer, rng := storetest.Open(t, server.Config()), rand.New(rand.NewPCG(3, 4))
	got := scan(t, s, "s1", func(i int) {
		if i%250 > 0 {
			return
		}
		c := putting("s1")
		for _, n := range rng.Perm(5200)[:400] {
			if name := fmt.Sprintf("r%04d", n); rng.IntN(2) == 0 {
				c.Deletes = append(c.Deletes, name)
			} else {
				c.Puts = append(c.Puts, put(name, "new"))
			}
		}
		commit(t, writer, c)
	})
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the scan saw later commits: it has %d records, want the %d that there were", len(got), len(want))
	}
	equal(t, "keys left behind", "", redisKey(server, "*:before:*")+redisKey(server, "*:gone:*"), nil)
}

func TestScanTakesLargeRecordsAFewAtATime(t *testing.T) {
	t.Parallel()
	relay := storetest.StartRelay(t, storetest.StartRedis(t))
	s := storetest.Open(t, redis.Config{URL: relay.URL()})
	c := putting("s1")
	for i := range 40 {
		c.Puts = append(c.Puts, put(fmt.Sprint("r", i), strings.Repeat("v", 100_000)))
	}
	commit(t, s, c)
	pages := map[int]bool{}
	records := scan(t, s, "s1", func(int) { pages[relay.RoundTrips()] = true })
	equal(t, "records and pages", [2]int{40, 3}, [2]int{len(records), len(pages)}, nil)
}

func TestScanOfARedisInTrouble(t *testing.T) {
	t.Parallel()
	server, s, want := largeSpace(t)
	check := func(when string, meanwhile func(int)) {
		t.Helper()
		if got := scan(t, s, "s1", meanwhile); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %d records, want the %d stored", when, len(got), len(want))
		}
	}
	server.Do("DEL", redisKey(server, "*:names:s1"))
	check("without its names", func(int) {})

	host, port, _ := net.SplitHostPort(storetest.StartRedis(t, "requirepass closed").Addr)
	server.Do("REPLICAOF", host, port)
	check("read-only", func(int) {})
	server.Do("REPLICAOF", "NO", "ONE")

	server.Do("CONFIG", "SET", "maxmemory", "1")
	check("full", func(i int) {
		if i == 0 {
			commit(t, s, store.Commit{Space: "s1", Deletes: []string{want[2000].Name}})
		}
	})
}

func TestScanNoticesAWriterThatIgnoresIt(t *testing.T) {
	t.Parallel()
	server, s, records := largeSpace(t)
	err := s.Scan(t.Context(), "s1", func(r store.Record) error {
		if r.Name == records[1500].Name {
			server.Do("HSET", redisKey(server, "*:records:s1"), records[0].Name, "0000000000000001 0 0 new")
		}
		return nil
	})
	wantError(t, err, "changed while it was read")
}

func TestScansOfOneSpaceTakeTurns(t *testing.T) {
	t.Parallel()
	server, s, want := largeSpace(t)
	other := storetest.Open(t, server.Config())
	got := scan(t, s, "s1", func(i int) {
		if i > 0 {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		stolen := errors.New("it did not wait")
		if err := other.Scan(ctx, "s1", func(store.Record) error { return stolen }); err == nil || errors.Is(err, stolen) {
			t.Errorf("the second scan returned %v", err)
		}
		commit(t, other, putting("s1", put(want[2000].Name, "new")))
	})
	if !reflect.DeepEqual(got, want) {
		t.Error("the second scan disturbed the first")
	}
}
