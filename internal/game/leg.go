package game

import (
	"fmt"
	"strings"
)

// MaxLegs is the most puzzles that an event has.
const MaxLegs = 5

// A leg's id and table end in its number, which is one digit.

// Legs lists the first n legs of the match that ref is a leg of.
func (ref Ref) Legs(n int) []Ref {
	legs := make([]Ref, n)
	for i := range legs {
		id := fmt.Sprint(ref.ID[:len(ref.ID)-1], i+1)
		legs[i] = Ref{ref.Space, ":" + id, id}
	}
	return legs
}

// Leg returns which of its event's puzzles a round is, from 1.
func (r Round) Leg() int { return int(r.ID[len(r.ID)-1] - '0') }

// Lead returns the round whose card shows this one: itself, or its match's first leg.
func (ref Ref) Lead() Ref {
	if table := firstLeg(ref.Table); table != ref.Table {
		return Ref{ref.Space, table, table[1:]}
	}
	return ref
}

func firstLeg(table string) string {
	if id, own := strings.CutPrefix(table, ":"); own && originOf(id).Format().Summed {
		return table[:len(table)-1] + "1"
	}
	return table
}
