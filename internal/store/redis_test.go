package store_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
	"leapfrog/internal/store/storetest"
)

// calls makes each call of the interface once.
var calls = map[string]func(context.Context, store.Store) error{
	"Get": func(ctx context.Context, s store.Store) error {
		_, err := s.Get(ctx, key("s1", "a"), key("s1", "b"), key("u1", "a"))
		return err
	},
	"List": func(ctx context.Context, s store.Store) error {
		_, err := s.List(ctx, store.Range{Space: "s1", Limit: 10})
		return err
	},
	"Count": func(ctx context.Context, s store.Store) error {
		_, err := s.Count(ctx, store.Range{Space: "s1", Before: "b"})
		return err
	},
	"Commit": func(ctx context.Context, s store.Store) error {
		_, err := s.Commit(ctx, putting("s1", put("call", "1")))
		return err
	},
	"Due": func(ctx context.Context, s store.Store) error {
		_, err := s.Due(ctx, store.Prompt, noon, 10)
		return err
	},
	"Next": func(ctx context.Context, s store.Store) error {
		_, err := s.Next(ctx)
		return err
	},
	"Mend": func(ctx context.Context, s store.Store) error {
		_, err := s.Mend(ctx, key("s1", "a"))
		return err
	},
	"Scan": func(ctx context.Context, s store.Store) error {
		return s.Scan(ctx, "s1", func(store.Record) error { return nil })
	},
	"Spaces": func(ctx context.Context, s store.Store) error {
		_, err := s.Spaces(ctx)
		return err
	},
}

// wantOutage checks that every call fails by its deadline, and not by the
// client's own much longer timeouts.
func wantOutage(t *testing.T, s store.Store) {
	t.Helper()
	for name, call := range calls {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		start := time.Now()
		err := call(ctx, s)
		cancel()
		if took := time.Since(start); err == nil || errors.Is(err, store.ErrConflict) || took > 4*time.Second {
			t.Errorf("%s returned %v after %v", name, err, took)
		}
	}
}

// awaitService waits until every call works, giving each the time that a click would.
func awaitService(t *testing.T, s store.Store) {
	t.Helper()
	for name, call := range calls {
		storetest.Eventually(t, name, func() error {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			return call(ctx, s)
		})
	}
}

func TestRedisOutages(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct{ begin, end func(*storetest.Server) }{
		"stopped": {(*storetest.Server).Stop, (*storetest.Server).Restart},
		"killed":  {(*storetest.Server).Kill, (*storetest.Server).Restart},
		"frozen":  {(*storetest.Server).Freeze, (*storetest.Server).Thaw},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := storetest.StartRedis(t)
			s := storetest.Open(t, server.Config())
			commit(t, s, putting("s1", store.Put{Name: "a", Value: []byte("kept"), Alarm: store.Alarm{At: noon}}))
			before := get(t, s, "s1", "a")

			fault.begin(server)
			wantOutage(t, s)
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			if _, err := redis.Open(ctx, server.Config()); err == nil || errors.Is(err, store.ErrUnusable) {
				t.Errorf("opening during an outage returned %v, want an error worth a retry", err)
			}

			fault.end(server)
			awaitService(t, s)
			equal(t, "the record", before, get(t, s, "s1", "a"), nil)
			due, err := s.Due(t.Context(), store.Prompt, noon, 5)
			equal(t, "its alarm", []store.Key{before.Key}, due, err)
		})
	}
}

func TestRedisRoundTrips(t *testing.T) {
	t.Parallel()
	relay := storetest.StartRelay(t, storetest.StartRedis(t))
	s := storetest.Open(t, redis.Config{URL: relay.URL()})
	awaitService(t, s) // loads the scripts
	for name, call := range calls {
		before := relay.RoundTrips()
		err := call(t.Context(), s)
		equal(t, "round trips of "+name, 1, relay.RoundTrips()-before, err)
	}
}

func TestRedisLostReply(t *testing.T) {
	t.Parallel()
	relay := storetest.StartRelay(t, storetest.StartRedis(t))
	s := storetest.Open(t, redis.Config{URL: relay.URL()})
	awaitService(t, s)

	before := relay.RoundTrips()
	relay.LoseReply(2) // the commit's, after the read's
	if err := increment(t.Context(), s, "s1"); err != nil {
		t.Fatal(err)
	}
	if relay.RoundTrips()-before < 3 {
		t.Fatal("the commit was not sent again")
	}
	equal(t, "the count", "1", string(get(t, s, "s1", "a").Value), nil)
}

func TestRedisRefusesWrites(t *testing.T) {
	t.Parallel()
	other := storetest.StartRedis(t, "requirepass closed") // so that its replica never syncs
	host, port, _ := net.SplitHostPort(other.Addr)
	for words, fault := range map[string]struct{ begin, end []string }{
		"out of memory":     {[]string{"CONFIG", "SET", "maxmemory", "1"}, []string{"CONFIG", "SET", "maxmemory", "0"}},
		"read-only replica": {[]string{"REPLICAOF", host, port}, []string{"REPLICAOF", "NO", "ONE"}},
	} {
		t.Run(words, func(t *testing.T) {
			server := storetest.StartRedis(t)
			s := storetest.Open(t, server.Config())
			commit(t, s, putting("s1", put("a", "old")))

			server.Do(fault.begin...)
			_, err := s.Commit(t.Context(), putting("s1", put("a", "new"), put("b", "new")))
			wantError(t, err, words)
			wantError(t, store.Probe(t.Context(), s), words)
			records, err := s.List(t.Context(), store.Range{Space: "s1", Limit: 5})
			equal(t, "records", 1, len(records), err)
			equal(t, "the value", "old", string(records[0].Value), nil)

			server.Do(fault.end...)
			commit(t, s, putting("s1", put("a", "new")))
		})
	}
}

func TestFullRedisCanBeCleared(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t)
	s := storetest.Open(t, server.Config())
	commit(t, s, putting("s1", put("a", "old")))
	server.Do("CONFIG", "SET", "maxmemory", "1")
	commit(t, s, store.Commit{Space: "s1", Deletes: []string{"a"}})
	spaces, err := s.Spaces(t.Context())
	equal(t, "spaces", nil, spaces, err)
}

func TestRedisMangledRecord(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t)
	s := storetest.Open(t, server.Config())
	commit(t, s, putting("s1", store.Put{Name: "a", Alarm: store.Alarm{At: noon}}, put("b", "fine")))
	server.Do("HSET", strings.Trim(server.Do("KEYS", "*:records:s1"), "[]"), "a", "junk")
	testMangledRecord(t, s)
}

// testMangledRecord takes a store in which junk stands in place of s1's record a.
func testMangledRecord(t *testing.T, s store.Store) {
	records, err := s.List(t.Context(), store.Range{Space: "s1"})
	equal(t, "values", "junk fine", fmt.Sprintf("%s %s", records[0].Value, records[1].Value), err)
	for _, v := range []store.Version{records[0].Version, store.Absent} {
		c := putting("s1", put("a", "new"))
		c.Expect = map[string]store.Version{"a": v}
		if _, err := s.Commit(t.Context(), c); !errors.Is(err, store.ErrConflict) {
			t.Errorf("a commit over a mangled record returned %v", err)
		}
	}
	commit(t, s, store.Commit{Space: "s1", Deletes: []string{"a"}})
	due, err := s.Due(t.Context(), store.Prompt, noon, 5)
	equal(t, "alarms after deleting it", nil, due, err)
}

func TestSentinelFailover(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*storetest.Server){
		"killed": (*storetest.Server).Kill,
		"frozen": (*storetest.Server).Freeze,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			servers := storetest.StartSentinel(t)
			s := storetest.Open(t, servers.Config())
			v := commit(t, s, putting("s1", put("a", "replicated")))

			fault(servers.Primary)
			awaitService(t, s)
			servers.Replica.Await("role:master", "INFO", "replication")
			c := putting("s1", put("a", "after"))
			c.Expect = map[string]store.Version{"a": v}
			commit(t, s, c)
		})
	}
}

func TestCluster(t *testing.T) {
	t.Parallel()
	nodes := storetest.StartCluster(t)
	s := storetest.Open(t, nodes.Config())
	var keys []store.Key
	for i := range 90 {
		keys = append(keys, key("s"+strconv.Itoa(i), "a"))
		commit(t, s, putting(keys[i].Space, put("a", "1")))
	}
	for i, node := range nodes {
		if n := strings.Count(node.Do("KEYS", "*"), ":records:"); n < 15 {
			t.Errorf("node %d holds only %d of 90 spaces", i, n)
		}
	}
	before, err := s.Get(t.Context(), keys...)
	if err != nil {
		t.Fatal(err)
	}

	nodes[0].Do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru", "maxmemory", "1gb")
	risks, err := s.Risks(t.Context())
	equal(t, "risks", 1, len(risks), err)
	_, err = redis.Open(t.Context(), nodes[0].Config())
	wantError(t, err, "set REDIS_MODE=cluster")

	for _, node := range nodes {
		node.Freeze()
	}
	wantOutage(t, s)
	for _, node := range nodes {
		node.Restart()
	}
	awaitService(t, s)
	after, err := s.Get(t.Context(), keys...)
	equal(t, "records after a restart", before, after, err)
}

func TestOpenRedis(t *testing.T) {
	t.Parallel()
	locked := storetest.StartRedis(t, `requirepass "pa$SWORD/1@x"`)
	storetest.Open(t, redis.Config{URL: "redis://:pa$SWORD%2F1%40x@" + locked.Addr + "/3"})
	open, newer := storetest.StartRedis(t), storetest.StartRedis(t)
	newer.Do("SET", "leapfrog:layout", "2b")

	for _, tc := range []struct {
		url  string
		mode redis.Mode
		want string
	}{
		{locked.URL(), "", "password is wrong or missing"},
		{"redis://:hunter2@" + locked.Addr, "", "password is wrong or missing"},
		{open.URL() + "/99", "", "out of range"},
		{open.URL(), redis.Cluster, "cluster support disabled"},
		{open.URL(), redis.Sentinel, "master_name"},
		{newer.URL(), "", "upgrade Leapfrog"},
	} {
		_, err := redis.Open(t.Context(), redis.Config{URL: tc.url, Mode: tc.mode})
		wantError(t, err, tc.want)
		if !errors.Is(err, store.ErrUnusable) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", tc.url, err)
		}
	}
}

func TestRisks(t *testing.T) {
	t.Parallel()
	for conf, want := range map[string]string{
		"":                         "",
		"appendonly no\nsave 60 1": "neither an append-only file nor a replica",
		"appendonly no\nrename-command CONFIG \"\"":    "neither an append-only file nor a replica",
		"appendonly no\nrename-command INFO \"\"":      "",
		"maxmemory-policy allkeys-lru\nmaxmemory 1gb":  "evicts games",
		"maxmemory-policy allkeys-lru":                 "",
		"maxmemory-policy volatile-lru\nmaxmemory 1gb": "",
	} {
		risks, err := storetest.Open(t, storetest.StartRedis(t, conf).Config()).Risks(t.Context())
		if got := strings.Join(risks, "\n"); err != nil || !strings.Contains(got, want) || len(risks) != min(1, len(want)) {
			t.Errorf("with %q: got %q, %v; want %q", conf, got, err, want)
		}
	}
}

func TestRedisCannotSave(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t, "save 3600 1")
	s := storetest.Open(t, server.Config())
	commit(t, s, putting("s1", put("a", "old")))

	// A directory in the snapshot's place fails the save, as a full disk does.
	if err := os.Mkdir(server.Dir+"/dump.rdb", 0o700); err != nil {
		t.Fatal(err)
	}
	server.Do("BGSAVE")
	server.Await("rdb_last_bgsave_status:err", "INFO", "persistence")
	_, err := s.Commit(t.Context(), putting("s1", put("a", "new")))
	wantError(t, err, "cannot write to its disk")
	equal(t, "the value", "old", string(get(t, s, "s1", "a").Value), nil)
}

func TestAReplicaStandsInForAnAppendOnlyFile(t *testing.T) {
	t.Parallel()
	servers := storetest.StartSentinel(t)
	servers.Primary.Do("CONFIG", "SET", "appendonly", "no")
	risks, err := storetest.Open(t, servers.Config()).Risks(t.Context())
	equal(t, "risks", nil, risks, err)
}

// A volatile policy may evict any key that expires.
func TestNoRecordDependsOnAKeyThatExpires(t *testing.T) {
	t.Parallel()
	server := storetest.StartRedis(t)
	s := storetest.Open(t, server.Config())
	equal(t, "filling it", nil, load(t, s, backup, false), s.SetMark(t.Context(), store.Mark{Format: 1}))
	server.Do("CONFIG", "SET", "maxmemory-policy", "volatile-random", "maxmemory", "1")
	server.Await("expires=0", "INFO", "keyspace")
	equal(t, "the export", summed, export(t, s), nil)
	due, err := s.Due(t.Context(), store.Lazy, noon.AddDate(0, 0, 1), 5)
	equal(t, "alarms", []store.Key{key("s1", "job")}, due, err)
}

func TestACommitWaitsForAReplica(t *testing.T) {
	t.Parallel()
	watched, nodes := storetest.StartSentinel(t), storetest.StartCluster(t)
	watched.Sentinel.Do("SENTINEL", "SET", "leapfrog", "down-after-milliseconds", "60000")
	for name, tc := range map[string]struct {
		config  redis.Config
		replica *storetest.Server
	}{"sentinel": {watched.Config(), watched.Replica}, "cluster": {nodes.Config(), nodes.Replicate(t, "s1")}} {
		t.Run(name, func(t *testing.T) {
			s := storetest.Open(t, tc.config)
			tc.replica.Freeze()
			ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
			defer cancel()
			if _, err := s.Commit(ctx, putting("s1", put("a", "unheard"))); err == nil {
				t.Error("a commit that no replica has was answered")
			}
			tc.replica.Thaw()
			commit(t, s, putting("s1", put("a", "heard")))
			tc.replica.Kill()
			commit(t, s, putting("s1", put("a", "alone")))
		})
	}
}
