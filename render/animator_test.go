package render

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"leapfrog/internal/testkit"
	"leapfrog/puzzle"
)

// A studio is an animator whose drawings take a second of a test's fake time,
// and have a byte for each coin.
type studio struct {
	*Animator
	t        *testing.T
	drawings atomic.Int32
}

func newStudio(t *testing.T, slots, room int) *studio {
	s := &studio{Animator: NewAnimator(), t: t}
	s.slots, s.room = make(chan struct{}, slots), room
	s.draw = func(ctx context.Context, p puzzle.Position, _ []puzzle.Move) ([]byte, error) {
		s.drawings.Add(1)
		select {
		case <-time.After(time.Second):
			return make([]byte, p.(puzzle.Coins).Count()), nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return s
}

func (s *studio) ask(ctx context.Context, coins int) error {
	file, err := s.GIF(ctx, testkit.Position(s.t, strings.Repeat("1", coins)), nil)
	if err == nil && len(file) != coins {
		s.t.Errorf("asked for %d coins and got %d", coins, len(file))
	}
	return err
}

// askAll asks for rows all at once, and returns how long that took.
func (s *studio) askAll(rows ...int) time.Duration {
	began := time.Now()
	var callers sync.WaitGroup
	for _, coins := range rows {
		callers.Go(func() {
			if err := s.ask(s.t.Context(), coins); err != nil {
				s.t.Error(err)
			}
		})
	}
	callers.Wait()
	return time.Since(began)
}

func TestAnAnimatorDrawsWhatGIFDoes(t *testing.T) {
	a := NewAnimator()
	for _, tc := range [][2]string{{"x_o", "a1"}, {"x_o", "c1"}, {"grid:free:x_o", "a1"}, {"x_o", "a1"}} {
		start, moves := line(t, tc[0], tc[1])
		want, _ := wordless(t.Context(), start, moves)
		if got, err := a.GIF(t.Context(), start, moves); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%v: %d bytes, want %d; %v", tc, len(got), len(want), err)
		}
	}
	if _, err := a.GIF(t.Context(), testkit.Position(t, "x_o"), []puzzle.Move{"b1"}); err == nil {
		t.Error("an illegal move is drawn")
	}
	if _, err := a.GIF(t.Context(), testkit.Position(t, strings.Repeat("1", 41)), nil); err == nil || len(a.reels) != 3 {
		t.Errorf("41 coins give %v, and %d files are kept", err, len(a.reels))
	}
}

func TestARealDrawingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	start, moves := line(t, fiveByFive, shortest)
	if _, err := animate(ctx, start, moves, false); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestIdenticalCallsShareOneDrawingAndOthersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudio(t, 2, 0) // with nothing kept, so that only sharing can help
		if took := s.askAll(8, 8, 8, 8, 8); took != time.Second || s.drawings.Load() != 1 {
			t.Errorf("%d drawings in %v", s.drawings.Load(), took)
		}
		if took := s.askAll(1, 2, 3, 4, 5, 6); took != 3*time.Second {
			t.Errorf("six drawings in two slots took %v", took)
		}
	})
}

func TestTheLeastRecentlyUsedFileMakesRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudio(t, 1, 25)
		for i, step := range []struct {
			coins int
			kept  bool
		}{{10, false}, {11, false}, {10, true}, {12, false}, {26, false}, {26, false}, {10, true}, {12, true}, {11, false}} {
			if kept := s.askAll(step.coins) == 0; kept != step.kept || s.kept > s.room {
				t.Errorf("step %d: from the cache: %t, which holds %d bytes", i, kept, s.kept)
			}
		}
	})
}

func TestACallerThatGivesUpFailsNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudio(t, 1, 100)
		var impatient sync.WaitGroup
		// The first draws, the second waits for it, and the third waits for the slot.
		for i, coins := range []int{8, 8, 9} {
			patience := time.Duration(3-i) * 100 * time.Millisecond
			impatient.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				began := time.Now()
				if err := s.ask(ctx, coins); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != patience {
					t.Errorf("caller %d got %v after %v", i, err, time.Since(began))
				}
			})
			synctest.Wait()
		}
		if took := s.askAll(8, 8); took != 1300*time.Millisecond || s.drawings.Load() != 2 || len(s.reels) != 1 {
			t.Errorf("%d drawings in %v, leaving %d reels", s.drawings.Load(), took, len(s.reels))
		}
		impatient.Wait()
	})
}

func TestAPanicInADrawingFreesItsSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStudio(t, 1, 100)
		draw := s.draw
		s.draw = func(context.Context, puzzle.Position, []puzzle.Move) ([]byte, error) { panic("ink") }
		func() {
			defer func() { _ = recover() }()
			t.Errorf("the panic was hidden: %v", s.ask(t.Context(), 8))
		}()
		s.draw = draw
		if took := s.askAll(8); took != time.Second {
			t.Errorf("the next drawing took %v", took)
		}
	})
}
