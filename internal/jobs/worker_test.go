package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"leapfrog/internal/record"
	"leapfrog/internal/store"
	"leapfrog/internal/store/storetest"
)

type rig struct {
	Worker
	t    *testing.T
	now  time.Time
	runs []time.Duration // since the start
}

var (
	start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	chore = ID{"chore", "a/b"}
)

func newRig(t *testing.T, do func(r *rig) error) *rig {
	log := slog.New(slog.DiscardHandler)
	r := &rig{t: t, now: start}
	r.Worker = Worker{DB: record.New(storetest.Bolt(t), log), Log: log, Now: func() time.Time { return r.now }}
	r.Do = func(_ context.Context, j Job) (time.Time, error) {
		if j.ID != chore {
			t.Errorf("ran %+v", j)
		}
		r.runs = append(r.runs, r.now.Sub(start))
		return time.Time{}, do(r)
	}
	return r
}

func (r *rig) update(change func(*record.Tx)) {
	if err := r.DB.Update(r.t.Context(), "s1", func(tx *record.Tx) error { change(tx); return nil }); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) nudge() { r.update(func(tx *record.Tx) { Nudge(tx, store.Lazy, chore, r.now) }) }

func (r *rig) claimChore(lane store.Lane) *claim {
	r.t.Helper()
	due, _, err := r.read(r.t.Context(), lane, []store.Key{{Space: "s1", Name: chore.Name()}})
	if err != nil || len(due) != 1 {
		r.t.Fatal(due, err)
	}
	if ours, err := r.claim(r.t.Context(), &due[0]); !ours {
		r.t.Fatal("not claimed:", err)
	}
	return &due[0]
}

// expect lets a minute pass, and checks at which seconds the job ran.
func (r *rig) expect(seconds ...time.Duration) {
	r.t.Helper()
	for range 60 {
		if err := r.Drain(r.t.Context()); err != nil {
			r.t.Fatal(err)
		}
		r.now = r.now.Add(time.Second)
	}
	for i := range seconds {
		seconds[i] *= time.Second
	}
	if !slices.Equal(r.runs, seconds) {
		r.t.Errorf("ran at %v, want %v", r.runs, seconds)
	}
}

func TestNudgesCoalesceAndNoneIsLost(t *testing.T) {
	r := newRig(t, func(r *rig) error {
		if len(r.runs) == 1 {
			r.nudge()
		}
		return nil
	})
	r.nudge()
	r.now = r.now.Add(Gap)
	r.nudge() // keeps its turn
	r.expect(2, 4)
}

func TestNudgeThatOutlastsARunDoesNotKeepItsLease(t *testing.T) {
	r := newRig(t, func(*rig) error { return nil })
	r.nudge()
	r.now = r.now.Add(Gap)
	c := r.claimChore(store.Lazy)
	r.update(func(tx *record.Tx) {
		if Nudge(tx, store.Lazy, chore, r.now); len(r.runs) == 0 {
			r.run(t.Context(), c) // between the nudge's read and its commit
		}
	})
	r.expect(2, 4)
}

func TestFailuresAndPanicsBackOff(t *testing.T) {
	r := newRig(t, func(r *rig) error {
		switch len(r.runs) {
		case 2:
			panic("oops")
		case 4:
			return nil
		}
		return errors.New("no")
	})
	r.update(func(tx *record.Tx) { Schedule(tx, store.Prompt, chore, start) })
	r.expect(0, 1, 3, 7)
}

func TestAJobMayRescheduleItself(t *testing.T) {
	r := newRig(t, func(r *rig) error {
		if len(r.runs) == 1 {
			r.update(func(tx *record.Tx) { Schedule(tx, store.Prompt, chore, r.now.Add(40*time.Second)) })
		}
		return nil
	})
	r.update(func(tx *record.Tx) { Schedule(tx, store.Prompt, chore, start) })
	r.expect(0, 40)
}

func TestADeadWorkersJobRunsWhenItsLeaseEnds(t *testing.T) {
	r := newRig(t, func(*rig) error { return nil })
	r.update(func(tx *record.Tx) { Schedule(tx, store.Prompt, chore, start) })
	r.claimChore(store.Prompt)
	r.expect(lease / time.Second)
}

func TestReplicasRunEachJobOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s store.Store) {
		log := slog.New(slog.DiscardHandler)
		r := &rig{t: t, Worker: Worker{DB: record.New(s, log), Log: log, Now: func() time.Time { return start }}}
		const total = 200
		r.update(func(tx *record.Tx) {
			for i := range total {
				Schedule(tx, store.Prompt, ID{"chore", strconv.Itoa(i)}, start)
			}
		})
		ran := make(chan string, 3*total)
		r.Do = func(_ context.Context, j Job) (time.Time, error) {
			ran <- j.Subject
			return time.Time{}, nil
		}
		ctx, stop := context.WithCancel(t.Context())
		var replicas sync.WaitGroup
		for range 3 {
			replicas.Go(func() { r.Run(ctx) })
		}
		seen := map[string]bool{}
		for range total {
			seen[<-ran] = true
		}
		stop()
		replicas.Wait()
		if len(seen) != total || len(ran) > 0 {
			t.Errorf("%d different jobs ran, and %d more runs", len(seen), len(ran))
		}
	})
}

func TestAJobCancelledInMidRunStaysCancelled(t *testing.T) {
	r := newRig(t, func(r *rig) error {
		r.nudge()
		r.update(func(tx *record.Tx) { Cancel(tx, chore) })
		return nil
	})
	r.nudge()
	r.expect(2)
}

func TestAJobNudgedInMidRunRunsAgainSoonInAnyLane(t *testing.T) {
	r := newRig(t, func(r *rig) error {
		if len(r.runs) == 1 {
			r.update(func(tx *record.Tx) { Nudge(tx, store.Last, chore, r.now) })
		}
		return nil
	})
	r.update(func(tx *record.Tx) { Schedule(tx, store.Bulk, chore, start) })
	r.expect(0, 2)
}

func TestWhatIsNoJobIsPutOff(t *testing.T) {
	r := newRig(t, func(*rig) error { return nil })
	alarm := store.Alarm{At: start.Add(-time.Hour)}
	_, err := r.DB.Commit(t.Context(), store.Commit{Space: "s1", Puts: []store.Put{
		{Name: "job/newer/", Value: []byte(`{"v":999,"d":{}}`), Alarm: alarm},
		{Name: "misnamed", Value: []byte(`{"v":1,"d":{}}`), Alarm: alarm},
	}})
	if err != nil {
		t.Fatal(err)
	}
	r.update(func(tx *record.Tx) { Schedule(tx, store.Prompt, chore, start) })
	r.expect(0)
}
