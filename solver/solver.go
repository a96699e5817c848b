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

// Prepare returns at once, and builds in the background any table that
// positions like p need. Only free rules need one: a few seconds' work on 5×5.
func (s *Solver) Prepare(p puzzle.Position) {
	if g, ok := p.(puzzle.Grid); ok && g.Rules() == puzzle.Free {
		s.atlases.prepare(g.Goal())
	}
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
	if err := checkKind(p); err != nil {
		return Result{}, err
	}
	_, isCoins := p.(puzzle.Coins)
	switch o.Method {
	case Direct:
		return direct(p)
	case Rotation:
		return rotation(p)
	case All:
		if !isCoins {
			return Result{}, refuse("solver.allNeedsCoins")
		}
	case Best, "":
	default:
		return Result{}, refuse("solver.noSuchMethod", words.Text("Name", fmt.Sprintf("%.20q", o.Method)))
	}

	r, err := s.search(ctx, p, o)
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
func (s *Solver) search(ctx context.Context, p puzzle.Position, o Options) (Result, error) {
	q := query{from: p, anyWin: o.AnyWin, count: o.Method == All}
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
	g, ok := p.(puzzle.Grid)
	if !ok {
		return s.pool.run(ctx, q, Result{}, o)
	}
	if g.Rules() == puzzle.Free {
		return s.atlases.solve(ctx, g)
	}
	return s.searchFromWins(ctx, q, stored, o)
}

// searchFromWins searches a one-way board, from the best win that is to hand.
func (s *Solver) searchFromWins(ctx context.Context, q query, stored Result, o Options) (Result, error) {
	g := q.from.(puzzle.Grid)
	best := stored.with(checked(g, o.InHand))
	if !o.NoBook {
		best = best.with(s.recent.find(g))
	}
	best = best.with(built(g))

	var err error
	switch {
	case best.Optimal, best.Status == Solved && o.AnyWin:
		return best, nil
	case tooLarge(g, s.pool.workerMemory) && stored.Status != Solved:
		return best, meter.ErrMemory
	case stored.Status == Solved:
		// Near its end, a best-known line is quick to prove. Before that, far more
		// work than any caller would wait for has not beaten it.
		best, err = s.pool.try(ctx, q, best)
		if !errors.Is(err, context.Canceled) {
			err = nil
		}
	default:
		best, err = s.pool.run(ctx, q, best, o)
	}
	s.recent.add(g, best)
	return best, err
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
	if err := cmp.Or(checkKind(from), checkKind(to)); err != nil {
		return false, err
	}
	to, ok := sameSet(from, to)
	if !ok || from == to {
		return ok, nil
	}
	if g, ok := from.(puzzle.Grid); ok && g.Rules() == puzzle.Free {
		if g.Won() {
			return false, nil
		}
		return s.atlases.reaches(ctx, g, to.(puzzle.Grid))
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

// sameSet returns to under the rules of from, and whether the two are played
// with the same board and pieces.
func sameSet(from, to puzzle.Position) (puzzle.Position, bool) {
	switch from := from.(type) {
	case puzzle.Grid:
		other, ok := to.(puzzle.Grid)
		if !ok {
			return nil, false
		}
		other, err := other.WithRules(from.Rules())
		return other, err == nil && other.Goal() == from.Goal()
	case puzzle.Coins:
		to, ok := to.(puzzle.Coins)
		return to, ok && to.Places() == from.Places() && to.Ring() == from.Ring()
	}
	panic(checkKind(from))
}

// checkKind refuses a position that the solver has no search for, so that a new
// kind of puzzle cannot pass for one that is lost or out of reach.
func checkKind(p puzzle.Position) error {
	switch p.(type) {
	case puzzle.Grid, puzzle.Coins:
		return nil
	case nil:
		return errors.New("there is no position to solve")
	}
	return fmt.Errorf("the solver knows no puzzle of type %T", p)
}
