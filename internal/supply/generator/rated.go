package generator

import (
	_ "embed"
	"fmt"
	"iter"
	"math/rand/v2"
	"sort"

	"leapfrog/internal/supply/generator/supply"
)

var (
	//go:embed grid.bin
	ratedGrids string
	//go:embed coins.bin
	ratedCoins string
)

// A Rated puzzle is one of the supply for training, duels and events. None is
// in a [Pool] or a [Daily], even as a mirror image. Its Level is empty unless
// it has the par and the odds of that race level.
type Rated struct {
	Puzzle
	// ID is a fingerprint of the position, and so outlasts a change of the
	// supply. No two puzzles in the supply share one, whatever their kinds.
	ID     uint32
	Rating int // modelled from par and odds, on the scale of players' ratings
}

// Nearest yields the whole supply of a kind, nearest to rating first, and the
// easier of two that are equally near. It leaves out, at next to no cost, the
// puzzles for which skip is true. Skip may be nil. An unknown kind has none.
func Nearest(kind Kind, rating int, skip func(id uint32) bool) iter.Seq[Rated] {
	return func(yield func(Rated) bool) {
		t := supplyOf(kind)
		above := sort.Search(t.Len(), func(i int) bool { return t.Rating(i) > rating })
		below := above - 1
		for range t.Len() {
			next := above
			if above == t.Len() || below >= 0 && rating-t.Rating(below) <= t.Rating(above)-rating {
				next = below
				below--
			} else {
				above++
			}
			if skip != nil && skip(t.ID(next)) {
				continue
			}
			if !yield(rated(t, next)) {
				return
			}
		}
	}
}

// Shuffled yields the puzzles of the supply that are as hard as a race of that
// level, each once, in an order that seed fixes. An unknown kind or level has none.
func Shuffled(kind Kind, level Level, seed uint64) iter.Seq[Rated] {
	return func(yield func(Rated) bool) {
		t := supplyOf(kind)
		var left []int
		for i := range t.Len() {
			if level != "" && t.Level(i) == string(level) {
				left = append(left, i)
			}
		}
		random := rand.New(rand.NewPCG(seed, seed))
		for ; len(left) > 0; left = left[1:] {
			pick := random.IntN(len(left))
			left[0], left[pick] = left[pick], left[0]
			if !yield(rated(t, left[0])) {
				return
			}
		}
	}
}

func supplyOf(kind Kind) supply.Table {
	switch kind {
	case Grid:
		return supply.Table(ratedGrids)
	case Coins:
		return supply.Table(ratedCoins)
	}
	return ""
}

func rated(t supply.Table, i int) Rated {
	r, err := t.At(i)
	if err != nil {
		panic(fmt.Sprintf("generator: record %d of the built-in supply is bad: %v", i, err))
	}
	return Rated{Puzzle: Puzzle{Start: r.Start, Par: r.Par, Level: Level(r.Level)}, ID: t.ID(i), Rating: r.Rating}
}
