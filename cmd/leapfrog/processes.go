package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
)

// A process's name begins with the format that it writes.
func formatPrefix() string { return fmt.Sprintf("format %d, ", record.Format) }

// announce lists this process among a Redis's living ones until leave is called.
// If it has been taken for dead and a newer release has moved in, it calls fail.
func announce(ctx context.Context, r *redis.Store, fail func(error)) (leave func()) {
	host, _ := os.Hostname()
	name := fmt.Sprintf("%sprocess %d on %s, %s", formatPrefix(), os.Getpid(), host, rand.Text()[:4])
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	beat := func() {
		if news, _ := r.Beat(ctx, name); news { // a store that is down is reported by those who need it
			if err := checkMark(ctx, r); failureStatus(err) == exitSettings {
				fail(err)
			}
		}
	}
	beat()
	var beating sync.WaitGroup
	beating.Go(func() {
		for pulse := time.Tick(redis.Pulse); ; {
			select {
			case <-ctx.Done():
				return
			case <-pulse:
				beat()
			}
		}
	})
	return func() {
		stop()
		beating.Wait()
		quick, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = r.Leave(quick, name) // or else its silence will tell
	}
}

// checkAlone refuses a Redis on which a bot is running. With peers, those that
// write this release's format may be.
func checkAlone(ctx context.Context, r *redis.Store, peers bool) error {
	other, err := r.Living(ctx, func(name string) bool { return !peers || !strings.HasPrefix(name, formatPrefix()) })
	if err != nil {
		return err
	}
	// Releases that leave a store unmarked do not list themselves either.
	unmarked := func() bool {
		mark, err := r.Mark(ctx)
		return err == nil && mark.Format == store.Unmarked
	}
	if other == "" && unmarked() {
		polled, err := r.Polled(ctx)
		if err != nil {
			return err
		}
		if polled && unmarked() { // or a peer has started meanwhile
			other = "an earlier release"
		}
	}
	if other != "" {
		return settingsError{fmt.Errorf("another Leapfrog is running on %v (%s); stop it first", r, other)}
	}
	return nil
}
