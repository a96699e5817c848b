package teach

import (
	"context"
	"errors"
	"slices"
	"strings"

	"leapfrog/puzzle"
	"leapfrog/solver"
)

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

func (c coins) follows(ctx context.Context, _ *solver.Solver, other puzzle.Position) (bool, error) {
	posed, ok := other.(puzzle.Coins)
	if !ok {
		return false, nil
	}
	start, p := pilesOf(c.Coins), pilesOf(posed)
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
