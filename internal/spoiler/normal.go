package spoiler

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

// Follows reports whether solving p would give away play that can follow from
// start. An error means that it could not tell.
//
// It looks through mirror images, turned rings, rules, targets, empty places,
// and padding with walls or with pieces that are already home. Two more
// disguises count unless p is a classic start, which is no secret:
//
//   - p leaves out finished pieces, and still holds more than half of what is
//     to do at the start. Smaller endings are common to nearly all puzzles.
//   - p is the start with a move taken back, or on a grid up to three.
//
// For these two, p must keep any targets that start has. Without them too many
// rows of coins are alike.
func Follows(ctx context.Context, s *solver.Solver, start, p puzzle.Position) (bool, error) {
	switch start := start.(type) {
	case puzzle.Grid:
		g, ok := p.(puzzle.Grid)
		if !ok {
			return false, nil
		}
		return gridFollows(ctx, s, start, g)
	case puzzle.Coins:
		c, ok := p.(puzzle.Coins)
		if !ok {
			return false, nil
		}
		return coinsFollow(ctx, pilesOf(start), pilesOf(c))
	}
	return false, fmt.Errorf("positions of type %T have no normal form", start)
}

// gridLeadIn is how many moves before a start a grid still counts as that start.
const gridLeadIn = 3

func gridFollows(ctx context.Context, s *solver.Solver, start, p puzzle.Grid) (bool, error) {
	classic, err := puzzle.NewGrid(p.Rows(), p.Cols(), p.Rules())
	public := err == nil && p == classic
	var tried []puzzle.Grid
	var undecided error
	for _, o := range orientations() {
		laid, whole, ok := o.overlay(start, p)
		if !ok || slices.Contains(tried, laid) || !whole && (public || 2*laid.Remaining() <= start.Remaining()) {
			continue
		}
		tried = append(tried, laid)
		if !public && leadsTo(laid, start, gridLeadIn) {
			return true, nil
		}
		if movedBackwards(start, laid) {
			continue
		}
		reached, err := s.Reaches(ctx, start, laid)
		if reached {
			return true, nil
		}
		undecided = errors.Join(undecided, err)
	}
	return false, undecided
}

// An orientation is one way to lay a board on another.
type orientation struct {
	down, right puzzle.Cell // where a step south and a step east then lead
	swapped     bool        // whether x stands for o
}

func orientations() []orientation {
	var all []orientation
	for _, swapped := range [...]bool{false, true} {
		for _, d := range [...]puzzle.Cell{{Row: 1, Col: 1}, {Row: 1, Col: -1}, {Row: -1, Col: 1}, {Row: -1, Col: -1}} {
			vertical, horizontal := puzzle.Cell{Row: d.Row}, puzzle.Cell{Col: d.Col}
			all = append(all, orientation{vertical, horizontal, swapped}, orientation{horizontal, vertical, swapped})
		}
	}
	return all
}

func (o orientation) marker(m puzzle.Marker) puzzle.Marker {
	switch {
	case o.swapped && m == puzzle.X:
		return puzzle.O
	case o.swapped && m == puzzle.O:
		return puzzle.X
	}
	return m
}

// overlay returns p as a position on the board of start, with the gaps of their
// goals on one cell. Cells that p lacks count as finished; whole says that there
// are none. It fails if p has work to do off that board, or has another goal. So
// a transposed grid is a disguise only where its goal is transposed too: a line,
// or Fore and Aft, but not a full square.
func (o orientation) overlay(start, p puzzle.Grid) (laid puzzle.Grid, whole, ok bool) {
	goal, ownGoal := start.Goal(), p.Goal()
	centre, ownCentre := goal.Gap(), ownGoal.Gap()
	prefix := "grid:" + string(start.Rules()) + ":"
	text := []byte(goal.String())
	cells := text[len(prefix):] // the rows, with a slash between them
	lacking := len(cells) - strings.Count(string(cells), "/") - strings.Count(string(cells), "#")
	for i := range p.Rows() * p.Cols() {
		from := puzzle.Cell{Row: i / p.Cols(), Col: i % p.Cols()}
		south, east := from.Row-ownCentre.Row, from.Col-ownCentre.Col
		to := puzzle.Cell{Row: centre.Row + south*o.down.Row + east*o.right.Row, Col: centre.Col + south*o.down.Col + east*o.right.Col}
		has, wants := o.marker(p.At(from)), o.marker(ownGoal.At(from))
		switch {
		case has == puzzle.Wall, has == wants && goal.At(to) == puzzle.Wall:
			continue
		case wants != goal.At(to):
			return puzzle.Grid{}, false, false
		}
		cells[to.Row*(goal.Cols()+1)+to.Col] = byte(has)
		lacking--
	}
	position, _ := puzzle.Parse(string(text)) // the goal's own markers, in another order
	laid, ok = position.(puzzle.Grid)
	return laid, lacking == 0, ok
}

// leadsTo reports whether from becomes to in at most so many moves.
func leadsTo(from, to puzzle.Position, moves int) bool {
	if from == to || moves == 0 {
		return from == to
	}
	return slices.ContainsFunc(from.Moves(), func(m puzzle.Move) bool {
		next, err := from.Play(m)
		return err == nil && leadsTo(next, to, moves-1)
	})
}

// movedBackwards reports whether some marker would have to go the wrong way:
// north-west of any cell, x's only get fewer and o's more. This settles most
// unrelated grids without the solver, which may be busy.
func movedBackwards(from, to puzzle.Grid) bool {
	if from.Rules() == puzzle.Free {
		return false
	}
	count := func(g puzzle.Grid, c puzzle.Cell, m puzzle.Marker) int {
		if g.At(c) == m {
			return 1
		}
		return 0
	}
	type surplus struct{ xLeft, oCame int }
	corners := make([]surplus, from.Cols()) // from the north-west corner to each cell of a row
	for row := range from.Rows() {
		var line surplus
		for col := range corners {
			c := puzzle.Cell{Row: row, Col: col}
			line.xLeft += count(from, c, puzzle.X) - count(to, c, puzzle.X)
			line.oCame += count(to, c, puzzle.O) - count(from, c, puzzle.O)
			corners[col].xLeft += line.xLeft
			corners[col].oCame += line.oCame
			if corners[col].xLeft < 0 || corners[col].oCame < 0 {
				return true
			}
		}
	}
	return false
}

// piles is a coin position without its empty places.
type piles struct {
	digits string // 2 for a stack, t for a single coin on a target, 1 for any other
	ring   bool
}

func pilesOf(c puzzle.Coins) piles {
	digits := make([]byte, c.Places())
	for i := range digits {
		digits[i] = '0' + byte(c.At(i+1))
	}
	for _, place := range c.Targets() {
		if c.At(place) == 1 {
			digits[place-1] = 't'
		}
	}
	return piles{strings.ReplaceAll(string(digits), "0", ""), c.Ring()}
}

func (p piles) withoutTargets() piles { return piles{strings.ReplaceAll(p.digits, "t", "1"), p.ring} }

func (p piles) singles() int { return len(p.digits) - strings.Count(p.digits, "2") }

func (p piles) coins() int { return 2*len(p.digits) - p.singles() }

// maxPileBytes bounds one move's worth of a search. A start of 20 places needs
// under a megabyte.
const maxPileBytes = 8 << 20

var errTooManyCoins = errors.New("there are too many coins to compare")

func coinsFollow(ctx context.Context, start, p piles) (bool, error) {
	found, err := allFollows(ctx, start.withoutTargets(), p.withoutTargets())
	if found || err != nil {
		return found, err
	}
	if start == start.withoutTargets() {
		p = p.withoutTargets()
	}
	return mostFollows(ctx, start, p)
}

// allFollows reports whether p holds every coin of a position that follows from start.
func allFollows(ctx context.Context, start, p piles) (bool, error) {
	if p.singles() == len(p.digits) { // a classic start gives away only itself
		return slices.Equal(p.parts(), start.parts()), nil
	}
	if p.coins() < start.coins() || p.singles() > start.singles() {
		return false, nil
	}
	mirror := piles{reversed(p.digits), p.ring}
	return searchPiles(ctx, start, p.singles(), func(q piles) bool {
		return q.singles() == p.singles() && (p.holds(q) || mirror.holds(q))
	})
}

// mostFollows reports whether p is a move before start, or has parts that follow
// from start and hold more than half of its single coins.
func mostFollows(ctx context.Context, start, p piles) (bool, error) {
	first := start.parts()
	// A part with no stack and no target is a classic start, and no secret.
	own := slices.DeleteFunc(p.parts(), func(part string) bool {
		return !strings.ContainsAny(part, "2t") && !slices.Contains(first, part)
	})
	most := start.singles()/2 + 1
	if commonSingles(own, own) < most {
		return false, nil
	}
	found, err := searchPiles(ctx, p, p.singles()-2, func(q piles) bool { return slices.Equal(q.parts(), first) })
	if found || err != nil {
		return found, err
	}
	return searchPiles(ctx, start, most, func(q piles) bool { return commonSingles(q.parts(), own) >= most })
}

// searchPiles looks for a match in all play from start that leaves at least so
// many single coins.
func searchPiles(ctx context.Context, start piles, fewest int, match func(piles) bool) (bool, error) {
	level := []piles{start}
	for singles := start.singles(); !slices.ContainsFunc(level, match); singles -= 2 {
		if singles-2 < fewest {
			return false, nil
		}
		next, err := oneMoveOn(ctx, level)
		if err != nil {
			return false, err
		}
		level = next
	}
	return true, nil
}

// oneMoveOn lists, once each, the positions that a move leads to.
func oneMoveOn(ctx context.Context, level []piles) ([]piles, error) {
	var next []piles
	var after []byte
	seen := make(map[string]bool, 2*len(level))
	for _, p := range level {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for from, to := range p.moves {
			after = append(after[:0], p.digits...)
			after[to] = '2'
			after = slices.Delete(after, from, from+1)
			if seen[string(after)] {
				continue
			}
			if len(next)*len(after) > maxPileBytes {
				return nil, errTooManyCoins
			}
			q := piles{string(after), p.ring}
			next, seen[q.digits] = append(next, q), true
		}
	}
	return next, nil
}

// moves yields each legal move as two indexes of digits. With targets, it leaves
// out those that lose at once: off a target, or onto anything else.
func (p piles) moves(yield func(from, to int) bool) {
	n, line := len(p.digits), p.withoutTargets().digits
	free := line == p.digits
	offer := func(from, to int) bool {
		sound := free || p.digits[from] == '1' && p.digits[to] == 't'
		return !sound || yield(from, to)
	}
	if p.ring {
		line += line
	}
	for left := range n {
		var reach int
		switch {
		case n >= 3 && strings.HasPrefix(line[left:], "121"):
			reach = 2
		case n >= 4 && strings.HasPrefix(line[left:], "1111"):
			reach = 3
		default:
			continue
		}
		if right := (left + reach) % n; !offer(left, right) || !offer(right, left) {
			return
		}
	}
}

// holds reports whether p has all of q's piles in order, turned if either is a ring.
func (p piles) holds(q piles) bool {
	line := p.digits
	if p.ring || q.ring {
		line += line
	}
	return len(q.digits) <= len(p.digits) && strings.Contains(line, q.digits)
}

// parts cuts p into the pieces that are played apart, in a normal form. No coin
// passes two stacks side by side, or a stack at the end of a row.
func (p piles) parts() []string {
	line := p.digits
	if p.ring {
		twice := line + line
		cut := strings.Index(twice, "22")
		if cut < 0 {
			back := reversed(twice)
			for i := range len(p.digits) {
				line = min(line, twice[i:i+len(line)], back[i:i+len(line)])
			}
			return []string{"ring:" + line}
		}
		line = twice[cut : cut+len(line)]
	}
	var parts []string
	for part := range strings.SplitSeq(line, "22") {
		if part = strings.Trim(part, "2"); part != "" {
			parts = append(parts, min(part, reversed(part)))
		}
	}
	slices.Sort(parts)
	return parts
}

// commonSingles counts the single coins in the parts that two sorted lists share.
func commonSingles(a, b []string) int {
	singles := 0
	for _, part := range a {
		if i, ok := slices.BinarySearch(b, part); ok {
			singles += strings.Count(part, "1") + strings.Count(part, "t")
			b = b[i+1:]
		}
	}
	return singles
}

func reversed(digits string) string {
	b := []byte(digits)
	slices.Reverse(b)
	return string(b)
}
