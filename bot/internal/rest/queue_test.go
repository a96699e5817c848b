package rest

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"leapfrog/internal/chat"
)

var backlog = flag.Int("backlog", 500, "how many servers turn their day at once in TestUrgencyAtTheTurnOfTheDay")

// The day turns in many servers, on a simulated clock, while a race elsewhere
// keeps needing a message.
func TestUrgencyAtTheTurnOfTheDay(t *testing.T) {
	const replicas = 3
	const perPost = 5 * time.Minute / 10_000
	for name, c := range map[string]struct {
		posts, edits, race int // the replica that sends each
		store              time.Duration
	}{
		"one process":     {0, 0, 0, 2 * time.Millisecond},
		"three replicas":  {0, 1, 2, 2 * time.Millisecond},
		"a distant store": {0, 0, 0, 40 * time.Millisecond},
	} {
		synctest.Test(t, func(t *testing.T) {
			all, queues := NewBudget(nil, nil), make([]*queue, replicas)
			for i := range queues {
				queues[i] = newQueue(NewBudget(func(ctx context.Context, name string, n, limit int, window time.Duration) (time.Duration, error) {
					defer time.Sleep(c.store)
					return all.Take(ctx, name, n, limit, window), nil
				}, nil))
			}
			var (
				mu    sync.Mutex
				sent  [chat.Last + 1][]time.Duration
				began = time.Now()
			)
			send := func(replica int, u chat.Urgency) {
				if err := queues[replica].await(chat.WithUrgency(t.Context(), u)); err != nil {
					t.Error(err)
				}
				mu.Lock()
				defer mu.Unlock()
				sent[u] = append(sent[u], time.Since(began))
			}
			var wg sync.WaitGroup
			for range *backlog {
				wg.Go(func() { send(c.posts, chat.Bulk) })
				wg.Go(func() { send(c.edits, chat.Last) })
			}
			var slowest time.Duration
			for range *backlog / 20 {
				time.Sleep(997 * time.Millisecond)
				asked := time.Now()
				send(c.race, chat.OnTime)
				slowest = max(slowest, time.Since(asked))
			}
			wg.Wait()

			posted := slices.Max(sent[chat.Bulk])
			early, _ := slices.BinarySearch(sent[chat.Last], posted)
			t.Logf("%s: on time within %v, posts within %v, %d edits before the last post, edits within %v", name, slowest, posted, early, slices.Max(sent[chat.Last]))
			if slowest > callWindow || posted > time.Duration(*backlog)*perPost || early > callLimit {
				t.Errorf("%s: too slow, or out of order", name)
			}
			times := slices.Sorted(slices.Values(slices.Concat(sent[:]...)))
			for i := range times[50:] {
				if times[i+50]-times[i] < 1100*time.Millisecond {
					t.Fatalf("%s: 51 calls within %v", name, times[i+50]-times[i])
				}
			}
		})
	}
}

func TestACallerWhoGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(NewBudget(nil, nil))
		ctx, cancel := context.WithTimeout(t.Context(), callWindow/2)
		defer cancel()
		var (
			wg     sync.WaitGroup
			gaveUp atomic.Int32
		)
		for range 100 {
			wg.Go(func() {
				if errors.Is(q.await(ctx), context.DeadlineExceeded) {
					gaveUp.Add(1)
				}
			})
		}
		wg.Wait()
		began := time.Now()
		if err := q.await(chat.WithUrgency(t.Context(), chat.Bulk)); err != nil || gaveUp.Load() != 100-callLimit || time.Since(began) > callWindow {
			t.Errorf("%d gave up, and the next waited %v: %v", gaveUp.Load(), time.Since(began), err)
		}
	})
}

func TestADeadStoreDoesNotSlowEveryCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(NewBudget(func(ctx context.Context, _ string, _, _ int, _ time.Duration) (time.Duration, error) {
			<-ctx.Done()
			return 0, ctx.Err()
		}, slog.New(slog.DiscardHandler)))
		began := time.Now()
		for range 100 {
			if err := q.await(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		if took := time.Since(began); took > 4*time.Second {
			t.Errorf("100 calls took %v", took)
		}
	})
}
