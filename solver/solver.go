// Package solver finds the shortest win from a position, or proves that there
// is none.
//
// A [Solver] is exact for coins and for games on grids up to 9×9. Beyond that it
// gives the best line that it finds in the time allowed, and a length that no
// line can beat. It never guesses: a [Result] is optimal or impossible only with
// a proof, and is otherwise marked as not proven, or unknown.
package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"sync"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/meter"
)

// Config sets a [Solver]'s limits. The zero value is ready to use.
type Config struct {
	// Workers is how many cores long searches may keep busy. The default leaves
	// one core free if it can. There are fewer if MemoryLimit leaves too little
	// for each: at its default, at most three. One search uses at most two.
	Workers int
	// MemoryLimit caps, in bytes, the searches and tables all together, with
	// room for the garbage collector. The default is 512 MB.
	MemoryLimit int64
}

// A Solver answers positions. It is safe for concurrent use.
type Solver struct {
	life    context.Context
	end     context.CancelFunc
	running sync.WaitGroup
	pool    *pool
	atlases *atlases
	recent  recent
}

var errClosed = errors.New("the solver is closed")

// New returns a solver. It starts nothing and holds next to no memory until
// it is used.
func New(c Config) *Solver {
	if c.Workers <= 0 {
		c.Workers = runtime.GOMAXPROCS(0) - 1
	}
	if c.MemoryLimit <= 0 {
		c.MemoryLimit = 512 << 20
	}
	s := &Solver{}
	s.life, s.end = context.WithCancel(context.Background())
	s.atlases = &atlases{life: s.life, running: &s.running, memory: int(min(atlasMemory, c.MemoryLimit/2))}
	// Searches get half of the rest, as Go lets garbage double the heap.
	s.pool = newPool(s.life, &s.running, c.Workers, (c.MemoryLimit-int64(s.atlases.memory))/2)
	return s
}

// Close stops all searches and waits for them. Later calls of the solver fail.
func (s *Solver) Close() {
	s.end()
	s.pool.clear()
	s.atlases.clear()
	s.running.Wait()
}

// Solve answers a position.
//
// The deadline of ctx is the time allowed. When it passes, or memory runs out,
// Solve returns the best win so far or [Unknown], and no error; [Result.RanOut]
// says which it was. It also settles for the win that it has if other searches
// are waiting. Cancelling ctx gives its error. The other errors to expect are
// [ErrBusy] and [ErrMethod].
func (s *Solver) Solve(ctx context.Context, p puzzle.Position, o Options) (Result, error) {
	if err := s.usable(ctx); err != nil {
		return Result{}, err
	}
	sub, err := subjectOf(p)
	if err != nil {
		return Result{}, err
	}
	switch o.Method {
	case Direct:
		return direct(p)
	case Rotation:
		return rotation(p)
	case All:
		if _, counts := sub.(coins); !counts {
			return Result{}, refuse("solver.allNeedsCoins")
		}
	case Best, "":
	default:
		return Result{}, refuse("solver.noSuchMethod", words.Text("Name", fmt.Sprintf("%.20q", o.Method)))
	}

	r, err := s.search(ctx, query{from: sub, anyWin: o.AnyWin, count: o.Method == All}, o)
	switch {
	case err == nil:
		return r, nil
	case errors.Is(err, meter.ErrMemory):
		return r.cutShort(Memory), nil
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, ErrBusy) && r.Status == Solved:
		return r.cutShort(Time), nil
	}
	return Result{}, err
}

// usable returns an error if s is closed or ctx is cancelled. A deadline that
// has passed still allows the answers that need no search.
func (s *Solver) usable(ctx context.Context) error {
	if s.life.Err() != nil {
		return errClosed
	}
	if err := ctx.Err(); errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// search returns the best result that it has, with the reason if it stopped early.
func (s *Solver) search(ctx context.Context, q query, o Options) (Result, error) {
	p := q.from.position()
	if p.Won() && q.count {
		return Result{Status: Solved, Optimal: true, Count: big.NewInt(1), Solutions: [][]puzzle.Move{{}}}, nil
	}
	if p.Won() {
		return Result{Status: Solved, Optimal: true}, nil
	}
	var stored Result
	if !o.NoBook {
		stored, _ = Known(p)
		if stored.Optimal {
			return stored, nil
		}
		if r, ok := s.pool.recall(q); ok {
			return r, nil
		}
	}
	return q.from.solve(ctx, s, q, stored, o)
}

// Reaches reports whether play under the rules of from can lead to the pieces
// of to. A position reaches itself. An error means that it could not tell: ctx
// ended, the solver is busy, or the search ran out of memory.
func (s *Solver) Reaches(ctx context.Context, from, to puzzle.Position) (bool, error) {
	if err := s.usable(ctx); err != nil {
		return false, err
	}
	if from == nil || to == nil {
		return false, nil
	}
	sub, err := subjectOf(from)
	_, otherErr := subjectOf(to)
	if err := cmp.Or(err, otherErr); err != nil {
		return false, err
	}
	return sub.reaches(ctx, s, to)
}

// searchBetween looks for any way from one position to another with the same pieces.
func (s *Solver) searchBetween(ctx context.Context, from subject, to puzzle.Position) (bool, error) {
	if from.position() == to {
		return true, nil
	}
	q := query{from: from, to: to, anyWin: true}
	r, ok := s.pool.recall(q)
	if ok {
		return r.Status == Solved, nil
	}
	r, err := s.pool.run(ctx, q, Result{}, Options{})
	if r.Status == Solved {
		return true, nil
	}
	return false, err
}
