package store_test

import (
	"fmt"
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
