// Package pairing solves the coin puzzle.
//
// Empty places count for nothing, so it drops them. Only two kinds of move are
// then left: a coin passes two singles (1111 becomes 211 or 112), or it hops a
// stack (121 becomes 22).
package pairing

import (
	"iter"
	"strings"

	"leapfrog/puzzle"
)

// What an occupied place holds.
const (
	stack     = '2'
	single    = '1' // in a puzzle without targets
	mover     = 'm' // a single that is off the targets, and so must move
	landing   = 't' // a single on a target, and so must be landed on
	bystander = 'b' // a single that must be left as it is, for [Reaches]
)

// A table is a position without its empty places.
type table struct {
	piles string
	ring  bool
}

// A move names two piles of a table.
type move struct{ from, to int }

// tableOf returns the table of a position, and the place of each pile.
func tableOf(c puzzle.Coins) (table, []int) {
	target := targetsOf(c)
	var piles []byte
	var places []int
	for place := 1; place <= c.Places(); place++ {
		switch {
		case c.At(place) == 0:
			continue
		case c.At(place) == 2:
			piles = append(piles, stack)
		case len(target) == 0:
			piles = append(piles, single)
		case target[place]:
			piles = append(piles, landing)
		default:
			piles = append(piles, mover)
		}
		places = append(places, place)
	}
	return table{string(piles), c.Ring()}, places
}

func targetsOf(c puzzle.Coins) map[int]bool {
	target := map[int]bool{}
	for _, place := range c.Targets() {
		target[place] = true
	}
	return target
}

func (t table) count(pile byte) int { return strings.Count(t.piles, string(rune(pile))) }

func (t table) singles() int { return len(t.piles) - t.count(stack) }

// moves yields the legal moves that respect the targets, from left to right.
func (t table) moves(yield func(move) bool) {
	for from := range len(t.piles) {
		if t.piles[from] != single && t.piles[from] != mover {
			continue
		}
		left, right := t.reach(from, -1), t.reach(from, +1)
		if left >= 0 && !yield(move{from, left}) {
			return
		}
		if right >= 0 && right != left && !yield(move{from, right}) {
			return
		}
	}
}

// reach returns the pile that a coin may land on in one direction, or -1.
func (t table) reach(from, way int) int {
	n, passed := len(t.piles), 0
	for i := 1; i < n && passed <= 2; i++ {
		at := from + i*way
		if t.ring {
			at = (at + n) % n
		}
		switch {
		case at < 0 || at >= n:
			return -1
		case t.piles[at] == stack:
			passed += 2
		case passed == 2 && (t.piles[at] == single || t.piles[at] == landing):
			return at
		default:
			passed++
		}
	}
	return -1
}

func (t table) play(m move) table {
	if m.from < m.to {
		t.piles = t.piles[:m.from] + t.piles[m.from+1:m.to] + string(stack) + t.piles[m.to+1:]
	} else {
		t.piles = t.piles[:m.to] + string(stack) + t.piles[m.to+1:m.from] + t.piles[m.from+1:]
	}
	return t
}

// parts yields the stretches of t that no move of a win ever joins.
//
// A hop leaves two stacks side by side, which nothing can pass, so a stack is
// hopped at most once. It follows that in a row a stack must be hopped if an
// odd number of singles lie to its left, and otherwise must not be.
func (t table) parts() iter.Seq[table] {
	return func(yield func(table) bool) {
		piles := t.piles
		if t.ring {
			wall := strings.Index(piles+piles[:1], string(stack)+string(stack))
			if wall < 0 {
				yield(t)
				return
			}
			piles = piles[wall:] + piles[:wall]
		}
		start, odd := 0, false
		for i := range len(piles) + 1 {
			switch {
			case i < len(piles) && piles[i] != stack:
				odd = !odd
			case i == len(piles) || !odd:
				if i > start && !yield(table{piles: piles[start:i]}) {
					return
				}
				start = i + 1
			}
		}
	}
}
