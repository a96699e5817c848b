package render

import (
	"container/list"
	"context"
	"crypto/sha256"
	"runtime"
	"sync"

	"leapfrog/puzzle"
)

// maxKept is the most bytes of finished animations that an [Animator] keeps.
const maxKept = 8 << 20

// An Animator makes animations for many callers at a bounded cost. Identical
// calls share one drawing, only a few are drawn at a time, and the latest are
// kept. It is safe for concurrent use, and starts no goroutine.
type Animator struct {
	draw  func(context.Context, puzzle.Position, []puzzle.Move) ([]byte, error)
	slots chan struct{} // one for each drawing in progress
	room  int           // for finished files, in bytes

	mu     sync.Mutex
	reels  map[reelKey]*reel // finished, being drawn, or waiting for a slot
	recent list.List         // of the finished *reel, the last used first
	kept   int               // their bytes
}

// A reelKey is a digest of a start and a line, so that long lines cost no more to keep.
type reelKey [sha256.Size]byte

// A reel is one animation. The caller that asks for it first draws it.
type reel struct {
	key   reelKey
	done  chan struct{} // closed when that caller has finished or given up
	file  []byte        // nil if it gave up or failed
	entry *list.Element // in recent, once there is a file
}

// NewAnimator returns an animator that uses at most half of the processors,
// and at most four, so that moves are answered while it draws.
func NewAnimator() *Animator {
	return &Animator{
		draw:  wordless,
		slots: make(chan struct{}, min(max(runtime.GOMAXPROCS(0)/2, 1), 4)),
		room:  maxKept,
		reels: map[reelKey]*reel{},
	}
}

// GIF returns what [GIF] does but with no words in it, or ctx's error if that
// ends first. The bytes are shared with other callers and must not be changed.
func (a *Animator) GIF(ctx context.Context, start puzzle.Position, line []puzzle.Move) ([]byte, error) {
	// A bad call is refused without waiting its turn, and the key below is
	// unambiguous only for legal moves.
	if err := checkLine(start, line); err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(start.String() + " " + puzzle.FormatLine(line)))
	for {
		r, mine := a.find(key)
		if mine {
			return a.produce(ctx, r, start, line)
		}
		select {
		case <-r.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if r.file != nil {
			return r.file, nil
		}
		// The caller that was drawing it gave up, so another takes over.
	}
}

// find returns the reel for a key. If it is new, the caller must produce it.
func (a *Animator) find(key reelKey) (r *reel, isNew bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r, found := a.reels[key]
	switch {
	case !found:
		r = &reel{key: key, done: make(chan struct{})}
		a.reels[key] = r
	case r.entry != nil:
		a.recent.MoveToFront(r.entry)
	}
	return r, !found
}

func (a *Animator) produce(ctx context.Context, r *reel, start puzzle.Position, line []puzzle.Move) (_ []byte, err error) {
	defer a.finish(r)
	select {
	case a.slots <- struct{}{}:
		defer func() { <-a.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	r.file, err = a.draw(ctx, start, line)
	return r.file, err
}

// finish wakes those who wait for r, and keeps its file in place of the oldest.
func (a *Animator) finish(r *reel) {
	a.mu.Lock()
	defer a.mu.Unlock()
	close(r.done)
	if r.file == nil || cap(r.file) > a.room {
		delete(a.reels, r.key)
		return
	}
	r.entry = a.recent.PushFront(r)
	a.kept += cap(r.file)
	for a.kept > a.room {
		oldest := a.recent.Remove(a.recent.Back()).(*reel)
		a.kept -= cap(oldest.file)
		delete(a.reels, oldest.key)
	}
}
