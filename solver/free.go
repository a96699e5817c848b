package solver

import (
	"context"
	"slices"
	"sync"

	"leapfrog/internal/words"
	"leapfrog/puzzle"
	"leapfrog/solver/internal/atlas"
	"leapfrog/solver/internal/board"
	"leapfrog/solver/internal/meter"
)

const (
	// smallAtlas is the most positions that are mapped afresh for each call.
	smallAtlas = 60_000
	// atlasMemory has room for one atlas of 5×5 and the building of another.
	atlasMemory = 64 << 20
	// mostUnbuilt is how many atlases may be building or waiting to be.
	mostUnbuilt = 3
)

// atlases builds the large atlases in the background, one at a time, and keeps
// the last few.
type atlases struct {
	life     context.Context
	running  *sync.WaitGroup
	memory   int
	building sync.Mutex // held during a build

	mu      sync.Mutex
	entries []*atlasEntry // least recently used first
}

type atlasEntry struct {
	goal  puzzle.Grid
	ready chan struct{} // closed once atlas and err are set
	atlas *atlas.Atlas
	err   error
	bytes int // what it keeps; 0 until it is built
}

// get returns the atlas for a goal, waiting for it to be built.
func (as *atlases) get(ctx context.Context, goal puzzle.Grid) (*atlas.Atlas, error) {
	b := board.Of(goal)
	if positions, _, _ := atlas.Size(b); positions <= smallAtlas {
		return atlas.Build(meter.New(ctx, meter.Unlimited, meter.Unlimited), b)
	}
	e, err := as.order(goal)
	if err != nil {
		return nil, err
	}
	select {
	case <-e.ready:
		return e.atlas, e.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// prepare starts building the atlas for a goal, if it is a large one.
func (as *atlases) prepare(goal puzzle.Grid) {
	if positions, _, _ := atlas.Size(board.Of(goal)); positions > smallAtlas {
		_, _ = as.order(goal) // if that fails now, get tries again and says why
	}
}

// order returns the entry for a goal, and starts its build if it is new.
func (as *atlases) order(goal puzzle.Grid) (*atlasEntry, error) {
	as.mu.Lock()
	defer as.mu.Unlock()
	unbuilt := 0
	for i, e := range as.entries {
		if e.goal == goal {
			as.entries = append(slices.Delete(as.entries, i, i+1), e)
			return e, nil
		}
		if e.bytes == 0 {
			unbuilt++
		}
	}
	switch _, _, peak := atlas.Size(board.Of(goal)); {
	case as.life.Err() != nil:
		return nil, errClosed
	case peak > as.memory:
		return nil, meter.ErrMemory
	case unbuilt >= mostUnbuilt:
		return nil, ErrBusy
	}
	e := &atlasEntry{goal: goal, ready: make(chan struct{})}
	as.entries = append(as.entries, e)
	as.running.Go(func() { as.build(e) })
	return e, nil
}

func (as *atlases) build(e *atlasEntry) {
	as.building.Lock()
	defer as.building.Unlock()
	defer close(e.ready)
	b := board.Of(e.goal)
	_, kept, peak := atlas.Size(b)
	as.makeRoom(peak)
	e.atlas, e.err = atlas.Build(meter.New(as.life, meter.Unlimited, meter.Unlimited), b)
	if e.err != nil {
		e.err = errClosed // nothing else stops a build
	}
	as.mu.Lock()
	defer as.mu.Unlock()
	e.bytes = kept
}

// makeRoom drops the least recently used atlases until so many bytes are free.
func (as *atlases) makeRoom(bytes int) {
	as.mu.Lock()
	defer as.mu.Unlock()
	for _, e := range as.entries {
		bytes += e.bytes
	}
	as.entries = slices.DeleteFunc(as.entries, func(e *atlasEntry) bool {
		if e.bytes == 0 || bytes <= as.memory {
			return false
		}
		bytes -= e.bytes
		return true
	})
}

// clear drops every atlas. Called after life has ended, it also sees to it
// that no build starts later.
func (as *atlases) clear() {
	as.mu.Lock()
	defer as.mu.Unlock()
	as.entries = nil
}

func (as *atlases) solve(ctx context.Context, g puzzle.Grid) (Result, error) {
	a, err := as.get(ctx, g.Goal())
	if err != nil {
		return Result{}, err
	}
	b := board.Of(g)
	line, ok := a.Line(b)
	switch {
	case ok:
		r := proven(b.Notation(line))
		r.Nodes = int64(len(line))
		return r, nil
	case len(g.Moves()) == 0:
		return impossible(words.New("solver.noMoves")), nil
	}
	return impossible(words.New("solver.badShape")), nil
}

// reaches reports whether moves join two boards. They can all be taken back,
// so the goal's atlas settles it unless neither board can be won.
func (as *atlases) reaches(ctx context.Context, from, to puzzle.Grid) (bool, error) {
	a, err := as.get(ctx, from.Goal())
	if err != nil {
		return false, err
	}
	_, fromWins := a.Line(board.Of(from))
	if _, toWins := a.Line(board.Of(to)); fromWins || toWins {
		return fromWins && toWins, nil
	}
	a, err = as.get(ctx, to)
	if err != nil {
		return false, err
	}
	_, ok := a.Line(board.Of(from))
	return ok, nil
}
