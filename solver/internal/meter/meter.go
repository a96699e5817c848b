// Package meter keeps a search within its time, work and memory.
package meter

import (
	"context"
	"errors"
	"math"
)

// Reasons to stop, beside the context's own.
var (
	ErrWork   = errors.New("the search has used its share of work")
	ErrMemory = errors.New("the search has used its share of memory")
)

// Unlimited lifts a limit.
const Unlimited = math.MaxInt64

// pollEvery is how many nodes pass between two looks at the context.
const pollEvery = 1 << 10

// A Meter counts what one search uses. Once a limit is passed it stays
// stopped, so a search may unwind at leisure and ask [Meter.Err] at the end.
// It belongs to one goroutine.
type Meter struct {
	// OnPoll, if set, is called every thousand nodes or so.
	OnPoll func()
	// Borrow, if set, offers a second core until release is called.
	Borrow func() (release func(), ok bool)
	// Stage says what the search is doing, for OnPoll to pass on.
	Stage string

	ctx             context.Context
	nodes, maxNodes int64
	bytes, maxBytes int64
	nextPoll        int64
	err             error
}

// New returns a meter that stops when ctx ends or a limit is passed.
func New(ctx context.Context, maxNodes, maxBytes int64) *Meter {
	return &Meter{ctx: ctx, maxNodes: maxNodes, maxBytes: maxBytes}
}

// Tick counts one node, and reports whether the search may go on.
func (m *Meter) Tick() bool {
	m.nodes++
	return m.nodes < m.nextPoll || m.poll()
}

// Add counts n nodes, and reports whether the search may go on.
func (m *Meter) Add(n int) bool {
	m.nodes += int64(n)
	return m.nodes < m.nextPoll || m.poll()
}

func (m *Meter) poll() bool {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err == nil && m.nodes > m.maxNodes {
		m.err = ErrWork
	}
	if m.err != nil {
		return false
	}
	if m.OnPoll != nil {
		m.OnPoll()
	}
	m.nextPoll = m.nodes + pollEvery
	return true
}

// Take counts memory that is about to be allocated, and reports whether the
// search may go on.
func (m *Meter) Take(bytes int) bool {
	m.bytes += int64(bytes)
	if m.bytes > m.maxBytes {
		m.Exhaust()
	}
	return m.err == nil
}

// Exhaust stops the search as one that needs too much memory.
func (m *Meter) Exhaust() { m.stop(ErrMemory) }

func (m *Meter) stop(err error) {
	if m.err == nil {
		m.err, m.nextPoll = err, 0
	}
}

// Give returns memory that [Meter.Take] counted.
func (m *Meter) Give(bytes int) { m.bytes -= int64(bytes) }

// Both runs two halves of a search, side by side if a second core is to be
// had. Each must use only the meter that it is given.
func (m *Meter) Both(first, second func(*Meter)) {
	var release func()
	ok := false
	if m.Borrow != nil {
		release, ok = m.Borrow()
	}
	if !ok {
		first(m)
		second(m)
		return
	}
	defer release()
	helper := New(m.ctx, m.maxNodes-m.nodes, m.maxBytes) // a core comes with its share of memory
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		second(helper)
	}()
	first(m)
	if v := <-done; v != nil {
		panic(v) // here, where the caller can catch it
	}
	m.nodes += helper.nodes
	m.Take(int(helper.bytes))
	m.stop(helper.err)
}

// Nodes returns the number of nodes counted.
func (m *Meter) Nodes() int64 { return m.nodes }

// Err returns why the search must stop, or nil.
func (m *Meter) Err() error { return m.err }
