package main

import (
	"fmt"
	"slices"

	"leapfrog/internal/supply/generator/supply"
)

// A span is a range that includes both ends.
type span struct{ low, high uint64 }

func (s span) has(n uint64) bool { return s.low <= n && n <= s.high }
func (s span) String() string    { return fmt.Sprintf("%d to %d", s.low, s.high) }

// A pool collects the candidates that suit one use and level.
type pool struct {
	use, level string
	size       int
	par, odds  span
	byMoves    bool // a longer win than par must exist, so that moves decide a race

	suited int
	groups groups // by style and par
}

func gridPools() []*pool {
	return []*pool{
		{use: "daily", level: "medium", size: 600, par: span{13, 18}, odds: span{100, 3_000}, byMoves: true},
		{use: "race", level: "easy", size: 400, par: span{8, 12}, odds: span{5, 50}, byMoves: true},
		{use: "race", level: "medium", size: 400, par: span{13, 20}, odds: span{100, 3_000}, byMoves: true},
		{use: "race", level: "hard", size: 400, par: span{21, maxPar}, odds: span{10_000, 1_000_000}, byMoves: true},
	}
}

func coinPools() []*pool {
	return []*pool{
		{use: "daily", level: "medium", size: 200, par: span{5, 7}, odds: span{10, 49}},
		{use: "race", level: "easy", size: 200, par: span{4, 6}, odds: span{3, 9}},
		{use: "race", level: "medium", size: 200, par: span{5, 8}, odds: span{10, 49}},
		{use: "race", level: "hard", size: 200, par: span{7, 9}, odds: span{50, 5_000}},
	}
}

func (p *pool) suits(g grade) bool {
	return p.par.has(uint64(g.par)) && p.odds.has(g.odds()) && (!p.byMoves || g.longest > g.par)
}

// offer hands s to the pools that it suits.
func offer[S start[S]](pools []*pool, s S, g grade) {
	if !eligible(s, g) {
		return
	}
	for _, p := range pools {
		if !p.suits(g) {
			continue
		}
		if p.groups == nil {
			p.groups = groups{}
		}
		p.suited++
		enter(p.groups, s.style()*(maxPar+1)+int(g.par), s, g)
	}
}

// draw takes from each group in turn until the pool is full, so that the
// millions of 5×5 positions do not crowd out the other boards. It skips the
// fingerprints in taken, and adds its own.
func (p *pool) draw(taken map[uint32]bool) ([]candidate, error) {
	lists := p.groups.lists()
	for i, list := range lists {
		lists[i] = slices.DeleteFunc(list, func(c candidate) bool { return taken[supply.Fingerprint(c.parse())] })
	}
	var drawn []candidate
	for c := range inTurn(lists) {
		taken[supply.Fingerprint(c.parse())] = true
		drawn = append(drawn, c)
		if len(drawn) == p.size {
			return byLot(drawn), nil
		}
	}
	return nil, fmt.Errorf("%s %s, par %v: only %d of %d puzzles found", p.use, p.level, p.par, len(drawn), p.size)
}
