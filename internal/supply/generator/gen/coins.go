package main

import (
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A rowRange is the rows with at least so many singles, and at most so many coins.
type rowRange struct{ minSingles, maxCoins int }

// raceRows leaves out the rows that would be over in three moves.
func raceRows() rowRange { return rowRange{minSingles: 8, maxCoins: 18} }

// ratedRows reaches from a beginner's two moves to the longest row that is played.
func ratedRows() rowRange { return rowRange{minSingles: 4, maxCoins: 20} }

// Short rows are too few to keep a beginner busy, so up to these sizes they may
// come in disguise. None is a race row in disguise, as those have more singles.
const (
	maxDisguisedSingles = 6
	maxDisguisedCoins   = 14
)

// A row is a row of coins, as a bit for each place from the left.
type row struct{ singles, stacks uint32 }

// rows yields every start in the range. Empty places, and stacks at either end,
// change nothing, and two stacks side by side cut a row in two, so rows with
// those are left out: they would be old puzzles in disguise.
func (r rowRange) rows(yield func(row) bool) {
	for places := r.minSingles; places <= r.maxCoins; places++ {
		for stacks := range uint32(1) << places {
			k := bits.OnesCount32(stacks)
			singles, coins := places-k, places+k
			if singles%2 != 0 || singles < r.minSingles || coins > r.maxCoins {
				continue
			}
			disguised := stacks&(1|1<<(places-1)|stacks>>1) != 0
			if disguised && (singles > maxDisguisedSingles || coins > maxDisguisedCoins) {
				continue
			}
			if !yield(row{singles: (1<<places - 1) &^ stacks, stacks: stacks}) {
				return
			}
		}
	}
}

// moves lists the rows that one move leads to. With targets, it leaves out the
// moves that no player would try: off a target, or onto anything else.
func (r row) moves(targets uint32) []row {
	var next []row
	for singles := r.singles; singles != 0; singles &= singles - 1 {
		left, passed := singles&-singles, 0
		rest := (r.singles | r.stacks) &^ (2*left - 1)
		for ; rest != 0 && passed < 2; rest &= rest - 1 {
			passed += 1 + bits.OnesCount32(rest&-rest&r.stacks)
		}
		right := rest & -rest & r.singles
		if passed != 2 || right == 0 {
			continue
		}
		for _, onto := range [...]uint32{left, right} {
			if targets == 0 || (left|right)&targets == onto {
				next = append(next, row{singles: r.singles &^ (left | right), stacks: r.stacks | onto})
			}
		}
	}
	return next
}

// grade measures r, with the stacks to end on targets, or anywhere if that is
// 0. The chance is 0 if r cannot be won. It fills seen with every row reached.
func (r row) grade(targets uint32, seen map[row]grade) grade {
	g, ok := seen[r]
	if ok {
		return g
	}
	if r.singles == 0 {
		g.chance = certain
	}
	moves := r.moves(targets)
	for _, next := range moves {
		if after := next.grade(targets, seen); after.chance > 0 {
			g = g.with(after)
		}
	}
	g.choices = uint8(len(moves))
	g.chance /= uint64(max(g.choices, 1))
	seen[r] = g
	return g
}

// A coinPuzzle is a start, with the places where its stacks must end, if any.
type coinPuzzle struct {
	row
	targets uint32
}

// coinCensus yields every coin puzzle that can be won, but for the classic
// starts, with its exact grade, in no fixed order.
func coinCensus(r rowRange) iter.Seq2[coinPuzzle, grade] {
	return func(yield func(coinPuzzle, grade) bool) {
		for start := range r.rows {
			reached := map[row]grade{}
			if g := start.grade(0, reached); g.chance > 0 && start.stacks != 0 && !yield(coinPuzzle{row: start}, g) {
				return
			}
			for end := range reached {
				if end.singles == 0 && !yield(coinPuzzle{start, end.stacks}, start.grade(end.stacks, map[row]grade{})) {
					return
				}
			}
		}
	}
}

func (c coinPuzzle) places() int { return bits.Len32(c.singles | c.stacks) }

func (c coinPuzzle) key() uint64 {
	return uint64(c.singles)<<32 | uint64(c.targets) | c.endStacks()<<56
}

// endStacks counts the stacks after the last single, which the singles' bits do not show.
func (c coinPuzzle) endStacks() uint64 { return uint64(c.places() - bits.Len32(c.singles)) }

// style tells rows with targets from rows without.
func (c coinPuzzle) style() int { return int(min(c.targets, 1)) }

func (c coinPuzzle) mirror() coinPuzzle {
	flip := func(set uint32) uint32 { return bits.Reverse32(set) >> (32 - c.places()) }
	return coinPuzzle{row{flip(c.singles), flip(c.stacks)}, flip(c.targets)}
}

func (c coinPuzzle) String() string {
	places := slices.Repeat([]byte("1"), c.places())
	var targets []string
	for i := range places {
		places[i] += byte(c.stacks >> i & 1)
		if c.targets>>i&1 == 1 {
			targets = append(targets, strconv.Itoa(i+1))
		}
	}
	return strings.TrimSuffix("coins:row:"+string(places)+":"+strings.Join(targets, ","), ":")
}
