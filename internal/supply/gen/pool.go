package main

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"leapfrog/internal/teach"
	"leapfrog/puzzle"
)

// A span is a range that includes both ends.
type span struct{ low, high int }

func (s span) has(n int) bool { return s.low <= n && n <= s.high }

// A pool says which puzzles suit one use and level.
type pool struct {
	use, level string
	size       int
	ahead, par span
	choices    int  // at least
	byMoves    bool // a longer win than par must exist, so that par is worth chasing
}

const (
	training  = "training" // the use of the one large pool
	maxRating = 2400
	bandWidth = 20 // in rating points
)

func (p pool) suits(c candidate) bool {
	return p.ahead.has(c.Ahead) && p.par.has(c.Par) && c.Choices >= p.choices && (!p.byMoves || c.Longest > c.Par) && c.rating < maxRating
}

// group sorts candidates into the groups that a draw takes from in turn, so
// that the pool is as varied, or as evenly rated, as they allow.
func (p pool) group(c candidate) string {
	if p.use == training {
		return fmt.Sprint(c.rating / bandWidth)
	}
	return fmt.Sprint(c.style, c.Ahead, c.Par)
}

// A dealer draws pools, so that no lesson and no puzzle gives a raced one away.
type dealer struct {
	kind
	candidates []candidate
	// Both hold cores.
	barred map[string]bool // no puzzle may pass through these in its first half
	taken  map[string]bool // no puzzle may start from these
}

func newDealer(k kind, candidates []candidate, random *rand.Rand) *dealer {
	shuffle(random, candidates)
	d := &dealer{k, candidates, map[string]bool{}, map[string]bool{}}
	wins := map[puzzle.Position]bool{}
	for _, l := range teach.Ladder() {
		d.bar(l.Start, wins)
	}
	for _, start := range k.public {
		d.bar(parse(start), wins)
	}
	for _, named := range puzzle.Shelf() {
		d.taken[k.core(named.Start)] = true
	}
	return d
}

// bar bars every position on the way from p to a win, and reports whether there is one.
func (d *dealer) bar(p puzzle.Position, wins map[puzzle.Position]bool) bool {
	won, known := wins[p]
	if known || !teach.Flaw(p).IsZero() {
		return won
	}
	won = p.Won()
	for _, m := range p.Moves() {
		next, _ := p.Play(m)
		won = d.bar(next, wins) || won
	}
	if wins[p] = won; won {
		d.barred[d.core(p)] = true
	}
	return won
}

// cores lists the cores of the positions, from p on, whose shortest win is longer than some number of moves.
func (d *dealer) cores(p puzzle.Position, longerThan int) []string {
	var cores []string
	grader, seen := teach.NewGrader(), map[puzzle.Position]bool{}
	var visit func(puzzle.Position)
	visit = func(p puzzle.Position) {
		if g, _ := grader.Grade(p); seen[p] || g.Par <= longerThan {
			return
		}
		seen[p], cores = true, append(cores, d.core(p))
		for _, m := range p.Moves() {
			next, _ := p.Play(m)
			visit(next)
		}
	}
	visit(p)
	return cores
}

// take reports whether c may go in a pool, and if so keeps its like out of all.
func (d *dealer) take(p pool, c candidate) bool {
	own := d.core(c.start)
	if d.taken[own] || d.barred[own] {
		return false
	}
	if p.use != training {
		opening := d.cores(c.start, c.Par/2)
		if slices.ContainsFunc(opening, func(core string) bool { return d.barred[core] }) {
			return false
		}
		d.barred[own] = true
		for _, core := range opening {
			d.taken[core] = true
		}
	}
	d.taken[own] = true
	return true
}

// draw fills a pool, and sorts it by rating.
func (d *dealer) draw(p pool) ([]candidate, error) {
	groups := map[string][]candidate{}
	for _, c := range d.candidates {
		if p.suits(c) {
			groups[p.group(c)] = append(groups[p.group(c)], c)
		}
	}
	var drawn []candidate
	for len(groups) > 0 {
		for _, key := range slices.Sorted(maps.Keys(groups)) {
			i := slices.IndexFunc(groups[key], func(c candidate) bool { return d.take(p, c) })
			if i < 0 {
				delete(groups, key)
				continue
			}
			drawn, groups[key] = append(drawn, groups[key][i]), groups[key][i+1:]
			if len(drawn) == p.size {
				slices.SortFunc(drawn, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.rating, b.rating), cmp.Compare(a.id, b.id)) })
				return drawn, nil
			}
		}
	}
	return nil, fmt.Errorf("%s %s %s: only %d of %d puzzles found", d.name, p.use, p.level, len(drawn), p.size)
}

// describe gives the figures of a pool that is sorted by rating.
func describe(drawn []candidate) string {
	var ahead [teach.MaxAhead + 1]int
	var choices, pars []int
	styles := map[string]int{}
	for _, c := range drawn {
		ahead[c.Ahead]++
		styles[c.style]++
		choices, pars = append(choices, c.Choices), append(pars, c.Par)
	}
	spread := func(s []int) string {
		slices.Sort(s)
		return fmt.Sprintf("%d to %d, median %d", s[0], s[len(s)-1], s[len(s)/2])
	}
	return fmt.Sprintf("%d puzzles; by look-ahead from 0, %v; choices %s; par %s; rated %d to %d; %v",
		len(drawn), ahead, spread(choices), spread(pars), drawn[0].rating, drawn[len(drawn)-1].rating, styles)
}
