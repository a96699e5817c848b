package main

import (
	"iter"
	"math/bits"
	"strings"
)

// A shape is a board of at most 25 cells under standard rules.
type shape struct{ rows, cols int }

// A layout is a position on a shape: a bit for each x, in reading order, and
// above those the gap's cell.
type layout uint32

const gapShift = 25

func (l layout) gap() int   { return int(l >> gapShift) }
func (l layout) xs() uint32 { return uint32(l) & (1<<gapShift - 1) }

func (s shape) goal() layout {
	n := s.rows * s.cols
	return layout(n/2<<gapShift | (1<<n - 1<<(n/2+1)))
}

// A gridPuzzle is a layout with its shape.
type gridPuzzle struct {
	shape
	layout
}

func (g gridPuzzle) key() uint64 { return uint64(g.style())<<32 | uint64(g.layout) }
func (g gridPuzzle) style() int  { return 10*g.rows + g.cols }

// mirror turns the board half a circle and swaps the colours.
func (g gridPuzzle) mirror() gridPuzzle {
	n := g.rows * g.cols
	os := ^g.xs() &^ (1 << g.gap())
	return gridPuzzle{g.shape, layout(n-1-g.gap())<<gapShift | layout(bits.Reverse32(os)>>(32-n))}
}

func (g gridPuzzle) String() string {
	var b strings.Builder
	b.WriteString("grid:standard:")
	for i := range g.rows * g.cols {
		if i > 0 && i%g.cols == 0 {
			b.WriteByte('/')
		}
		if i == g.gap() {
			b.WriteByte('_')
		} else {
			b.WriteByte("ox"[g.xs()>>i&1])
		}
	}
	return b.String()
}

// reach holds the cells one and two away from a cell, as bits.
type reach struct{ northWest, southEast [2]uint32 }

func (s shape) reaches() []reach {
	bit := func(row, col int) uint32 {
		if row < 0 || row >= s.rows || col < 0 || col >= s.cols {
			return 0
		}
		return 1 << (row*s.cols + col)
	}
	all := make([]reach, s.rows*s.cols)
	for i := range all {
		row, col := i/s.cols, i%s.cols
		for far := range 2 {
			all[i].northWest[far] = bit(row-far-1, col) | bit(row, col-far-1)
			all[i].southEast[far] = bit(row+far+1, col) | bit(row, col+far+1)
		}
	}
	return all
}

// census yields every position of s that can be won in at most maxPar moves,
// with its exact grade, in no fixed order.
//
// It plays backwards from the goal. A step takes a marker one cell nearer home
// and a jump two, so the positions fall into layers by the distance left, and
// a layer is complete once the two before it have been played back from.
func (s shape) census(maxPar int) iter.Seq2[layout, grade] {
	return func(yield func(layout, grade) bool) {
		reaches := s.reaches()
		layers := [3]map[layout]grade{{s.goal(): {chance: certain}}, {}, {}}
		for range 2*maxPar + 1 {
			for l, g := range layers[0] {
				r, xs := reaches[l.gap()], l.xs()
				g.choices = uint8(bits.OnesCount32(xs&(r.northWest[0]|r.northWest[1]) | ^xs&(r.southEast[0]|r.southEast[1])))
				g.chance /= uint64(max(g.choices, 1))
				if int(g.par) <= maxPar && !yield(l, g) {
					return
				}
				for far, layer := range layers[1:] {
					for movers := xs&r.southEast[far] | ^xs&r.northWest[far]; movers != 0; movers &= movers - 1 {
						cell := bits.TrailingZeros32(movers)
						before := layout(cell)<<gapShift | layout(xs&^(1<<cell)|xs>>cell&1<<l.gap())
						layer[before] = layer[before].with(g)
					}
				}
			}
			clear(layers[0])
			layers = [3]map[layout]grade{layers[1], layers[2], layers[0]}
		}
	}
}
