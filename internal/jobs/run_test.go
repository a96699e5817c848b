package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
	"leapfrog/internal/wait"
)

// A crew is a running worker that notes how late each job starts.
type crew struct {
	Worker
	t testing.TB

	mu   sync.Mutex
	late map[Kind][]time.Duration
}

// newCrew's jobs take as long as their subject says before any slash.
func newCrew(t testing.TB, s store.Store) *crew {
	log := slog.New(slog.DiscardHandler)
	c := &crew{t: t, late: map[Kind][]time.Duration{}}
	c.Worker = Worker{DB: record.New(s, log), Log: log, Now: time.Now, Do: func(ctx context.Context, j Job) (time.Time, error) {
		c.mu.Lock()
		c.late[j.Kind] = append(c.late[j.Kind], time.Since(j.Due))
		c.mu.Unlock()
		length, _, _ := strings.Cut(j.Subject, "/")
		takes, _ := time.ParseDuration(length)
		wait.For(ctx, takes)
		return time.Time{}, nil
	}}
	return c
}

func (c *crew) start() (stop func()) {
	ctx, cancel := context.WithCancel(c.t.Context())
	var running sync.WaitGroup
	running.Go(func() { c.Run(ctx) })
	return func() { cancel(); running.Wait() }
}

// add schedules n jobs in a space.
func (c *crew) add(space string, lane store.Lane, kind Kind, n int, takes time.Duration, at time.Time) {
	err := c.DB.Update(c.t.Context(), space, func(tx *record.Tx) error {
		for i := range n {
			Schedule(tx, lane, ID{kind, fmt.Sprint(takes, "/", i)}, at)
		}
		return nil
	})
	if err != nil {
		c.t.Error(err)
	}
}

// started returns how many jobs of a kind have started, and how late the latest.
func (c *crew) started(kind Kind) (n int, worst time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, late := range c.late[kind] {
		worst = max(worst, late)
	}
	return len(c.late[kind]), worst
}

func (c *crew) expect(kind Kind, n int, within time.Duration) {
	c.t.Helper()
	if got, worst := c.started(kind); got != n || worst > within {
		c.t.Errorf("%d %s jobs started, at worst %v late; want %d within %v", got, kind, worst, n, within)
	}
}

func (c *crew) await(kind Kind, n int) {
	c.t.Helper()
	storetest.Eventually(c.t, string(kind), func() error {
		if got, _ := c.started(kind); got < n {
			return fmt.Errorf("%d of %d started", got, n)
		}
		return nil
	})
}

// A distant store takes a while over each commit, and counts its calls.
type distant struct {
	store.Store
	lag   time.Duration
	calls atomic.Int64
}

func (d *distant) Commit(ctx context.Context, c store.Commit) (store.Version, error) {
	time.Sleep(d.lag)
	return d.Store.Commit(ctx, c)
}

func (d *distant) Next(ctx context.Context) ([store.Lanes]time.Time, error) {
	d.calls.Add(1)
	return d.Store.Next(ctx)
}

func (d *distant) Due(ctx context.Context, lane store.Lane, now time.Time, limit int) ([]store.Key, error) {
	d.calls.Add(1)
	return d.Store.Due(ctx, lane, now, limit)
}

// The tests in a bubble run on its clock, so no load on the machine disturbs them.

func TestBacklogsDoNotDelayPromptJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, reg := newCrew(t, storetest.Bolt(t)), prometheus.NewRegistry()
		c.Metrics = reg
		now := time.Now()
		c.add("s1", store.Bulk, "daily", 360, 2*time.Second, now)
		c.add("s1", store.Lazy, "standings", 40, 10*time.Second, now)
		c.add("s1", store.Last, "old", 20, 0, now.Add(time.Second))
		defer c.start()()
		time.Sleep(500 * time.Millisecond)
		c.add("s2", store.Prompt, "slow", 100, 11*time.Second, now.Add(time.Second))
		c.add("s2", store.Prompt, "race", 20, 0, now.Add(1200*time.Millisecond))
		time.Sleep(5 * time.Second)
		c.expect("slow", 100, 100*time.Millisecond)
		c.expect("race", 20, 100*time.Millisecond)
		c.expect("old", 0, 0)

		families, err := reg.Gather()
		if err != nil || len(families) != 2 {
			t.Fatal(families, err)
		}
		for _, m := range families[1].GetMetric() {
			if lane, late := m.GetLabel()[0].GetValue(), m.GetGauge().GetValue(); (late > 2) != (lane != "prompt") {
				t.Errorf("the %s lane is %v s overdue in the metrics", lane, late)
			}
		}

		time.Sleep(5 * time.Second)
		c.expect("daily", 360, 10*time.Second) // 36 a second
		c.expect("old", 20, 10*time.Second)
	})
}

func TestAnIdleWorkerAsksLittleAndMissesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &distant{Store: storetest.Bolt(t)}
		c, dead := newCrew(t, s), newCrew(t, s)
		c.add("s1", store.Bulk, "daily", 1, 0, time.Now().Add(time.Hour))
		defer c.start()()
		time.Sleep(time.Second)
		s.calls.Store(0)
		time.Sleep(time.Minute)
		if n := s.calls.Load(); n > 30 {
			t.Errorf("%d calls in an idle minute", n)
		}

		c.add("s1", store.Prompt, "own", 1, 0, time.Now())
		c.add("s2", store.Prompt, "own", 1, 0, time.Now().Add(300*time.Millisecond))
		time.Sleep(500 * time.Millisecond)
		dead.add("s3", store.Last, "orphan", 1, 0, time.Now())
		time.Sleep(time.Hour)
		c.expect("own", 2, 2*rest)
		c.expect("orphan", 1, poll)
		c.expect("daily", 1, 2*rest)
	})
}

func TestLostKeysStopNoJob(t *testing.T) {
	server := storetest.StartRedis(t)
	c, now := newCrew(t, storetest.Open(t, server.Config())), time.Now()
	lose := func(pattern string) { server.Do("DEL", strings.Trim(server.Do("KEYS", pattern), "[]")) }
	c.add("s1", store.Prompt, "evicted", 300, 0, now.Add(-time.Hour))
	lose("*:records:s1")
	c.add("s2", store.Bulk, "unqueued", 1, 0, now)
	lose("*:due:" + strconv.Itoa(int(store.Bulk)))
	c.add("s3", store.Prompt, "behind", 1, 0, now)
	defer c.start()()
	c.await("behind", 1)
	c.await("unqueued", 1)
	storetest.Eventually(t, "empty lanes", func() error {
		if next, err := c.DB.Next(t.Context()); err != nil || next != [store.Lanes]time.Time{} {
			return fmt.Errorf("next: %v, %w", next, err)
		}
		return nil
	})
}

// BenchmarkPromptLateness starts 100 prompt jobs, and then one every 50 ms, while
// 20,000 others that fell due just before are run, or first moved to their lane.
func BenchmarkPromptLateness(b *testing.B) {
	for _, kind := range []struct {
		name string
		open func(testing.TB) store.Store
	}{{"bolt", storetest.Bolt}, {"redis", storetest.Redis}} {
		for _, lane := range []store.Lane{store.Bulk, store.Prompt} {
			b.Run(kind.name+"/backlog-in-"+lane.String(), func(b *testing.B) {
				var worst time.Duration
				for b.Loop() {
					worst = max(worst, promptLateness(b, kind.open(b), lane))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(worst.Seconds()*1000, "ms-late-at-worst")
			})
		}
	}
}

func promptLateness(b *testing.B, s store.Store, lane store.Lane) time.Duration {
	const servers, races = 10_000, 40
	c := newCrew(b, s)
	var filling sync.WaitGroup
	for first := range 50 {
		filling.Go(func() {
			for i := first; i < servers; i += 50 {
				c.add("s"+strconv.Itoa(i), lane, "daily", 2, 0, start)
			}
		})
	}
	filling.Wait()
	now := time.Now()
	c.add("race", store.Prompt, "race", 100, 5*time.Second, now)
	for i := range races {
		c.add("race"+strconv.Itoa(i), store.Prompt, "race", 1, 0, now.Add(time.Duration(i+1)*50*time.Millisecond))
	}
	defer c.start()()
	c.await("race", 100+races)
	c.await("daily", 2*servers)
	_, worst := c.started("race")
	return worst
}
