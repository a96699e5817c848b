package solver

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"leapfrog/puzzle"
)

type answer struct {
	Result
	err error
}

// launch starts a long search, and returns once it has joined the pool.
func launch(ctx context.Context, t *testing.T, s *Solver, p puzzle.Position, o Options) <-chan answer {
	t.Helper()
	return launchUntil(ctx, t, s, p, o, "")
}

// launchUntil starts a long search, and returns once its stage begins so.
func launchUntil(ctx context.Context, t *testing.T, s *Solver, p puzzle.Position, o Options, stage string) <-chan answer {
	t.Helper()
	reached, done := make(chan struct{}), make(chan answer, 1)
	reach := sync.OnceFunc(func() { close(reached) })
	o.Progress = func(p Progress) {
		if strings.HasPrefix(p.Stage, stage) {
			reach()
		}
	}
	go func() {
		r, err := s.Solve(ctx, p, o)
		done <- answer{r, err}
	}()
	select {
	case <-reached:
	case a := <-done:
		t.Fatalf("%v did not need a long search: %s, %v", p, a.Status, a.err)
	}
	return done
}

// endless returns the nth of many rows whose wins take for ever to count.
func endless(t *testing.T, n int) (puzzle.Position, Options) {
	return row(t, 100+2*n), Options{Method: All}
}

// roomy has too much memory for an endless search to run out during a test.
var roomy = Config{Workers: 1, MemoryLimit: 8 << 30}

func (s *Solver) jobs() int {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	return len(s.pool.jobs)
}

func TestFullPool(t *testing.T) {
	s := newSolver(t, roomy)
	s.pool.quickMemory = 1 << 16 // so that filling the pool is quick
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var running []<-chan answer
	for n := range 1 + queuePerWorker {
		p, o := endless(t, n)
		running = append(running, launch(ctx, t, s, p, o))
	}
	p, o := endless(t, 100)
	if _, err := s.Solve(ctx, p, o); !errors.Is(err, ErrBusy) {
		t.Errorf("one more search: %v, want busy", err)
	}

	p, o = endless(t, 0)
	running = append(running, launch(ctx, t, s, p, o))
	if n := s.jobs(); n != 1+queuePerWorker {
		t.Errorf("%d jobs after asking the same again", n)
	}

	s.pool.quickMemory = 1 << 24
	mustProve(t, s, start(t, 5, 5, puzzle.Standard), 45)
	mustProve(t, s, row(t, 20), 10)
	nine := start(t, 9, 9, puzzle.Standard)
	r := solve(t, s, nine, Options{NoBook: true})
	if mustWin(t, nine, r.Moves); r.Optimal || len(r.Moves) >= 240 || r.RanOut != Time {
		t.Errorf("with no worker free, 9×9 took %d moves, optimal %v, out of %q", len(r.Moves), r.Optimal, r.RanOut)
	}

	cancel()
	for _, done := range running {
		if a := <-done; !errors.Is(a.err, context.Canceled) {
			t.Errorf("after cancelling: %s, %v", a.Status, a.err)
		}
	}
	s.running.Wait() // returns only if the searches themselves have stopped
}

func TestSharedSearchOutlivesItsStarter(t *testing.T) {
	s := newSolver(t, roomy)
	s.pool.quickMemory = 0 // so that every search is a long one
	blocking, unblock := context.WithCancel(t.Context())
	defer unblock()
	p, o := endless(t, 0)
	blocker := launchUntil(blocking, t, s, p, o, "counting")

	hard := parse("xxxxxxx/xxxoxxx/x_oxxxx/xxxxooo/oooxooo/ooooooo/oooxooo")
	ctx, cancel := context.WithCancel(t.Context())
	first, second, third := launch(ctx, t, s, hard, Options{}), launch(t.Context(), t, s, hard, Options{}), launch(t.Context(), t, s, hard, Options{})
	cancel()
	<-first
	unblock()
	<-blocker
	a, b := <-second, <-third
	if a.err != nil || !a.Optimal || len(a.Moves) != 104 || b.Nodes != a.Nodes {
		t.Fatalf("got %+v and %+v", a, b)
	}
	a.Moves[0] = "changed"
	mustWin(t, hard, b.Moves)
	again := solve(t, s, hard, Options{})
	if mustWin(t, hard, again.Moves); again.Nodes != 0 || !again.Optimal {
		t.Errorf("asking again gave %+v", again)
	}
}

func TestSearchWithAWinGivesWay(t *testing.T) {
	t.Parallel()
	s, eleven := newSolver(t, roomy), start(t, 11, 11, puzzle.Classic)
	s.pool.quickMemory, s.pool.turn = 0, time.Millisecond
	hog := launchUntil(t.Context(), t, s, eleven, Options{NoBook: true}, "sweeping")
	p, o := endless(t, 0)
	ctx, cancel := context.WithCancel(t.Context())
	other := launch(ctx, t, s, p, o)
	a := <-hog
	if mustWin(t, eleven, a.Moves); a.err != nil || a.Optimal || a.RanOut != Time {
		t.Errorf("got %+v", a)
	}
	cancel()
	<-other
}

func TestPanicInAJobIsAnError(t *testing.T) {
	s := newSolver(t, Config{})
	j, err := s.pool.join(query{}, Result{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.pool.leave(j)
	if _, err := s.pool.await(t.Context(), j, nil, nil); err == nil || !strings.Contains(err.Error(), "panic") {
		t.Errorf("got %v", err)
	}
	mustProve(t, s, start(t, 5, 7, puzzle.Standard), 66) // the worker is free again
}

func TestDeadline(t *testing.T) {
	s := newSolver(t, roomy)
	within := func(d time.Duration, p puzzle.Position, o Options) Result {
		ctx, cancel := context.WithTimeout(t.Context(), d)
		defer cancel()
		r, err := s.Solve(ctx, p, o)
		if err != nil || r.Optimal {
			t.Fatalf("%v: %+v, %v", p, r, err)
		}
		return r
	}
	for _, d := range []time.Duration{0, 50 * time.Millisecond} {
		for size, limit := range map[int]Limit{11: Time, 25: Memory} {
			g := start(t, size, size, puzzle.Standard)
			r := within(d, g, Options{NoBook: true})
			if mustWin(t, g, r.Moves); r.RanOut != limit || r.AtLeast < len(r.Moves)-size/2-1 || r.AtLeast >= len(r.Moves) {
				t.Errorf("size %d: between %d and %d, out of %q", size, r.AtLeast, len(r.Moves), r.RanOut)
			}
		}
		p, o := endless(t, 0)
		if r := within(d, p, o); r.Status != Unknown || r.Reason != "the search ran out of time" || r.RanOut != Time || r.Count != nil {
			t.Errorf("got %+v", r)
		}
	}
	if r := within(0, start(t, 5, 5, puzzle.Free), Options{NoBook: true}); r.Status != Unknown {
		t.Errorf("before its table is built, free 5×5 is %s", r.Status)
	}
}

func TestMemoryLimit(t *testing.T) {
	s := newSolver(t, Config{MemoryLimit: 2 << 20})
	tall := start(t, 9, 7, puzzle.Standard)
	r := solve(t, s, tall, Options{NoBook: true})
	if mustWin(t, tall, r.Moves); r.Optimal || r.RanOut != Memory {
		t.Errorf("9×7 in 2 MB: optimal %v, out of %q", r.Optimal, r.RanOut)
	}
	count, all := endless(t, 0)
	for p, o := range map[puzzle.Position]Options{count: all, start(t, 5, 5, puzzle.Free): {NoBook: true}} {
		if r := solve(t, s, p, o); r.Status != Unknown || r.Reason != "the search ran out of memory" || r.RanOut != Memory {
			t.Errorf("%v: %+v", p, r)
		}
	}
}

func TestProgress(t *testing.T) {
	s := newSolver(t, roomy)
	ctx, cancel := context.WithCancel(t.Context())
	var last Progress
	direct := len(solve(t, s, start(t, 11, 9, puzzle.Standard), Options{Method: Direct}).Moves)
	_, err := s.Solve(ctx, start(t, 11, 9, puzzle.Standard), Options{NoBook: true, Progress: func(p Progress) {
		if p.Nodes < last.Nodes || p.Stage == "" || last.Best > 0 && p.Best > last.Best {
			t.Errorf("%+v follows %+v", p, last)
		}
		last = p
		if p.Best < direct {
			cancel()
		}
	}})
	if cancel(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPatienceEndsASearchOnlyOnceItHasAWin(t *testing.T) {
	t.Parallel()
	s := newSolver(t, roomy)
	s.pool.quickMemory = 0
	p, err := puzzle.Replay(start(t, 11, 11, puzzle.Classic), []puzzle.Move{"e6", "e7", "e5", "e4"})
	if err != nil {
		t.Fatal(err)
	}
	r := solve(t, s, p, Options{Patience: time.Nanosecond, NoBook: true})
	if mustWin(t, p, r.Moves); r.RanOut != Time || r.Optimal || r.AtLeast == 0 {
		t.Errorf("got %+v", r)
	}
}

func TestAnswerIsNoLongerThanTheWinInHand(t *testing.T) {
	s, g := newSolver(t, roomy), start(t, 11, 11, puzzle.Classic)
	stored, _ := Known(g)
	s.pool.quickMemory = 0
	hurried := Options{NoBook: true, Patience: time.Nanosecond}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	other := launch(ctx, t, s, g, Options{NoBook: true}) // under way without that win
	for _, line := range [][]puzzle.Move{stored.Moves[:100], {"z99"}} {
		hurried.InHand = line
		mustWin(t, g, solve(t, s, g, hurried).Moves)
	}
	hurried.InHand = stored.Moves
	r := solve(t, s, g, hurried)
	if mustWin(t, g, r.Moves); len(r.Moves) > len(stored.Moves) {
		t.Errorf("%d moves, with %d in hand", len(r.Moves), len(stored.Moves))
	}
	cancel()
	<-other
}

func TestClose(t *testing.T) {
	s := New(roomy)
	s.Prepare(start(t, 5, 5, puzzle.Free))
	p, o := endless(t, 0)
	done := launch(t.Context(), t, s, p, o)
	s.Close()
	s.Close()
	if a := <-done; !errors.Is(a.err, errClosed) {
		t.Errorf("a running search ended with %v", a.err)
	}
	s.Prepare(start(t, 5, 5, puzzle.Free))
	if _, err := s.Solve(t.Context(), row(t, 10), Options{}); !errors.Is(err, errClosed) {
		t.Errorf("a later search ended with %v", err)
	}
}

func TestAtlasesAreBuiltOnceAndDropped(t *testing.T) {
	s := newSolver(t, Config{})
	s.Prepare(start(t, 5, 5, puzzle.Standard))
	s.Prepare(start(t, 3, 3, puzzle.Free))
	if len(s.atlases.entries) != 0 {
		t.Fatal("built a table that nothing needs")
	}
	s.atlases.memory = 130_000 // each of these keeps 51,480 bytes, and takes twice that to build
	wide, square := parse("grid:free:xxxxxxxx/_ooooooo"), parse("grid:free:xxxx/xxxx/_ooo/oooo")
	for _, p := range []puzzle.Position{wide, square, square, wide} {
		s.Prepare(p)
		s.Prepare(p)
		r := solve(t, s, p, Options{})
		mustWin(t, p, r.Moves)
		if n := len(s.atlases.entries); n != 1 || !r.Optimal {
			t.Fatalf("%v: %d tables, optimal %v", p, n, r.Optimal)
		}
	}
}
