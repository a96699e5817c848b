// Package storetest gives tests real stores: a bbolt file, and Redis servers
// that they start on loopback and may break.
package storetest

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"leapfrog/internal/store"
	"leapfrog/internal/store/bolt"
	"leapfrog/internal/store/redis"
)

// patience is how long anything may take on a loaded machine.
const patience = 60 * time.Second

// Bolt returns an empty embedded store, closed when the test ends.
func Bolt(t testing.TB) store.Store {
	t.Helper()
	s, err := bolt.Open(filepath.Join(t.TempDir(), "leapfrog.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// Redis returns an empty store on a Redis server of its own.
func Redis(t testing.TB) store.Store {
	t.Helper()
	return Open(t, StartRedis(t).Config())
}

// Open returns a store on a running Redis, closed when the test ends.
func Open(t testing.TB, cfg redis.Config) *redis.Store {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	s, err := redis.Open(ctx, cfg)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// Each runs test on an empty store of each kind.
func Each(t *testing.T, test func(t *testing.T, s store.Store)) {
	t.Helper()
	t.Run("bolt", func(t *testing.T) { test(t, Bolt(t)) })
	t.Run("redis", func(t *testing.T) { test(t, Redis(t)) })
}

// Eventually waits for try to succeed, and fails the test with its last error.
func Eventually(t testing.TB, what string, try func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for pause := 2 * time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := try()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("waiting for %s: %v", what, err)
		}
		time.Sleep(pause)
	}
}
