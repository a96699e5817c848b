package store_test

import (
	"fmt"
	"regexp"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

// BenchmarkStore times what the bot asks of a store, in a small space and in a huge one.
func BenchmarkStore(b *testing.B) {
	for _, kind := range []struct {
		name string
		open func(testing.TB) store.Store
	}{{"bolt", storetest.Bolt}, {"redis", storetest.Redis}} {
		for _, size := range []int{1000, 300_000} {
			b.Run(fmt.Sprintf("%s/%d", kind.name, size), func(b *testing.B) { benchmarkSpace(b, kind.open(b), size) })
		}
	}
}

func benchmarkSpace(b *testing.B, s store.Store, size int) {
	for first := 0; first < size; first += 1000 {
		c := putting("s1")
		for i := range 1000 {
			c.Puts = append(c.Puts, put(fmt.Sprintf("rank/%06d", first+i), strings.Repeat("v", 100)))
		}
		commit(b, s, c)
	}
	check := func(b *testing.B, err error) {
		if err != nil {
			b.Error(err)
		}
	}
	b.Run("top-ten", func(b *testing.B) {
		for b.Loop() {
			_, err := s.List(b.Context(), store.Range{Space: "s1", Prefix: "rank/", Limit: 10})
			check(b, err)
		}
	})
	b.Run("last-place", func(b *testing.B) {
		for b.Loop() {
			_, err := s.Count(b.Context(), store.Range{Space: "s1", Prefix: "rank/", Before: fmt.Sprintf("rank/%06d", size-1)})
			check(b, err)
		}
	})
	b.Run("due", func(b *testing.B) {
		for b.Loop() {
			check(b, calls["Due"](b.Context(), s))
		}
	})
	b.Run("read-and-commit", func(b *testing.B) {
		for b.Loop() {
			check(b, increment(b.Context(), s, "s1"))
		}
	})
	b.Run("read-and-commit-crowd", func(b *testing.B) {
		var players atomic.Int32
		b.SetParallelism(16)
		b.RunParallel(func(pb *testing.PB) {
			for space := fmt.Sprint("u", players.Add(1)); pb.Next(); {
				check(b, increment(b.Context(), s, space))
			}
		})
	})
}

// BenchmarkReplicaWait times a read and a commit on one primary with a replica:
// without waiting for the replica, and as Sentinel mode does.
func BenchmarkReplicaWait(b *testing.B) {
	servers := storetest.StartSentinel(b)
	for _, mode := range []struct {
		name string
		s    store.Store
	}{{"without", storetest.Open(b, servers.Primary.Config())}, {"with", storetest.Open(b, servers.Config())}} {
		commit(b, mode.s, putting("s1", put("warm", "")))
		b.Run(mode.name, func(b *testing.B) {
			for b.Loop() {
				if err := increment(b.Context(), mode.s, "s1"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkExport exports a server of 200,000 games, at 1.4 kB each, from Redis.
// It reports Redis's longest command and added memory, and the process's heap.
func BenchmarkExport(b *testing.B) {
	server := storetest.StartRedis(b, "appendonly no")
	s := storetest.Open(b, server.Config())
	for first := 0; first < 200_000; first += 1000 {
		c := putting("s1")
		for i := range 1000 {
			c.Puts = append(c.Puts, put(fmt.Sprintf("round/%06d", first+i), strconv.Quote(strings.Repeat("v", 1400))))
		}
		commit(b, s, c)
	}
	number := func(pattern, text string) (most float64) {
		for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			n, _ := strconv.ParseFloat(m[1], 64)
			most = max(most, n)
		}
		return most
	}
	held := number(`used_memory:(\d+)`, server.Do("INFO", "memory"))
	server.Do("CONFIG", "SET", "latency-monitor-threshold", "1")
	var heap heapWatch
	for b.Loop() {
		if _, err := store.Export(b.Context(), s, &heap); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(number(`\[command \d+ \d+ (\d+)`, server.Do("LATENCY", "LATEST")), "ms-longest-command")
	b.ReportMetric(held/1e6, "MB-stored")
	b.ReportMetric((number(`used_memory_peak:(\d+)`, server.Do("INFO", "memory"))-held)/1e6, "MB-more-in-redis")
	b.ReportMetric(float64(heap.peak)/1e6, "MB-heap")
}

// A heapWatch discards what is written, and notes the heap's size meanwhile.
type heapWatch struct{ peak uint64 }

func (h *heapWatch) Write(p []byte) (int, error) {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	h.peak = max(h.peak, sample[0].Value.Uint64())
	return len(p), nil
}
