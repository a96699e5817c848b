package sweep

import (
	"cmp"
	"slices"

	"leapfrog/solver/internal/meter"
)

// A member is a pair that a flank may be in after some crossings, with how
// much more a win through it costs than one through the best member. It is
// packed so that members sort by pair, earlier states first, and then by that
// extra cost.
type member uint64

const (
	extraBits = 16
	mostExtra = 1<<extraBits - 1
	pairBits  = 24 // for the state, and again for the node
	pairMask  = 1<<pairBits - 1
)

func newMember(p pair, extra int32) member {
	return member(pairMask-p.state)<<(pairBits+extraBits) | member(p.node)<<extraBits | member(extra)
}

func (m member) pair() pair {
	return pair{int32(m >> extraBits & pairMask), pairMask - int32(m>>(pairBits+extraBits))}
}

func (m member) extra() int32 { return int32(m & mostExtra) }

// normalize sorts members, keeps the cheapest of each pair, and takes out and
// returns the cost that all of them share.
func normalize(members []member) ([]member, int32) {
	slices.Sort(members)
	members = slices.CompactFunc(members, func(a, b member) bool { return a>>extraBits == b>>extraBits })
	shared := int32(never)
	for _, m := range members {
		shared = min(shared, m.extra())
	}
	for i := range members {
		members[i] -= member(shared)
	}
	return members, shared
}

// A subset is a node of the automaton being built.
type subset struct {
	first, last int   // its members
	spent       int32 // the least cost of the arcs that lead to it
	heir        bool  // it is the cheapest way on from some subset
}

// A layer holds the subsets for one number of crossings.
type layer struct {
	subsets []subset
	members []member
	byHash  table
}

func (l *layer) free(m *meter.Meter) {
	release(m, l.subsets)
	release(m, l.members)
	l.byHash.free(m)
}

// add returns the number of the subset with these members, making it if need be.
func (l *layer) add(m *meter.Meter, members []member, spent int32) int32 {
	var hash uint64
	for _, x := range members {
		hash = scramble(hash + uint64(x))
	}
	for hash >>= 1; ; hash++ {
		i, ok := l.byHash.get(hash)
		if !ok {
			break
		}
		if s := &l.subsets[i]; slices.Equal(l.members[s.first:s.last], members) {
			s.spent = min(s.spent, spent)
			return i
		}
	}
	i, first := int32(len(l.subsets)), len(l.members)
	l.members = append(room(m, l.members, len(members)), members...)
	l.subsets = append(room(m, l.subsets, 1), subset{first: first, last: len(l.members), spent: spent})
	l.byHash.put(m, hash, i)
	return i
}

// narrow lists the subsets to go on from: the width cheapest, and the heirs.
// Without those the cheapest would soon all descend from the same first
// crossings, which the other side of the board may not be able to serve.
// It also returns what was spent on the cheapest that it drops, or never.
func (l *layer) narrow(width int) (kept []int, dropped int32) {
	order := make([]int, len(l.subsets))
	for i := range order {
		order[i] = i
	}
	if len(order) <= width {
		return order, never
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := l.subsets[i], l.subsets[j]
		return cmp.Or(cmp.Compare(a.spent, b.spent), cmp.Compare(b.last-b.first, a.last-a.first), cmp.Compare(i, j))
	})
	kept, dropped = order[:width], never
	for _, i := range order[width:] {
		if s := l.subsets[i]; s.heir {
			kept = append(kept, i)
		} else {
			dropped = min(dropped, s.spent)
		}
	}
	return kept, dropped
}
