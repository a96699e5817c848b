package sweep

import (
	"slices"

	"leapfrog/solver/internal/meter"
)

// minimize makes an automaton from layers of nodes, in which an arc leads to
// a node of the next layer, counted from 1. Working backwards, it drops nodes
// that lead nowhere, moves costs towards the start and merges equal nodes.
// The last layer leads to so many ends, which all stand for the goal.
func minimize(m *meter.Meter, symbols int, layers [][]arc, ends int) *automaton {
	// By old node: the new one, and the cost that was taken out of its arcs.
	renamed := append([]arc{{}}, slices.Repeat([]arc{{to: 1}}, ends)...)
	a := edgeOfBoard(m, symbols/2)
	a.depths[1] = int32(len(layers))
	for depth, arcs := range slices.Backward(layers) {
		var byHash table
		next := renamed
		renamed = make([]arc, 1, len(arcs)/symbols+1)
		for node := range slices.Chunk(arcs, symbols) {
			var now arc
			if cost := redirect(node, next); cost < never {
				now = arc{a.add(m, &byHash, node, depth), cost}
			}
			renamed = append(renamed, now)
		}
		byHash.free(m)
		release(m, arcs)
	}
	a.start, a.cost = renamed[1].to, renamed[1].cost
	a.measure()
	return a
}

// redirect points a node's arcs at their targets' new names, and takes out and
// returns the cost that all of them share.
func redirect(node, renamed []arc) int32 {
	shared := int32(never)
	for i, old := range node {
		if node[i] = renamed[old.to]; node[i].to != 0 {
			node[i].cost += old.cost
			shared = min(shared, node[i].cost)
		}
	}
	for i := range node {
		if node[i].to != 0 {
			node[i].cost -= shared
		}
	}
	return shared
}

// add returns the number of the node with these arcs, making it if need be.
func (a *automaton) add(m *meter.Meter, byHash *table, node []arc, depth int) int32 {
	var hash uint64
	for _, x := range node {
		hash = scramble(hash + uint64(x.to)<<16 + uint64(x.cost))
	}
	for hash >>= 1; ; hash++ {
		id, ok := byHash.get(hash)
		if !ok {
			break
		}
		if slices.Equal(a.arcs[int(id)*a.symbols:][:a.symbols], node) {
			return id
		}
	}
	id := int32(len(a.depths))
	a.arcs = append(room(m, a.arcs, len(node)), node...)
	a.depths = append(a.depths, int32(depth))
	byHash.put(m, hash, id)
	return id
}
