// Package testkit holds the helpers that the tests of several packages share.
package testkit

import (
	"bytes"
	"sync"
	"testing"

	"leapfrog/puzzle"
)

// Slow skips the test under -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}

// Position parses a puzzle as [puzzle.Parse] does, or fails the test.
func Position(t testing.TB, text string) puzzle.Position {
	t.Helper()
	p, err := puzzle.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

// Together runs a subtest for each case, all at once however few cores there
// are. It suits tests that mostly wait.
func Together[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	var wg sync.WaitGroup
	for name, c := range cases {
		wg.Go(func() { t.Run(name, func(t *testing.T) { test(t, c) }) })
	}
	wg.Wait()
}

// A Buffer collects output, such as a log, that is read while it is being written.
type Buffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

// Write adds to the buffer.
func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.Write(p)
}

// Reset forgets what has been written.
func (b *Buffer) Reset() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.buf.Reset()
}

// String returns what has been written so far.
func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buf.String()
}
