package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"leapfrog/solver/internal/meter"
)

const (
	// quickNodes is the work that every query gets without queueing: some tens
	// of milliseconds, and enough for most.
	quickNodes = 200_000
	// queuePerWorker is how many long searches may wait for each worker.
	queuePerWorker = 7
	// turn is how long a search that has a win may keep others waiting.
	turn = 2 * time.Second
	// progressEvery is the time between two calls of [Options.Progress].
	progressEvery = 250 * time.Millisecond
	// leastWorkerMemory is enough to find wins on 11×11, and so is worth more
	// than another worker.
	leastWorkerMemory = 64 << 20
	// remembered is how many finished long searches are kept.
	remembered = 256
)

// A pool runs searches in two lanes. Each query first gets a little work on
// the caller's goroutine. Only if that is not enough does it become a job,
// which waits for a worker and is shared by all who ask the same.
type pool struct {
	life         context.Context
	running      *sync.WaitGroup
	quick        chan struct{} // holds a token for each quick search
	workers      chan struct{} // holds a token for each busy worker
	quickMemory  int64         // for each quick search
	workerMemory int64         // for each worker
	turn         time.Duration

	mu       sync.Mutex
	jobs     map[query]*job
	queued   int    // jobs without a worker
	finished []*job // oldest first
}

// A job is a long search. The pool's lock guards what changes in it.
type job struct {
	query
	cancel  context.CancelFunc
	done    chan struct{}
	won     chan struct{} // closed once best is a win
	waiters int
	best    Result
	stage   string
	err     error // why it stopped early
}

// improve takes in a win that the search or a caller has found.
func (j *job) improve(r Result) {
	if j.best.Status != Solved && r.Status == Solved {
		close(j.won)
	}
	j.best = j.best.with(r)
}

func newPool(life context.Context, running *sync.WaitGroup, workers int, memory int64) *pool {
	workers = int(max(1, min(int64(workers), memory/leastWorkerMemory)))
	quick := workers + 1
	return &pool{
		life: life, running: running, jobs: map[query]*job{}, turn: turn,
		quick: make(chan struct{}, quick), quickMemory: memory / 8 / int64(quick),
		workers: make(chan struct{}, workers), workerMemory: (memory - memory/8) / int64(workers),
	}
}

// try gives a query a quick search, starting from the best result so far. With
// an error it still returns the best that it has.
func (p *pool) try(ctx context.Context, q query, best Result) (Result, error) {
	select {
	case p.quick <- struct{}{}:
		defer func() { <-p.quick }()
	case <-ctx.Done():
		return best, ctx.Err()
	}
	m := meter.New(ctx, quickNodes, p.quickMemory)
	best = q.from.search(m, q, best, func(Result) {})
	best.Nodes = m.Nodes()
	return best, m.Err()
}

// run is like try, but goes on to a long search if need be.
func (p *pool) run(ctx context.Context, q query, best Result, o Options) (Result, error) {
	began := time.Now()
	if !p.underWay(q) {
		var err error
		best, err = p.try(ctx, q, best)
		if err == nil || q.anyWin && best.Status == Solved {
			return best, nil
		}
	}
	if ctx.Err() != nil {
		return best, ctx.Err()
	}
	j, err := p.join(q, best)
	if err != nil {
		return best, err
	}
	defer p.leave(j)
	var impatient <-chan time.Time
	if o.Patience > 0 {
		impatient = time.After(o.Patience - time.Since(began))
	}
	return p.await(ctx, j, impatient, o.Progress)
}

func (p *pool) underWay(q query) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.jobs[q] != nil
}

// join returns the job for a query, starting it if need be.
func (p *pool) join(q query, best Result) (*job, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	j := p.jobs[q]
	switch {
	case p.life.Err() != nil:
		return nil, errClosed
	case j != nil:
		j.improve(best)
	case len(p.jobs) >= cap(p.workers)*(1+queuePerWorker):
		return nil, ErrBusy
	default:
		ctx, cancel := context.WithCancel(p.life)
		j = &job{query: q, cancel: cancel, done: make(chan struct{}), won: make(chan struct{}), stage: "waiting for its turn"}
		j.improve(best)
		j.best.Nodes = best.Nodes
		p.jobs[q] = j
		p.queued++
		p.running.Go(func() { p.work(ctx, j) })
	}
	j.waiters++
	return j, nil
}

// leave stops a job that nobody waits for any more.
func (p *pool) leave(j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if j.waiters--; j.waiters == 0 {
		j.cancel()
		p.forget(j)
	}
}

func (p *pool) forget(j *job) {
	if p.jobs[j.query] == j {
		delete(p.jobs, j.query)
	}
}

// await waits for a job to end. Once impatient has fired, a win will do.
func (p *pool) await(ctx context.Context, j *job, impatient <-chan time.Time, progress func(Progress)) (Result, error) {
	var won <-chan struct{}
	var outOfPatience error
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for {
		p.mu.Lock()
		best, stage := j.best, j.stage
		p.mu.Unlock()
		if err := cmp.Or(ctx.Err(), outOfPatience); err != nil {
			return best.clone(), err
		}
		if progress != nil {
			progress(Progress{Stage: stage, Nodes: best.Nodes, Best: len(best.Moves)})
		}
		select {
		case <-j.done:
			return j.best.clone(), j.err
		case <-impatient:
			won = j.won
		case <-won:
			outOfPatience = context.DeadlineExceeded
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

func (p *pool) work(ctx context.Context, j *job) {
	defer func() {
		// No caller could catch a panic here, and it would end the program.
		if v := recover(); v != nil {
			p.finish(j, Result{}, fmt.Errorf("searching %v: panic: %v\n%s", j.from, v, debug.Stack()))
		}
	}()
	select {
	case p.workers <- struct{}{}:
		defer func() { <-p.workers }()
	case <-ctx.Done():
	}
	p.mu.Lock()
	p.queued--
	best := j.best
	p.mu.Unlock()

	m := meter.New(ctx, meter.Unlimited, p.workerMemory)
	m.Borrow = p.borrow
	before, began := best.Nodes, time.Now()
	m.OnPoll = func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		j.best.Nodes, j.stage = before+m.Nodes(), m.Stage
		if p.queued > 0 && j.best.Status == Solved && time.Since(began) > p.turn {
			j.cancel()
		}
	}
	best = j.from.search(m, j.query, best, func(better Result) {
		p.mu.Lock()
		defer p.mu.Unlock()
		j.improve(better)
	})
	best.Nodes = before + m.Nodes()
	p.finish(j, best, m.Err())
}

// borrow lends an idle worker to a running job.
func (p *pool) borrow() (release func(), ok bool) {
	select {
	case p.workers <- struct{}{}:
		return func() { <-p.workers }, true
	default:
		return nil, false
	}
}

func (p *pool) finish(j *job, r Result, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case err == nil:
		p.finished = append(p.finished, j)
		p.finished = slices.Delete(p.finished, 0, max(0, len(p.finished)-remembered))
	case p.life.Err() != nil:
		err = errClosed
	case errors.Is(err, context.Canceled):
		err = ErrBusy // it gave way, or nobody is left to tell
	}
	j.best, j.err = r.with(j.best), err
	p.forget(j)
	close(j.done)
}

// recall returns the answer of a recent long search.
func (p *pool) recall(q query) (Result, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, j := range p.finished {
		if j.from == q.from && j.to == q.to && j.count == q.count && (q.anyWin || !j.anyWin) {
			r := j.best.clone()
			r.Nodes = 0
			return r, true
		}
	}
	return Result{}, false
}

// clear drops the remembered answers. Called after life has ended, it also
// sees to it that no job starts later.
func (p *pool) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.finished = nil
}
